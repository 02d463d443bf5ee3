//! Lists the public items and modules of some libraries, which are what a snippet can be cut for.
//!
//! An item that is re-exported is listed once, with all of its paths:
//!
//! ```text
//! pub mod io { pub struct Input; }          lib::Input, lib::io::Input
//! pub use io::Input;                        lib::io
//! ```

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::docs::Docs;
use crate::bundle::resolve::{Binding, Index, Meaning, ModuleId, NodeId};
use crate::bundle::syntax::ItemKind;
use crate::bundle::syntax::words::{is_in_prelude, is_named_like_type};
use crate::project::CrateId;

#[expect(clippy::struct_excessive_bools, reason = "they are independent findings")]
pub struct PublicItem<'a> {
    /// The shortest name that means only this item. It is empty until `names::assign` has run.
    pub name: String,
    pub node: NodeId,
    /// The module that it is, if it is one.
    pub module: Option<ModuleId>,
    /// Every public path to it, each from a crate's name. The first is the shortest.
    pub paths: Vec<Vec<&'a str>>,
    /// The modules that the shortest path goes through, from the crate's root on.
    pub parents: Vec<ModuleId>,
    /// Whether it is only a guess at what a macro call defines.
    pub is_guess: bool,
    /// Whether a macro call seems to define it without `pub`. It is then a guess too.
    pub is_private: bool,
    /// Whether it is internal by its name, or exists only on some targets.
    is_internal: bool,
    /// Whether its documentation is hidden.
    pub is_hidden: bool,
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

    /// Whether it is a type or a trait, be it written out or made by a macro.
    pub fn is_type(&self, index: &Index) -> bool {
        let node = &index.nodes[self.node];
        node.is_type()
            || node.effects().is_some_and(|it| it.has_types && !it.defines_macro(self.own_name()))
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

/// The items that may come with others. The rest must be asked for by name.
pub fn offered<'i, 'a>(items: &'i [PublicItem<'a>]) -> impl Iterator<Item = &'i PublicItem<'a>> {
    items.iter().filter(|it| !it.is_internal && !it.is_guess)
}

/// Whether `id` is a module that has nothing but `use` declarations, as a prelude does.
pub fn only_imports(index: &Index, id: NodeId) -> bool {
    index.module_of(Meaning::Node(id)).is_some_and(|module| {
        index.modules[module].children.iter().all(|&it| index.kind(it) == ItemKind::Use)
    })
}

/// A module whose names are still to be listed.
struct Unvisited<'a> {
    path: Vec<&'a str>,
    /// The modules on that path, from the crate's root to this one.
    modules: Vec<ModuleId>,
    is_internal: bool,
    is_hidden: bool,
}

/// The public items of `libraries`, in the order of their shortest paths.
pub fn collect<'a>(index: &Index<'a>, docs: &Docs, libraries: &[CrateId]) -> Vec<PublicItem<'a>> {
    let (mut items, mut position_of) = (Vec::<PublicItem>::new(), BTreeMap::new());
    // The search is breadth first, so that the first path to an item is the shortest.
    let roots = libraries.iter().map(|&krate| Unvisited {
        path: vec![index.program.krate(krate).name.as_str()],
        modules: vec![index.crates[krate].root],
        is_internal: false,
        is_hidden: false,
    });
    let mut queue: VecDeque<_> = roots.collect();
    while let Some(parent) = queue.pop_front() {
        let Unvisited { path, modules, .. } = &parent;
        let mut names = Vec::from_iter(public_names(index, modules[modules.len() - 1]));
        // Of two paths that are equally short, the one through a prelude comes second.
        names.sort_by_key(|it| only_imports(index, it.node));
        for public in names {
            let PublicName { name, node, is_guess, is_private, .. } = public;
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
            let is_internal = parent.is_internal || public.is_internal;
            let is_hidden = parent.is_hidden
                || [public.binding, node].iter().any(|&it| docs.of(index, it).is_hidden);
            if let Some(module) = module {
                let modules = [&modules[..], &[module]].concat();
                queue.push_back(Unvisited { path: path.clone(), modules, is_internal, is_hidden });
            }
            position_of.insert(key, items.len());
            items.push(PublicItem {
                name: String::new(),
                node,
                module,
                paths: vec![path],
                parents: modules.clone(),
                is_guess,
                is_private,
                is_internal,
                is_hidden,
            });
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
    /// The import that gives the name, or else the definition again.
    binding: NodeId,
    is_internal: bool,
    is_guess: bool,
    is_private: bool,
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
            let is_private =
                node.effects().is_some_and(|it| !it.may_publish(name) && !it.defines_macro(name));
            let is_guess =
                is_private || node.effects().is_some_and(|it| !is_type && !it.defines_macro(name));
            let is_internal = name.starts_with("__") || node.is_conditional;
            // `pub use show` passes on a macro of that name, and not a private module beside it.
            let is_private_module = |&it: &NodeId| {
                index.kind(it) == ItemKind::Module && index.nodes[it].visible_in.is_some()
            };
            let definitions =
                targets.iter().filter_map(|it| it.node()).filter(|it| !is_private_module(it));
            found.extend(definitions.map(|node| PublicName {
                name,
                node,
                binding: id,
                is_internal,
                is_guess,
                is_private,
            }));
        }
    }
    found
}
