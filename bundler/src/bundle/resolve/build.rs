//! Finds the program's modules, items and imports.

use std::cell::RefCell;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{CrateScope, Detail, Extern, Index, Macros, Module, ModuleId, Node, NodeId};
use crate::bundle::load::Program;
use crate::bundle::syntax::words::is_standard_crate;
use crate::bundle::syntax::{
    Code, Item, ItemKind, attributes_in, item_at, macro_call_at, use_leaves,
};
use crate::project::CrateId;

impl<'a> Index<'a> {
    pub fn new(program: &'a Program<'a>) -> Self {
        let (modules, nodes, crates, bindings, textual, block_names, module_like, targets, views) =
            Default::default();
        let macros = Macros::new(program);
        let mut index = Self {
            program,
            modules,
            nodes,
            crates,
            macros,
            bindings,
            common_lookups: RefCell::default(),
            textual,
            block_names,
            module_like,
            targets,
            views,
        };
        for krate in program.units.indices() {
            index.add_crate(krate);
        }
        index.module_like.extend(index.macros.renames.keys());
        for bound in index.bindings.values_mut() {
            bound.sort_unstable();
            bound.dedup();
        }
        index.drop_disproved_guesses();
        index.resolve_imports();
        index
    }

    /// A type's name in a macro's input is not being defined there if the module has it otherwise.
    fn drop_disproved_guesses(&mut self) {
        let nodes = &self.nodes;
        for (name, bound) in
            self.bindings.iter_mut().filter(|(name, _)| name.starts_with(char::is_uppercase))
        {
            let is_proof =
                |node: &Node| (node.is_type() || node.leaf().is_some()) && !node.is_conditional;
            let proved: FxHashSet<_> = bound
                .iter()
                .filter(|(_, id)| is_proof(&nodes[*id]))
                .map(|&(module, _)| module)
                .collect();
            let is_guess =
                |node: &Node| node.effects().is_some_and(|it| !it.macros.known.contains(name));
            bound.retain(|&(module, id)| !is_guess(&nodes[id]) || !proved.contains(&module));
        }
    }

    fn add_crate(&mut self, krate: CrateId) {
        let code = self.program.code(krate);
        let dependencies = &self.program.krate(krate).dependencies;
        let externs = dependencies.iter().map(|(name, id)| (name.as_str(), Extern::Crate(*id)));
        let standard = ["std", "core"].map(|name| (name, Extern::Standard(name)));
        let root = self.modules.next_idx();
        self.crates.push(CrateScope {
            root,
            externs: standard.into_iter().chain(externs).collect(),
            macro_use: Vec::new(),
        });
        self.module_like.extend(dependencies.iter().map(|(name, _)| name.as_str()));
        self.module_like.extend(
            (0..code.len()).filter(|&at| code.back(at, 1) == "mod").filter_map(|at| code.name(at)),
        );

        let item = Item {
            kind: ItemKind::Module,
            name: None,
            range: 0..0,
            visibility: 0..0,
            keyword: 0,
            body: None,
        };
        let detail = Detail::Module(root);
        self.nodes.push(Node {
            krate,
            module: root,
            parent: None,
            item,
            detail,
            visible_in: None,
            is_conditional: false,
        });
        self.add_module(self.nodes.last_idx(), None, 0..code.len());
    }

    fn add_module(&mut self, node: NodeId, parent: Option<ModuleId>, body: Range<usize>) {
        let (id, krate) = (self.modules.next_idx(), self.nodes[node].krate);
        let name = self.nodes[node].item.name.unwrap_or("crate");
        let (children, globs) = Default::default();
        self.nodes[node].detail = Detail::Module(id);
        self.modules.push(Module {
            node,
            krate,
            parent,
            name,
            body: body.clone(),
            children,
            globs,
            end: ModuleId::from_raw(u32::MAX),
        });
        for item in items_in(self.program.code(krate), body) {
            self.add_item(id, &item);
        }
        self.modules[id].end = self.modules.next_idx();
    }

