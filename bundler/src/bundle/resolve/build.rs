//! Builds the index: a node for every item, and a binding for every name that an item gives.
//!
//! ```text
//! use std::{fmt, io::Read};       two nodes, which bind `fmt` and `Read`
//! pub struct Square;              a node that binds `Square`
//! impl Square { fn area() {} }    two nodes, the `impl` and its member, which bind nothing
//! unit!(Metres);                  a node that binds every name that the call may define
//! fn main() { struct Local; }     one node, as the bodies of functions are not entered
//! ```

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{Binding, CrateScope, Detail, Extern, Index, Macros, Module, ModuleId, Node, NodeId};
use super::{MacroEffects, sort_and_dedup};
use crate::bundle::load::Program;
use crate::bundle::syntax::pasted::pasted_items;
use crate::bundle::syntax::words::is_named_like_type;
use crate::bundle::syntax::{Code, Item, ItemKind, Leaf, items_in, leaves_at};
use crate::project::{CrateId, SOLUTION};

impl<'a> Index<'a> {
    pub fn new(program: &'a Program<'a>) -> Self {
        let (modules, nodes, crates, names) = Default::default();
        let macros = Macros::new(program);
        let pasted = pasted_items(program.code(SOLUTION)).into_iter().map(|it| it.range).collect();
        let mut index = Self { program, modules, nodes, crates, macros, names, pasted };
        for krate in program.units.indices() {
            index.add_crate(krate);
        }
        // Any `use … as name` may be the renaming of a module.
        index.names.of_modules.extend(index.macros.renames.keys());
        index.names.bindings.values_mut().for_each(sort_and_dedup);
        index.drop_disproved_guesses();
        index.find_import_targets();
        index.bind_variants();
        index
    }

    fn add_crate(&mut self, krate: CrateId) {
        let (code, root) = (self.program.code(krate), self.modules.next_idx());
        let mut scope = CrateScope { root, externs: <_>::default(), macro_use: Vec::new() };
        scope.externs.extend(["std", "core"].map(|name| (name, Extern::Standard(name))));
        for (name, id) in &self.program.krate(krate).dependencies {
            scope.externs.insert(name, Extern::Crate(*id));
            self.names.of_modules.insert(name);
        }
        self.crates.push(scope);
        let keywords = (0..code.len()).filter(|&at| code.text(at) == "mod");
        self.names.of_modules.extend(keywords.filter_map(|at| code.name(at + 1)));

        let node = self.nodes.push(Node::new(krate, root, Item::bare(ItemKind::Module, 0..0)));
        self.add_module(node, None, 0..code.len());
    }

    fn add_module(&mut self, node: NodeId, parent: Option<ModuleId>, body: Range<usize>) {
        let (id, krate) = (self.modules.next_idx(), self.nodes[node].krate);
        let name = self.nodes[node].item.name.unwrap_or("crate");
        let items = items_in(self.program.code(krate), body.clone());
        // Until its end is known, a module contains all those that are added.
        let (children, globs, end) = (Vec::new(), Vec::new(), ModuleId::from_raw(u32::MAX));
        self.modules.push(Module { node, krate, parent, name, body, children, globs, end });
        self.nodes[node].detail = Detail::Module(id);
        for item in &items {
            self.add_item(id, item);
        }
        self.modules[id].end = self.modules.next_idx();
    }

    fn add_item(&mut self, module: ModuleId, item: &Item<'a>) {
        let Module { node: parent, krate, .. } = self.modules[module];
        let (code, root) = (self.program.code(krate), self.crates[krate].root);
        if item.kind == ItemKind::Use {
            for leaf in leaves_at(code, item.keyword, item.range.end) {
                let node = self.add_node(parent, module, item);
                self.modules[module].globs.extend(leaf.is_glob.then_some(node));
                self.bind(module, leaf.name(), node);
                self.nodes[node].detail = Detail::Import(leaf);
            }
            return;
        }
        let node = self.add_node(parent, module, item);
        if item.kind != ItemKind::Module {
            self.note_unindexed_names(code, item.keyword + 1..item.range.end);
        }
        if item.kind != ItemKind::MacroRules {
            self.bind(module, item.name, node);
        }
        match (item.kind, item.body.map(|open| code.inside(open))) {
            (ItemKind::Module, Some(body)) => self.add_module(node, Some(module), body),
            (ItemKind::Trait | ItemKind::Impl, Some(body)) => {
                let items = items_in(code, body);
                let members = items.iter().map(|member| self.add_node(node, module, member));
                self.nodes[node].detail = Detail::Members(members.collect());
            }
            (ItemKind::ExternBlock, Some(body)) => self.add_foreign_items(node, body),
            (ItemKind::ExternCrate, _) if module == root => self.extend_extern_prelude(node),
            (ItemKind::MacroRules, _) => self.bind_macro_names(node, root),
            _ if self.nodes[node].effects().is_some() => self.bind_macro_names(node, root),
            _ => {}
        }
    }

    /// The items of an `extern` block are its members, but have their names in the module.
    fn add_foreign_items(&mut self, block: NodeId, body: Range<usize>) {
        let Node { krate, module, is_conditional, .. } = self.nodes[block];
        let mut members = Vec::new();
        for item in items_in(self.code_of(block), body) {
            let member = self.add_node(block, module, &item);
            self.nodes[member].is_conditional |= is_conditional;
            match item.kind {
                ItemKind::MacroCall => self.bind_macro_names(member, self.crates[krate].root),
                _ => self.bind(module, item.name, member),
            }
            members.push(member);
        }
        self.nodes[block].detail = Detail::Members(members);
    }

