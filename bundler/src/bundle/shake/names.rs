//! Marks all that it takes for a used name to go on meaning the same: the items of that name, the
//! imports of them, and the globs that carry them.
//!
//! ```text
//! mod a { pub fn f() {} pub fn g() {} }     `f` lives, and `g` is dead
//! mod b { pub use crate::a::*; }            this glob lives: `f` comes through it
//! mod c { pub fn h() {} }                   dead
//! mod d {
//!     use crate::{b::*, c::*};              `b::*` lives, and `c::*` is dead
//!     pub fn live() { f() }
//! }
//! ```

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashSet;

use super::Shaker;
use super::suppliers::ModuleSuppliers;
use crate::bundle::resolve::{Binding, Index, Meaning, ModuleId, NodeId, Requirement, Resolution};
use crate::bundle::syntax::ItemKind;
use crate::project::CrateId;

/// The names that live code has used so far.
pub struct UsedNames<'a> {
    in_module: IndexVec<ModuleId, ModuleUses<'a>>,
    in_crate: IndexVec<CrateId, CrateUses<'a>>,
}

#[derive(Clone, Default)]
struct CrateUses<'a> {
    /// The names whose module cannot be told. They count as used in each of `live_modules`.
    anywhere: FxHashSet<&'a str>,
    live_modules: Vec<ModuleId>,
}

/// What live code has asked of one module.
#[derive(Clone, Default)]
struct ModuleUses<'a> {
    names: FxHashSet<&'a str>,
    methods: FxHashSet<&'a str>,
    /// The modules that its functions and macros import by a glob. Whatever is used in this module
    /// counts as used in those too.
    local_globs: Vec<ModuleId>,
    /// The glob sources from which the globs that lead here are live already.
    connected: FxHashSet<ModuleId>,
    has_live_code: bool,
}

impl UsedNames<'_> {
    pub fn new(index: &Index) -> Self {
        let in_module = index_vec![ModuleUses::default(); index.modules.len()];
        Self { in_module, in_crate: index_vec![CrateUses::default(); index.crates.len()] }
    }

    pub fn local_globs(&self, module: ModuleId) -> &[ModuleId] {
        &self.in_module[module].local_globs
    }
}

