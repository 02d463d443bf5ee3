//! Finds the targets of every `use` and `extern crate`: the definitions that it leads to.
//!
//! An import may go through any other, written before it or after, so no one order will do. All of
//! them are resolved again and again, until a round finds nothing new.
//!
//! ```text
//!                                  round 1        round 2
//! use geometry::Square;            nothing        the struct
//! use shapes as geometry;          the module     the module
//! ```

use super::paths::{Requirement, Resolution};
use super::{Binding, Index, Meaning, NodeId, nodes_among, sort_and_dedup};
use crate::bundle::syntax::{Code, ItemKind};
use crate::project::CrateId;

impl<'a> Index<'a> {
    /// Resolves the `use` or `extern crate` at `node`.
    pub fn resolve_import(&self, node: NodeId) -> Resolution<'a> {
        let import = &self.nodes[node];
        match import.leaf() {
            Some(leaf) => self.resolve_use(&leaf.path, self.scope_at(node)),
            None => self.resolve_extern(import.krate, self.code_of(node), import.item.keyword),
        }
    }

    /// Resolves the `extern crate` at `at` in `code`, when it is read in `krate`.
    pub fn resolve_extern(&self, krate: CrateId, code: &Code<'a>, at: usize) -> Resolution<'a> {
        let target = self.extern_crate(krate, code, at);
        let meaning = target.map_or(Meaning::Outside, |target| self.meaning_of_extern(target));
        let requirements = Vec::from_iter(meaning.node().map(Requirement::Node));
        Resolution { meanings: vec![meaning], requirements }
    }

    pub(super) fn find_import_targets(&mut self) {
        self.names.targets = index_vec::index_vec![Vec::new(); self.nodes.len()];
        let is_import = |node| matches!(self.kind(node), ItemKind::Use | ItemKind::ExternCrate);
        let imports: Vec<_> = self.nodes.indices().filter(|&node| is_import(node)).collect();
        // Targets are only ever added, so the rounds come to an end.
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for &import in &imports {
                let mut targets = self.resolve_import(import).meanings;
                targets.extend(self.targets(import));
                sort_and_dedup(&mut targets);
                has_grown |= targets != self.targets(import);
                self.names.targets[import] = targets;
            }
            self.names.known_lookups.get_mut().clear();
            self.names.known_glob_sources.get_mut().clear();
        }
    }

    /// Variants have no nodes, so each `use Enum::*` is itself made the binding of their names.
    pub(super) fn bind_variants(&mut self) {
        for &glob in self.modules.iter().flat_map(|module| &module.globs) {
            let binding = Binding { module: self.nodes[glob].module, node: glob };
            for target in nodes_among(&self.names.targets[glob]) {
                let (code, item) = (self.code_of(target), &self.nodes[target].item);
                let (ItemKind::Enum, Some(open)) = (item.kind, item.body) else { continue };
                for name in code.outermost(code.inside(open)).filter_map(|at| code.name(at)) {
                    let sorted = self.names.bindings.entry(name).or_default();
                    sorted.insert(sorted.partition_point(|it| *it < binding), binding);
                }
            }
        }
    }
}
