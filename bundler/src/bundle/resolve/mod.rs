//! The program's modules and items, and what its names can mean.
//!
//! Without types or macro expansion a name has a set of possible meanings. The set may be too
//! large but never too small, which is what makes shaking sound.

mod build;
mod lookup;
mod macros;
mod survey;
mod transition;

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use index_vec::IndexVec;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::bundle::load::Program;
use crate::bundle::syntax::{Code, Item, ItemKind, Leaf, attributes_in};
use crate::project::CrateId;
pub use lookup::{Scope, Step};
pub use macros::Macros;
// TRANSITION: now `MacroEffects`.
pub use survey::MacroEffects as Survey;
pub use survey::{HiddenImpl, MacroEffects};

index_vec::define_index_type! {
    pub struct NodeId = u32;
}

index_vec::define_index_type! {
    /// Modules are numbered so that each is followed by those inside it.
    pub struct ModuleId = u32;
}

/// A node, and the module in which it has a name.
type Pair = (ModuleId, NodeId);

pub struct Module<'a> {
    pub node: NodeId,
    pub krate: CrateId,
    pub parent: Option<ModuleId>,
    pub name: &'a str,
    /// Its tokens, without the braces.
    pub body: Range<usize>,
    pub children: Vec<NodeId>,
    pub globs: Vec<NodeId>,
    /// The first module after it that is not inside it.
    end: ModuleId,
}

/// The unit that is kept or dropped: an item, a member of one, or one import of a `use`.
pub struct Node<'a> {
    pub krate: CrateId,
    /// The module that it is written in. A crate root is in itself.
    pub module: ModuleId,
    /// The node of that module, or of its `impl` or `trait`.
    pub parent: Option<NodeId>,
    pub item: Item<'a>,
    pub detail: Detail<'a>,
    /// The module outside which it cannot be named.
    pub visible_in: Option<ModuleId>,
    /// Whether a `cfg` leaves its existence to the judge.
    pub is_conditional: bool,
}

pub enum Detail<'a> {
    Plain,
    Module(ModuleId),
    Import(Leaf<'a>),
    /// A `trait` or an `impl`.
    Members(Vec<NodeId>),
    /// A macro call or an `extern` block, with what it may define.
    Generated(Box<MacroEffects<'a>>),
}

#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum Meaning {
    Node(NodeId),
    /// Something of std's, or of a crate that the judge provides.
    Outside,
    /// A variant or an associated item.
    Member,
    ProcMacro(CrateId),
}

/// What a name in a crate's extern prelude stands for.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Extern<'a> {
    Crate(CrateId),
    Standard(&'a str),
}

pub struct CrateScope<'a> {
    pub root: ModuleId,
    pub externs: FxHashMap<&'a str, Extern<'a>>,
    /// The crates that it has a `#[macro_use] extern crate` for.
    pub macro_use: Vec<CrateId>,
}

pub struct Index<'a> {
    pub program: &'a Program<'a>,
    pub modules: IndexVec<ModuleId, Module<'a>>,
    pub nodes: IndexVec<NodeId, Node<'a>>,
    pub crates: IndexVec<CrateId, CrateScope<'a>>,
    pub macros: Macros<'a>,
    /// Where each name is bound, in module order.
    bindings: FxHashMap<&'a str, Vec<Pair>>,
    common_lookups: RefCell<FxHashMap<(ModuleId, &'a str), Vec<Pair>>>,
    /// The `macro_rules!` of each name, and the macro calls that may define one.
    textual: FxHashMap<&'a str, Vec<NodeId>>,
    /// The names that blocks and macros, where nothing is indexed, import or give to modules.
    block_names: FxHashSet<&'a str>,
    /// Every name that a module or a crate goes by anywhere.
    module_like: FxHashSet<&'a str>,
    /// What each import leads to.
    targets: IndexVec<NodeId, Vec<Meaning>>,
    views: RefCell<FxHashMap<ModuleId, Rc<lookup::View>>>,
}

