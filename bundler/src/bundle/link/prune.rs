//! Takes out what is not live.

use super::Linker;
use crate::bundle::resolve::{Meaning, NodeId};

impl Linker<'_, '_> {
    pub(super) fn prune(&mut self) {
        let index = self.index;
        for (id, node) in index.nodes.iter_enumerated() {
            let is_in_live_parent = node.parent.is_some_and(|parent| self.reach.is_live[parent]);
            if is_in_live_parent && node.leaf().is_none() && !self.is_printed(id) {
                self.edits[node.krate].drop_item(node.item.range.clone());
            }
        }
        for module in index.modules.iter().filter(|module| self.reach.is_live[module.node]) {
            let same_item = |left: &NodeId, right: &NodeId| {
                index.nodes[*left].item.range == index.nodes[*right].item.range
            };
            for leaves in
                module.children.chunk_by(same_item).filter(|it| index.nodes[it[0]].leaf().is_some())
            {
                self.prune_use(leaves);
            }
        }
    }

    /// A procedural macro that live code does not call is not needed, even where it is imported.
    pub(super) fn is_printed(&self, node: NodeId) -> bool {
        let targets = self.index.targets(node);
        let is_proc_macro =
            !targets.is_empty() && targets.iter().all(|it| matches!(it, Meaning::ProcMacro(_)));
        self.reach.is_live[node] && !is_proc_macro
    }

    fn prune_use(&mut self, leaves: &[NodeId]) {
        let index = self.index;
        let (kept, dropped): (Vec<NodeId>, Vec<NodeId>) =
            leaves.iter().partition(|&&leaf| self.is_printed(leaf));
        let declaration = &index.nodes[leaves[0]];
        let edits = &mut self.edits[declaration.krate];
        if kept.is_empty() {
            return edits.drop_item(declaration.item.range.clone());
        }
        let branches =
            |leaf: &NodeId| index.nodes[*leaf].leaf().into_iter().flat_map(|leaf| &leaf.branches);
        let needed: rustc_hash::FxHashSet<_> = kept.iter().flat_map(branches).collect();
        for branch in dropped.iter().flat_map(branches).filter(|branch| !needed.contains(branch)) {
            edits.remove(branch.clone());
        }
    }
}
