//! Lists the items of a snippet's text, each with a key by which another text's item is known as
//! the same one, whatever was done to its body.
//!
//! ```text
//! pub mod lib {                      mod lib
//!     use std::{fmt, mem};           lib: use fmt,  lib: use mem
//!     impl<T> Grid<T> {              lib: impl < T > Grid < T >
//!         pub fn rows() {}           Grid < T >: rows
//!     }
//! }
//! ```

use std::ops::Range;

use crate::bundle::syntax::{FileId, ImplHeader, Item, ItemKind, Leaf, Lexed, SyntaxError};
use crate::bundle::syntax::{check_nesting, items_in, leaves_at, lex};

#[derive(Clone, Eq, Hash, PartialEq)]
pub struct Key<'a> {
    /// The modules around the item.
    pub modules: Vec<&'a str>,
    /// For a member, its trait, or the trait and the type of its `impl`.
    pub owner: Vec<&'a str>,
    /// What tells it from the other items there.
    pub own: Vec<&'a str>,
}

/// An item, a member, or one leaf of a `use`.
pub struct Part<'a> {
    pub item: Item<'a>,
    pub leaf: Option<Leaf<'a>>,
    pub key: Key<'a>,
    /// The position in `parts` of the module, the trait or the `impl` that holds it.
    pub parent: Option<usize>,
}

pub struct Outline<'a> {
    pub text: &'a str,
    pub lexed: Lexed<'a>,
    /// In the order of the text, so each is followed by those inside it.
    pub parts: Vec<Part<'a>>,
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str) -> Result<Self, SyntaxError> {
        let lexed = lex(text, FileId::default())?;
        check_nesting(&lexed.code)?;
        let (all, mut outline) = (0..lexed.code.len(), Self { text, lexed, parts: Vec::new() });
        outline.add(all, None, &[], &[]);
        Ok(outline)
    }

    /// The text of the tokens in `range`, with the spacing before the first.
    pub fn text_of(&self, range: Range<usize>) -> &'a str {
        let start = self.lexed.bytes(range.start).start - self.lexed.code[range.start].lead.len();
        &self.text[start..self.lexed.bytes(range.end - 1).end]
    }

    fn add(
        &mut self,
        body: Range<usize>,
        parent: Option<usize>,
        modules: &[&'a str],
        owner: &[&'a str],
    ) {
        for item in items_in(&self.lexed.code, body) {
            let code = &self.lexed.code;
            let texts = |range: Range<usize>| range.map(|at| code.text(at)).collect::<Vec<_>>();
            let key = |own| Key { modules: modules.to_vec(), owner: owner.to_vec(), own };
            if item.kind == ItemKind::Use {
                for leaf in leaves_at(code, item.keyword, item.range.end) {
                    let name = leaf.name().filter(|&name| name != "_");
                    let own = name.map_or(leaf.path.segments.clone(), |name| vec![name]);
                    let key =
                        key([&["use", if leaf.is_glob { "*" } else { "" }], &own[..]].concat());
                    self.parts.push(Part { item: item.clone(), leaf: Some(leaf), key, parent });
                }
                continue;
            }
            let own = match (item.kind, item.name) {
                (ItemKind::Impl, _) => texts(item.keyword..item.header_end()),
                (ItemKind::Module | ItemKind::MacroRules, Some(name)) => {
                    vec![code.text(item.keyword), name]
                }
                (_, Some(name)) => vec![name],
                (_, None) => texts(item.keyword..item.range.end),
            };
            let inner = match (item.kind, item.name) {
                (ItemKind::Module, Some(name)) => Some(([modules, &[name]].concat(), Vec::new())),
                (ItemKind::Trait, Some(name)) => Some((modules.to_vec(), vec![name])),
                (ItemKind::Impl, _) => {
                    let header = ImplHeader::of(code, &item);
                    Some((modules.to_vec(), texts(header.generics.end..header.self_type.end)))
                }
                _ => None,
            };
            let (body, key) = (item.body.map(|open| code.inside(open)), key(own));
            self.parts.push(Part { item, leaf: None, key, parent });
            if let (Some(body), Some((modules, owner))) = (body, inner) {
                self.add(body, Some(self.parts.len() - 1), &modules, &owner);
            }
        }
    }
}

impl<'a> Part<'a> {
    pub fn name(&self) -> Option<&'a str> {
        self.leaf.as_ref().map_or(self.item.name, Leaf::name)
    }

    pub fn is_container(&self) -> bool {
        matches!(self.item.kind, ItemKind::Module | ItemKind::Trait | ItemKind::Impl)
            && self.item.body.is_some()
    }
}
