//! What it takes for a name to go on meaning the same: its items, its imports and its globs.

use index_vec::{IndexVec, index_vec};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Shaker;
use crate::bundle::resolve::{Index, Meaning, ModuleId, NodeId, Step};
use crate::bundle::syntax::ItemKind;
use crate::bundle::syntax::words::may_bring_methods;

/// What live code has asked of one module.
#[derive(Clone, Default)]
struct Demands<'a> {
    names: FxHashSet<&'a str>,
    methods: FxHashSet<&'a str>,
    /// The modules that its blocks and macros import by a glob, which are asked the same.
    also: Vec<ModuleId>,
    has_code: bool,
}

pub struct Names<'a> {
    demands: IndexVec<ModuleId, Demands<'a>>,
    live_modules: Vec<ModuleId>,
    /// Names whose module is unknown. They are looked up in every live one.
    lost: FxHashSet<&'a str>,
    /// The pairs of a module and one in its view for which the globs between them are kept.
    routes: FxHashSet<(ModuleId, ModuleId)>,
    /// The globs that import from each module.
    importers: IndexVec<ModuleId, Vec<NodeId>>,
    /// For each method name, the traits that have it, and the imports of those traits.
    providers: FxHashMap<&'a str, Vec<NodeId>>,
    /// Each module's imports and macro calls that may supply any name.
    wildcards: IndexVec<ModuleId, Vec<NodeId>>,
    /// Each module's imports from outside the bundle that may be traits.
    outside_traits: IndexVec<ModuleId, Vec<NodeId>>,
}

impl<'a> Names<'a> {
    pub fn new(index: &Index<'a>) -> Self {
        let each_module = index_vec![Vec::new(); index.modules.len()];
        let (live_modules, lost, routes, providers) = Default::default();
        let mut names = Self {
            demands: index_vec![Demands::default(); index.modules.len()],
            importers: each_module.clone(),
            wildcards: each_module.clone(),
            outside_traits: each_module,
            live_modules,
            lost,
            routes,
            providers,
        };
        for &id in index.modules.iter().flat_map(|module| &module.children) {
            names.classify(index, id);
        }
        names
    }

    fn classify(&mut self, index: &Index<'a>, id: NodeId) {
        let (node, targets) = (&index.nodes[id], index.targets(id));
        let is_generated =
            |it: &Meaning| it.node().is_some_and(|it| index.nodes[it].effects().is_some());
        match node.leaf() {
            Some(leaf) if leaf.is_glob => {
                targets
                    .iter()
                    .filter_map(|&it| index.module_of(it))
                    .for_each(|source| self.importers[source].push(id));
                let is_indexed = |&it: &Meaning| {
                    it.node().is_some_and(|it| {
                        matches!(index.kind(it), ItemKind::Module | ItemKind::Enum)
                    })
                };
                if targets.is_empty() || !targets.iter().all(is_indexed) {
                    self.wildcards[node.module].push(id);
                }
                return;
            }
            Some(leaf)
                if targets.is_empty()
                    || targets.contains(&Meaning::Outside)
                    || targets.iter().any(is_generated) =>
            {
                let is_bundled =
                    targets.iter().any(is_generated) && !targets.contains(&Meaning::Outside);
                if !is_bundled
                    && (leaf.alias == Some("_") || leaf.path.last().is_some_and(may_bring_methods))
                {
                    self.outside_traits[node.module].push(id);
                }
            }
            _ if node.effects().is_some_and(|it| it.has_imports) => {
                self.wildcards[node.module].push(id);
            }
            _ => {}
        }
        for supplier in targets.iter().filter_map(|it| it.node()).chain([id]) {
            for name in methods_of(index, supplier) {
                self.providers.entry(name).or_default().push(id);
            }
        }
    }
}

fn methods_of<'a>(index: &Index<'a>, id: NodeId) -> Vec<&'a str> {
    let node = &index.nodes[id];
    if node.item.kind != ItemKind::Trait {
        return node.effects().map(|survey| survey.methods.known.clone()).unwrap_or_default();
    }
    let members = node.members().iter().map(|&member| &index.nodes[member]);
    members
        .flat_map(|it| {
            it.effects().map_or_else(|| Vec::from_iter(it.item.name), |it| it.items.known.clone())
        })
        .collect()
}

impl<'a> Shaker<'a> {
    pub(super) fn take_steps(&mut self, module: ModuleId, steps: Vec<Step<'a>>) {
        for step in steps {
            match step {
                Step::Lookup(module, name) => self.look_up(module, name),
                Step::Node(node) => self.keep(node),
                Step::Member(name) => self.call_method(module, name),
                Step::Lost(name) => self.look_up_anywhere(name),
            }
        }
    }

