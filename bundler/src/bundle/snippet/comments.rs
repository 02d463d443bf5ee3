//! Gives each public item of a snippet the first sentence of its documentation back, without its
//! links, which would lead nowhere.
//!
//! ```text
//! #[inline]                         /// The greatest common divisor.
//! pub fn gcd(…)            =>       #[inline]
//!                                   pub fn gcd(…)
//! ```

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Loaded;
use super::docs::plain_text;
use crate::bundle::link::Linked;
use crate::bundle::resolve::NodeId;
use crate::bundle::syntax::{ItemKind, Kind, Token};

pub fn add_comments<'a>(loaded: &Loaded<'_, 'a>, linked: &mut Linked<'a>) {
    let (index, sources) = (loaded.index, loaded.index.program.sources);
    // The linker may have taken out an item's first tokens, so any up to its keyword stands for it.
    let mut starts = FxHashMap::default();
    for id in public_nodes(loaded) {
        let item = &index.nodes[id].item;
        let tokens = index.code_of(id).get(item.range.start..=item.keyword).unwrap_or_default();
        starts.extend(tokens.iter().map(|token| ((token.origin, token.text), id)));
    }
    let mut done = BTreeSet::new();
    for library in &mut linked.libraries {
        // The module's own header has the origin of the library's first token.
        let body = library.tokens.iter().position(|it| it.text == "{").unwrap_or(0) + 1;
        let mut tokens = library.tokens.split_off(body).into_iter().peekable();
        while let Some(mut token) = tokens.next() {
            // A `pub(crate)` that the linker has added borrows the origin of another item's `pub`.
            let is_added =
                tokens.peek().is_some_and(|next| next.text == "(" && next.origin == token.origin);
            let id =
                starts.get(&(token.origin, token.text)).filter(|&&id| !is_added && done.insert(id));
            if let Some(sentence) = id.and_then(|&id| loaded.docs.of(index, id).sentence) {
                let comment = sources.intern(&format!("/// {}", plain_text(&sentence, "`")));
                library.tokens.push(Token::new(Kind::Doc, comment, token.lead, token.origin));
                token.lead = token.lead.rfind('\n').map_or("\n", |start| &token.lead[start..]);
            }
            library.tokens.push(token);
        }
    }
}

/// The public items, and the members of the types and the traits among them.
fn public_nodes(loaded: &Loaded) -> BTreeSet<NodeId> {
    let items = loaded.items.iter().map(|it| it.node);
    let with_members = items.flat_map(|id| {
        let methods = loaded.types.methods_of(id).iter().map(|it| it.node);
        methods.chain(loaded.index.nodes[id].members().iter().copied()).chain([id])
    });
    // A comment on a macro call documents nothing, and a crate's root has no tokens of its own.
    let can_have_one = |&id: &NodeId| {
        loaded.index.kind(id) != ItemKind::MacroCall && loaded.index.nodes[id].parent.is_some()
    };
    with_members.filter(can_have_one).collect()
}