    /// Binds the name of a `macro_rules!`, or all the names that a macro call may define. An
    /// exported macro gets its name in `root`, the crate's root, wherever it is written.
    fn bind_macro_names(&mut self, id: NodeId, root: ModuleId) {
        let (code, node) = (self.code_of(id), &mut self.nodes[id]);
        // Whatever `pub` there may be is in the macro's rules, so all of it is taken to be public.
        node.visible_in = None;
        let (module, mut macros) = (node.module, Vec::from_iter(node.item.name));
        let mut is_exported = code.has(node.item.attributes(), "macro_export");
        if let Some(effects) = node.effects() {
            (macros, is_exported) = (effects.macros.known.clone(), effects.exports_macros);
            for name in effects.items.known.clone() {
                self.bind(module, Some(name), id);
            }
        }
        for name in macros {
            self.names.textual_macros.entry(name).or_default().push(id);
            self.bind(root, is_exported.then_some(name), id);
        }
    }

    fn bind(&mut self, module: ModuleId, name: Option<&'a str>, node: NodeId) {
        if let Some(name) = name.filter(|&name| name != "_") {
            self.names.bindings.entry(name).or_default().push(Binding { module, node });
        }
    }

    /// Adds a node for `item`, which is in `module`. `parent` is the node of that module, or of the
    /// `impl` or the trait that has `item` as a member.
    fn add_node(&mut self, parent: NodeId, module: ModuleId, item: &Item<'a>) -> NodeId {
        let id = self.nodes.push(Node::new(self.modules[module].krate, module, item.clone()));
        self.nodes[id].parent = Some(parent);
        self.nodes[id].visible_in = self.visible_in(item, module);
        self.nodes[id].is_conditional = self.has_attribute(id, "cfg");
        if item.kind == ItemKind::MacroCall {
            self.nodes[id].detail = Detail::Unexpanded(self.effects_of_item(item, module).into());
        }
        if parent == self.modules[module].node {
            self.modules[module].children.push(id);
        }
        id
    }

    fn effects_of_item(&self, item: &Item, module: ModuleId) -> MacroEffects<'a> {
        let krate = self.modules[module].krate;
        let code = self.program.code(krate);
        let estimate = || self.macros.effects_in(code, krate, item.keyword..item.range.end);
        let mut effects = self.expanded_effects(item, module).unwrap_or_else(estimate);
        // An item with no body is one that could not be read. A `compile_error!` defines nothing,
        // but its author wants the judge's compiler to see it.
        let is_error = |open| code.has(item.keyword..open, "compile_error");
        effects.is_incomplete |= item.body.is_none_or(is_error);
        effects
    }

    /// Notes the names that `use`, `mod` and `extern crate … as` bind inside an item.
    fn note_unindexed_names(&mut self, code: &Code<'a>, inside: Range<usize>) {
        let (unindexed, end) = (&mut self.names.unindexed, inside.end);
        for at in inside {
            match code.text(at) {
                "use" => unindexed.extend(leaves_at(code, at, end).iter().filter_map(Leaf::name)),
                "mod" => unindexed.extend(code.name(at + 1)),
                "extern" if code.text(at + 3) == "as" => {
                    unindexed.extend(code.name(at + 4));
                    self.names.of_modules.extend(code.name(at + 4));
                }
                _ => {}
            }
        }
    }

    /// The module outside which `item`, an item of `module`, cannot be named; `None` for `pub`.
    fn visible_in(&self, item: &Item, module: ModuleId) -> Option<ModuleId> {
        if item.visibility.len() < 2 {
            return item.visibility.is_empty().then_some(module);
        }
        // The path of `pub(in path)` must lead to an ancestor, so only its depth matters.
        let (krate, mut ancestors) = (self.modules[module].krate, self.module_path(module));
        let code = self.program.code(krate);
        let step = |depth: usize, at| match (code.back(at, 1), code.text(at)) {
            (_, "in" | "::") => depth,
            (_, "crate") => 0,
            (_, "self") => ancestors.len(),
            ("::", "super") => depth.saturating_sub(1),
            (_, "super") => ancestors.len().saturating_sub(1),
            _ => depth + 1,
        };
        let depth = code.inside(item.visibility.start + 1).fold(0, step);
        ancestors.insert(0, self.crates[krate].root);
        Some(*ancestors.get(depth).unwrap_or(&module))
    }

    /// An `extern crate` in a crate's root gives its name, and with `#[macro_use]` its macros, to
    /// every module of the crate.
    fn extend_extern_prelude(&mut self, node: NodeId) {
        let Node { krate, item: Item { name, keyword, .. }, .. } = self.nodes[node];
        let Some(target) = self.extern_crate(krate, self.code_of(node), keyword) else { return };
        self.crates[krate].externs.extend(name.map(|name| (name, target)));
        if let (Extern::Crate(target), true) = (target, self.has_attribute(node, "macro_use")) {
            self.crates[krate].macro_use.push(target);
        }
    }

    /// `wrap!(Metres, Float)` is guessed to define both of those names. If the module also has a
    /// `struct Float` or imports one, the second guess is wrong, as rustc would reject two types of
    /// one name. A name in lower case could be a function's, which may share it with a type.
    fn drop_disproved_guesses(&mut self) {
        let nodes = &self.nodes;
        let is_proof = |it: &Node| (it.is_type() || it.leaf().is_some()) && !it.is_conditional;
        for (name, all) in self.names.bindings.iter_mut().filter(|it| is_named_like_type(it.0)) {
            let proofs = all.iter().filter(|it| is_proof(&nodes[it.node]));
            let has_proof: FxHashSet<_> = proofs.map(|it| it.module).collect();
            let is_sure = |id: NodeId| nodes[id].effects().is_none_or(|it| it.defines_macro(name));
            all.retain(|it| is_sure(it.node) || !has_proof.contains(&it.module));
        }
    }
}
