//! This pass takes out the items and the imports that shaking did not find live.
//!
//! ```text
//! use std::{cmp::max, mem::swap};               use std::{cmp::max,};
//! pub fn used() { max(1, 2); }                  pub fn used() { max(1, 2); }
//! pub fn unused() { swap(…); }
//! ```
//!
//! `import_layout` tidies what is left of a `use`.

use rustc_hash::FxHashSet;

use super::linker::Linker;
use crate::bundle::resolve::NodeId;

pub fn drop_dead_code(linker: &mut Linker) {
    let (index, is_live) = (linker.index, &linker.liveness.is_live);
    for (id, node) in index.nodes.iter_enumerated() {
        // What is inside a dead item goes with that item.
        let is_in_live_parent = node.parent.is_some_and(|parent| is_live[parent]);
        if is_in_live_parent && node.leaf().is_none() && !linker.keeps(id) {
            linker.edits[node.krate].drop_item(node.item.range.clone());
        }
    }
    // Each leaf of a `use` is a node, and the leaves of one declaration share its item.
    let item = |id: NodeId| &index.nodes[id].item.range;
    for module in index.modules.iter().filter(|module| is_live[module.node]) {
        let items = module.children.chunk_by(|&left, &right| item(left) == item(right));
        for leaves in items.filter(|nodes| index.nodes[nodes[0]].leaf().is_some()) {
            drop_dead_leaves(linker, leaves);
        }
    }
}

/// Takes out each branch of one `use` that has no live leaf, or else the whole declaration.
fn drop_dead_leaves(linker: &mut Linker, leaves: &[NodeId]) {
    let nodes = &linker.index.nodes;
    let (kept, dropped): (Vec<_>, Vec<_>) = leaves.iter().partition(|&&leaf| linker.keeps(leaf));
    let declaration = &nodes[leaves[0]];
    let edits = &mut linker.edits[declaration.krate];
    if kept.is_empty() {
        return edits.drop_item(declaration.item.range.clone());
    }
    let branches = |&leaf: &NodeId| nodes[leaf].leaf().into_iter().flat_map(|it| &it.branches);
    let needed: FxHashSet<_> = kept.iter().flat_map(branches).collect();
    for branch in dropped.iter().flat_map(branches).filter(|branch| !needed.contains(branch)) {
        edits.remove(branch.clone());
    }
}
