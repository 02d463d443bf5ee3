//! Finds what a user's file needs of the library, whether it imports those things or not.
//!
//! ```text
//! use lib::io::*;                      the module `io`, and whichever of its names the file has
//! fn main() {
//!     let maze = Grid::from_text(…);   `Grid`, to be imported, and every method `from_text`
//!     lib::search::bfs(…);             `search` and `bfs`, at that very path
//! }
//! ```
//!
//! `tokens` splits the file, `mentions` lists the names in it, and this file looks those up.

mod mentions;
mod tokens;

use std::collections::BTreeSet;

use super::items::PublicItem;
use crate::bundle::resolve::{Index, ModuleId, NodeId, Requirement, nodes_among};
use crate::bundle::syntax::words::{is_in_prelude, is_plain_macro, is_standard_crate};
use crate::bundle::syntax::{ItemKind, Path, check_nesting};
use crate::project::SOLUTION;
use crate::support::error::{Error, Result};
use mentions::{Mention, Role, mentions_in};
pub use tokens::tokens_of;

#[derive(Default)]
pub struct Usage<'i, 'a> {
    /// The items that the file names without importing them.
    pub unimported: Vec<&'i PublicItem<'a>>,
    /// The names that its paths into the library pass, each with its module.
    pub names: Vec<(ModuleId, &'a str)>,
    /// The modules that those paths pass, and the items that they lead to.
    pub nodes: Vec<NodeId>,
    /// The methods that it may call, each with a module whose traits it has in scope.
    pub methods: Vec<(ModuleId, &'a str)>,
    /// The members of its own traits, which a trait of the library must not compete for.
    pub own_trait_members: BTreeSet<&'a str>,
    /// The names that it defines or imports itself.
    pub taken: BTreeSet<&'a str>,
}

impl<'i, 'a> Usage<'i, 'a> {
    /// What `text` uses of `items`. Of two items with one name, it means the `wanted` one.
    pub fn of(
        text: &str,
        index: &Index<'a>,
        items: &'i [PublicItem<'a>],
        wanted: &[&'i PublicItem<'a>],
    ) -> Result<Self> {
        let sources = index.program.sources;
        let code = tokens_of(sources.intern(text));
        check_nesting(&code).map_err(|it| Error::refusal(it.message))?;
        let found = mentions_in(&code, |name| sources.intern(name));
        let (own_trait_members, taken) = (found.own_trait_members, found.taken);
        let mut usage = Self { own_trait_members, taken, ..Self::default() };
        let root = index.crates[SOLUTION].root;

        let is_library = |it: &&Mention| {
            let first = it.segments[0];
            index.crates[SOLUTION].externs.contains_key(first)
                && (it.segments.len() > 1 || matches!(it.role, Role::Import | Role::Glob))
        };
        let (explicit, others): (Vec<_>, Vec<_>) = found.paths.iter().partition(is_library);
        let mut globbed = Vec::new();
        for mention in explicit.into_iter().filter(|it| !is_standard_crate(it.segments[0])) {
            let modules = usage.follow(index, &mention.segments);
            globbed.extend(modules.into_iter().filter(|_| mention.role == Role::Glob));
        }
        // A glob of an unimported module comes first, as other names may come through it.
        let (globs, plain): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|it| it.role == Role::Glob);
        for mention in globs.into_iter().chain(plain) {
            let (first, rest) = (mention.segments[0], &mention.segments[1..]);
            let has_it = |&&module: &&ModuleId| {
                index.bindings_of(module, first).iter().any(|it| index.is_visible(it.node, root))
            };
            let start = if let Some(&module) = globbed.iter().find(has_it) {
                usage.names.push((module, first));
                let meanings = index.meanings(module, first);
                usage.nodes.extend(nodes_among(&meanings));
                items.iter().find(|it| {
                    it.module.is_some() && nodes_among(&meanings).any(|id| id == it.node)
                })
            } else {
                let item = item_meant_by(mention, index, items, wanted)?;
                usage.unimported.extend(item.filter(|it| !it.is_among(&usage.unimported)));
                item
            };
            if let Some(module) = start.filter(|it| it.module.is_some()) {
                let modules = usage.follow(index, &[&module.paths[0], rest].concat());
                globbed.extend(modules.into_iter().filter(|_| mention.role == Role::Glob));
            }
        }
        for module in globbed.into_iter().chain([root]) {
            usage.methods.extend(found.members.iter().map(|&name| (module, name)));
        }
        Ok(usage)
    }

    /// Takes note of a path that starts at a library's name, and returns the modules that it means.
    fn follow(&mut self, index: &Index<'a>, segments: &[&'a str]) -> Vec<ModuleId> {
        let path = Path { segments: segments.to_vec(), ..Path::single("") };
        let resolution = index.resolve_use(&path, index.scope_at(index.root_node(SOLUTION)));
        for requirement in resolution.requirements {
            match requirement {
                Requirement::Name(module, name) => self.names.push((module, name)),
                Requirement::Node(node) => self.nodes.push(node),
                Requirement::Member(_) | Requirement::Anywhere(_) => {}
            }
        }
        self.nodes.extend(nodes_among(&resolution.meanings));
        resolution.meanings.iter().filter_map(|&it| index.module_of(it)).collect()
    }
}

/// The item that the first segment of `mention` stands for, if it is the library's.
fn item_meant_by<'i, 'a>(
    mention: &Mention<'a>,
    index: &Index<'a>,
    items: &'i [PublicItem<'a>],
    wanted: &[&'i PublicItem<'a>],
) -> Result<Option<&'i PublicItem<'a>>> {
    let (name, next) = (mention.segments[0], mention.segments.get(1));
    let is_macro_call = mention.role == Role::Macro && next.is_none();
    if if is_macro_call { is_plain_macro(name) } else { is_in_prelude(name) } {
        return Ok(None);
    }
    let fits = |item: &&PublicItem| {
        let parent = item.parents[item.parents.len() - 1];
        // A function and a macro with one path are one item.
        let mut twins = nodes_among(&index.meanings(parent, name)).collect::<Vec<_>>().into_iter();
        match (item.module, next) {
            (Some(module), Some(next)) => !index.bindings_of(module, next).is_empty(),
            (Some(_), None) => matches!(mention.role, Role::Import | Role::Glob),
            (None, _) if is_macro_call => twins.any(|it| index.is_macro(it)),
            (None, Some(_)) => {
                twins.any(|it| index.nodes[it].is_type() || index.nodes[it].effects().is_some())
            }
            (None, None) => {
                mention.role == Role::Import
                    || twins.any(|it| index.kind(it) != ItemKind::MacroRules)
            }
        }
    };
    let fitting: Vec<_> = items.iter().filter(|it| it.own_name() == name).filter(fits).collect();
    let is_sure: Vec<_> = fitting.iter().copied().filter(|it| !it.is_guess).collect();
    match (fitting.iter().find(|it| it.is_among(wanted)), &is_sure[..]) {
        (Some(&asked), _) => Ok(Some(asked)),
        (None, []) => Ok(fitting.first().copied().filter(|it| !it.is_private)),
        (None, [only]) => Ok(Some(only)),
        (None, all) => {
            let names = all.iter().map(|it| it.name.as_str()).collect::<Vec<_>>().join(", ");
            let message = format!("the file's `{name}` is ambiguous; it could be {names}");
            Err(Error::input(message).help(format!(
                "import the one that you mean: `use {};`",
                all[0].paths[0].join("::")
            )))
        }
    }
}
