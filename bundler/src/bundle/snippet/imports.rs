//! Writes the `use` declarations that put a snippet's items in scope in the user's file.
//!
//! What the user asked for is imported by name. The rest comes through a glob, so that it gives way
//! if the user's file has an item of the same name. For `fn bfs(…) -> Distances`:
//!
//! ```text
//! use self::{lib_bfs::bfs, lib_bfs_names::*};
//! mod lib_bfs_names { pub(crate) use super::lib_bfs::Distances; }
//! ```

use std::collections::BTreeMap;

use super::items::PublicItem;
use crate::bundle::link::Linked;
use crate::bundle::resolve::Index;
use crate::bundle::syntax::ItemKind;
use crate::bundle::syntax::words::{escaped, is_in_prelude};
use crate::support::error::{Error, Result};

/// The imports of the `offered` items, among which are the `wanted` ones.
pub fn write(
    index: &Index,
    linked: &Linked,
    wanted: &[&PublicItem],
    offered: &[&PublicItem],
) -> Result<String> {
    let path = |item: &PublicItem| {
        let krate = index.modules[item.parents[0]].krate;
        let module = linked.libraries.iter().find(|it| it.krate == krate).map(|it| it.name.clone());
        let segments = item.segments().map(|(_, name)| escaped(name));
        module.into_iter().chain(segments).collect::<Vec<_>>().join("::")
    };
    let mut namesakes: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
    for &item in offered.iter().filter(|it| it.module.is_none()) {
        namesakes.entry(item.own_name()).or_default().insert(path(item), item);
    }
    let (mut by_name, mut by_glob) = (Vec::new(), Vec::new());
    for (name, by_path) in namesakes {
        let all: Vec<_> = by_path.into_values().collect();
        let asked: Vec<_> = all.iter().filter(|it| it.is_among(wanted)).collect();
        match (&asked[..], &all[..]) {
            ([first, second, ..], _) => {
                return Err(Error::input(format!(
                    "`{}` and `{}` are both called `{name}`, so one file cannot import both",
                    first.entry.name, second.entry.name
                )));
            }
            ([only], _) => by_name.push(path(only)),
            // A macro from a glob would not win over a standard macro of the same name.
            ([], [only]) if index.is_macro(only.node) => by_name.push(path(only)),
            ([], [only]) if !is_in_prelude(name) => by_glob.push(path(only)),
            // The name is the prelude's, or is shared. A trait can give its methods without it.
            ([], _) => {
                let traits = all.iter().filter(|it| index.kind(it.node) == ItemKind::Trait);
                by_glob.extend(traits.map(|it| path(it) + " as _"));
            }
        }
    }
    // Only a glob can pass on a module's `pub use Trait as _`.
    let with_anonymous = wanted.iter().filter(|it| !it.anonymous_imports(index).is_empty());
    by_glob.extend(with_anonymous.map(|it| path(it) + "::*"));

    let mut glob_module = String::new();
    if let Some(library) = linked.libraries.first().filter(|_| !by_glob.is_empty()) {
        let name = format!("{}_names", library.name.trim_start_matches("r#"));
        let attributes = "#[allow(unused_imports, non_snake_case)]\n#[rustfmt::skip]";
        let import = format!("pub(crate) use super::{};", use_tree(&by_glob));
        glob_module = format!("\n{attributes}\nmod {name} {{ {import} }}");
        by_name.push(name + "::*");
    }
    let attributes = "#[allow(unused_imports)]\n#[rustfmt::skip]";
    Ok(format!("{attributes}\nuse self::{};{glob_module}", use_tree(&by_name)))
}

fn use_tree(paths: &[String]) -> String {
    if let [only] = paths { only.clone() } else { format!("{{{}}}", paths.join(", ")) }
}