    pub(super) fn look_up(&mut self, module: ModuleId, name: &'a str) {
        let index = self.index;
        if self.names.demands[module].names.is_empty() {
            self.keep_in_view(module, |names| &names.wildcards);
        }
        if !self.names.demands[module].names.insert(name) {
            return;
        }
        for (home, node) in index.lookup(module, name) {
            self.keep_route(module, home);
            self.keep(node);
            let is_exported_macro = match index.nodes[node].effects() {
                Some(survey) => survey.exports_macros && survey.macros.known.contains(&name),
                None => index.kind(node) == ItemKind::MacroRules,
            };
            if is_exported_macro && index.modules[home].parent.is_none() {
                self.reach.exports.insert((node, name));
            }
        }
        for other in self.names.demands[module].also.clone() {
            self.look_up(other, name);
        }
    }

    pub(super) fn look_up_anywhere(&mut self, name: &'a str) {
        if self.index.is_bound_anywhere(name) && self.names.lost.insert(name) {
            for module in self.names.live_modules.clone() {
                self.look_up(module, name);
            }
        }
    }

    /// A method call needs the method, and the import that puts its trait in scope.
    pub(super) fn call_method(&mut self, module: ModuleId, name: &'a str) {
        let index = self.index;
        if !self.names.demands[module].methods.insert(name) {
            return;
        }
        self.use_method(name);
        let view = index.view(module);
        for provider in self.names.providers.get(name).cloned().unwrap_or_default() {
            let home = index.nodes[provider].module;
            if home == module
                || (view.modules.binary_search(&home).is_ok() && index.is_visible(provider, module))
            {
                self.keep_route(module, home);
                self.keep(provider);
            }
        }
        for other in self.names.demands[module].also.clone() {
            self.call_method(other, name);
        }
    }

    pub(super) fn open_module(&mut self, module: ModuleId) {
        self.names.live_modules.push(module);
        for name in self.names.lost.clone() {
            self.look_up(module, name);
        }
    }

    /// Code may call any outside trait's methods, whose names are not known.
    pub(super) fn note_code_in(&mut self, module: ModuleId) {
        if !std::mem::replace(&mut self.names.demands[module].has_code, true) {
            self.keep_in_view(module, |names| &names.wildcards);
            self.keep_in_view(module, |names| &names.outside_traits);
        }
    }

    /// Treats a glob in a block or a macro as if the whole module had it.
    pub(super) fn add_glob(&mut self, module: ModuleId, source: ModuleId) {
        if source == module || self.names.demands[module].also.contains(&source) {
            return;
        }
        self.names.demands[module].also.push(source);
        self.note_code_in(source);
        let so_far = self.names.demands[module].clone();
        so_far.names.into_iter().for_each(|name| self.look_up(source, name));
        so_far.methods.into_iter().for_each(|name| self.call_method(source, name));
    }

    pub(super) fn globs_added_to(&self, module: ModuleId) -> Vec<ModuleId> {
        self.names.demands[module].also.clone()
    }

    pub(super) fn read_import(&mut self, node: NodeId) {
        let mut steps = Vec::new();
        let targets = self.index.follow_import(node, &mut steps);
        steps.extend(
            targets
                .iter()
                .filter(|&&it| self.index.module_of(it).is_some())
                .filter_map(|it| it.node())
                .map(Step::Node),
        );
        self.take_steps(self.index.nodes[node].module, steps);
    }

    fn keep_in_view(
        &mut self,
        module: ModuleId,
        list: for<'n> fn(&'n Names<'a>) -> &'n IndexVec<ModuleId, Vec<NodeId>>,
    ) {
        for &home in self.index.view(module).modules.iter().chain([&module]) {
            for node in list(&self.names)[home].clone() {
                if self.index.is_visible(node, module) {
                    self.keep_route(module, home);
                    self.keep(node);
                }
            }
        }
    }

    /// Keeps every glob by which `module` can get names from `home`.
    fn keep_route(&mut self, module: ModuleId, home: ModuleId) {
        let index = self.index;
        let mut pending = vec![home];
        while let Some(source) = pending.pop() {
            if source == module || !self.names.routes.insert((module, source)) {
                continue;
            }
            let view = index.view(module);
            for glob in self.names.importers[source].clone() {
                let importer = index.nodes[glob].module;
                if index.is_visible(glob, module)
                    && (importer == module || view.modules.binary_search(&importer).is_ok())
                {
                    self.keep(glob);
                    pending.push(importer);
                }
            }
        }
    }
}
