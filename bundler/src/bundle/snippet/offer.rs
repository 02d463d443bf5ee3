//! Gathers the items that a snippet offers to the user's file.
//!
//! More is *offered*, that is, imported for the user, than was *wanted* by name. A module
//! offers its contents, and `fn bfs(…) -> Distances` offers the type that it returns:
//!
//! ```text
//! wanted    bfs
//! offered   bfs, Distances
//! live      bfs, Distances with its methods, and the private queue that `bfs` uses
//! ```
//!
//! What a file *uses* is offered too, but only with the methods that the file calls.

use std::collections::BTreeSet;

use index_vec::IndexVec;

use super::Loaded;
use super::items::{PublicItem, offered};
use super::select::select;
use super::usage::Usage;
use crate::bundle::resolve::{Index, ModuleId, NodeId, nodes_among};
use crate::bundle::shake::{Roots, shake};
use crate::bundle::syntax::ItemKind;

/// What a snippet offers, and the roots of shaking that keep it.
#[derive(Default)]
pub struct Offer<'i, 'a> {
    pub items: Vec<&'i PublicItem<'a>>,
    /// The modules whose `pub use Trait as _` are passed on.
    pub globbed: Vec<&'i PublicItem<'a>>,
    pub names: Vec<(ModuleId, &'a str)>,
    pub nodes: Vec<NodeId>,
}

impl<'i, 'a> Offer<'i, 'a> {
    fn add(&mut self, item: &'i PublicItem<'a>) {
        if !item.is_among(&self.items) {
            self.items.push(item);
            self.names.extend(item.segments());
            self.nodes.push(item.node);
        }
    }

    pub fn add_wanted(&mut self, loaded: &'i Loaded<'_, 'a>, wanted: &[&'i PublicItem<'a>]) {
        let Loaded { index, ref items, ref types, .. } = *loaded;
        let mut all = wanted.to_vec();
        for item in wanted {
            all.extend(offered(items).filter(|it| item.contains(index, it)));
            let anonymous = item.anonymous_imports(index);
            self.globbed.extend((!anonymous.is_empty()).then_some(item));
            self.nodes.extend(anonymous.iter().flat_map(|&it| nodes_among(index.targets(it))));
            self.nodes.extend(anonymous);
        }
        for item in with_companions(index, items, all) {
            self.add(item);
        }
        let public: Vec<_> = offered(items).filter(|it| it.is_type(index)).collect();
        let kept = select(
            index,
            types,
            &self.nodes,
            &public.iter().map(|it| it.node).collect::<Vec<_>>(),
            &|more| self.live_with(index, more, &[]),
        );
        public.into_iter().filter(|it| kept.contains(&it.node)).for_each(|item| self.add(item));
        self.nodes.extend(kept);
    }

    /// Adds what `usage` needs, and returns the items that must be imported for it.
    pub fn add_used(
        &mut self,
        loaded: &'i Loaded<'_, 'a>,
        usage: &Usage<'i, 'a>,
    ) -> Vec<&'i PublicItem<'a>> {
        let Loaded { index, ref items, .. } = *loaded;
        self.names.extend(&usage.names);
        self.nodes.extend(&usage.nodes);
        let mut used = usage.unimported.clone();
        let by_path = items.iter().filter(|it| usage.nodes.contains(&it.node));
        let macros: Vec<_> =
            by_path.chain(used.clone()).filter(|it| index.is_macro(it.node)).collect();
        used.extend(with_companions(index, items, macros.clone()).split_off(macros.len()));
        for &item in &used {
            self.add(item);
        }
        self.add_called_traits(loaded, usage);
        used
    }

    /// Adds the traits that have a method which the file calls, for a type that the file can have.
    fn add_called_traits(&mut self, loaded: &'i Loaded<'_, 'a>, usage: &Usage<'i, 'a>) {
        let Loaded { index, ref items, ref types, .. } = *loaded;
        let called: BTreeSet<_> = usage.methods.iter().map(|&(_, name)| name).collect();
        let is_called = |id: NodeId| {
            let mut members =
                index.nodes[id].members().iter().flat_map(|&it| index.nodes[it].member_names());
            members.any(|name| called.contains(name) && !usage.own_trait_members.contains(name))
        };
        // Each is a trait, the item through which it is imported, and the `use … as _` if it has one.
        let mut candidates = Vec::new();
        for item in offered(items) {
            candidates.push((item.node, item, None));
            for import in item.anonymous_imports(index) {
                let unnamed = nodes_among(index.targets(import))
                    .filter(|&id| items.iter().all(|it| it.node != id));
                candidates.extend(unnamed.map(|id| (id, item, Some(import))));
            }
        }
        candidates.retain(|&(id, ..)| is_called(id));
        while !candidates.is_empty() {
            let is_live = self.live_with(index, &BTreeSet::new(), &usage.methods);
            let applies = |id| {
                is_live[id]
                    || types.implementors_of(id).iter().any(|it| it.is_none_or(|it| is_live[it]))
            };
            let found: Vec<_> = candidates.extract_if(.., |it| applies(it.0)).collect();
            if found.is_empty() {
                return;
            }
            for (_, item, anonymous) in found {
                self.add(item);
                self.nodes.extend(anonymous);
                self.globbed.extend(anonymous.map(|_| item));
            }
        }
    }

    fn live_with(
        &self,
        index: &Index<'a>,
        more: &BTreeSet<NodeId>,
        methods: &[(ModuleId, &'a str)],
    ) -> IndexVec<NodeId, bool> {
        let wanted: Vec<_> = self.nodes.iter().chain(more).copied().collect();
        shake(index, Roots::Names { names: &self.names, wanted: &wanted, methods, unneeded: &[] })
            .is_live
    }
}

/// `found`, followed by all that those items are of no use without.
fn with_companions<'i, 'a>(
    index: &Index<'a>,
    items: &'i [PublicItem<'a>],
    mut found: Vec<&'i PublicItem<'a>>,
) -> Vec<&'i PublicItem<'a>> {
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
