//! Follows names through modules, imports and globs.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{Detail, Extern, Index, Meaning, ModuleId, NodeId, Pair};
use crate::bundle::syntax::words::{is_in_prelude, is_primitive};
use crate::bundle::syntax::{ItemKind, Path, PathRoot};
use crate::project::edition::Edition;
use crate::project::{CrateId, Role};

/// Lookups of a name with more bindings than this are remembered.
const COMMON_NAME: usize = 16;

/// Where a path is read.
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    pub module: ModuleId,
    /// The crate that wrote it, which for a macro's rules is not always the module's.
    pub author: CrateId,
    /// Whether it may be in a module that is not indexed, inside this one.
    pub may_be_nested: bool,
}

/// One thing that a path relies on.
#[derive(Clone, Copy, Debug)]
pub enum Step<'a> {
    Lookup(ModuleId, &'a str),
    Node(NodeId),
    /// An associated item or a variant.
    Member(&'a str),
    /// A name in a module that cannot be told.
    Lost(&'a str),
}

/// The modules whose items a module has through its globs.
#[derive(Default)]
pub struct View {
    /// Sorted, and without the module itself.
    pub modules: Vec<ModuleId>,
    /// Whether it may also get names that are not indexed.
    pub is_open: bool,
}

impl<'a> Index<'a> {
    /// Repeats until nothing is learnt, as an import may go through any other.
    pub(super) fn resolve_imports(&mut self) {
        self.targets = index_vec::index_vec![Vec::new(); self.nodes.len()];
        let imports: Vec<_> = self
            .nodes
            .indices()
            .filter(|&it| matches!(self.kind(it), ItemKind::Use | ItemKind::ExternCrate))
            .collect();
        let mut has_learnt = true;
        while std::mem::take(&mut has_learnt) {
            for &import in &imports {
                let mut found = self.follow_import(import, &mut Vec::new());
                found.extend(&self.targets[import]);
                found.sort_unstable();
                found.dedup();
                has_learnt |= found != self.targets[import];
                self.targets[import] = found;
            }
            self.views.get_mut().clear();
            self.common_lookups.get_mut().clear();
        }
        self.bind_variants();
    }

    /// `use Enum::*` binds the variants' names.
    fn bind_variants(&mut self) {
        for glob in self.modules.iter().flat_map(|module| &module.globs) {
            for target in self.targets[*glob].iter().filter_map(|it| it.node()) {
                let (code, item) =
                    (self.program.code(self.nodes[target].krate), &self.nodes[target].item);
                let Some(open) = item.body.filter(|_| item.kind == ItemKind::Enum) else {
                    continue;
                };
                for name in code.outermost(code.inside(open)).filter_map(|at| code.name(at)) {
                    let (bound, entry) =
                        (self.bindings.entry(name).or_default(), (self.nodes[*glob].module, *glob));
                    bound.insert(bound.partition_point(|it| *it < entry), entry);
                }
            }
        }
    }

    pub fn scope_at(&self, node: NodeId) -> Scope {
        Scope {
            module: self.nodes[node].module,
            author: self.nodes[node].krate,
            may_be_nested: false,
        }
    }

    pub fn follow_import(&self, node: NodeId, steps: &mut Vec<Step<'a>>) -> Vec<Meaning> {
        let import = &self.nodes[node];
        if let Some(leaf) = import.leaf() {
            return self.follow(&leaf.path, self.scope_at(node), true, steps);
        }
        let target = self.extern_crate(import.krate, self.code_of(node), import.item.keyword);
        vec![target.map_or(Meaning::Outside, |target| self.meaning_of_extern(target))]
    }

    /// What the import or `extern crate` at `node` leads to.
    pub fn targets(&self, node: NodeId) -> &[Meaning] {
        &self.targets[node]
    }

    /// What `path` can mean. All that it relies on goes into `steps`.
    pub fn follow(
        &self,
        path: &Path<'a>,
        scope: Scope,
        is_import: bool,
        steps: &mut Vec<Step<'a>>,
    ) -> Vec<Meaning> {
        let root_of =
            |krate: CrateId| vec![Meaning::Node(self.modules[self.crates[krate].root].node)];
        let mut segments = &path.segments[..];
        let mut is_lost = path.root == PathRoot::Unknown;
        let mut meanings = match (path.root, segments.first().copied()) {
            (PathRoot::MacroCrate, _) => root_of(scope.author),
            (PathRoot::Type | PathRoot::Unknown, _) | (_, None) => vec![Meaning::Member],
            (_, Some("self" | "super")) => vec![Meaning::Node(self.modules[scope.module].node)],
            (_, Some(first)) => {
                segments = &segments[1..];
                let could_be_module = is_import || !segments.is_empty();
                let found = match first {
                    "crate" => root_of(self.modules[scope.module].krate),
                    _ => self.first_segment(path, scope, is_import, steps),
                };
                // A block or a macro may have a module of its own by this name.
                let is_bound =
                    found.iter().any(|&it| self.module_of(it).is_some() || it == Meaning::Outside);
                is_lost = could_be_module
                    && self.module_like.contains(first)
                    && (!is_bound || self.block_names.contains(first));
                found
            }
        };
        let mut previous = path.segments.first().copied().unwrap_or_default();
        for &segment in segments {
            steps.extend(
                meanings
                    .iter()
                    .filter(|&&it| self.module_of(it).is_some())
                    .filter_map(|it| it.node())
                    .map(Step::Node),
            );
            if matches!(segment, "self" | "super") {
                let modules: Vec<_> =
                    meanings.iter().filter_map(|&it| self.module_of(it)).collect();
                let parents = modules
                    .iter()
                    .filter_map(|&it| self.modules[it].parent)
                    .filter(|_| segment == "super");
                let same =
                    modules.iter().copied().filter(|_| segment == "self" || scope.may_be_nested);
                meanings =
                    parents.chain(same).map(|it| Meaning::Node(self.modules[it].node)).collect();
                continue;
            }
            let is_outside_module = meanings == [Meaning::Outside]
                && previous.starts_with(char::is_lowercase)
                && !is_primitive(previous);
            let is_module =
                !meanings.is_empty() && meanings.iter().all(|&it| self.module_of(it).is_some());
            is_lost |= meanings
                .iter()
                .filter_map(|it| it.node())
                .any(|it| self.nodes[it].effects().is_some());
            if is_lost || !(is_module || is_outside_module) {
                steps.push(Step::Member(segment));
            }
            steps.extend(is_lost.then_some(Step::Lost(segment)));
            meanings =
                meanings.iter().flat_map(|&outer| self.inside(outer, segment, steps)).collect();
            meanings.sort_unstable();
            meanings.dedup();
            is_lost |= is_module
                && meanings.iter().all(|it| it.node().is_none())
                && self.module_like.contains(segment);
            previous = segment;
        }
        steps.extend(
            meanings
                .iter()
                .filter(|&&it| self.module_of(it).is_some())
                .filter_map(|it| it.node())
                .map(Step::Node),
        );
        meanings
    }

    fn first_segment(
        &self,
        path: &Path<'a>,
        scope: Scope,
        is_import: bool,
        steps: &mut Vec<Step<'a>>,
    ) -> Vec<Meaning> {
        let (name, home) = (path.segments[0], self.modules[scope.module].krate);
        let is_2015 = self.program.krate(scope.author).edition == Edition::E2015;
        let module = match path.root {
            PathRoot::Global => is_2015.then_some(self.crates[scope.author].root),
            _ if is_import && is_2015 => Some(self.crates[scope.author].root),
            _ => Some(scope.module),
        };
        let mut meanings = Vec::new();
        if let Some(module) = module {
            steps.push(Step::Lookup(module, name));
            meanings = self.meanings(module, name);
        }
        let is_shadowed = module.is_some_and(|module| {
            self.bound_in(module, name)
                .any(|it| self.kind(it) == ItemKind::Module && !self.nodes[it].is_conditional)
        });
        if (is_import || path.segments.len() > 1) && !is_shadowed {
            meanings.extend(
                self.crates[home].externs.get(name).map(|&target| self.meaning_of_extern(target)),
            );
        }
        if is_import && path.lone_name().is_some() {
            let textual: Vec<_> = self.textual_macros_in(scope.module, name).collect();
            steps.extend(textual.iter().copied().map(Step::Node));
            meanings.extend(textual.into_iter().map(Meaning::Node));
        }
        meanings.sort_unstable();
        meanings.dedup();
        meanings
    }

    fn inside(&self, outer: Meaning, name: &'a str, steps: &mut Vec<Step<'a>>) -> Vec<Meaning> {
        let Meaning::Node(node) = outer else { return vec![outer] };
        match self.nodes[node].detail {
            Detail::Module(module) => {
                steps.push(Step::Lookup(module, name));
                self.meanings(module, name)
            }
            Detail::Generated(_) => vec![outer, Meaning::Outside],
            _ => Vec::from_iter(self.nodes[node].is_type().then_some(Meaning::Member)),
        }
    }

    pub fn meaning_of_extern(&self, target: Extern) -> Meaning {
        let Extern::Crate(krate) = target else { return Meaning::Outside };
        match self.program.krate(krate).role {
            Role::Bundled => Meaning::Node(self.modules[self.crates[krate].root].node),
            Role::Provided => Meaning::Outside,
            Role::ProcMacro => Meaning::ProcMacro(krate),
        }
    }

    /// What `name` can mean in `module`, leaving aside crates' names and textual macros.
    pub fn meanings(&self, module: ModuleId, name: &str) -> Vec<Meaning> {
        let mut meanings = Vec::new();
        let mut is_settled = false;
        for (home, node) in self.lookup(module, name) {
            let binding = &self.nodes[node];
            match binding.item.kind {
                _ if binding.leaf().is_some_and(|leaf| leaf.is_glob) => {
                    meanings.push(Meaning::Member);
                }
                ItemKind::Use | ItemKind::ExternCrate => meanings.extend(&self.targets[node]),
                _ => meanings.push(Meaning::Node(node)),
            }
            let hides_types =
                binding.is_type() || matches!(binding.item.kind, ItemKind::Use | ItemKind::Module);
            is_settled |= home == module && hides_types && !binding.is_conditional;
        }
        if !is_settled
            && (is_in_prelude(name) || (!meanings.is_empty() && self.view(module).is_open))
        {
            meanings.push(Meaning::Outside);
        }
        meanings
    }

    /// The nodes that bind `name` in `module` or in its view, each with the module that has it.
    pub fn lookup(&self, module: ModuleId, name: &str) -> Vec<Pair> {
        let Some((&name, bound)) = self.bindings.get_key_value(name) else { return Vec::new() };
        // A name that every module imports, such as `fmt`, would cost each lookup a pass over them all.
        if bound.len() > COMMON_NAME {
            let mut known = self.common_lookups.borrow_mut();
            return known
                .entry((module, name))
                .or_insert_with(|| self.search(module, name, bound))
                .clone();
        }
        self.search(module, name, bound)
    }

    fn search(&self, module: ModuleId, name: &str, bound: &[Pair]) -> Vec<Pair> {
        let view = self.view(module);
        let mut found: Vec<_> = self.bound_in(module, name).map(|node| (module, node)).collect();
        if bound.len() <= view.modules.len() {
            found.extend(bound.iter().filter(|(home, _)| view.modules.binary_search(home).is_ok()));
        } else {
            found.extend(
                view.modules
                    .iter()
                    .flat_map(|&home| self.bound_in(home, name).map(move |node| (home, node))),
            );
        }
        found.retain(|&(home, node)| home == module || self.is_visible(node, module));
        found
    }

    pub fn bound_in(&self, module: ModuleId, name: &str) -> impl Iterator<Item = NodeId> {
        let bound = self.bindings.get(name).map_or(&[][..], Vec::as_slice);
        let from = &bound[bound.partition_point(|&(home, _)| home < module)..];
        from.iter().take_while(move |(home, _)| *home == module).map(|&(_, node)| node)
    }

    /// Every name that is bound in `module` or in its view.
    pub fn names_in(&self, module: ModuleId) -> Vec<&'a str> {
        let view = self.view(module);
        let is_near = |&(home, _): &(ModuleId, NodeId)| {
            home == module || view.modules.binary_search(&home).is_ok()
        };
        self.bindings
            .iter()
            .filter(|(_, bound)| bound.iter().any(is_near))
            .map(|(name, _)| *name)
            .collect()
    }

    /// Whether `pub` globs give other crates the items of `source` through `module`.
    pub fn reexports(&self, module: ModuleId, source: ModuleId) -> bool {
        self.view_through(module, |glob| self.nodes[glob].visible_in.is_none())
            .modules
            .contains(&source)
    }

    pub fn is_bound_anywhere(&self, name: &str) -> bool {
        self.bindings.contains_key(name)
    }

    /// Everything of this name in `krate`.
    pub fn bound_in_crate(&self, krate: CrateId, name: &str) -> impl Iterator<Item = NodeId> {
        let bound = self.bindings.get(name).into_iter().flatten().map(|&(_, node)| node);
        bound.filter(move |&node| self.nodes[node].krate == krate)
    }

    /// The `macro_rules!` called `name` in `krate`, and the macro calls that may define one.
    pub fn textual_macros(&self, krate: CrateId, name: &str) -> impl Iterator<Item = NodeId> {
        self.textual
            .get(name)
            .into_iter()
            .flatten()
            .copied()
            .filter(move |&node| self.nodes[node].krate == krate)
    }

    /// The module to whose end the macro at `node` stays in scope.
    pub fn textual_scope(&self, node: NodeId) -> ModuleId {
        let mut scope = self.nodes[node].module;
        while let Some(parent) =
            self.modules[scope].parent.filter(|_| self.passes_macros_on(&self.modules[scope]))
        {
            scope = parent;
        }
        scope
    }

    /// Those of `textual` whose scope takes in some of `module`.
    pub fn textual_macros_in(&self, module: ModuleId, name: &str) -> impl Iterator<Item = NodeId> {
        self.textual_macros(self.modules[module].krate, name)
            .filter(move |&node| self.is_within(module, self.textual_scope(node)))
    }

    pub fn view(&self, module: ModuleId) -> Rc<View> {
        if let Some(known) = self.views.borrow().get(&module) {
            return Rc::clone(known);
        }
        let view = self.view_through(module, |glob| self.is_visible(glob, module));
        Rc::clone(self.views.borrow_mut().entry(module).or_insert(Rc::new(view)))
    }

    fn view_through(&self, module: ModuleId, counts: impl Fn(NodeId) -> bool) -> View {
        let mut view = View::default();
        let (mut pending, mut seen) = (vec![module], FxHashSet::from_iter([module]));
        while let Some(next) = pending.pop() {
            for &glob in self.modules[next].globs.iter().filter(|&&glob| counts(glob)) {
                for &target in &self.targets[glob] {
                    match self.module_of(target) {
                        Some(source) if seen.insert(source) => {
                            view.modules.push(source);
                            pending.push(source);
                        }
                        _ => view.is_open |= target == Meaning::Outside,
                    }
                }
            }
        }
        view.modules.sort_unstable();
        view
    }
}
