//! Works out how a path must start in the bundle. `paths` and `imports` make the edit.
//!
//! Only the start of a path can depend on a crate. In the library `lib`, which depends on `other`:
//!
//! ```text
//! crate::f      $crate::f       crate::lib::f
//! other::f      ::other::f      crate::other::f
//! alloc::vec::Vec               ::std::vec::Vec
//! use a::f;   (in 2015)         use crate::lib::a::f;
//! ```

use super::context::Context;
use crate::bundle::link::linker::Linker;
use crate::bundle::link::scopes::{hides_crate, imports_type};
use crate::bundle::resolve::{Extern, ModuleId, Scope};
use crate::bundle::syntax::words::escaped;
use crate::bundle::syntax::{ItemKind, Leaf, Path, PathRoot, leaves_at};
use crate::project::edition::Edition;
use crate::project::{CrateId, Role, SOLUTION};
use crate::support::error::Result;

/// Where a path stands. Edition 2015 reads the path of a `use` in a way of its own.
#[derive(Clone, Copy, PartialEq)]
pub enum PathKind {
    Import,
    Code,
}

/// The text that replaces `$crate`, or the first segment and any `::` before it; `None` if the
/// path can stay as it is.
pub fn new_start(
    linker: &Linker,
    context: &Context,
    path: &Path,
    kind: PathKind,
) -> Result<Option<String>> {
    let first = match (path.root, path.segments.first()) {
        (PathRoot::MacroCrate, _) => return Ok(linker.library_path(context.krate)),
        (_, Some(&("self" | "super"))) => return Ok(None),
        (PathRoot::Relative | PathRoot::Global, Some(&first)) => first,
        _ => return Ok(None),
    };
    if first == "crate" {
        let roots = context.site_crates().into_iter().map(|krate| linker.library_path(krate));
        return context.common_rewrite(path.first, roots);
    }
    let (index, written) = (context.index, context.code.text(path.first));
    let (is_std, is_import) = (matches!(first, "std" | "core"), kind == PathKind::Import);
    let is_bundle_2015 = index.program.edition == Edition::E2015;
    let is_written_in_2015 = index.program.krate(context.krate).edition == Edition::E2015;
    if is_written_in_2015 && (is_import || path.root == PathRoot::Global) {
        // In 2015 such a path starts at its crate's root, and so must follow that root. `std` and
        // `core` are found from anywhere, unless the root has an item of that name itself.
        let root = index.crates[context.krate].root;
        let is_in_root = !is_std || !index.bindings_of(root, first).is_empty();
        let has_moved = context.krate != SOLUTION || !is_bundle_2015;
        let new = format!("{}::{written}", linker.root_path(context.krate));
        return Ok((is_in_root && has_moved).then_some(new));
    }
    // A lone name is a variable or an item, unless a macro goes on to make a path of it.
    if !is_import && is_one_word(context, path) && !context.is_input_to(|it| it.builds_paths) {
        return Ok(None);
    }
    let new = new_crate_name(linker, context, path)?;
    if new.is_none() && is_import && is_bundle_2015 && path.root == PathRoot::Relative {
        // In a bundle of 2015 this import would start at the solution's root, which has only `std`.
        return Ok(Some(if is_std { "std".to_owned() } else { format!("self::{written}") }));
    }
    Ok(new)
}

/// Whether `path` has one segment, and is not continued as in `a::<T>` or `a::$name`.
pub fn is_one_word(context: &Context, path: &Path) -> bool {
    path.segments.len() == 1 && context.code.text(path.range.end) != "::"
}

/// The new start of `path`, if its first segment names a dependency that needs another name.
fn new_crate_name(linker: &Linker, context: &Context, path: &Path) -> Result<Option<String>> {
    let (index, name) = (context.index, path.segments[0]);
    let is_relative = path.root == PathRoot::Relative;
    let new_at = |module: ModuleId| {
        let krate = index.modules[module].krate;
        let new = path_of_dependency(linker, krate, name, *index.crates[krate].externs.get(name)?)?;
        let is_hidden = is_relative
            && (hides_crate(index, module, name, Some(path.first))
                || block_hides_crate(context, path, module));
        (!is_hidden).then_some(new)
    };
    // The libraries' modules are items of the solution's root, so there `lib::f` works as it is.
    let works_unchanged = |module: ModuleId, new: &str| {
        is_relative
            && module == index.crates[SOLUTION].root
            && new == format!("crate::{}", escaped(name))
            && !context.may_be_nested()
    };
    let wants: Vec<_> = context.sites.iter().map(|site| new_at(site.module)).collect();
    let mut by_site = context.sites.iter().zip(&wants);
    if by_site.all(|(site, new)| new.as_ref().is_none_or(|new| works_unchanged(site.module, new))) {
        return Ok(None);
    }
    context.common_rewrite(path.first, wants)
}

/// The bundle's path for `target`, which the crate `user` calls `name`; `None` if `name` serves.
fn path_of_dependency(
    linker: &Linker,
    user: CrateId,
    name: &str,
    target: Extern,
) -> Option<String> {
    match target {
        Extern::Standard(_) if user == SOLUTION || matches!(name, "std" | "core") => None,
        Extern::Standard("core") => Some("::core".to_owned()),
        // std has all that `alloc` has, under the same paths.
        Extern::Standard(_) => Some("::std".to_owned()),
        Extern::Crate(id) => linker.library_path(id).or_else(|| {
            // The judge knows a crate that it provides only by the crate's own name.
            let krate = linker.index.program.krate(id);
            (krate.role == Role::Provided && krate.name != name)
                .then(|| format!("::{}", krate.name))
        }),
    }
}

/// Like `hides_crate`, for the modules and imports of the blocks around `path`, which are not
/// indexed. The blocks are in `module`.
fn block_hides_crate<'a>(context: &Context<'a>, path: &Path, module: ModuleId) -> bool {
    let (index, code, name) = (context.index, context.code, path.segments[0]);
    let scope = Scope { module, author: context.krate, may_be_nested: false };
    let import_hides = |leaf: &Leaf<'a>| {
        let targets = index.resolve_use(&leaf.path, scope).meanings;
        if leaf.is_glob {
            let mut sources = targets.iter().filter_map(|&it| index.module_of(it));
            return sources.any(|source| hides_crate(index, source, name, None));
        }
        leaf.name() == Some(name) && imports_type(index, leaf, &targets)
    };
    context.item.kind != ItemKind::Use
        && context.declarations_around(path.first).any(|at| {
            let leaves = leaves_at(code, at, context.item.range.end);
            code.spells(at, &["mod", name])
                || leaves.iter().filter(|leaf| leaf.path.first != path.first).any(import_hides)
        })
}
