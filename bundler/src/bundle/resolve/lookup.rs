//! Finds what one name means in one module.
//!
//! A module has the names that it binds itself, and the visible names of every module that it
//! imports by a glob, directly or through other globs. Those modules are its glob sources.
//!
//! ```text
//! mod a { pub fn f() {} fn hidden() {} }     The glob sources of `c` are `a` and `b`.
//! mod b { pub use crate::a::*; }             In `c`, `f` means both functions of that name,
//! mod c { use crate::b::*; fn f() {} }       and `hidden` means nothing.
//! ```
//!
//! rustc would let the `f` of `c` hide the other. The index does not tell types, values and macros
//! apart, so it cannot be sure that two things of one name compete, and it gives both.
//!
//! A `macro_rules!` is found another way: it is in scope in the text that follows it. The Reference
//! calls that textual scope.

use std::cell::RefCell;
use std::rc::Rc;

use index_vec::IndexVec;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Binding, Extern, Index, Meaning, Module, ModuleId, NodeId};
use crate::bundle::syntax::words::{is_in_prelude, is_standard_crate};
use crate::bundle::syntax::{Code, ItemKind, attributes_in};
use crate::project::{CrateId, Role};

/// A name that every module imports, such as `fmt`, would cost each lookup a pass over all those
/// imports. So the lookups of a name with more bindings than this are remembered.
const MANY_BINDINGS: usize = 16;

#[derive(Default)]
pub struct NameTables<'a> {
    /// Where each name is bound, sorted by module.
    pub bindings: FxHashMap<&'a str, Vec<Binding>>,
    /// The `macro_rules!` of each name, and the macro calls that may define one.
    pub textual_macros: FxHashMap<&'a str, Vec<NodeId>>,
    /// The names that a `use`, a `mod` or an `extern crate` binds inside a function or a macro,
    /// where it has no node.
    pub unindexed: FxHashSet<&'a str>,
    /// Every name that a module or a crate may go by, anywhere.
    pub of_modules: FxHashSet<&'a str>,
    /// What each `use` and `extern crate` leads to.
    pub targets: IndexVec<NodeId, Vec<Meaning>>,
    /// The answers of `bindings_of` and `glob_sources` so far. They hold while `targets` is the
    /// same.
    pub known_lookups: RefCell<FxHashMap<(ModuleId, &'a str), Vec<Binding>>>,
    pub known_glob_sources: RefCell<FxHashMap<ModuleId, Rc<GlobSources>>>,
}

/// The modules whose items one module has through its globs.
#[derive(Default)]
pub struct GlobSources {
    /// Sorted, and without the module itself.
    pub modules: Vec<ModuleId>,
    /// Whether a glob such as `std::io::*` also brings in names that the index does not have.
    pub has_outside: bool,
    /// The crates of procedural macros that the globs import from.
    macro_crates: Vec<CrateId>,
}

impl GlobSources {
    pub fn contains(&self, module: ModuleId) -> bool {
        self.modules.binary_search(&module).is_ok()
    }
}

impl<'a> Index<'a> {
    /// What `name` can mean in `module`, leaving aside crates' names and textual macros.
    pub fn meanings(&self, module: ModuleId, name: &str) -> Vec<Meaning> {
        let mut meanings = Vec::new();
        let mut hides_outside = false;
        for Binding { module: home, node: id } in self.bindings_of(module, name) {
            let (node, kind) = (&self.nodes[id], self.kind(id));
            match kind {
                // The only names that a glob binds itself are the variants of `use Enum::*`.
                _ if node.leaf().is_some_and(|it| it.is_glob) => meanings.push(Meaning::Member),
                ItemKind::Use | ItemKind::ExternCrate => meanings.extend(self.targets(id)),
                _ => meanings.push(Meaning::Node(id)),
            }
            // A module's own `struct Vec` hides the prelude's, but its `fn Vec` does not.
            let is_type = node.is_type() || matches!(kind, ItemKind::Use | ItemKind::Module);
            hides_outside |= home == module && is_type && !node.is_conditional;
        }
        let sources = self.glob_sources(module);
        let may_be_from_glob = !meanings.is_empty() && sources.has_outside;
        if !hides_outside && (is_in_prelude(name) || may_be_from_glob) {
            meanings.push(Meaning::Outside);
        }
        let has_it = |&krate: &CrateId| {
            self.program.units[krate].procedural_macros.iter().any(|it| it == name)
        };
        meanings
            .extend(sources.macro_crates.iter().copied().filter(has_it).map(Meaning::ProcMacro));
        meanings
    }

    /// What the `use` or `extern crate` at `node` leads to.
    pub fn targets(&self, node: NodeId) -> &[Meaning] {
        &self.names.targets[node]
    }

    /// The bindings of `name` in `module`, and those in its glob sources that it can see.
    pub fn bindings_of(&self, module: ModuleId, name: &str) -> Vec<Binding> {
        let Some((&name, all)) = self.names.bindings.get_key_value(name) else { return Vec::new() };
        let search = || self.select_bindings(module, all);
        if all.len() <= MANY_BINDINGS {
            return search();
        }
        self.names.known_lookups.borrow_mut().entry((module, name)).or_insert_with(search).clone()
    }

    /// Those of `all`, the bindings of one name, that `module` has. Its own come first.
    fn select_bindings(&self, module: ModuleId, all: &[Binding]) -> Vec<Binding> {
        let sources = self.glob_sources(module);
        let mut found = in_module(all, module).to_vec();
        // Both ways find the same, so go through the shorter list.
        if all.len() <= sources.modules.len() {
            found.extend(all.iter().filter(|it| sources.contains(it.module)));
        } else {
            found.extend(sources.modules.iter().flat_map(|&source| in_module(all, source)));
        }
        found.retain(|it| it.module == module || self.is_visible(it.node, module));
        found
    }

