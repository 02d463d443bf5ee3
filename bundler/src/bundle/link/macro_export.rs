//! This pass does the work of `#[macro_export]`, which makes a macro an item of its crate's root.
//!
//! In a bundle that root would be the solution's, so the walk has removed the attribute. A macro
//! can get a path in one other way: by a `use` beside its definition. But `use m;` also imports any
//! function or module called `m`, which must not reach the library's root. So the `use` stands in
//! an empty *wrapper* module, where `m` can only mean the macro. The wrapper is then passed up from
//! module to module, since those on the way may be private.
//!
//! ```text
//! mod inner {                   mod inner {
//!     #[macro_export]               macro_rules! m { … }
//!     macro_rules! m { … }          pub(crate) mod __m { pub(crate) use m; }
//! }                             }
//!                               pub(crate) use self::inner::__m;
//!                               pub(crate) use self::__m::m;
//! ```
//!
//! Edition 2015 can import only exported macros. There the macro does go to the solution's root,
//! under a name that is free, and the library's root imports it back under its own name.

use std::collections::BTreeSet;

use super::linker::Linker;
use crate::bundle::resolve::{Index, NodeId};
use crate::bundle::syntax::words::{escaped, is_plain_macro};
use crate::bundle::syntax::{ItemKind, Token, attributes_in};
use crate::project::SOLUTION;
use crate::project::edition::Edition;

pub fn reexport_macros(linker: &mut Linker) {
    let (index, liveness) = (linker.index, linker.liveness);
    let by_macro_use = liveness.prelude_macros.iter().filter_map(|(&(_, name), meaning)| {
        meaning.node().map(|node| (node, index.nodes[node].item.name.unwrap_or(name)))
    });
    let exports: BTreeSet<_> = liveness.exports.iter().copied().chain(by_macro_use).collect();
    for (id, name) in exports.into_iter().filter(|&(id, _)| index.nodes[id].krate != SOLUTION) {
        match index.program.edition {
            Edition::E2015 => export_through_solution(linker, id, name),
            _ => export_through_wrapper(linker, id, name),
        }
    }
}

/// The path by which any module can import the exported macro `name`, which the node `id` defines.
pub fn exported_path(linker: &Linker, id: NodeId, name: &str) -> String {
    let index = linker.index;
    if index.program.edition == Edition::E2015 {
        return format!("crate::{}", name_in_solution(linker, id, name));
    }
    let root = linker.root_path(index.nodes[id].krate);
    format!("{root}::{}::{}", wrapper_name(index, name), escaped(name))
}

fn export_through_wrapper(linker: &mut Linker, id: NodeId, name: &str) {
    let (index, node) = (linker.index, &linker.index.nodes[id]);
    let root = index.crates[node.krate].root;
    let (wrapper, name) = (wrapper_name(index, name), escaped(name));
    // Each new item exists only where the macro and the modules passed so far do.
    let mut cfgs = cfgs_of(index, id);
    let definition = format!("pub(crate) mod {wrapper} {{ pub(crate) use {name}; }}");
    linker.add_item_after(id, &cfgs, &definition);
    for module in index.module_path(node.module).into_iter().rev().map(|it| &index.modules[it]) {
        cfgs.extend(cfgs_of(index, module.node));
        let import = format!("pub(crate) use self::{}::{wrapper};", escaped(module.name));
        linker.append_item(module.parent.unwrap_or(root), &cfgs, &import);
    }
    linker.append_item(root, &cfgs, &format!("pub(crate) use self::{wrapper}::{name};"));
}

fn export_through_solution(linker: &mut Linker, id: NodeId, name: &str) {
    let (index, node) = (linker.index, &linker.index.nodes[id]);
    let (exported, name) = (name_in_solution(linker, id, name), escaped(name));
    let mut cfgs = cfgs_of(index, id);
    if node.item.kind == ItemKind::MacroRules {
        let header = node.item.keyword..node.item.keyword + 3;
        linker.edits[node.krate]
            .replace(header, &format!("#[macro_export] macro_rules! {exported}"));
    }
    if exported != name {
        // The library's own calls still use the old name.
        let rule = format!("($($input:tt)*) => {{ crate::{exported}! {{ $($input)* }} }}");
        linker.add_item_after(id, &cfgs, &format!("macro_rules! {name} {{ {rule} }}"));
    }
    for module in index.module_path(node.module) {
        cfgs.extend(cfgs_of(index, index.modules[module].node));
    }
    let import = format!("pub use crate::{exported} as {name};");
    linker.append_item(index.crates[node.krate].root, &cfgs, &import);
}

/// What a macro is called in the solution's root, in 2015: by its own name, unless that is taken.
fn name_in_solution(linker: &Linker, id: NodeId, name: &str) -> String {
    let (index, krate) = (linker.index, linker.index.nodes[id].krate);
    let others = index.crates.indices().filter(|&other| other != krate);
    let mut namesakes = others.flat_map(|other| index.textual_macros(other, name));
    let is_taken = is_plain_macro(name)
        || !index.bindings_of(index.crates[SOLUTION].root, name).is_empty()
        || namesakes.any(|it| linker.liveness.is_live[it]);
    if is_taken && index.kind(id) == ItemKind::MacroRules {
        format!("{}{}", wrapper_name(index, name), krate.index())
    } else {
        escaped(name)
    }
}

fn wrapper_name(index: &Index, macro_name: &str) -> String {
    let mut name = format!("__{macro_name}");
    while index.is_bound_anywhere(&name) {
        name.push('_');
    }
    name
}

/// The `#[cfg]` attributes of a node, on one line. They are those that are left for the judge.
fn cfgs_of<'a>(index: &Index<'a>, id: NodeId) -> Vec<Token<'a>> {
    let code = index.code_of(id);
    let attributes = attributes_in(code, index.nodes[id].item.attributes());
    let tokens = attributes.filter(|it| it.name(code) == "cfg").flat_map(|it| &code[it.range]);
    tokens.map(|token| token.with_lead(if token.lead.is_empty() { "" } else { " " })).collect()
}