impl<'a> Index<'a> {
    pub fn code_of(&self, node: NodeId) -> &'a Code<'a> {
        self.program.code(self.nodes[node].krate)
    }

    /// The node of the crate's root module. It lives if anything in the crate does.
    pub fn root_node(&self, krate: CrateId) -> NodeId {
        self.modules[self.crates[krate].root].node
    }

    pub fn kind(&self, node: NodeId) -> ItemKind {
        self.nodes[node].item.kind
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

    /// Whether the macros of `module` stay in scope after it, by `#[macro_use]` in either form.
    fn passes_macros_on(&self, module: &Module) -> bool {
        let code = self.program.code(module.krate);
        let mut inner = attributes_in(code, module.body.clone()).take_while(|it| it.is_inner);
        code.has(self.nodes[module.node].item.attributes(), "macro_use")
            || inner.any(|it| it.name(code) == "macro_use")
    }

    pub fn is_within(&self, inner: ModuleId, outer: ModuleId) -> bool {
        (outer..self.modules[outer].end).contains(&inner)
    }

    pub fn is_visible(&self, node: NodeId, from: ModuleId) -> bool {
        self.nodes[node].visible_in.is_none_or(|scope| self.is_within(from, scope))
    }

    /// The modules from the crate root, which is left out, down to `module`.
    pub fn module_path(&self, module: ModuleId) -> Vec<ModuleId> {
        let mut lineage: Vec<_> =
            std::iter::successors(Some(module), |&it| self.modules[it].parent).collect();
        lineage.pop();
        lineage.reverse();
        lineage
    }

    pub fn module_of(&self, meaning: Meaning) -> Option<ModuleId> {
        match self.nodes[meaning.node()?].detail {
            Detail::Module(module) => Some(module),
            _ => None,
        }
    }
}

impl<'a> Node<'a> {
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

    pub fn effects(&self) -> Option<&MacroEffects<'a>> {
        if let Detail::Generated(survey) = &self.detail { Some(survey) } else { None }
    }

    /// Whether no other node lies inside it.
    pub fn is_innermost(&self) -> bool {
        !matches!(self.detail, Detail::Module(_) | Detail::Members(_))
    }

    /// Whether it is a type or a trait.
    pub fn is_type(&self) -> bool {
        matches!(
            self.item.kind,
            ItemKind::Struct | ItemKind::Enum | ItemKind::Alias | ItemKind::Trait
        )
    }
}

impl Meaning {
    pub fn node(self) -> Option<NodeId> {
        if let Self::Node(node) = self { Some(node) } else { None }
    }
}

/// A node, and the module in which it has a name.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub struct Binding {
    pub module: ModuleId,
    pub node: NodeId,
}

/// What a path can mean, and what must stay in the bundle for it to go on meaning that.
pub struct Resolution<'a> {
    pub meanings: Vec<Meaning>,
    pub requirements: Vec<Step<'a>>,
}

impl<'a> Index<'a> {
    /// Resolves a path in an expression, a type, a pattern or a macro call.
    pub fn resolve(&self, path: &super::syntax::Path<'a>, scope: Scope) -> Resolution<'a> {
        let mut requirements = Vec::new();
        Resolution { meanings: self.follow(path, scope, false, &mut requirements), requirements }
    }

    /// Resolves the path of a `use`.
    pub fn resolve_use(&self, path: &super::syntax::Path<'a>, scope: Scope) -> Resolution<'a> {
        let mut requirements = Vec::new();
        Resolution { meanings: self.follow(path, scope, true, &mut requirements), requirements }
    }

    /// The nodes that bind `name` in `module`, or in a module that it imports by a glob.
    pub fn bindings_of(&self, module: ModuleId, name: &str) -> Vec<Binding> {
        self.lookup(module, name)
            .into_iter()
            .map(|(module, node)| Binding { module, node })
            .collect()
    }
}
