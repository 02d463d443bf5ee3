//! Finds the items that a program can reach.
//!
//! An item lives when a live name could mean it; a method, when its name and its type both live;
//! an `impl`, when what its header names does. When in doubt, it lives: a bundle that lacks a
//! `Drop` or an override still compiles, and is wrong.

mod conditions;
mod names;
mod scan;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::support::error::Result;
use index_vec::{IndexVec, index_vec};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::bundle::resolve::{Detail, Index, Meaning, ModuleId, NodeId};
use crate::bundle::syntax::{FileId, ImplHeader, ItemKind};
use crate::project::{CrateId, SOLUTION};
use conditions::Conditions;
use names::Names;
use scan::Text;

/// Where the rules of a macro end up being read: at the outermost call.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub struct CallSite {
    pub module: ModuleId,
    pub file: FileId,
}

#[derive(Default)]
pub struct Liveness<'a> {
    pub is_live: IndexVec<NodeId, bool>,
    /// The unused methods in macros' rules: where each ends, by its crate and its start.
    pub dead_in_rules: FxHashMap<(CrateId, usize), usize>,
    /// For each macro, or call that defines one, where it is expanded.
    pub sites: FxHashMap<NodeId, BTreeSet<CallSite>>,
    /// The `#[macro_export]` macros that are reached through their crate's root.
    pub exports: BTreeSet<(NodeId, &'a str)>,
    /// The macros that a module calls through a `#[macro_use] extern crate`.
    pub prelude_macros: BTreeMap<(ModuleId, &'a str), Meaning>,
}

/// Where the search starts.
#[derive(Clone, Copy)]
pub enum Roots<'r, 'a> {
    Solution,
    /// Nothing is shaken.
    Everything,
    /// These names in these modules. A `wanted` type has all its public methods; any other type
    /// has those that stand beside it, which leaves out the rest of the library's extensions to it.
    Names {
        names: &'r [(ModuleId, &'a str)],
        wanted: &'r [NodeId],
    },
}

enum Work<'a> {
    Keep(NodeId),
    Read(NodeId),
    Expand(NodeId, CallSite),
    Scan(Text<'a>, Range<usize>),
}

struct Shaker<'a> {
    index: &'a Index<'a>,
    reach: Liveness<'a>,
    work: Vec<Work<'a>>,
    conditions: Conditions,
    names: Names<'a>,
    used_methods: FxHashSet<&'a str>,
    /// The members of living `impl`s and traits whose names are not used yet.
    idle_members: FxHashMap<&'a str, Vec<Work<'a>>>,
    /// Where those are that stand in macros' rules.
    idle_in_rules: Vec<(&'a str, CrateId, Range<usize>)>,
    /// For a snippet, the names of the types that were asked for.
    wanted_types: Option<FxHashSet<&'a str>>,
    keeps_all: bool,
    /// The first call of a procedural macro in live code.
    refusal: Option<crate::support::error::Error>,
}

pub fn shake<'a>(index: &'a Index<'a>, roots: Roots<'_, 'a>) -> Result<Liveness<'a>> {
    let mut shaker = Shaker {
        index,
        reach: Liveness { is_live: index_vec![false; index.nodes.len()], ..Liveness::default() },
        work: Vec::new(),
        conditions: Conditions::new(index),
        names: Names::new(index),
        used_methods: FxHashSet::default(),
        idle_members: FxHashMap::default(),
        idle_in_rules: Vec::new(),
        keeps_all: matches!(roots, Roots::Everything),
        wanted_types: if let Roots::Names { wanted, .. } = roots {
            Some(type_names(index, wanted))
        } else {
            None
        },
        refusal: None,
    };
    for (id, node) in index.nodes.iter_enumerated() {
        let is_loaded = !index.program.code(node.krate).is_empty();
        if node.krate == SOLUTION || (is_loaded && matches!(roots, Roots::Everything)) {
            shaker.keep(id);
        }
    }
    if let Roots::Names { names, wanted } = roots {
        for &node in wanted {
            shaker.keep(node);
        }
        for &(module, name) in names {
            shaker.offer(module, name);
        }
    }
    while let Some(work) = shaker.work.pop() {
        match work {
            Work::Keep(node) => shaker.keep(node),
            Work::Read(node) => shaker.read(node),
            Work::Scan(text, range) => shaker.scan(text, range),
            Work::Expand(node, site) => shaker.read_rules(node, site),
        }
    }
    let unused = shaker
        .idle_in_rules
        .into_iter()
        .filter(|(name, krate, _)| *krate != SOLUTION && !shaker.used_methods.contains(name));
    shaker.reach.dead_in_rules =
        unused.map(|(_, krate, range)| ((krate, range.start), range.end)).collect();
    shaker.refusal.map_or(Ok(shaker.reach), Err)
}

