//! Follows a path, one segment at a time, to all that it can mean.
//!
//! On the way it records what the path relies on, which is what the shaker must keep:
//!
//! ```text
//! segment    means afterwards     requires
//! shapes     the module           whatever binds `shapes` here, and the module itself
//! ::Square   the struct           whatever binds `Square` in `shapes`
//! ::new      some member          the methods called `new`
//! ```
//!
//! A module that is declared inside a function or by a macro is not in the index. Once a path may
//! have entered one, each later segment is required in every module, by its name alone.

use super::Meaning::{Member, Outside};
use super::{Detail, Index, Meaning, Module, ModuleId, Node, NodeId, nodes_among, sort_and_dedup};
use crate::bundle::syntax::words::{is_named_like_module, is_primitive};
use crate::bundle::syntax::{ItemKind, Path, PathRoot};
use crate::project::CrateId;
use crate::project::edition::Edition;

/// Where a path is read.
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    pub module: ModuleId,
    /// The crate that wrote the path, which decides its edition and its `$crate`. For the rules of
    /// a macro that another crate calls, it is not the crate of `module`.
    pub author: CrateId,
    /// Whether the path may be in a module that a function or a macro declares inside `module`.
    pub may_be_nested: bool,
}

/// What a path can mean, and what must stay in the bundle for it to go on meaning that.
pub struct Resolution<'a> {
    pub meanings: Vec<Meaning>,
    pub requirements: Vec<Requirement<'a>>,
}

