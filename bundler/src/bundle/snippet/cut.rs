//! Chooses what goes into one snippet, and has the bundler's stages make it.
//!
//! More is *offered*, that is, importable by the user's file, than was *wanted* by name. A module
//! offers its contents, and `fn bfs(…) -> Distances` offers the type that it returns:
//!
//! ```text
//! wanted    bfs
//! offered   bfs, Distances
//! live      bfs, Distances, and the private queue that `bfs` uses
//! ```

use super::items::{PublicItem, listed};
use super::{Loaded, Snippet, imports};
use crate::bundle::Contents;
use crate::bundle::resolve::Index;
use crate::bundle::shake::{Roots, shake};
use crate::bundle::syntax::{ItemKind, Origin};
use crate::support::error::Result;

/// A snippet whose module is named after its first item, as `cpkit_Input` is.
pub fn in_own_module<'a>(loaded: &Loaded<'_, 'a>, wanted: &[&PublicItem<'a>]) -> Result<Snippet> {
    let first = wanted.first().map_or("", |first| &first.entry.name);
    with_suffix(loaded, wanted, &format!("_{}", first.replace("::", "_")))
}

/// A snippet whose module has the library's name, followed by `suffix`.
pub fn with_suffix<'a>(
    loaded: &Loaded<'_, 'a>,
    wanted: &[&PublicItem<'a>],
    suffix: &str,
) -> Result<Snippet> {
    let Loaded { index, ref items, make } = *loaded;
    let mut offered = with_companions(index, items, wanted);
    let anonymous = wanted.iter().flat_map(|item| item.anonymous_imports(index));
    let nodes: Vec<_> = offered.iter().map(|item| item.node).chain(anonymous).collect();
    // This shake finds the public types and traits that come along, which are then offered too.
    let names: Vec<_> = offered.iter().flat_map(|item| item.segments()).collect();
    let is_live = shake(index, Roots::Names { names: &names, wanted: &nodes }).is_live;
    offered.extend(listed(items).filter(|it| index.nodes[it.node].is_type() && is_live[it.node]));
    let names: Vec<_> = offered.iter().flat_map(|item| item.segments()).collect();

    let glue = |text: &str| index.program.sources.glue(text, Origin::default());
    let bundle = make(&Contents {
        roots: Roots::Names { names: &names, wanted: &nodes },
        suffix,
        add_imports: &|linked| {
            linked.solution = glue(&imports::write(index, linked, wanted, &offered)?);
            // Formatting the user's file must leave the snippet as it was cut.
            for library in &mut linked.libraries {
                library.tokens[0].lead = "\n";
                library.tokens.splice(0..0, glue("#[rustfmt::skip]"));
            }
            Ok(())
        },
    })?;
    Ok(Snippet {
        names: wanted.iter().map(|it| it.entry.name.clone()).collect(),
        text: bundle.text,
    })
}

/// `wanted` with the contents of its modules, and with all that those are of no use without.
fn with_companions<'i, 'a>(
    index: &Index<'a>,
    items: &'i [PublicItem<'a>],
    wanted: &[&'i PublicItem<'a>],
) -> Vec<&'i PublicItem<'a>> {
    let mut found = Vec::new();
    for &item in wanted {
        found.push(item);
        found.extend(listed(items).filter(|it| item.contains(index, it)));
    }
    let mut next = 0;
    while let Some(&item) = found.get(next) {
        next += 1;
        for name in companion_names(index, item) {
            for it in items.iter().filter(|it| it.module.is_none() && !it.is_guess) {
                if it.own_name() == name && !it.is_among(&found) {
                    found.push(it);
                }
            }
        }
    }
    found
}

/// The names that a file must be able to use along with `item`. For a module, they are the types to
/// which its `impl`s add methods. For a macro, they are those that its rules use without a path,
/// since rustc looks those up where the macro is called.
fn companion_names<'a>(index: &Index<'a>, item: &PublicItem) -> Vec<&'a str> {
    let (code, definition) = (index.code_of(item.node), &index.nodes[item.node].item);
    if let Some(module) = item.module {
        let children = index.modules[module].children.iter().map(|&it| &index.nodes[it].item);
        let impls = children.filter(|it| it.kind == ItemKind::Impl);
        let headers = impls.flat_map(|it| it.keyword..it.body.unwrap_or(it.range.end));
        return headers.filter_map(|at| code.name(at)).collect();
    }
    let rules =
        if definition.kind == ItemKind::MacroRules { definition.range.clone() } else { 0..0 };
    let is_bare = |&at: &usize| !matches!(code.back(at, 1), "::" | "." | "$" | ":" | "let" | "fn");
    rules.filter(is_bare).filter_map(|at| code.name(at)).collect()
}
