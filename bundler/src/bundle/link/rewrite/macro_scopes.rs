//! Keeps every macro call meaning the macro that it meant in its own crate.
//!
//! A `macro_rules!` is in scope in all the text below it, and the libraries come below the
//! solution. So a macro of the solution's could *capture* a library's call of another macro with
//! the same name. Such a call gets a path, since no `macro_rules!` can hide a path.
//!
//! ```text
//! macro_rules! vec { … }        macro_rules! vec { … }
//! // lib.rs                     pub mod lib {
//! fn f() { vec![1]; }               fn f() { ::std::vec![1]; }
//!                               }
//! ```
//!
//! The attributes that carry macros between crates are removed here. The passes `macro_export`
//! and `macro_use` do their work instead.

use super::context::Context;
use super::{imports, paths};
use crate::bundle::link::linker::Linker;
use crate::bundle::link::refusal::Refusal;
use crate::bundle::link::scopes::textual_macro_at;
use crate::bundle::syntax::{ItemKind, Path, attribute_at, item_at};
use crate::project::SOLUTION;
use crate::project::edition::Edition;
use crate::support::error::Result;

/// Removes the attribute at `at`, if it works only between crates. Returns where the walk goes on.
pub fn remove_attribute(linker: &mut Linker, context: &Context, at: usize, limit: usize) -> usize {
    let (code, is_in_library) = (context.code, context.krate != SOLUTION);
    let Some(attribute) = attribute_at(code, at) else { return at };
    let is_obsolete = match attribute.name(code) {
        // In 2015 a macro that another macro defines has no other way to get a path.
        "macro_export" => {
            is_in_library
                && (context.index.program.edition > Edition::E2015 || !context.is_in_rules)
        }
        "macro_use" => item_at(code, at, limit).is_some_and(|item| {
            item.kind == ItemKind::ExternCrate
                && (is_in_library
                    || imports::declared_library(linker, context, item.keyword).is_some())
        }),
        _ => false,
    };
    if !is_obsolete {
        return at;
    }
    linker.edits[context.krate].remove(attribute.range.clone());
    attribute.range.end
}

/// Rewrites `path`, which stands before the `!` of a macro call.
pub fn rewrite_callee(linker: &mut Linker, context: &Context, path: &Path) -> Result<()> {
    // `#[macro_export(local_inner_macros)]` puts `$crate::` before each bare call in the rules.
    let is_local_inner = context.is_in_rules
        && path.lone_name().is_some()
        && context.code.has(context.item.attributes(), "local_inner_macros");
    if is_local_inner && let Some(library) = linker.library_path(context.krate) {
        linker.edits[context.krate].qualify(path.first, &library);
        return Ok(());
    }
    paths::rewrite(linker, context, path)?;
    avoid_capture(linker, context, path)
}

/// Gives the call at `path` a path, if a macro of the solution's would capture it.
fn avoid_capture(linker: &mut Linker, context: &Context, path: &Path) -> Result<()> {
    let index = context.index;
    let Some(name) = path.lone_name() else { return Ok(()) };
    if index.textual_macros(SOLUTION, name).next().is_none() || context.item_defines_macro(name) {
        return Ok(());
    }
    let wants = context.sites.iter().map(|site| {
        let module = &index.modules[site.module];
        // It is not known where in its module a macro is expanded, so take the module's end.
        let at = if context.is_in_rules { module.body.end.saturating_sub(1) } else { path.first };
        if module.krate == SOLUTION || textual_macro_at(index, site.module, name, at).is_some() {
            return None;
        }
        let meanings = index.meanings(site.module, name);
        let is_imported = meanings.iter().any(|it| it.node().is_none_or(|it| index.is_macro(it)))
            || linker.liveness.prelude_macros.contains_key(&(site.module, name));
        Some(if is_imported { "self" } else { "::std" })
    });
    if let Some(module) = context.common_rewrite(path.first, wants)? {
        linker.edits[context.krate].qualify(path.first, module);
    }
    Ok(())
}

/// Refuses a macro's name that a library passes to another macro to call, as in `apply!(vec)`, if
/// the solution would capture that call. The name cannot get a path, which no `ident` matches.
pub fn check_callback(context: &Context, path: &Path) -> Result<()> {
    let index = context.index;
    let is_defined_in = |module, name| index.textual_macros_in(module, name).next().is_some();
    if let Some(name) = path.lone_name()
        && context.is_input_to(|it| it.calls_input)
        && !context.site_crates().contains(&SOLUTION)
        && is_defined_in(index.crates[SOLUTION].root, name)
        && !context.sites.iter().all(|site| is_defined_in(site.module, name))
    {
        return Err(context.refuse(path.first, Refusal::CapturedCallback { name }));
    }
    Ok(())
}