/// One thing that a path relies on.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Requirement<'a> {
    /// Whatever gives this module this name: an item, an import, or globs.
    Name(ModuleId, &'a str),
    /// A module that the path passes, or a macro that it imports from textual scope.
    Node(NodeId),
    /// Any associated item or variant of this name.
    Member(&'a str),
    /// Whatever has this name in any module, as it cannot be told which module is meant.
    Anywhere(&'a str),
}

impl<'a> Index<'a> {
    /// The scope of the paths that are written in `node`.
    pub fn scope_at(&self, node: NodeId) -> Scope {
        let node = &self.nodes[node];
        Scope { module: node.module, author: node.krate, may_be_nested: false }
    }

    /// Resolves a path in an expression, a type, a pattern or a macro call.
    pub fn resolve(&self, path: &Path<'a>, scope: Scope) -> Resolution<'a> {
        PathWalk::new(self, path, scope).run()
    }

    /// Resolves the path of a `use`. There a lone name may also be a crate or a textual macro, and
    /// in edition 2015 the path starts at the crate root.
    pub fn resolve_use(&self, path: &Path<'a>, scope: Scope) -> Resolution<'a> {
        PathWalk { is_import: true, ..PathWalk::new(self, path, scope) }.run()
    }
}

/// The state of one path's resolution, between two of its segments.
struct PathWalk<'r, 'a> {
    index: &'r Index<'a>,
    path: &'r Path<'a>,
    scope: Scope,
    is_import: bool,
    /// What the segments so far can mean.
    meanings: Vec<Meaning>,
    requirements: Vec<Requirement<'a>>,
    /// Whether those segments may have led into a module that the index does not have.
    has_left_index: bool,
}

impl<'r, 'a> PathWalk<'r, 'a> {
    fn new(index: &'r Index<'a>, path: &'r Path<'a>, scope: Scope) -> Self {
        let (meanings, requirements) = Default::default();
        let has_left_index = path.root == PathRoot::Unknown;
        Self { index, path, scope, is_import: false, meanings, requirements, has_left_index }
    }

    fn run(mut self) -> Resolution<'a> {
        let mut previous = self.path.segments.first().copied().unwrap_or_default();
        for &segment in self.start() {
            self.require_modules();
            if matches!(segment, "self" | "super") {
                self.climb(segment);
            } else {
                self.descend(previous, segment);
                previous = segment;
            }
        }
        self.require_modules();
        Resolution { meanings: self.meanings, requirements: self.requirements }
    }

    /// Finds where the path starts, and returns the segments that are left to follow from there.
    fn start(&mut self) -> &'r [&'a str] {
        let (index, module) = (self.index, &self.index.modules[self.scope.module]);
        let authors_root = Meaning::Node(index.root_node(self.scope.author));
        let (start, rest) = match (self.path.root, &self.path.segments[..]) {
            (PathRoot::MacroCrate, all) => (authors_root, all),
            (PathRoot::Type | PathRoot::Unknown, all) => (Member, all),
            // This is `use *;` or `use ::*;`.
            (_, all @ []) if self.is_import && self.is_2015() => (authors_root, all),
            (_, all @ []) => (Member, all),
            (_, all @ ["self" | "super", ..]) => (Meaning::Node(module.node), all),
            (_, ["crate", rest @ ..]) => (Meaning::Node(index.root_node(module.krate)), rest),
            (_, [first, rest @ ..]) => {
                self.look_up_first(first);
                return rest;
            }
        };
        self.meanings.push(start);
        rest
    }

    /// Looks for `name`, the first segment, among the module's names, the macros and the crates.
    fn look_up_first(&mut self, name: &'a str) {
        let (index, module) = (self.index, self.first_module());
        if let Some(module) = module {
            self.look_up(module, name);
        }
        if self.is_import && self.path.lone_name().is_some() {
            for node in index.textual_macros_in(self.scope.module, name) {
                self.requirements.push(Requirement::Node(node));
                self.meanings.push(Meaning::Node(node));
            }
        }
        // A lone name in an expression or a type is never a crate or a module.
        if self.is_import || self.path.segments.len() > 1 {
            // A `mod rand` hides the crate `rand`, unless a `cfg` may take the module away.
            let hides = |it| index.kind(it) == ItemKind::Module && !index.nodes[it].is_conditional;
            if !module.is_some_and(|module| index.bound_in(module, name).any(hides)) {
                let externs = &index.crates[index.modules[self.scope.module].krate].externs;
                self.meanings.extend(externs.get(name).map(|&it| index.meaning_of_extern(it)));
            }
            self.has_left_index = self.may_be_unindexed(name);
        }
        sort_and_dedup(&mut self.meanings);
    }

    fn look_up(&mut self, module: ModuleId, name: &'a str) {
        self.requirements.push(Requirement::Name(module, name));
        self.meanings.extend(self.index.meanings(module, name));
    }

    /// The module in which the first segment is looked up. From edition 2018 on, `::name`
    /// can only be a crate, and has none.
    fn first_module(&self) -> Option<ModuleId> {
        let is_global = self.path.root == PathRoot::Global;
        if self.is_2015() && (is_global || self.is_import) {
            return Some(self.index.crates[self.scope.author].root);
        }
        (!is_global).then_some(self.scope.module)
    }

    fn is_2015(&self) -> bool {
        self.index.program.krate(self.scope.author).edition == Edition::E2015
    }

    /// Whether `first`, which has just been looked up, may be a module that a function or a macro
    /// declares or imports. That is so if some module has the name, and either the lookup found no
    /// module or there is such a declaration somewhere.
    fn may_be_unindexed(&self, first: &str) -> bool {
        let names = &self.index.names;
        let is_found = self.modules().next().is_some() || self.meanings.contains(&Outside);
        names.of_modules.contains(first) && (!is_found || names.unindexed.contains(first))
    }

    /// Follows a `self` or a `super`. From a module nested in this one, `super` is this one.
    fn climb(&mut self, keyword: &str) {
        let node_of = |module: ModuleId| Meaning::Node(self.index.modules[module].node);
        let parents = self.modules().filter_map(|it| it.parent).filter(|_| keyword == "super");
        let same = self.modules().filter(|_| keyword == "self" || self.scope.may_be_nested);
        self.meanings = parents.map(node_of).chain(same.map(|it| Meaning::Node(it.node))).collect();
    }

    /// Follows the segment `name`, which comes after the segment `previous`.
    fn descend(&mut self, previous: &str, name: &'a str) {
        let is_in_module =
            !self.meanings.is_empty() && self.modules().count() == self.meanings.len();
        let (index, outer) = (self.index, std::mem::take(&mut self.meanings));
        // `mem::swap` is no method, while `String::from` and `u8::from` may call a bundled one.
        let looks_like_module = is_named_like_module(previous) && !is_primitive(previous);
        let is_in_outside_module = outer == [Outside] && looks_like_module;
        // What a macro call defines may be a module.
        self.has_left_index |= nodes_among(&outer).any(|it| index.nodes[it].effects().is_some());
        if self.has_left_index {
            self.requirements.extend([Requirement::Member(name), Requirement::Anywhere(name)]);
        } else if !is_in_module && !is_in_outside_module {
            self.requirements.push(Requirement::Member(name));
        }
        for meaning in outer {
            match meaning.node().map(|id| &index.nodes[id]) {
                Some(&Node { detail: Detail::Module(module), .. }) => self.look_up(module, name),
                // It is either the macro's own work, or something that the macro imports.
                Some(node) if node.effects().is_some() => self.meanings.extend([meaning, Outside]),
                Some(node) => self.meanings.extend(node.is_type().then_some(Member)),
                None => self.meanings.push(meaning),
            }
        }
        sort_and_dedup(&mut self.meanings);
        // If the module has no such item, but some module has the name, a macro may have made it.
        let is_missing = is_in_module && nodes_among(&self.meanings).next().is_none();
        self.has_left_index |= is_missing && index.names.of_modules.contains(name);
    }

    /// The modules that the segments so far can mean.
    fn modules(&self) -> impl Iterator<Item = &'r Module<'a>> {
        self.meanings.iter().filter_map(|&it| Some(&self.index.modules[self.index.module_of(it)?]))
    }

    /// Requires the modules that the path has reached, as it names them even if they are empty.
    fn require_modules(&mut self) {
        let modules = self.meanings.iter().filter_map(|&it| self.index.module_of(it));
        self.requirements.extend(modules.map(|it| Requirement::Node(self.index.modules[it].node)));
    }
}
