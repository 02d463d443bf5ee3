//! Rewrites `use` and `extern crate` declarations, so that they bind the same names as before.
//!
//! ```text
//! use other::{f, g};            use crate::other::{f, g};
//! use renamed;                  use crate::other as renamed;
//! pub use other::some_macro;    pub(crate) use crate::other::some_macro;
//! extern crate other;           use crate::other as other;
//! ```

use super::context::Context;
use super::path_starts::{PathKind, new_start};
use super::paths::replace_start;
use crate::bundle::link::linker::Linker;
use crate::bundle::resolve::{Extern, Meaning, Scope};
use crate::bundle::syntax::{ItemKind, Leaf, PathRoot, Use};
use crate::project::{Role, SOLUTION};
use crate::support::error::Result;

/// Rewrites the `use` at `keyword`.
pub fn rewrite_use<'a>(
    linker: &mut Linker,
    context: &Context<'a>,
    keyword: usize,
    &Use { ref leaves, semicolon }: &Use<'a>,
) -> Result<()> {
    let (index, code) = (context.index, context.code);
    let scope =
        Scope { module: context.sites[0].module, author: context.krate, may_be_nested: false };
    // An import in a function or a macro is no node, so `prune` has left it.
    let is_procedural =
        |leaf: &Leaf<'a>| Meaning::are_procedural(&index.resolve_use(&leaf.path, scope).meanings);
    for leaf @ Leaf { path, .. } in leaves {
        if context.item.kind != ItemKind::Use && is_procedural(leaf) {
            let edits = &mut linker.edits[context.krate];
            match leaf.branches.last() {
                Some(branch) if !leaves.iter().all(is_procedural) => edits.remove(branch.clone()),
                _ => edits.replace(keyword + 1..semicolon, "{}"),
            }
            continue;
        }
        let Some(new) = new_start(linker, context, path, PathKind::Import)? else { continue };
        replace_start(linker, context, path, &new);
        let written = code.text(path.first);
        let binds_first_segment = path.root != PathRoot::MacroCrate
            && path.segments.len() == 1
            && leaf.alias.is_none()
            && !leaf.is_glob;
        if binds_first_segment && new.rsplit("::").next() != Some(written) {
            linker.edits[context.krate].insert(path.range.end, &format!(" as {written}"));
        }
    }
    // A library's macro has lost its `#[macro_export]`, without which rustc refuses a `pub use`.
    let named = leaves.iter().filter(|leaf| !leaf.is_glob);
    let mut targets = named.flat_map(|leaf| index.resolve_use(&leaf.path, scope).meanings);
    if code.back(keyword, 1) == "pub"
        && targets.any(|it| it.node().is_some_and(|it| index.is_macro(it)))
    {
        linker.edits[context.krate].insert(keyword, "(crate)");
    }
    Ok(())
}

/// Rewrites the `extern crate` at `keyword`. For a library it becomes a `use`, and for a crate
/// that the judge provides it gets the name that the judge knows.
pub fn rewrite_extern_crate(linker: &mut Linker, context: &Context, keyword: usize) {
    let (index, code) = (context.index, context.code);
    let (written, has_alias) = (code.text(keyword + 2), code.text(keyword + 3) == "as");
    let alias = if has_alias { String::new() } else { format!(" as {written}") };
    if let Some(library) = declared_library(linker, context, keyword) {
        // The solution may have declared the crate only for its macros, and never use the name.
        let may_warn = context.krate == SOLUTION && !matches!(code.back(keyword, 1), "pub" | ")");
        let allow = if may_warn { "#[allow(unused_imports)] " } else { "" };
        let import = format!("{allow}use {library}{alias}");
        linker.edits[context.krate].replace(keyword..keyword + 3, &import);
    } else if let Some(Extern::Crate(id)) = index.extern_crate(context.krate, code, keyword)
        && let krate = index.program.krate(id)
        && krate.role == Role::Provided
        && krate.name != written
    {
        linker.edits[context.krate]
            .replace(keyword + 2..keyword + 3, &(krate.name.clone() + &alias));
    }
}

/// The path of the bundled library that the `extern crate` at `keyword` names, if it names one.
pub fn declared_library(linker: &Linker, context: &Context, keyword: usize) -> Option<String> {
    match context.index.extern_crate(*context.site_crates().first()?, context.code, keyword)? {
        Extern::Crate(id) => linker.library_path(id),
        Extern::Standard(_) => None,
    }
}