    fn add_item(&mut self, module: ModuleId, item: &Item<'a>) {
        let (parent, krate) = (self.modules[module].node, self.modules[module].krate);
        let code = self.program.code(krate);
        if item.kind == ItemKind::Use {
            for leaf in use_leaves(code, item.keyword, item.range.end)
                .into_iter()
                .flat_map(|(leaves, _)| leaves)
            {
                let node = self.add_node(module, parent, item.clone());
                self.modules[module].children.push(node);
                self.modules[module].globs.extend(leaf.is_glob.then_some(node));
                self.bind(module, leaf.name(), node);
                self.nodes[node].detail = Detail::Import(leaf);
            }
            return;
        }
        let node = self.add_node(module, parent, item.clone());
        self.modules[module].children.push(node);
        if item.kind != ItemKind::Module {
            self.note_block_names(code, item.keyword + 1..item.range.end);
        }
        let root = self.crates[krate].root;
        if item.kind == ItemKind::MacroRules {
            self.textual.entry(item.name.unwrap_or_default()).or_default().push(node);
            self.nodes[node].visible_in = None;
            self.bind(
                root,
                item.name.filter(|_| code.has(item.attributes(), "macro_export")),
                node,
            );
            return;
        }
        self.bind(module, item.name, node);
        match (item.kind, item.body) {
            (ItemKind::Module, Some(open)) => {
                self.add_module(node, Some(module), code.inside(open));
            }
            (ItemKind::Trait | ItemKind::Impl, Some(open)) => {
                let members = items_in(code, code.inside(open))
                    .into_iter()
                    .map(|it| self.add_node(module, node, it));
                self.nodes[node].detail = Detail::Members(members.collect());
            }
            (ItemKind::ExternCrate, _) if module == root => self.extend_prelude(node),
            _ => {}
        }
        if let Some(survey) = self.nodes[node].effects().cloned() {
            self.nodes[node].visible_in = None;
            for name in survey.items.known {
                self.bind(module, Some(name), node);
            }
            for name in survey.macros.known {
                self.textual.entry(name).or_default().push(node);
                self.bind(root, survey.exports_macros.then_some(name), node);
            }
        }
    }

    fn add_node(&mut self, module: ModuleId, parent: NodeId, item: Item<'a>) -> NodeId {
        let krate = self.modules[module].krate;
        let code = self.program.code(krate);
        let detail = if matches!(item.kind, ItemKind::MacroCall | ItemKind::ExternBlock) {
            let mut survey = self.macros.survey(
                code,
                krate,
                item.keyword..item.range.end,
                self.rules_called_by(&item, module),
            );
            // Syntax that is too new to read, or a check that the author wants the judge to make.
            survey.is_root |= item.body.is_none()
                || code.has(item.keyword..item.body.unwrap_or(item.keyword), "compile_error");
            Detail::Generated(Box::new(survey))
        } else {
            Detail::Plain
        };
        let is_conditional =
            attributes_in(code, item.attributes()).any(|it| it.name(code) == "cfg");
        let visible_in = self.scope_of(code, &item, module);
        self.nodes.push(Node {
            krate,
            module,
            parent: Some(parent),
            item,
            detail,
            visible_in,
            is_conditional,
        });
        self.nodes.last_idx()
    }

    /// The rules that the call `item` means, when the latest macro of its name is plainly in scope.
    fn rules_called_by(&self, item: &Item, module: ModuleId) -> Option<usize> {
        let krate = self.modules[module].krate;
        let name = macro_call_at(self.program.code(krate), item.keyword)?.path.lone_name()?;
        let latest = &self.nodes[self.textual_macros(krate, name).last()?];
        let is_plain = latest.item.kind == ItemKind::MacroRules && !latest.is_conditional;
        latest.item.body.filter(|_| is_plain && self.is_within(module, latest.module))
    }

