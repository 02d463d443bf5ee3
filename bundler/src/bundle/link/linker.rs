//! What all the passes share: the program, the libraries' module names, and the edits so far.
//!
//! A pass can also add a whole item here. It gets a line of its own, indented like its neighbour:
//!
//! ```text
//! mod a {                mod a {
//!     fn f() {}              fn f() {}
//! }                          use crate::lib::m;      `append_item`
//!                        }
//! ```

use std::collections::BTreeSet;

use index_vec::IndexVec;

use super::edits::Edits;
use crate::bundle::resolve::{Index, Meaning, ModuleId, NodeId};
use crate::bundle::shake::Liveness;
use crate::bundle::syntax::Token;
use crate::project::CrateId;

/// The name of each crate's module. The solution has none, nor has a crate with no live code.
pub type ModuleNames = IndexVec<CrateId, Option<String>>;

pub struct Linker<'l, 'a> {
    pub index: &'a Index<'a>,
    pub liveness: &'l Liveness<'a>,
    pub module_names: ModuleNames,
    pub edits: IndexVec<CrateId, Edits<'a>>,
    /// The names under which modules have been given an import of a crate's root.
    pub imported_roots: BTreeSet<(ModuleId, String)>,
}

impl<'l, 'a> Linker<'l, 'a> {
    pub fn new(index: &'a Index<'a>, liveness: &'l Liveness<'a>, names: ModuleNames) -> Self {
        let program = index.program;
        let edits = program.units.iter().map(|it| Edits::new(program.sources, &it.code)).collect();
        Self { index, liveness, module_names: names, edits, imported_roots: BTreeSet::new() }
    }

    /// The crates that become modules.
    pub fn libraries(&self) -> Vec<CrateId> {
        self.module_names.indices().filter(|&it| self.module_names[it].is_some()).collect()
    }

    /// The path of a library's module in the bundle, such as `crate::lib`.
    pub fn library_path(&self, krate: CrateId) -> Option<String> {
        self.module_names[krate].as_ref().map(|name| format!("crate::{name}"))
    }

    /// The path of any crate's root in the bundle. The solution's is `crate`.
    pub fn root_path(&self, krate: CrateId) -> String {
        self.library_path(krate).unwrap_or_else(|| "crate".to_owned())
    }

    /// Whether the bundle has `node`. It has all live nodes but the imports of procedural macros,
    /// whose calls the loader has expanded.
    pub fn keeps(&self, node: NodeId) -> bool {
        self.liveness.is_live[node] && !Meaning::are_procedural(self.index.targets(node))
    }

    /// Adds the item `text` at the end of `module`, under the `#[cfg]` attributes `cfgs`.
    pub fn append_item(&mut self, module: ModuleId, cfgs: &[Token<'a>], text: &str) {
        let module = &self.index.modules[module];
        if let Some(&last) = module.children.last() {
            let neighbour = self.index.nodes[last].item.range.start;
            self.edits[module.krate].insert_line(module.body.end, neighbour, cfgs, text);
        }
    }

    /// Adds the item `text` just after the item of `node`, under the `#[cfg]` attributes `cfgs`.
    pub fn add_item_after(&mut self, node: NodeId, cfgs: &[Token<'a>], text: &str) {
        let node = &self.index.nodes[node];
        self.edits[node.krate].insert_line(node.item.range.end, node.item.range.start, cfgs, text);
    }
}
