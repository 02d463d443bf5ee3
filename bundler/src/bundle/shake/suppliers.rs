//! Lists the imports and other nodes that code can depend on without ever writing their names.
//!
//! The tables are made once, before the search. `names` consults them as it finds live code.
//!
//! ```text
//! use shapes::Area;          supplies the method `area`: `square.area()` needs the trait in scope
//! use std::io::Write;        may be a trait too, but the names of its methods are not known
//! use std::collections::*;   may supply any name at all
//! use shapes::*;             supplies the names of the module `shapes`
//! ```

use index_vec::{IndexVec, index_vec};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::bundle::resolve::{Index, Meaning, ModuleId, NodeId, nodes_among};
use crate::bundle::syntax::words::may_be_outside_trait;
use crate::bundle::syntax::{ItemKind, Leaf};

pub struct Suppliers<'a> {
    pub modules: IndexVec<ModuleId, ModuleSuppliers>,
    /// For each method's name, the traits that have such a method, and the imports of those traits.
    pub of_method: FxHashMap<&'a str, Vec<NodeId>>,
}

#[derive(Clone, Default)]
pub struct ModuleSuppliers {
    /// The globs, in whatever module, that import from this one.
    pub imported_by: Vec<NodeId>,
    /// This module's globs and macro calls that may bring in names which the index does not have.
    pub of_any_name: Vec<NodeId>,
    /// This module's imports from outside the bundle that may be traits.
    pub outside_traits: Vec<NodeId>,
}

impl<'a> Suppliers<'a> {
    pub fn new(index: &Index<'a>) -> Self {
        let modules = index_vec![ModuleSuppliers::default(); index.modules.len()];
        let mut suppliers = Self { modules, of_method: FxHashMap::default() };
        for &id in index.modules.iter().flat_map(|module| &module.children) {
            if index.nodes[id].leaf().is_some_and(|leaf| leaf.is_glob) {
                suppliers.add_glob(index, id);
            } else {
                suppliers.add_item(index, id);
            }
        }
        index.modules.indices().for_each(|module| suppliers.add_importing_calls(index, module));
        suppliers
    }

    /// Lists the macro calls that give `module` imports. Where several calls write the very same
    /// import, the first is enough.
    fn add_importing_calls(&mut self, index: &Index, module: ModuleId) {
        let mut supplied = FxHashSet::default();
        for &id in &index.modules[module].children {
            let Some(effects) = index.nodes[id].effects() else { continue };
            let imports = &effects.repeatable_imports;
            if effects.has_imports || imports.iter().any(|it| !supplied.contains(it)) {
                self.modules[module].of_any_name.push(id);
                supplied.extend(imports.iter().filter(|_| !index.nodes[id].is_conditional));
            }
        }
    }

    fn add_glob(&mut self, index: &Index, glob: NodeId) {
        let targets = index.targets(glob);
        for source in targets.iter().filter_map(|&it| index.module_of(it)) {
            self.modules[source].imported_by.push(glob);
        }
        let has_known_names = |node| matches!(index.kind(node), ItemKind::Module | ItemKind::Enum);
        if targets.is_empty() || !targets.iter().all(|it| it.node().is_some_and(has_known_names)) {
            self.modules[index.nodes[glob].module].of_any_name.push(glob);
        }
    }

    fn add_item(&mut self, index: &Index<'a>, id: NodeId) {
        let (node, targets) = (&index.nodes[id], index.targets(id));
        let is_outside = targets.is_empty() || targets.contains(&Meaning::Outside);
        if is_outside && node.leaf().is_some_and(may_import_trait) {
            self.modules[node.module].outside_traits.push(id);
        }
        for name in nodes_among(targets).chain([id]).flat_map(|it| trait_methods(index, it)) {
            self.of_method.entry(name).or_default().push(id);
        }
    }
}

/// Whether an import from outside the bundle may be a trait's. `as _` has no other purpose.
fn may_import_trait(leaf: &Leaf) -> bool {
    leaf.alias == Some("_") || leaf.path.last().is_some_and(may_be_outside_trait)
}

/// The members of the trait at `id`, or of the traits that the macro call at `id` may define.
fn trait_methods<'a>(index: &Index<'a>, id: NodeId) -> Vec<&'a str> {
    let node = &index.nodes[id];
    if node.item.kind != ItemKind::Trait {
        return node.effects().map_or_else(Vec::new, |effects| effects.methods.known.clone());
    }
    node.members().iter().flat_map(|&member| index.nodes[member].member_names()).copied().collect()
}
