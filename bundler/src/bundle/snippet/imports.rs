//! Which names a snippet puts in scope, and the `use` declarations that do it.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use super::catalogue::{Catalogue, Listed};
use crate::bundle::link::Linked;
use crate::bundle::resolve::{Index, NodeId};
use crate::bundle::syntax::ItemKind;
use crate::bundle::syntax::words::{escaped, is_in_prelude};

/// `wanted` with the contents of its modules, and what those can be used only with: the names
/// that a macro leaves to its caller, and the types that a module adds methods to.
pub fn with_needs<'c, 'a>(
    index: &Index<'a>,
    catalogue: &'c Catalogue<'a>,
    wanted: &[&'c Listed<'a>],
) -> Vec<&'c Listed<'a>> {
    let mut all: Vec<_> = wanted.iter().flat_map(|it| catalogue.with_contents(index, it)).collect();
    let mut next = 0;
    while let Some(&listed) = all.get(next) {
        next += 1;
        let (code, item) = (index.code_of(listed.node), &index.nodes[listed.node].item);
        let stretches: Vec<_> = match listed.module {
            Some(module) => {
                let impls = index.modules[module]
                    .children
                    .iter()
                    .map(|&it| &index.nodes[it].item)
                    .filter(|it| it.kind == ItemKind::Impl);
                impls.map(|it| it.keyword..it.body.unwrap_or(it.range.end)).collect()
            }
            None => Vec::from_iter((item.kind == ItemKind::MacroRules).then(|| item.range.clone())),
        };
        let is_bare = |&at: &usize| {
            listed.module.is_some()
                || !matches!(code.back(at, 1), "::" | "." | "$" | ":" | "let" | "fn")
        };
        for name in stretches.into_iter().flatten().filter(is_bare).filter_map(|at| code.name(at)) {
            let named = catalogue
                .all()
                .filter(|it| it.module.is_none() && it.path.last() == Some(&name) && !it.is_guess);
            let new: Vec<_> =
                named.filter(|it| !all.iter().any(|known| std::ptr::eq(*known, *it))).collect();
            all.extend(new);
        }
    }
    all
}

/// The `pub use Trait as _` of a module that is asked for.
pub fn anonymous_imports(index: &Index, listed: &Listed) -> Vec<NodeId> {
    let children =
        listed.module.iter().flat_map(|&module| &index.modules[module].children).copied();
    children
        .filter(|&it| index.nodes[it].name() == Some("_") && index.nodes[it].visible_in.is_none())
        .collect()
}

/// What was asked for is imported by name. The rest comes through a glob, and so gives way to the
/// user's own names; a name that the prelude has, or that two items share, is left out of it.
pub fn write(
    index: &Index,
    linked: &Linked,
    wanted: &[&Listed],
    offered: &[&Listed],
) -> Result<String> {
    let path = |listed: &Listed| {
        let module =
            linked.libraries.iter().find(|it| it.krate == listed.krate).map(|it| it.module.clone());
        module
            .into_iter()
            .chain(listed.path.iter().map(|segment| escaped(segment)))
            .collect::<Vec<_>>()
            .join("::")
    };
    let is_wanted = |listed: &Listed| wanted.iter().any(|it| std::ptr::eq(*it, listed));
    let mut by_name: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
    for &listed in offered.iter().filter(|it| it.module.is_none()) {
        by_name.entry(listed.path[listed.path.len() - 1]).or_default().insert(path(listed), listed);
    }
    let (mut named, mut others) = (Vec::new(), Vec::new());
    for (name, namesakes) in by_name {
        let asked: Vec<_> = namesakes.values().filter(|it| is_wanted(it)).collect();
        match (&asked[..], &namesakes.values().collect::<Vec<_>>()[..]) {
            ([first, second, ..], _) => bail!(
                "`{}` and `{}` are both called `{name}`, so one file cannot import both",
                first.name,
                second.name
            ),
            ([only], _) => named.push(path(only)),
            // A glob does not win over a standard macro.
            ([], [only]) if index.is_macro(only.node) => named.push(path(only)),
            ([], [only]) if !is_in_prelude(name) => others.push(path(only)),
            ([], several) => others.extend(
                several
                    .iter()
                    .filter(|it| index.kind(it.node) == ItemKind::Trait)
                    .map(|it| path(it) + " as _"),
            ),
        }
    }
    others.extend(
        wanted
            .iter()
            .filter(|it| !anonymous_imports(index, it).is_empty())
            .map(|it| path(it) + "::*"),
    );

    let list = |paths: &[String]| {
        if let [only] = paths { only.clone() } else { format!("{{{}}}", paths.join(", ")) }
    };
    let quiet = "#[allow(unused_imports, non_snake_case)]\n#[rustfmt::skip]\n";
    let mut text = String::new();
    if let Some(library) = linked.libraries.first().filter(|_| !others.is_empty()) {
        let module = format!("{}_names", library.module.trim_start_matches("r#"));
        text = format!("\n{quiet}mod {module} {{ pub(crate) use super::{}; }}", list(&others));
        named.push(module + "::*");
    }
    Ok(format!("#[allow(unused_imports)]\n#[rustfmt::skip]\nuse self::{};{text}", list(&named)))
}
