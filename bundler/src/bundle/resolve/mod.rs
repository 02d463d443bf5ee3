//! The resolver lists the program's modules and items in an `Index`, and tells what a path can
//! mean.
//!
//! ```text
//! mod shapes { pub struct Square; make!(Circle); }     Square       → the struct
//! use shapes::*;                                       Circle       → the call `make!(Circle)`
//!                                                      Square::new  → some member, called `new`
//!                                                      Vec          → something outside the bundle
//! ```
//!
//! It knows no types and leaves macro calls in place, so a path has a set of possible meanings, and the
//! resolver errs towards too many. The set can still lack the true meaning, in two ways:
//!
//! - Items inside a function or a macro have no nodes. Where a path may pass through one, the
//!   resolver says so with `Requirement::Anywhere`, and the shaker searches by name alone.
//! - What a macro defines is read off its tokens. A name that no token spells is missed, as is one
//!   that a macro of the judge's makes. The proof notices that.
//!
//! Each file uses only those before it: `effects`, `read_effects` and `macros` work out what a
//! macro call may define, `lookup` finds one name in one module, `paths` follows a whole path,
//! `imports` finds where each `use` leads, `expansion` runs a macro's rules to learn exactly what a
//! call defines, and `build` makes the index.

mod build;
mod effects;
mod expansion;
mod imports;
mod lookup;
mod macros;
mod paths;
mod read_effects;
#[cfg(test)]
mod tests;

use std::iter::successors;
use std::ops::Range;

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use crate::bundle::load::Program;
use crate::bundle::syntax::{Code, Item, ItemKind, Leaf, attributes_in};
use crate::project::{CrateId, SOLUTION};
pub use effects::{MacroEffects, NestedImpl};
pub use macros::Macros;
pub use paths::{Requirement, Resolution, Scope};

index_vec::define_index_type! {
    pub struct NodeId = u32;
}

index_vec::define_index_type! {
    /// Modules are numbered so that each is followed by those inside it.
    pub struct ModuleId = u32;
}

/// Every module and item of the program, and the names that they go by.
pub struct Index<'a> {
    pub program: &'a Program<'a>,
    pub modules: IndexVec<ModuleId, Module<'a>>,
    pub nodes: IndexVec<NodeId, Node<'a>>,
    pub crates: IndexVec<CrateId, CrateScope<'a>>,
    pub macros: Macros<'a>,
    names: lookup::NameTables<'a>,
    /// The tokens of the snippets that were pasted into the solution.
    pasted: Vec<Range<usize>>,
}

/// The names that every module of one crate can use.
pub struct CrateScope<'a> {
    pub root: ModuleId,
    /// The crate's extern prelude: `std`, its dependencies, and the `extern crate`s of its root.
    pub externs: FxHashMap<&'a str, Extern<'a>>,
    /// The crates that it has a `#[macro_use] extern crate` for.
    pub macro_use: Vec<CrateId>,
}

/// What a name in a crate's extern prelude stands for.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Extern<'a> {
    Crate(CrateId),
    /// `std`, `core` or `alloc`.
    Standard(&'a str),
}

pub struct Module<'a> {
    pub node: NodeId,
    pub krate: CrateId,
    pub parent: Option<ModuleId>,
    pub name: &'a str,
    /// Its tokens, without the braces.
    pub body: Range<usize>,
    pub children: Vec<NodeId>,
    /// Those of its children that are glob imports.
    globs: Vec<NodeId>,
    /// The first module after it that is not inside it.
    end: ModuleId,
}

/// The unit that the shaker keeps or drops: an item of a module, a member of an `impl` or a trait,
/// or one leaf of a `use`.
pub struct Node<'a> {
    pub krate: CrateId,
    /// The module that it is written in. A crate root is in itself.
    pub module: ModuleId,
    /// The node of that module, or for a member, the node of its `impl` or `trait`.
    pub parent: Option<NodeId>,
    pub item: Item<'a>,
    pub detail: Detail<'a>,
    /// The module outside which it cannot be named; `None` if it is public.
    pub visible_in: Option<ModuleId>,
    /// Whether it has a `cfg` that only the judge can decide, such as `cfg(unix)`.
    pub is_conditional: bool,
}

/// What the index knows of a node besides its tokens.
pub enum Detail<'a> {
    Plain,
    Module(ModuleId),
    Import(Leaf<'a>),
    /// A `trait`, an `impl` or an `extern` block.
    Members(Vec<NodeId>),
    /// A macro call. One node stands for all the items that it may define.
    Unexpanded(Box<MacroEffects<'a>>),
}

/// A node, and the module in which it has a name.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub struct Binding {
    pub module: ModuleId,
    pub node: NodeId,
}

/// One thing that a path can refer to.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum Meaning {
    Node(NodeId),
    /// Something of std's, or of a crate that the judge provides.
    Outside,
    /// A variant or an associated item. Without types, it is not known whose.
    Member,
    /// Something of this crate of procedural macros.
    ProcMacro(CrateId),
}

impl<'a> Index<'a> {
    /// The tokens of the whole crate that `node` is in.
    pub fn code_of(&self, node: NodeId) -> &'a Code<'a> {
        self.program.code(self.nodes[node].krate)
    }

