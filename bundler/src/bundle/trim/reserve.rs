//! Keeps what may be needed by code that is switched off here.
//!
//! rustc says nothing about such code, so this goes by names, and errs towards keeping too much:
//!
//! ```text
//! fn report(board: &Board) {
//!     #[cfg(windows)]
//!     println!("{:?} {}", board, board.score());
//! }
//! ```
//!
//! Any value in `report` could be used there, and its type is named in `report`, or in a signature
//! or a definition that `report` names. Those types keep their `impl`s of std's traits, since no name
//! tells of the `Debug`. They also keep the methods that are called there, and so on from those.
//!
//! In generic code a value can be of any type, so there every `impl` of a bound keeps its bodies.
//!
//! A type that such code names keeps everything. It may reach code that rustc saw with another
//! type, as after `#[cfg(windows)] type Word = u32;`.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::parts::{Part, PartId, PartKind, Parts};
use super::probe::TokenSet;
use super::switched_off::Stretch;
use crate::bundle::resolve::{Index, ModuleId, NodeId};
use crate::bundle::shake::Liveness;
use crate::bundle::syntax::{Item, ItemKind};
use crate::project::SOLUTION;

pub struct Reserve<'a> {
    index: &'a Index<'a>,
    /// Those that have not been found in a bundle yet.
    stretches: Vec<Stretch>,
    /// The live nodes that have a name and are not parts.
    items: Vec<NodeId>,
    /// The nodes of the parts that are kept for such code, or are in it.
    pub nodes: FxHashSet<NodeId>,
    /// Those of the parts that stand in for a method of std's; see `hidden`.
    pub hidden: FxHashSet<NodeId>,
    /// The names in the code that may run only at the judge.
    used: FxHashSet<&'a str>,
    /// Those of them that are outside functions, or in a statement of one that is switched on.
    passed_on: FxHashSet<&'a str>,
    /// Whether any of it is in generic code, where a value can be of any type.
    is_generic: bool,
    /// The modules of that code, and the names that they have. Only a trait among those gives methods.
    modules: FxHashSet<ModuleId>,
    in_scope: FxHashSet<&'a str>,
    /// All of the used names, and the names that can lead to the type of a value there.
    typed: FxHashSet<&'a str>,
}

impl<'a> Reserve<'a> {
    /// Keeps the parts that are in `stretches`, of which rustc cannot tell.
    pub fn new(
        index: &'a Index<'a>,
        liveness: &Liveness,
        stretches: Vec<Stretch>,
        parts: &mut Parts,
    ) -> Self {
        let off = stretches
            .iter()
            .flat_map(|it| it.tokens.clone().map(|at| (index.nodes[it.node].krate, at)));
        let off: FxHashSet<_> = off.collect();
        let inside = parts
            .all
            .iter_enumerated()
            .filter(|(_, it)| off.contains(&(it.krate, it.tokens.end - 1)));
        let (inside, nodes) = inside.map(|(id, part)| (id, part.node)).unzip();
        parts.keep(inside);

        let methods: FxHashSet<_> =
            parts.all.iter().filter(|it| it.is_function()).map(|it| it.node).collect();
        let is_item = |id: &NodeId| {
            liveness.is_live[*id] && index.nodes[*id].name().is_some() && !methods.contains(id)
        };
        let items: Vec<_> = index.nodes.indices().filter(is_item).collect();
        let (hidden, is_generic, used, passed_on, modules, in_scope, typed) = Default::default();
        Self {
            index,
            stretches,
            items,
            nodes,
            hidden,
            used,
            passed_on,
            is_generic,
            modules,
            in_scope,
            typed,
        }
    }

    /// Keeps what is needed by the stretches among the tokens of `bundle`. Tells whether any of
    /// that was not kept yet.
    pub fn keep_for(&mut self, bundle: &TokenSet, parts: &mut Parts) -> bool {
        let index = self.index;
        let is_in_bundle = |stretch: &mut Stretch| {
            let krate = index.nodes[stretch.node].krate;
            krate == SOLUTION || bundle.has_any(krate, stretch.tokens.clone())
        };
        let new: Vec<_> = self.stretches.extract_if(.., is_in_bundle).collect();
        for Stretch { node, tokens } in &new {
            self.add_used(*node, tokens.clone());
            let item = &index.nodes[*node].item;
            if *tokens != item.range
                || !matches!(item.kind, ItemKind::Function | ItemKind::Module | ItemKind::Impl)
            {
                self.passed_on.extend(index.code_of(*node).names(tokens.clone()));
            }
            self.add_typed(*node, index.nodes[*node].item.range.clone());
            let outer = index.nodes[*node].parent.map(|it| &index.nodes[it].item);
            let is_generic = |it: &Item| {
                let (code, header) =
                    (index.code_of(*node), it.keyword + 1..it.header_end().max(it.keyword + 1));
                code.text(it.keyword + 1 + usize::from(it.name.is_some())) == "<"
                    || it.kind == ItemKind::Trait
                    || (it.kind == ItemKind::Function && code.has_any(header, &["impl", "dyn"]))
            };
            self.is_generic |= is_generic(item) || outer.is_some_and(is_generic);
            self.add_typed(
                *node,
                outer.map_or(0..0, |item| item.keyword..item.keyword.max(item.body.unwrap_or(0))),
            );
        }
        let needed = if new.is_empty() { Vec::new() } else { self.needed_parts(parts) };
        let before = self.nodes.len();
        self.nodes.extend(needed.iter().map(|&id| parts.all[id].node));
        parts.keep(needed) || self.nodes.len() > before
    }

