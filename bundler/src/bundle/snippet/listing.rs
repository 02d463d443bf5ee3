//! Describes each snippet in a line of plain text, for `--list` and for editors.
//!
//! ```text
//! /// The [`gcd`] of two. By Euclid.       lcm    fn lcm(a: u64, b: u64) -> u64    The gcd of two.
//! pub fn lcm(a: u64, b: u64) -> u64
//! pub struct Bare;                         Bare   type lib::Bare
//! ```

use super::Loaded;
use super::docs::plain_text;
use super::items::{PublicItem, offered, only_imports};
use crate::bundle::syntax::{Code, Item, ItemKind, Kind};

#[derive(Clone, Debug)]
pub struct Description {
    /// The shortest name that means only this item.
    pub name: String,
    /// That of a function, without its `where` clause.
    pub signature: Option<String>,
    /// The first sentence of its documentation, or else its kind and its path.
    pub summary: String,
}

/// The items that are worth asking for. The others can still be, by name.
pub fn listed<'l, 'a>(loaded: &'l Loaded<'_, 'a>) -> impl Iterator<Item = &'l PublicItem<'a>> {
    let is_home = |module| loaded.items.iter().any(|it| it.parents.contains(&module));
    let is_prelude = move |it: &PublicItem| {
        only_imports(loaded.index, it.node) && !it.module.is_some_and(is_home)
    };
    let is_listed = move |it: &&PublicItem| {
        !it.is_hidden && !loaded.types.is_iterator(loaded.index, it.node) && !is_prelude(it)
    };
    offered(&loaded.items).filter(is_listed)
}

pub fn describe(loaded: &Loaded, public: &PublicItem) -> Description {
    let (code, item) = (loaded.index.code_of(public.node), &loaded.index.nodes[public.node].item);
    let sentence = loaded.docs.of(loaded.index, public.node).sentence;
    let undocumented = || format!("{} {}", noun(item.kind), public.paths[0].join("::"));
    Description {
        name: public.name.clone(),
        signature: (item.kind == ItemKind::Function).then(|| signature(code, item)),
        summary: sentence.map_or_else(undocumented, |it| plain_text(&it, "")),
    }
}

/// The signature of `function` on one line, without the `mut` that only its body sees.
fn signature(code: &Code, function: &Item) -> String {
    let header = function.visibility.end..function.header_end();
    let end = code.outermost(header.clone()).find(|&at| code.text(at) == "where");
    let mut text = String::new();
    for at in header.start..end.unwrap_or(header.end) {
        let closes = |at: usize| code.is(at, Kind::Close) || code.text(at) == ">";
        let ends_line = |at: usize| code.get(at + 1).is_some_and(|next| next.lead.contains('\n'));
        if code.text(at) == "," && closes(at + 1) && ends_line(at) {
            continue;
        }
        if code.text(at) == "mut" && matches!(code.back(at, 1), "(" | ",") {
            continue;
        }
        let is_tight = text.is_empty() || text.ends_with(['(', '<']) || closes(at);
        text += if is_tight || code[at].lead.is_empty() { "" } else { " " };
        text += code.text(at);
    }
    text
}

fn noun(kind: ItemKind) -> &'static str {
    match kind {
        ItemKind::Module => "module",
        ItemKind::Function => "function",
        ItemKind::Constant => "constant",
        ItemKind::Struct | ItemKind::Enum | ItemKind::Alias => "type",
        ItemKind::Trait => "trait",
        ItemKind::MacroRules => "macro",
        _ => "item",
    }
}