    /// The node of the crate's root module. It lives if anything in the crate does.
    pub fn root_node(&self, krate: CrateId) -> NodeId {
        self.modules[self.crates[krate].root].node
    }

    /// Whether any crate is loaded besides the solution.
    pub fn has_library(&self) -> bool {
        self.program.units.iter_enumerated().any(|(id, it)| id != SOLUTION && !it.code.is_empty())
    }

    pub fn has_pasted_code(&self) -> bool {
        !self.pasted.is_empty()
    }

    /// Whether the token `at` of `krate` is the solution's, and no part of a pasted snippet.
    pub fn is_solutions_own(&self, krate: CrateId, at: usize) -> bool {
        krate == SOLUTION && !self.pasted.iter().any(|it| it.contains(&at))
    }

    pub fn kind(&self, node: NodeId) -> ItemKind {
        self.nodes[node].item.kind
    }

    /// The kind of item that `meaning` is, if it is a node.
    pub fn kind_of(&self, meaning: Meaning) -> Option<ItemKind> {
        meaning.node().map(|node| self.kind(node))
    }

    pub fn has_attribute(&self, node: NodeId, name: &str) -> bool {
        let code = self.code_of(node);
        attributes_in(code, self.nodes[node].item.attributes()).any(|it| it.name(code) == name)
    }

    /// Whether `node` is a `macro_rules!`, or a call that may define one.
    pub fn is_macro(&self, node: NodeId) -> bool {
        self.kind(node) == ItemKind::MacroRules
            || self.nodes[node].effects().is_some_and(|it| !it.macros.known.is_empty())
    }

    /// Those of `meanings` that are macros of the bundle.
    pub fn macros_among(&self, meanings: &[Meaning]) -> impl Iterator<Item = NodeId> {
        nodes_among(meanings).filter(|&node| self.is_macro(node))
    }

    /// Whether `inner` is `outer` or lies inside it.
    pub fn is_within(&self, inner: ModuleId, outer: ModuleId) -> bool {
        (outer..self.modules[outer].end).contains(&inner)
    }

    pub fn is_visible(&self, node: NodeId, from: ModuleId) -> bool {
        self.nodes[node].visible_in.is_none_or(|scope| self.is_within(from, scope))
    }

    /// The modules that a path to `module` passes: `a` and `b` for `crate::a::b`.
    pub fn module_path(&self, module: ModuleId) -> Vec<ModuleId> {
        let mut path: Vec<_> = successors(Some(module), |&it| self.modules[it].parent).collect();
        path.pop();
        path.reverse();
        path
    }

    /// The module that `meaning` is, if it is one.
    pub fn module_of(&self, meaning: Meaning) -> Option<ModuleId> {
        if let Detail::Module(id) = self.nodes[meaning.node()?].detail { Some(id) } else { None }
    }
}

impl<'a> Node<'a> {
    /// A public node with no parent.
    fn new(krate: CrateId, module: ModuleId, item: Item<'a>) -> Self {
        let (parent, visible_in, detail) = (None, None, Detail::Plain);
        Self { krate, module, parent, item, detail, visible_in, is_conditional: false }
    }

    /// The name that it binds.
    pub fn name(&self) -> Option<&'a str> {
        self.leaf().map_or(self.item.name, Leaf::name)
    }

    pub fn leaf(&self) -> Option<&Leaf<'a>> {
        if let Detail::Import(leaf) = &self.detail { Some(leaf) } else { None }
    }

    pub fn members(&self) -> &[NodeId] {
        if let Detail::Members(members) = &self.detail { members } else { &[] }
    }

    /// What it may define, if it is a macro call or an `extern` block.
    pub fn effects(&self) -> Option<&MacroEffects<'a>> {
        if let Detail::Unexpanded(effects) = &self.detail { Some(effects) } else { None }
    }

    /// The name of this member of an `impl` or a trait. For a macro call, all that it may define.
    pub fn member_names(&self) -> &[&'a str] {
        self.effects().map_or(self.item.name.as_slice(), |effects| &effects.items.known)
    }

    /// Whether no other node lies inside it.
    pub fn is_innermost(&self) -> bool {
        !matches!(self.detail, Detail::Module(_) | Detail::Members(_))
    }

    /// Whether it is a type or a trait.
    pub fn is_type(&self) -> bool {
        use ItemKind::{Alias, Enum, Struct, Trait};
        matches!(self.item.kind, Struct | Enum | Alias | Trait)
    }
}

impl Meaning {
    /// Whether `meanings` are those of an import that brings only procedural macros.
    pub fn are_procedural(meanings: &[Self]) -> bool {
        !meanings.is_empty() && meanings.iter().all(|it| matches!(it, Self::ProcMacro(_)))
    }

    pub fn node(self) -> Option<NodeId> {
        if let Self::Node(node) = self { Some(node) } else { None }
    }
}

/// Those of `meanings` that are nodes.
pub fn nodes_among(meanings: &[Meaning]) -> impl Iterator<Item = NodeId> {
    meanings.iter().filter_map(|it| it.node())
}

fn sort_and_dedup<T: Ord>(list: &mut Vec<T>) {
    list.sort_unstable();
    list.dedup();
}
