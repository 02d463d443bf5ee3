//! Reads the header of an `impl`: whose trait it implements, and which nodes it cannot do without.
//!
//! ```text
//! header                           kind             needs
//! impl<T> Grid<T>                  inherent         Grid
//! impl Area for Vec<Square>        bundled trait    Square, and Area
//! impl Display for Grid<Square>    outside trait    Grid
//! impl<T: Area> Shape for T        bundled trait    Shape
//! ```
//!
//! The `impl` is dropped if any one of its needs is dead. A need that is listed wrongly would lose
//! an `impl` that the program uses, so whatever is uncertain is left out.

use std::ops::Range;

use crate::bundle::resolve::{Index, Meaning, NodeId, Scope, nodes_among};
use crate::bundle::syntax::words::is_named_like_type;
use crate::bundle::syntax::{Code, ImplHeader, ItemKind, Path, PathRoot, past_generics, path_at};

/// One need, which is met when any one of these nodes lives.
pub type AnyOf = Vec<NodeId>;

/// How many aliases in a row are followed. It ends the search in a cycle of them.
const DEEPEST_ALIAS: usize = 16;

/// The traits whose type argument rustc often infers from the only `impl` that fits. Given
/// `impl AsRef<Inner> for Outer`, the call `outer.as_ref()` works although no live code names
/// `Inner`. So such an `impl` waits for `Outer` alone.
const INFERRED_FROM_IMPL: &[&str] = &["AsMut", "AsRef", "Borrow", "BorrowMut", "Into", "TryInto"];

#[derive(Clone, Copy, Eq, PartialEq)]
pub enum ImplKind {
    /// It implements no trait.
    Inherent,
    /// Its trait is in the bundle, where every call of its methods can be seen.
    BundledTrait,
    /// Its trait is std's or the judge's, whose code may call any of its methods.
    OutsideTrait,
    /// Its trait could be either.
    UnknownTrait,
}

#[derive(Clone)]
pub struct HeaderReader<'r, 'a> {
    index: &'r Index<'a>,
    code: &'r Code<'a>,
    scope: Scope,
    /// The generic parameters in force, which hide the types of the same names.
    generics: Range<usize>,
    /// How many aliases were followed to get here.
    depth: usize,
}

impl<'r, 'a> HeaderReader<'r, 'a> {
    pub fn new(index: &'r Index<'a>, code: &'r Code<'a>, scope: Scope) -> Self {
        Self { index, code, scope, generics: 0..0, depth: 0 }
    }

    /// A reader for what is written in `node`.
    pub fn at(index: &'r Index<'a>, node: NodeId) -> Self {
        Self::new(index, index.code_of(node), index.scope_at(node))
    }

    pub fn kind(&self, header: &ImplHeader) -> ImplKind {
        let Some(implemented) = &header.implemented else { return ImplKind::Inherent };
        let meanings = path_at(self.code, implemented.start).map(|path| self.types_meant_by(&path));
        let is_trait = |&it: &Meaning| self.index.kind_of(it) == Some(ItemKind::Trait);
        match meanings.as_deref() {
            Some([Meaning::Outside]) => ImplKind::OutsideTrait,
            Some(all @ [_, ..]) if all.iter().all(is_trait) => ImplKind::BundledTrait,
            _ => ImplKind::UnknownTrait,
        }
    }

    /// The needs that must all be met before any code can use the `impl` with this header.
    pub fn needs(&self, header: &ImplHeader) -> Vec<AnyOf> {
        let reader = Self { generics: header.generics.clone(), ..self.clone() };
        let is_inferred = |it: &Range<usize>| self.code.has_any(it.clone(), INFERRED_FROM_IMPL);
        let implemented = header.implemented.clone().filter(|it| !is_inferred(it));
        let parts = [header.self_type.clone()].into_iter().chain(implemented);
        parts.flat_map(|part| reader.type_needs(part)).collect()
    }

