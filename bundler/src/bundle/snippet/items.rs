//! Lists the public items and modules of some libraries, which are what a snippet can be cut for.
//!
//! An item that is re-exported is listed once, with all of its paths:
//!
//! ```text
//! pub mod io { pub struct Input; }          lib::Input, lib::io::Input
//! pub use io::Input;                        lib::io
//! ```

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::Entry;
use super::summary::Summaries;
use crate::bundle::resolve::{Binding, Index, Meaning, ModuleId, NodeId};
use crate::bundle::syntax::ItemKind;
use crate::bundle::syntax::words::{is_in_prelude, is_named_like_type};
use crate::project::CrateId;

pub struct PublicItem<'a> {
    /// Its name is empty until `names::assign` has seen all the items.
    pub entry: Entry,
    pub node: NodeId,
    /// The module that it is, if it is one.
    pub module: Option<ModuleId>,
    /// Every public path to it, each from a crate's name. The first is the shortest.
    pub paths: Vec<Vec<&'a str>>,
    /// The modules that the shortest path goes through, from the crate's root on.
    pub parents: Vec<ModuleId>,
    /// Whether it is only a guess at what a macro call defines.
    pub is_guess: bool,
    /// Whether it is internal by its name, or exists only on some targets.
    is_hidden: bool,
}

impl<'a> PublicItem<'a> {
    /// The last segment of its shortest path.
    pub fn own_name(&self) -> &'a str {
        self.paths[0][self.paths[0].len() - 1]
    }

    /// Each name in its shortest path but the crate's, with the module that has the name.
    pub fn segments(&self) -> impl Iterator<Item = (ModuleId, &'a str)> {
        self.parents.iter().copied().zip(self.paths[0][1..].iter().copied())
    }

    pub fn is_among(&self, items: &[&PublicItem]) -> bool {
        items.iter().any(|&it| std::ptr::addr_eq(it, self))
    }

    /// Whether this is a module, and `other` has a path through it or is a macro defined in it.
    pub fn contains(&self, index: &Index, other: &PublicItem) -> bool {
        let (Some(module), own) = (self.module, &self.paths[0]) else { return false };
        other.paths.iter().any(|path| path.len() > own.len() && path.starts_with(own))
            || (index.is_macro(other.node)
                && index.is_within(index.nodes[other.node].module, module))
    }

    /// If this is a module, its `pub use Trait as _` declarations.
    pub fn anonymous_imports(&self, index: &Index) -> Vec<NodeId> {
        let children = self.module.iter().flat_map(|&it| &index.modules[it].children).copied();
        let is_public = |&it: &NodeId| index.nodes[it].visible_in.is_none();
        children.filter(|&it| index.nodes[it].name() == Some("_")).filter(is_public).collect()
    }
}

/// The items that `--list` shows. The others can still be asked for by name.
pub fn listed<'i, 'a>(items: &'i [PublicItem<'a>]) -> impl Iterator<Item = &'i PublicItem<'a>> {
    items.iter().filter(|it| !it.is_hidden && !it.is_guess)
}

/// A module whose names are still to be listed.
struct Unvisited<'a> {
    path: Vec<&'a str>,
    /// The modules on that path, from the crate's root to this one.
    modules: Vec<ModuleId>,
    is_hidden: bool,
}

/// The public items of `libraries`, in the order of their shortest paths.
pub fn collect<'a>(index: &Index<'a>, libraries: &[CrateId]) -> Vec<PublicItem<'a>> {
    let (mut items, mut summaries) = (Vec::<PublicItem>::new(), Summaries::default());
    let mut position_of = BTreeMap::new();
    // The search is breadth first, so that the first path to an item is the shortest.
    let roots = libraries.iter().map(|&krate| Unvisited {
        path: vec![index.program.krate(krate).name.as_str()],
        modules: vec![index.crates[krate].root],
        is_hidden: false,
    });
    let mut queue: VecDeque<_> = roots.collect();
    while let Some(Unvisited { path, modules, is_hidden: is_in_hidden }) = queue.pop_front() {
        for PublicName { name, node, is_hidden, is_guess } in
            public_names(index, modules[modules.len() - 1])
        {
            let (path, module) =
                ([&path[..], &[name]].concat(), index.module_of(Meaning::Node(node)));
            // One macro call can define many items, which only their names tell apart.
            let key = (node, index.nodes[node].effects().map(|_| name));
            // A function and a macro with one path are imported together, and so count as one item.
            let is_twin = |it: &PublicItem| {
                it.module.or(module).is_none() && it.parents[0] == modules[0] && it.paths[0] == path
            };
            if let Some(known) =
                position_of.get(&key).copied().or_else(|| items.iter().rposition(is_twin))
            {
                items[known].paths.push(path);
                continue;
            }
            let is_hidden = is_hidden || is_in_hidden;
            if let Some(module) = module {
                let modules = [&modules[..], &[module]].concat();
                queue.push_back(Unvisited { path: path.clone(), modules, is_hidden });
            }
            let entry = Entry { name: String::new(), summary: summaries.of(index, node, &path) };
            let (paths, parents) = (vec![path], modules.clone());
            position_of.insert(key, items.len());
            items.push(PublicItem { entry, node, module, paths, parents, is_guess, is_hidden });
        }
    }
    items.sort_by(|left, right| left.paths[0].cmp(&right.paths[0]));
    items
}

/// A name that another crate can use in some module, with the definition that it leads to.
#[derive(Eq, Ord, PartialEq, PartialOrd)]
struct PublicName<'a> {
    name: &'a str,
    node: NodeId,
    is_hidden: bool,
    is_guess: bool,
}

fn public_names<'a>(index: &Index<'a>, module: ModuleId) -> BTreeSet<PublicName<'a>> {
    let is_public = |it: &&Binding| {
        (it.module == module || index.reexports(module, it.module))
            && index.nodes[it.node].visible_in.is_none()
    };
    let mut found = BTreeSet::new();
    for name in index.names_in(module) {
        let bindings = index.bindings_of(module, name);
        // A macro call may define any name in its input, unless an ordinary item has that name.
        let is_written = bindings.iter().any(|it| index.nodes[it.node].effects().is_none());
        for &Binding { node: id, .. } in bindings.iter().filter(is_public) {
            let node = &index.nodes[id];
            if (is_written && node.effects().is_some()) || node.leaf().is_some_and(|it| it.is_glob)
            {
                continue;
            }
            let is_import = matches!(node.item.kind, ItemKind::Use | ItemKind::ExternCrate);
            let targets = if is_import { index.targets(id) } else { &[Meaning::Node(id)] };
            // Such a name is more than a guess if it is a macro's, or looks like a new type's.
            let is_type = is_named_like_type(name) && name.len() > 1 && !is_in_prelude(name);
            let is_guess =
                !is_type && node.effects().is_some_and(|it| !it.macros.known.contains(&name));
            let is_hidden = name.starts_with("__") || node.is_conditional;
            let definitions = targets.iter().filter_map(|it| it.node());
            found.extend(definitions.map(|node| PublicName { name, node, is_hidden, is_guess }));
        }
    }
    found
}