    fn note_block_names(&mut self, code: &Code<'a>, range: Range<usize>) {
        for at in range.clone() {
            match code.text(at) {
                "use" => {
                    let leaves =
                        use_leaves(code, at, range.end).into_iter().flat_map(|(leaves, _)| leaves);
                    self.block_names.extend(leaves.filter_map(|leaf| leaf.name()));
                }
                "mod" => self.block_names.extend(code.name(at + 1)),
                "extern" if code.text(at + 3) == "as" => {
                    self.block_names.extend(code.name(at + 4));
                    self.module_like.extend(code.name(at + 4));
                }
                _ => {}
            }
        }
    }

    fn bind(&mut self, module: ModuleId, name: Option<&'a str>, node: NodeId) {
        if let Some(name) = name.filter(|&name| name != "_") {
            self.bindings.entry(name).or_default().push((module, node));
        }
    }

    fn scope_of(&self, code: &Code, item: &Item, module: ModuleId) -> Option<ModuleId> {
        let lineage = || {
            [self.crates[self.modules[module].krate].root]
                .into_iter()
                .chain(self.module_path(module))
        };
        if item.visibility.len() < 2 {
            return item.visibility.is_empty().then_some(module);
        }
        // A restriction names an ancestor, so its depth is all that matters.
        let words = code
            .inside(item.visibility.start + 1)
            .map(|at| code.text(at))
            .filter(|&it| it != "in" && it != "::");
        let own_depth = lineage().count() - 1;
        let depth = words.enumerate().fold(0, |depth, (position, word)| match word {
            "crate" => 0,
            "self" => own_depth,
            "super" => if position == 0 { own_depth } else { depth }.saturating_sub(1),
            _ => depth + 1,
        });
        lineage().nth(depth).or(Some(module))
    }

    fn extend_prelude(&mut self, node: NodeId) {
        let (krate, name) = (self.nodes[node].krate, self.nodes[node].item.name);
        let Some(target) =
            self.extern_crate(krate, self.code_of(node), self.nodes[node].item.keyword)
        else {
            return;
        };
        self.crates[krate].externs.extend(name.map(|name| (name, target)));
        if let Extern::Crate(target) = target
            && self.has_attribute(node, "macro_use")
        {
            self.crates[krate].macro_use.push(target);
        }
    }

    /// What the `extern crate` at `keyword` names, when it is in `krate`.
    pub fn extern_crate(
        &self,
        krate: CrateId,
        code: &Code<'a>,
        keyword: usize,
    ) -> Option<Extern<'a>> {
        let Some(name) = code.name(keyword + 2) else {
            return (code.text(keyword + 2) == "self").then_some(Extern::Crate(krate));
        };
        let dependency =
            self.program.krate(krate).dependencies.iter().find(|(known, _)| known == name);
        dependency
            .map(|(_, id)| Extern::Crate(*id))
            .or(is_standard_crate(name).then_some(Extern::Standard(name)))
    }
}

/// The items of a module or an `impl`. One that cannot be read becomes a macro call with no input.
fn items_in<'a>(code: &Code<'a>, body: Range<usize>) -> Vec<Item<'a>> {
    let mut items = Vec::new();
    let mut start = body.start;
    loop {
        start = attributes_in(code, start..body.end)
            .take_while(|it| it.is_inner)
            .last()
            .map_or(start, |it| it.range.end);
        if start >= body.end {
            return items;
        }
        let item = item_at(code, start, body.end).unwrap_or_else(|| {
            let last =
                code.outermost(start..body.end).find(|&at| matches!(code.text(at), ";" | "{"));
            let range = start..last.map_or(body.end, |last| code.after(last));
            Item {
                kind: ItemKind::MacroCall,
                name: None,
                range,
                visibility: start..start,
                keyword: start,
                body: None,
            }
        });
        start = item.range.end;
        items.push(item);
    }
}
