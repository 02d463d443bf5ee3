//! Two questions about scopes that several passes ask. Nothing here edits the code.
//!
//! ```text
//! mod lib {}                       From here on `lib::f` does not mean the crate `lib`, and must
//! fn main() { lib::f() }           not be rewritten: see `hides_crate`.
//!
//! m!();                            The first call is not in the textual scope of the definition,
//! macro_rules! m { … }             and the second is: see `textual_macro_at`.
//! m!();
//! ```

use crate::bundle::resolve::{Index, Meaning, ModuleId, NodeId};
use crate::bundle::syntax::{ItemKind, Leaf};

/// Whether `module` has a module or a type called `name`, which hides a crate of that name. An
/// import does not hide its own first segment, so the one whose path starts at `except` is ignored.
pub fn hides_crate(index: &Index, module: ModuleId, name: &str, except: Option<usize>) -> bool {
    index.bindings_of(module, name).into_iter().any(|binding| {
        let (node, code) = (&index.nodes[binding.node], index.code_of(binding.node));
        match node.leaf() {
            Some(leaf) if binding.module == module && Some(leaf.path.first) == except => false,
            Some(leaf) => imports_type(index, leaf, index.targets(binding.node)),
            None if node.effects().is_some() => {
                node.item.range.clone().any(|at| code.spells(at, &["mod", name]))
            }
            None => {
                node.is_type() || matches!(node.item.kind, ItemKind::Module | ItemKind::ExternCrate)
            }
        }
    })
}

/// Whether `leaf`, which leads to `targets`, imports a type or a module, and not just a value.
pub fn imports_type(index: &Index, leaf: &Leaf, targets: &[Meaning]) -> bool {
    // Items outside the bundle cannot be seen. One that is named after its module is taken to be
    // no type, as the function `alloc::alloc::alloc` and the macro `lazy_static::lazy_static` are.
    let segments = &leaf.path.segments[..];
    let repeats_module = matches!(segments, [.., a, b] if a == b) && segments != ["alloc"; 2];
    targets.iter().any(|&target| match target {
        Meaning::Node(node) => index.nodes[node].is_type() || index.kind(node) == ItemKind::Module,
        Meaning::Outside => !repeats_module && !leaf.is_glob,
        Meaning::Member | Meaning::ProcMacro(_) => false,
    })
}

/// The last `macro_rules! name` that is in scope at the token `at` of `module`'s crate.
pub fn textual_macro_at(index: &Index, module: ModuleId, name: &str, at: usize) -> Option<NodeId> {
    let in_scope = index.textual_macros(index.modules[module].krate, name).filter(|&id| {
        let scope = &index.modules[index.textual_scope(id)];
        (index.nodes[id].item.range.end..scope.body.end).contains(&at)
    });
    in_scope.last()
}
