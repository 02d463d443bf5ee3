//! This pass does the work of `#[macro_use] extern crate`, which puts a library's exported macros
//! in scope in every module of a crate.
//!
//! The library is no longer a crate, so each module that calls one of its macros imports that
//! macro instead. Shaking has listed those calls.
//!
//! ```text
//! #[macro_use]                  #[allow(unused_imports)] use crate::lib_ as lib;
//! extern crate lib;
//! mod a {                       mod a {
//!     fn f() { m!() }               fn f() { m!() }
//! }                                 #[allow(unused_imports)] use crate::lib_::__m::m;
//!                               }
//! ```

use std::collections::BTreeSet;

use super::linker::Linker;
use super::macro_export::exported_path;
use super::scopes::textual_macro_at;
use crate::bundle::resolve::ModuleId;
use crate::bundle::shake::CallSite;
use crate::bundle::syntax::leaves_at;
use crate::bundle::syntax::words::escaped;
use crate::project::{CrateId, Role, SOLUTION};

pub fn import_macros(linker: &mut Linker) {
    let root = linker.index.crates[SOLUTION].root;
    for &(module, name) in linker.liveness.prelude_macros.keys() {
        // In 2015 the macro may be an item of the solution's root already.
        let is_needed =
            |path: &String| module != root || path.strip_prefix("crate::") != Some(name);
        if let Some(path) = path_to_import(linker, module, name).filter(is_needed) {
            linker.append_item(module, &[], &import(&path, name));
        }
    }
    declare_provided_crates(linker);
}

/// Does the same for a module inside a block or a macro, which is not indexed and which only the
/// walk finds. Its brace is at `open` in `krate`, and it gets the macros of the modules at `sites`.
pub fn import_into_inner_module(
    linker: &mut Linker,
    krate: CrateId,
    open: usize,
    sites: &[CallSite],
) {
    let code = linker.index.program.code(krate);
    let end = code.after(open);
    let leaves = code.outermost(code.inside(open)).flat_map(|at| leaves_at(code, at, end));
    let imported: Vec<_> = leaves.filter_map(|leaf| leaf.name()).collect();
    let imports: BTreeSet<_> = (linker.liveness.prelude_macros.keys())
        .filter(|(module, name)| {
            !imported.contains(name) && sites.iter().any(|it| it.module == *module)
        })
        .filter_map(|&(module, name)| Some(import(&path_to_import(linker, module, name)?, name)))
        .collect();
    for import in imports {
        linker.edits[krate].insert(end - 1, &format!(" {import}"));
    }
}

/// The path of the macro that `module` calls `name`; `None` if a `macro_rules!` hides it there.
fn path_to_import(linker: &Linker, module: ModuleId, name: &str) -> Option<String> {
    let index = linker.index;
    let id = linker.liveness.prelude_macros[&(module, name)].node()?;
    let is_hidden =
        textual_macro_at(index, module, name, index.modules[module].body.start).is_some();
    (!is_hidden).then(|| exported_path(linker, id, index.nodes[id].item.name.unwrap_or(name)))
}

fn import(path: &str, name: &str) -> String {
    let is_renamed = path.rsplit("::").next() != Some(name);
    let alias = if is_renamed { format!(" as {}", escaped(name)) } else { String::new() };
    format!("#[allow(unused_imports)] use {path}{alias};")
}

/// A crate that the judge provides stays a crate. A library's `#[macro_use]` of one moves to the
/// solution, since only a crate's root may have that attribute.
fn declare_provided_crates(linker: &mut Linker) {
    let (index, program) = (linker.index, linker.index.program);
    let libraries = linker.libraries().into_iter();
    let used: BTreeSet<_> = libraries.flat_map(|krate| &index.crates[krate].macro_use).collect();
    for &id in used.into_iter().filter(|&&id| program.krate(id).role == Role::Provided) {
        let name = &program.krate(id).name;
        let line = format!("\n#[allow(unused_imports)] #[macro_use] extern crate {name} as _;");
        linker.edits[SOLUTION].insert(program.code(SOLUTION).len(), &line);
    }
}