    fn all_bindings(&self, name: &str) -> &[Binding] {
        self.names.bindings.get(name).map_or(&[], Vec::as_slice)
    }

    /// The nodes that bind `name` in `module` itself.
    pub fn bound_in(&self, module: ModuleId, name: &str) -> impl Iterator<Item = NodeId> {
        in_module(self.all_bindings(name), module).iter().map(|it| it.node)
    }

    /// Every name of the program, once with each node that binds it.
    pub fn bound_names(&self) -> impl Iterator<Item = (&'a str, NodeId)> {
        self.names
            .bindings
            .iter()
            .flat_map(|(&name, all)| all.iter().map(move |it| (name, it.node)))
    }

    pub fn is_bound_anywhere(&self, name: &str) -> bool {
        self.names.bindings.contains_key(name)
    }

    /// Every name that is bound in `module` or in one of its glob sources.
    pub fn names_in(&self, module: ModuleId) -> Vec<&'a str> {
        let sources = self.glob_sources(module);
        let is_near = |it: &Binding| it.module == module || sources.contains(it.module);
        let near = self.names.bindings.iter().filter(|(_, all)| all.iter().any(is_near));
        near.map(|(name, _)| *name).collect()
    }

    pub fn glob_sources(&self, module: ModuleId) -> Rc<GlobSources> {
        let search = || Rc::new(self.follow_globs(module, |glob| self.is_visible(glob, module)));
        Rc::clone(self.names.known_glob_sources.borrow_mut().entry(module).or_insert_with(search))
    }

    /// Whether `pub` globs give other crates the items of `source` through `module`.
    pub fn reexports(&self, module: ModuleId, source: ModuleId) -> bool {
        self.follow_globs(module, |glob| self.nodes[glob].visible_in.is_none()).contains(source)
    }

    /// The modules that can be reached from `module` by those globs that are `usable`.
    fn follow_globs(&self, module: ModuleId, usable: impl Fn(NodeId) -> bool) -> GlobSources {
        let mut sources = GlobSources::default();
        let (mut pending, mut seen) = (vec![module], FxHashSet::from_iter([module]));
        while let Some(importer) = pending.pop() {
            let globs = self.modules[importer].globs.iter().filter(|&&glob| usable(glob));
            for &target in globs.flat_map(|&glob| self.targets(glob)) {
                sources.has_outside |= target == Meaning::Outside;
                if let Meaning::ProcMacro(krate) = target {
                    sources.macro_crates.push(krate);
                }
                if let Some(source) = self.module_of(target).filter(|&it| seen.insert(it)) {
                    sources.modules.push(source);
                    pending.push(source);
                }
            }
        }
        sources.modules.sort_unstable();
        sources
    }

    /// The `macro_rules!` called `name` in `krate`, and the macro calls that may define one.
    pub fn textual_macros(&self, krate: CrateId, name: &str) -> impl Iterator<Item = NodeId> {
        let all = self.names.textual_macros.get(name).into_iter().flatten().copied();
        all.filter(move |&node| self.nodes[node].krate == krate)
    }

    /// The macros called `name` whose textual scope takes in some of `module`.
    pub fn textual_macros_in(&self, module: ModuleId, name: &str) -> impl Iterator<Item = NodeId> {
        self.textual_macros(self.modules[module].krate, name)
            .filter(move |&node| self.is_within(module, self.textual_scope(node)))
    }

    /// The module to whose end the macro at `node` stays in scope: its own, unless `#[macro_use]`
    /// passes it on to the parent.
    pub fn textual_scope(&self, node: NodeId) -> ModuleId {
        let passed_to = |module: &Module| module.parent.filter(|_| self.has_macro_use(module));
        let own = self.nodes[node].module;
        std::iter::successors(Some(own), |&it| passed_to(&self.modules[it])).last().unwrap_or(own)
    }

    fn has_macro_use(&self, module: &Module) -> bool {
        let code = self.program.code(module.krate);
        let mut inner = attributes_in(code, module.body.clone()).take_while(|it| it.is_inner);
        code.has(self.nodes[module.node].item.attributes(), "macro_use")
            || inner.any(|it| it.name(code) == "macro_use")
    }

    /// The crate that the `extern crate` at `at` in `code` names, when it is read in `krate`.
    pub fn extern_crate(&self, krate: CrateId, code: &Code<'a>, at: usize) -> Option<Extern<'a>> {
        let Some(name) = code.name(at + 2) else {
            return (code.text(at + 2) == "self").then_some(Extern::Crate(krate));
        };
        match self.program.krate(krate).dependencies.iter().find(|(known, _)| known == name) {
            Some(&(_, id)) => Some(Extern::Crate(id)),
            None => is_standard_crate(name).then_some(Extern::Standard(name)),
        }
    }

    pub fn meaning_of_extern(&self, target: Extern) -> Meaning {
        let Extern::Crate(krate) = target else { return Meaning::Outside };
        match self.program.krate(krate).role {
            Role::Bundled => Meaning::Node(self.root_node(krate)),
            Role::Provided => Meaning::Outside,
            Role::ProcMacro => Meaning::ProcMacro(krate),
        }
    }
}

/// The part of `sorted` that is in `module`.
fn in_module(sorted: &[Binding], module: ModuleId) -> &[Binding] {
    let rest = &sorted[sorted.partition_point(|it| it.module < module)..];
    &rest[..rest.iter().take_while(|it| it.module == module).count()]
}