/// The names of `types`, and for aliases, the names that they stand for.
fn type_names<'a>(index: &Index<'a>, types: &[NodeId]) -> FxHashSet<&'a str> {
    let names = types.iter().flat_map(|&id| {
        let (code, item) = (index.code_of(id), &index.nodes[id].item);
        let target = item
            .range
            .clone()
            .filter(|_| matches!(item.kind, ItemKind::Alias | ItemKind::MacroCall));
        target.filter_map(|at| code.name(at)).chain(item.name)
    });
    names.collect()
}

impl<'a> Shaker<'a> {
    fn keep(&mut self, node: NodeId) {
        if !std::mem::replace(&mut self.reach.is_live[node], true) {
            self.work.push(Work::Read(node));
        }
    }

    fn expand(&mut self, node: NodeId, site: CallSite) {
        self.keep(node);
        if self.reach.sites.entry(node).or_default().insert(site) {
            self.work.push(Work::Expand(node, site));
        }
    }

    /// Makes `name` in `module` ready for use by code that is not written yet.
    fn offer(&mut self, module: ModuleId, name: &'a str) {
        let index = self.index;
        self.keep(index.modules[module].node);
        self.look_up(module, name);
        for node in index.meanings(module, name).into_iter().filter_map(Meaning::node) {
            if self.index.is_macro(node) {
                let file = index.code_of(node)[index.nodes[node].item.keyword].origin.file;
                self.expand(node, CallSite { module: index.crates[SOLUTION].root, file });
            }
        }
    }

    /// Follows all that a newly live node needs.
    fn read(&mut self, id: NodeId) {
        let node = &self.index.nodes[id];
        if let Some(parent) = node.parent {
            self.keep(parent);
        }
        for ready in self.conditions.note_live(id) {
            if self.index.kind(ready) == ItemKind::Impl && !self.conditions.implements_trait(ready)
            {
                self.admit_members(ready);
            } else {
                self.keep(ready);
            }
        }
        match (&node.detail, node.item.kind) {
            (Detail::Module(module), _) => self.open_module(*module),
            (_, ItemKind::Use | ItemKind::ExternCrate) => self.read_import(id),
            // Rules are read where they are expanded.
            (_, ItemKind::MacroRules) => {}
            (Detail::Members(_), kind) => {
                self.scan_node(
                    id,
                    node.item.range.start..node.item.body.unwrap_or(node.item.range.end),
                );
                if kind == ItemKind::Trait || self.conditions.implements_trait(id) {
                    self.admit_members(id);
                }
            }
            _ => self.scan_node(id, node.item.range.clone()),
        }
    }

    /// Keeps the members of a trait or an `impl` that are needed now, and lists the rest as idle.
    fn admit_members(&mut self, container: NodeId) {
        let index = self.index;
        let is_inherent =
            index.kind(container) == ItemKind::Impl && !self.conditions.implements_trait(container);
        let is_in_snippet = self
            .wanted_types
            .as_ref()
            .is_some_and(|wanted| !is_inherent || is_main_impl(index, container, wanted));
        for &id in index.nodes[container].members() {
            let member = &index.nodes[id];
            let names = match (member.effects(), member.item.kind) {
                (Some(survey), _) if is_inherent && !survey.is_root => survey.items.known.clone(),
                (_, ItemKind::Function | ItemKind::Constant)
                    if !self.conditions.is_whole(container) =>
                {
                    Vec::from_iter(member.item.name)
                }
                _ => Vec::new(),
            };
            let is_offered = is_in_snippet
                && (!is_inherent || member.visible_in.is_none() || member.effects().is_some());
            if names.is_empty()
                || is_offered
                || names.iter().any(|name| self.used_methods.contains(name))
            {
                self.keep(id);
            } else {
                for name in names {
                    self.idle_members.entry(name).or_default().push(Work::Keep(id));
                }
            }
        }
    }

    fn use_method(&mut self, name: &'a str) {
        if self.used_methods.insert(name) {
            self.work.extend(self.idle_members.remove(name).unwrap_or_default());
        }
    }

    fn is_method_idle(&self, name: &str) -> bool {
        !self.keeps_all && self.wanted_types.is_none() && !self.used_methods.contains(name)
    }
}

/// Whether the inherent `impl` at `id` is of a wanted type, or in the module that defines its type.
fn is_main_impl(index: &Index, id: NodeId, wanted: &FxHashSet<&str>) -> bool {
    let (code, node) = (index.code_of(id), &index.nodes[id]);
    let header =
        ImplHeader::read(code, node.item.keyword, node.item.body.unwrap_or(node.item.range.end));
    let is_defined_here =
        |name| index.bound_in(node.module, name).any(|it| index.kind(it) != ItemKind::Use);
    let head = header
        .self_type
        .take_while(|&at| code.text(at) != "<")
        .filter_map(|at| code.name(at))
        .last();
    head.is_none_or(|name| wanted.contains(name) || is_defined_here(name))
}

// TRANSITION: now `Liveness` and `CallSite`.
pub type Reach<'a> = Liveness<'a>;
pub type Site = CallSite;
