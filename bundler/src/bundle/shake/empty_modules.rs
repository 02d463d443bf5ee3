//! Takes back the modules that were marked live but hold nothing, with the imports of them.
//!
//! A variable called `io` marks the module `io`, and a glob may mark the module that it imports from.
//!
//! ```text
//! mod a { use std::fmt::Write; mod b {} }     empty: nothing can use a private import
//! pub use a::*;                               dead, as `a` is
//! mod c {}                                    needed, since the solution has `use lib::c::*`
//! ```

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;

use super::Shaker;
use crate::bundle::resolve::{Index, NodeId, nodes_among};
use crate::bundle::syntax::{ItemKind, Leaf};
use crate::project::SOLUTION;

impl Shaker<'_, '_> {
    pub fn drop_empty_modules(&mut self) {
        let (index, is_live) = (self.index, &mut self.liveness.is_live);
        let live: Vec<_> = index.nodes.indices().filter(|&id| is_live[id]).collect();
        let own_imports = index.nodes.iter().filter(|node| node.krate == SOLUTION);
        let segments = own_imports.filter_map(|node| node.leaf()).flat_map(|it| &it.path.segments);
        self.fixed_names.extend(segments);

        // For each node, the others that are needed if it is.
        let mut needs: FxHashMap<NodeId, Vec<NodeId>> = FxHashMap::default();
        let mut pending = Vec::new();
        for &id in &live {
            let node = &index.nodes[id];
            let name = node.leaf().map_or(node.item.name, Leaf::name);
            let is_fixed = node.krate == SOLUTION
                || node.parent.is_none()
                || name.is_some_and(|name| self.fixed_names.contains(name));
            let is_import = matches!(node.item.kind, ItemKind::Use | ItemKind::ExternCrate);
            let modules = imported_modules(index, id);
            // A private import serves only the code in its module.
            let is_private = is_import && node.visible_in == Some(node.module);
            needs.entry(id).or_default().extend(node.parent.filter(|_| !is_private));
            needs.entry(id).or_default().extend(&modules);
            for &module in &modules {
                needs.entry(module).or_default().push(id);
            }
            if is_fixed || (modules.is_empty() && node.item.kind != ItemKind::Module) {
                pending.push(id);
            }
        }
        let mut is_needed: IndexVec<NodeId, bool> = index_vec![false; index.nodes.len()];
        while let Some(id) = pending.pop() {
            is_needed[id] = true;
            pending.extend(needs.remove(&id).unwrap_or_default());
        }
        // A parent comes before its children.
        for id in live {
            is_live[id] = is_needed[id] && index.nodes[id].parent.is_none_or(|it| is_live[it]);
        }
    }
}

/// The modules that the import `id` leads to, if it can mean nothing else.
fn imported_modules(index: &Index, id: NodeId) -> Vec<NodeId> {
    let targets = index.targets(id);
    let are_modules = targets.iter().all(|&it| index.module_of(it).is_some());
    nodes_among(targets).filter(|_| are_modules).collect()
}
