//! Gives a path in an expression, a type or a macro call the start that `path_starts` chose.
//!
//! A macro can see how a path in its input is written: it can print it, or count its segments.
//! There the path keeps its shape if it can. Its start stays one word, which the module imports.
//!
//! ```text
//! other::f()           crate::other::f()
//! m!(other::f)         m!(other::f)             use crate::other as other;
//! m!(crate::f)         m!(__lib_root::f)        use crate::lib as __lib_root;
//! ```

use super::context::Context;
use super::path_starts::{PathKind, is_one_word, new_start};
use crate::bundle::link::linker::Linker;
use crate::bundle::link::refusal::Refusal;
use crate::bundle::syntax::{Path, PathRoot};
use crate::project::SOLUTION;
use crate::support::error::Result;

pub fn rewrite(linker: &mut Linker, context: &Context, path: &Path) -> Result<()> {
    let Some(new) = new_start(linker, context, path, PathKind::Code)? else { return Ok(()) };
    let (code, start) = (context.code, path.range.start);
    let starts_with_crate_name = path.root == PathRoot::Relative && path.segments[0] != "crate";
    // An import does not reach into a nested module, and `pub(in …)` cannot use one.
    let can_import =
        !context.callees.is_empty() && !context.may_be_nested() && code.back(start, 1) != "in";
    if can_import && starts_with_crate_name {
        import_root(linker, context, &new, code.text(start));
    } else if context.is_quoted && !context.is_in_rules {
        let quoter = context.callees.iter().find(|callee| callee.effects.quotes_input);
        let callee = quoter.map_or("", |it| it.name);
        return Err(context.refuse(start, Refusal::QuotedPath { callee }));
    } else if can_import
        && path.root != PathRoot::Global
        && context.is_input_to(|it| it.matches_paths)
    {
        let alias =
            format!("__{}_root", new.trim_start_matches("crate::").trim_start_matches("r#"));
        replace_start(linker, context, path, &alias);
        import_root(linker, context, &new, &alias);
    } else if !(starts_with_crate_name && is_one_word(context, path)) {
        // A crate's name with nothing after it is left alone, as it may be a variable's.
        replace_start(linker, context, path, &new);
    }
    Ok(())
}

/// Writes `new` for the `$crate` of `path`, or for its first segment and any `::` before that.
pub fn replace_start(linker: &mut Linker, context: &Context, path: &Path, new: &str) {
    let (edits, start) = (&mut linker.edits[context.krate], path.range.start);
    if path.root == PathRoot::MacroCrate {
        return edits.replace(start..start + 2, new);
    }
    if path.root == PathRoot::Global {
        edits.remove(start..start + 1);
    }
    edits.replace(path.first..path.first + 1, new);
}

/// Makes `name` mean the crate at the path `root`, in the module of each site.
fn import_root(linker: &mut Linker, context: &Context, root: &str, name: &str) {
    for module in context.sites.iter().map(|site| site.module) {
        let is_defined_there =
            module == context.index.crates[SOLUTION].root && root == format!("crate::{name}");
        if !is_defined_there && linker.imported_roots.insert((module, name.to_owned())) {
            linker.append_item(
                module,
                &[],
                &format!("#[allow(unused_imports)] use {root} as {name};"),
            );
        }
    }
}