impl<'a> Shaker<'_, 'a> {
    /// Marks all that a path in `module` relies on, and returns what the path can mean.
    pub fn require(&mut self, module: ModuleId, path: Resolution<'a>) -> Vec<Meaning> {
        for requirement in path.requirements {
            match requirement {
                Requirement::Name(module, name) => self.use_name(module, name),
                Requirement::Node(node) => self.mark_live(node),
                Requirement::Member(name) => self.use_method(module, name),
                Requirement::Anywhere(name) => self.use_name_anywhere(module, name),
            }
        }
        path.meanings
    }

    /// Marks whatever gives `module` the name `name`.
    pub fn use_name(&mut self, module: ModuleId, name: &'a str) {
        let index = self.index;
        if self.names.in_module[module].names.is_empty() {
            self.mark_suppliers(module, |it| &it.of_any_name);
        }
        if !self.names.in_module[module].names.insert(name) {
            return;
        }
        for Binding { module: home, node } in index.bindings_of(module, name) {
            self.mark_with_globs(module, home, node);
            let is_exported_macro = match index.nodes[node].effects() {
                Some(effects) => effects.exports_macros && effects.defines_macro(name),
                None => index.kind(node) == ItemKind::MacroRules,
            };
            if is_exported_macro && index.modules[home].parent.is_none() {
                self.liveness.exports.insert((node, name));
            }
        }
        for source in self.names.local_globs(module).to_vec() {
            self.use_name(source, name);
        }
    }

    /// Uses `name` in every module that a path in `from` could lead to: those of its crate and of
    /// that crate's dependencies, which are live now or come to life later.
    pub fn use_name_anywhere(&mut self, from: ModuleId, name: &'a str) {
        let index = self.index;
        self.fixed_names.insert(name);
        let mut pending =
            Vec::from_iter(index.is_bound_anywhere(name).then_some(index.modules[from].krate));
        while let Some(krate) = pending.pop() {
            if self.names.in_crate[krate].anywhere.insert(name) {
                for module in self.names.in_crate[krate].live_modules.clone() {
                    self.use_name(module, name);
                }
                pending.extend(index.program.krate(krate).dependencies.iter().map(|it| it.1));
            }
        }
    }

    pub fn note_live_module(&mut self, module: ModuleId) {
        let uses = &mut self.names.in_crate[self.index.modules[module].krate];
        uses.live_modules.push(module);
        for name in uses.anywhere.clone() {
            self.use_name(module, name);
        }
    }

    /// Marks what a call of the method `name` in `module` needs: the methods of that name, and
    /// whatever puts a trait that has one in scope there.
    pub fn use_method(&mut self, module: ModuleId, name: &'a str) {
        if !self.names.in_module[module].methods.insert(name) {
            return;
        }
        self.use_member_name(name);
        let suppliers = self.suppliers.of_method.get(name).map_or(&[][..], Vec::as_slice);
        for supplier in in_scope(self.index, module, suppliers) {
            self.mark_with_globs(module, self.index.nodes[supplier].module, supplier);
        }
        for source in self.names.local_globs(module).to_vec() {
            self.use_method(source, name);
        }
    }

    /// The methods of a trait from outside the bundle are not known, so any live code in `module`
    /// may call one. Marks every import that may put such a trait in scope there.
    pub fn note_live_code(&mut self, module: ModuleId) {
        if !std::mem::replace(&mut self.names.in_module[module].has_live_code, true) {
            self.mark_suppliers(module, |it| &it.of_any_name);
            self.mark_suppliers(module, |it| &it.outside_traits);
        }
    }

    /// Takes note of a `use source::*` in a function or a macro of `module`. Blocks are not
    /// tracked, so it is treated as if the whole module had it, also for the names that were used
    /// before.
    pub fn add_local_glob(&mut self, module: ModuleId, source: ModuleId) {
        if source == module || self.names.local_globs(module).contains(&source) {
            return;
        }
        self.names.in_module[module].local_globs.push(source);
        self.note_live_code(source);
        for name in self.names.in_module[module].names.clone() {
            self.use_name(source, name);
        }
        for name in self.names.in_module[module].methods.clone() {
            self.use_method(source, name);
        }
    }

    /// Marks the suppliers on one `list` of `module` and of its glob sources, if it can see them.
    fn mark_suppliers(&mut self, module: ModuleId, list: fn(&ModuleSuppliers) -> &[NodeId]) {
        for &home in self.index.glob_sources(module).modules.iter().chain([&module]) {
            let nodes = list(&self.suppliers.modules[home]).iter();
            for &node in nodes.filter(|&&node| self.index.is_visible(node, module)) {
                self.mark_with_globs(module, home, node);
            }
        }
    }

    /// Marks `node`, which is bound in `home`, with every glob that can carry it from there to
    /// `module`. The globs are followed backwards from `home`.
    fn mark_with_globs(&mut self, module: ModuleId, home: ModuleId, node: NodeId) {
        let mut pending = vec![home];
        while let Some(source) = pending.pop() {
            if source != module && self.names.in_module[module].connected.insert(source) {
                let globs = &self.suppliers.modules[source].imported_by;
                for glob in in_scope(self.index, module, globs) {
                    self.mark_live(glob);
                    pending.push(self.index.nodes[glob].module);
                }
            }
        }
        self.mark_live(node);
    }
}

/// Those of `nodes` that are in `module` or in one of its glob sources, and that it can see.
fn in_scope(index: &Index, module: ModuleId, nodes: &[NodeId]) -> Vec<NodeId> {
    let sources = index.glob_sources(module);
    let is_near = |home| home == module || sources.contains(home);
    let near = nodes.iter().copied().filter(|&node| is_near(index.nodes[node].module));
    near.filter(|&node| index.is_visible(node, module)).collect()
}
