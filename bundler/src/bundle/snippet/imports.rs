//! Writes the `use` declarations that put a snippet's items in scope in the user's file.
//!
//! What the user asked for is imported by name. The rest comes through a glob, so that it gives way
//! if the user's file has an item of the same name. For `fn bfs(…) -> Distances`:
//!
//! ```text
//! use self::{lib_bfs::bfs, lib_bfs_names::*};
//! mod lib_bfs_names { pub(crate) use super::lib_bfs::Distances; }
//! ```

use std::collections::{BTreeMap, BTreeSet};

use super::items::PublicItem;
use crate::bundle::resolve::Index;
use crate::bundle::syntax::ItemKind;
use crate::bundle::syntax::words::{escaped, is_in_prelude};
use crate::project::CrateId;
use crate::support::error::{Error, Result};

pub struct Imports<'i, 'a> {
    pub index: &'i Index<'a>,
    /// All that is to be in scope, among which are the `wanted` items and the `used` ones.
    pub offered: &'i [&'i PublicItem<'a>],
    pub wanted: &'i [&'i PublicItem<'a>],
    pub used: &'i [&'i PublicItem<'a>],
    /// Modules with a `pub use Trait as _`, which only a glob can pass on.
    pub globbed: &'i [&'i PublicItem<'a>],
    /// The names that the file has already.
    pub taken: &'i BTreeSet<&'a str>,
}

impl Imports<'_, '_> {
    /// `modules` has the name that each library goes by.
    pub fn write(&self, modules: &[(&str, CrateId)]) -> Result<String> {
        let Self { index, wanted, used, .. } = *self;
        let path = |item: &PublicItem| {
            let krate = index.modules[item.parents[0]].krate;
            let module = modules.iter().find(|it| it.1 == krate).map(|it| it.0.to_owned());
            let segments = item.segments().map(|(_, name)| escaped(name));
            module.into_iter().chain(segments).collect::<Vec<_>>().join("::")
        };
        let mut namesakes: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
        for &item in self.offered.iter().filter(|it| it.module.is_none() || it.is_among(used)) {
            let key = (item.own_name(), item.module.is_some());
            namesakes.entry(key).or_default().insert(path(item), item);
        }
        let (mut by_name, mut by_glob) = (Vec::new(), Vec::new());
        for ((name, is_module), by_path) in namesakes {
            let all: Vec<_> = by_path.into_values().collect();
            let asked: Vec<_> = all.iter().copied().filter(|it| it.is_among(wanted)).collect();
            if let [first, second, ..] = asked[..] {
                return Err(Error::input(format!(
                    "`{}` and `{}` are both called `{name}`, so one file cannot import both",
                    first.name, second.name
                )));
            }
            let chosen = asked.first().or(all.iter().find(|it| it.is_among(used)));
            match chosen.or(all.first().filter(|_| all.len() == 1 && !is_in_prelude(name))) {
                Some(item) if is_module || self.taken.contains(name) => by_glob.push(path(item)),
                // A macro from a glob would not win over a standard macro of the same name.
                Some(item) if !asked.is_empty() || index.is_macro(item.node) => {
                    by_name.push(path(item));
                }
                Some(item) => by_glob.push(path(item)),
                // The name is the prelude's, or is shared. A trait can give its methods without it.
                None => {
                    let traits = all.iter().filter(|it| index.kind(it.node) == ItemKind::Trait);
                    by_glob.extend(traits.map(|it| path(it) + " as _"));
                }
            }
        }
        by_glob.extend(self.globbed.iter().map(|it| path(it) + "::*").collect::<BTreeSet<_>>());
        Ok(declarations(modules, by_name, &by_glob))
    }
}

fn declarations(
    modules: &[(&str, CrateId)],
    mut by_name: Vec<String>,
    by_glob: &[String],
) -> String {
    let mut glob_module = String::new();
    if let Some((library, _)) = modules.first().filter(|_| !by_glob.is_empty()) {
        let name = format!("{}_names", library.trim_start_matches("r#"));
        let attributes = "#[allow(unused_imports, non_snake_case)]\n#[rustfmt::skip]";
        let import = format!("pub(crate) use super::{};", use_tree(by_glob));
        glob_module = format!("\n{attributes}\nmod {name} {{ {import} }}");
        by_name.push(name + "::*");
    }
    if by_name.is_empty() {
        return String::new();
    }
    let attributes = "#[allow(unused_imports)]\n#[rustfmt::skip]";
    format!("{attributes}\nuse self::{};{glob_module}", use_tree(&by_name))
}

/// `paths` as one tree. The library's name is written once if they all start with it.
fn use_tree(paths: &[String]) -> String {
    let Some((library, _)) = paths[0].split_once("::").filter(|_| paths.len() > 1) else {
        return paths.concat();
    };
    let rests: Option<Vec<_>> =
        paths.iter().map(|it| it.strip_prefix(library)?.strip_prefix("::")).collect();
    rests.map_or_else(
        || format!("{{{}}}", paths.join(", ")),
        |rests| format!("{library}::{{{}}}", rests.join(", ")),
    )
}