    /// Whether the bundle has no code that is switched off.
    pub fn is_empty(&self) -> bool {
        self.typed.is_empty()
    }

    /// Whether such code may use something of this name.
    pub fn uses(&self, name: &str) -> bool {
        self.used.contains(name)
    }

    fn needed_parts(&mut self, parts: &Parts) -> Vec<PartId> {
        loop {
            let (before, mut needed) = ((self.used.len(), self.typed.len()), Vec::new());
            for id in self.items.clone() {
                self.follow(id);
            }
            for (id, part) in parts.all.iter_enumerated() {
                let header = part.self_type.iter().chain(&part.arguments);
                let mut own_types = header.filter(|name| parts.is_bundled(name));
                let is_hidden = |name| {
                    parts.is_bundled(name)
                        && !self.in_scope.contains(name)
                        && !self.typed.contains(name)
                };
                // A bound brings the `impl`s that it needs, and those must have their bodies.
                if self.is_generic
                    && part.is_function()
                    && part.trait_name.is_some_and(|name| {
                        self.typed.contains(name)
                            && (!parts.is_bundled(name) || self.uses(part.name))
                    })
                {
                    needed.push(id);
                }
                if part.trait_name.is_some_and(is_hidden)
                    || !own_types.clone().all(|name| self.typed.contains(name))
                {
                    continue;
                }
                if self.is_implied(parts, part, own_types.next().is_some())
                    || (part.is_function() && self.uses(part.name))
                {
                    needed.extend(parts.with_owner(id));
                }
                match part.kind {
                    PartKind::Derive => {}
                    // Its associated types say what its operators and its iterators give.
                    PartKind::Impl => {
                        let members = self.index.nodes[part.node].members().iter();
                        for &alias in members.filter(|&&it| self.index.kind(it) == ItemKind::Alias)
                        {
                            self.add_typed(alias, self.index.nodes[alias].item.range.clone());
                        }
                    }
                    _ => self.follow(part.node),
                }
            }
            if before == (self.used.len(), self.typed.len()) {
                return needed;
            }
        }
    }

    /// Whether `part`, whose types can all be met, may be used although nothing calls it by name.
    fn is_implied(&self, parts: &Parts, part: &Part, has_own_type: bool) -> bool {
        let is_named = |name| self.typed.contains(name);
        let names = if has_own_type { &self.used } else { &self.passed_on };
        match part.trait_name {
            _ if part.self_type.is_some_and(|name| names.contains(name)) => true,
            Some(name) if parts.is_bundled(name) => !part.is_function() && is_named(name),
            Some(name) => has_own_type || is_named(name),
            None => false,
        }
    }

    /// If the name of the node `id` is among the names so far, adds those that it leads to.
    fn follow(&mut self, id: NodeId) {
        let (node, code) = (&self.index.nodes[id], self.index.code_of(id));
        let (item, name) = (&node.item, node.name().unwrap_or_default());
        if !self.typed.contains(name) {
            return;
        }
        let whole = item.keyword..item.range.end;
        match (node.leaf(), item.kind, item.body) {
            (Some(leaf), ..) => {
                self.typed.extend(leaf.path.last());
                self.used.extend(leaf.path.last().filter(|_| self.used.contains(name)));
            }
            (_, ItemKind::Module, _) => {}
            (_, ItemKind::Function | ItemKind::MacroRules, _) if self.uses(name) => {
                self.add_used(id, whole);
            }
            (_, ItemKind::Function | ItemKind::Trait, _) => {
                self.add_typed(id, item.keyword..item.header_end());
            }
            // A field is out of reach unless it is named.
            (_, ItemKind::Struct, Some(open)) => {
                self.add_typed(id, item.keyword..open);
                let mut is_named = false;
                for at in code.inside(open) {
                    if code.text(at + 1) == ":" {
                        is_named = self.typed.contains(code.text(at));
                    }
                    self.typed.extend(code.name(at).filter(|_| is_named));
                }
            }
            _ => self.add_typed(id, whole),
        }
    }

    fn add_used(&mut self, node: NodeId, tokens: Range<usize>) {
        self.used.extend(self.index.code_of(node).names(tokens.clone()));
        self.add_typed(node, tokens);
        let (index, module) = (self.index, self.index.nodes[node].module);
        if self.modules.insert(module) {
            let sources = index.glob_sources(module);
            let modules = index
                .modules
                .iter_enumerated()
                .filter(|it| it.0 == module || sources.contains(it.0));
            let nodes = modules.flat_map(|(_, it)| &it.children).map(|&id| &index.nodes[id]);
            // An import may give a trait another name, or none.
            self.in_scope.extend(
                nodes.filter_map(|it| it.leaf().map_or(it.item.name, |leaf| leaf.path.last())),
            );
        }
    }

    fn add_typed(&mut self, node: NodeId, tokens: Range<usize>) {
        self.typed.extend(self.index.code_of(node).names(tokens));
    }
}