    /// The needs that must be met for the type or the trait in `range` to exist.
    fn type_needs(&self, range: Range<usize>) -> Vec<AnyOf> {
        let code = self.code;
        // `<A as B>::C`, `a_macro!(A)` and `{ A::N }` name `A`, but may come out as plain `u8` or
        // `3`. Live code can use those while `A` is dead, so such a type has no needs.
        if self.depth > DEEPEST_ALIAS || code.has_any(range.clone(), &["as", "!", "{"]) {
            return Vec::new();
        }
        let (mut needs, mut at) = (Vec::new(), range.start);
        while at < range.end {
            let Some(path) = path_at(code, at) else {
                at += 1;
                continue;
            };
            at = path.range.end.max(at + 1);
            let meanings = self.types_meant_by(&path);
            // The arguments of std's types are needs: `Vec<Square>` needs `Square`. Those of a
            // bundled type are skipped. If `impl Grid<Square>` has the only `new`, then
            // `Grid::new()` uses that `impl` although no live code names `Square`.
            if meanings != [Meaning::Outside] && code.text(at) == "<" {
                at = past_generics(code, at..range.end);
            }
            // The `Item` of `Iterator<Item = u8>` is no type's name.
            if code.text(at) != "=" {
                needs.extend(self.path_needs(&path, &meanings));
            }
        }
        needs
    }

    fn path_needs(&self, path: &Path, meanings: &[Meaning]) -> Vec<AnyOf> {
        let is_definition = |it: &Meaning| it.node().is_some_and(|it| self.is_definition(it, path));
        match *meanings {
            [Meaning::Node(id)] if self.index.kind(id) == ItemKind::Alias => self.alias_needs(id),
            [_, ..] if meanings.iter().all(is_definition) => vec![nodes_among(meanings).collect()],
            _ => Vec::new(),
        }
    }

    /// Whether `id` surely makes the type or the trait that `path` names. If it only gave a second
    /// name to one, then live code could use the type by its first name while `id` is dead.
    fn is_definition(&self, id: NodeId, path: &Path) -> bool {
        let node = &self.index.nodes[id];
        match node.effects() {
            Some(effects) => !effects.may_rename() && path.last().is_some_and(is_named_like_type),
            None => node.is_type() && node.item.kind != ItemKind::Alias,
        }
    }

    /// `type Tile = Square` needs what `Square` does. The alias itself is not needed.
    fn alias_needs(&self, alias: NodeId) -> Vec<AnyOf> {
        let (code, item) = (self.index.code_of(alias), &self.index.nodes[alias].item);
        let equals = past_generics(code, item.keyword + 2..item.range.end);
        if code.text(equals) != "=" {
            return Vec::new();
        }
        let (generics, depth) = (item.keyword + 2..equals, self.depth + 1);
        let reader = Self { generics, depth, ..Self::at(self.index, alias) };
        reader.type_needs(equals + 1..item.range.end)
    }

    /// What `path` can mean as a type or a trait. A generic parameter means nothing.
    fn types_meant_by(&self, path: &Path<'a>) -> Vec<Meaning> {
        let (index, code, is_relative) = (self.index, self.code, path.root == PathRoot::Relative);
        // The `Pos` of `impl<Step: Into<Pos>>` is no parameter, as it lies inside a second `<`.
        let mut depth = 0;
        let is_parameter = |&at: &usize| {
            depth += i32::from(code.text(at) == "<") - i32::from(code.text(at) == ">");
            depth == 1 && matches!(code.back(at, 1), "<" | "," | "const")
        };
        let mut parameters =
            code.outermost(self.generics.clone()).filter(is_parameter).map(|at| code.name(at));
        if is_relative && parameters.any(|name| name == path.segments.first().copied()) {
            return Vec::new();
        }
        let mut meanings = index.resolve(path, self.scope).meanings;
        if meanings.is_empty() && is_relative && index.glob_sources(self.scope.module).has_outside {
            meanings.push(Meaning::Outside);
        }
        // A function or a macro may share a type's name.
        let is_no_type = |kind| matches!(kind, ItemKind::Function | ItemKind::MacroRules);
        meanings.retain(|&it| !index.kind_of(it).is_some_and(is_no_type));
        meanings
    }
}
