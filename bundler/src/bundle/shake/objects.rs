//! Finds the traits that may be those of a trait object.
//!
//! ```text
//! trait Shape: Named { fn area(&self); fn unused(&self) {} }       Box<dyn Shape>
//! ```
//!
//! An object's table has every method of `Shape` and of `Named`, called or not. With fewer, the
//! bundle would do the same, but the proof could not show it.

use rustc_hash::FxHashSet;

use crate::bundle::resolve::Index;
use crate::bundle::syntax::{ItemKind, path_at};

/// The names after a `dyn` anywhere, with those that they are aliases of, and their supertraits.
pub fn trait_names<'a>(index: &Index<'a>) -> FxHashSet<&'a str> {
    let mut pending = Vec::new();
    for code in index.program.units.iter().map(|unit| &unit.code) {
        for at in (0..code.len()).filter(|&at| code.text(at) == "dyn") {
            let start = at + 1 + usize::from(code.text(at + 1) == "(");
            pending.extend(path_at(code, start).and_then(|path| path.last()));
        }
    }
    let mut names = FxHashSet::default();
    while let Some(name) = pending.pop() {
        if !names.insert(name) {
            continue;
        }
        for id in index.modules.indices().flat_map(|module| index.bound_in(module, name)) {
            let (node, code) = (&index.nodes[id], index.code_of(id));
            pending.extend(node.leaf().and_then(|leaf| leaf.path.last()));
            if node.item.kind == ItemKind::Trait {
                pending.extend(code.names(node.item.keyword..node.item.header_end()));
            }
        }
    }
    names
}
