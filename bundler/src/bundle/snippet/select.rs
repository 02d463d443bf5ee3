//! Chooses the methods and the traits that come with the items that were asked for.
//!
//! The code that will use a snippet is not written yet, so a type keeps its public methods. But a
//! method brings the types in its signature, those have methods too, and soon the whole library is
//! there. So a method that names a type which the snippet does not have may be left out.
//!
//! A type is *complete* if it was asked for, or is auxiliary and in a kept signature. A type is
//! *near* if it is not large, and its public module is that of something that was asked for.
//!
//! | A method | may bring a type that is | as in |
//! |---|---|---|
//! | of a complete type, in its module or below | near, or not standalone | `Die::roll(Direction)` |
//! | that another module adds to a complete type | near, and auxiliary | `Grid::walk`, with `bfs` |
//! | of another type that the user meets, in its very module | auxiliary | |
//! | of a trait | not standalone | `Readable` for `Pos` waits for `Input` |
//!
//! A type that only bodies and private fields need has just the methods that those call. A type
//! that was asked for gets a constructor in any case.

use std::collections::{BTreeMap, BTreeSet};

use index_vec::IndexVec;

use super::signatures::named_by;
use super::types::{Method, Sort, Source, Types};
use crate::bundle::resolve::{Index, ModuleId, NodeId};
use crate::bundle::syntax::ItemKind;

/// A type with more public methods than this is large, and comes for no method's sake.
const MOST_METHODS: usize = 24;

/// How many of its methods a type has.
#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
enum Extent {
    /// The snippet's user never meets it.
    Internal,
    Basic,
    Complete,
}

/// Shakes with some more roots, and tells which nodes live.
pub type Shake<'s> = &'s dyn Fn(&BTreeSet<NodeId>) -> IndexVec<NodeId, bool>;

struct Selection<'s, 'a> {
    index: &'s Index<'a>,
    types: &'s Types,
    /// The types and traits that a user can name.
    public: &'s [NodeId],
    /// The public modules of what was asked for.
    near: BTreeSet<ModuleId>,
    /// The types and traits that the snippet has.
    extents: BTreeMap<NodeId, Extent>,
    kept: BTreeSet<NodeId>,
}

/// The types, traits and members that a snippet of `wanted` keeps. `public` are the types that
/// a user can name.
pub fn select(
    index: &Index,
    types: &Types,
    wanted: &[NodeId],
    public: &[NodeId],
    shake: Shake,
) -> BTreeSet<NodeId> {
    let near = wanted.iter().map(|&it| public_module_of(index, it)).collect();
    let (extents, kept) = Default::default();
    let mut selection = Selection { index, types, public, near, extents, kept };
    for &id in wanted {
        selection.add_type(id, Extent::Complete);
        selection.add_signature(&named_by(index, id));
    }
    selection.add_methods(shake);
    let (count, mut seen) = (selection.kept.len(), BTreeSet::new());
    for &id in wanted {
        selection.add_makers(id, &mut seen);
    }
    if selection.kept.len() > count {
        selection.add_methods(shake);
    }
    selection.kept
}

impl Selection<'_, '_> {
    /// Adds methods until no more can come. Each may bring types, and with those more methods.
    fn add_methods(&mut self, shake: Shake) {
        let mut shaken = None;
        loop {
            let before = (self.kept.len(), self.extents.clone());
            for (&owner, &extent) in &before.1 {
                for method in self.types.methods_of(owner) {
                    if !self.kept.contains(&method.node) && self.can_come(method, extent) {
                        self.add_method(owner, method);
                    }
                }
            }
            if before.0 < self.kept.len() || before.1 != self.extents {
                continue;
            }
            if shaken.replace(before.clone()) == Some(before) {
                return;
            }
            self.add_live_types(&shake(&self.kept));
        }
    }

    /// Adds the types that bodies and fields need.
    fn add_live_types(&mut self, is_live: &IndexVec<NodeId, bool>) {
        // There is no telling which of its types the code of a macro gives to the user.
        let has_macro = self
            .kept
            .iter()
            .any(|&id| self.index.is_macro(id) || self.index.nodes[id].effects().is_some());
        let met = self.extents.iter().filter(|(_, extent)| **extent > Extent::Internal);
        let shown: BTreeSet<_> = met.flat_map(|(&id, _)| self.types.shown_by(id)).collect();
        for id in self.public.iter().filter(|&&id| is_live[id]) {
            self.add_type(
                *id,
                if has_macro || shown.contains(id) { Extent::Basic } else { Extent::Internal },
            );
        }
    }

    fn can_come(&self, method: &Method, extent: Extent) -> bool {
        let can_bring = |&id: &NodeId| {
            let sort = self.types.sort_of(self.index, id);
            let is_near = self.near.contains(&public_module_of(self.index, id))
                && self.types.methods_of(id).len() <= MOST_METHODS;
            match (method.source, extent) {
                (Source::Trait, _) => sort != Sort::Standalone,
                (_, Extent::Basic) => sort == Sort::Auxiliary,
                (Source::Elsewhere, _) => is_near && sort == Sort::Auxiliary,
                _ => is_near || sort != Sort::Standalone,
            }
        };
        let is_offered = match method.source {
            Source::OwnModule => extent > Extent::Internal,
            Source::Submodule | Source::Elsewhere => extent == Extent::Complete,
            Source::Trait => extent > Extent::Internal && self.public.contains(&method.node),
        };
        // An internal type would get its methods, which only a complete type's method is worth.
        let least = if extent == Extent::Complete { Extent::Internal } else { Extent::Basic };
        is_offered
            && method.named.iter().all(|it| self.extents.get(it) >= Some(&least) || can_bring(it))
    }

    fn add_method(&mut self, owner: NodeId, method: &Method) {
        self.kept.insert(method.node);
        let others: Vec<_> = method.named.iter().copied().filter(|&it| it != owner).collect();
        self.add_signature(&others);
    }

    fn add_signature(&mut self, named: &[NodeId]) {
        for &id in named {
            let is_auxiliary = self.types.sort_of(self.index, id) == Sort::Auxiliary;
            self.add_type(id, if is_auxiliary { Extent::Complete } else { Extent::Basic });
        }
    }

    fn add_type(&mut self, id: NodeId, extent: Extent) {
        let old = self.extents.get(&id).copied();
        if old >= Some(extent) {
            return;
        }
        self.extents.insert(id, extent);
        if extent == Extent::Internal {
            return;
        }
        self.kept.insert(id);
        match self.index.kind(id) {
            ItemKind::Trait => {
                self.kept.extend(self.index.nodes[id].members());
                self.add_signature(&named_by(self.index, id));
            }
            ItemKind::Alias => {
                for meant in named_by(self.index, id) {
                    self.add_type(meant, extent);
                }
            }
            _ => {}
        }
    }

    /// If nothing that is kept makes a `made`, keeps its constructors, or for an auxiliary type, the
    /// methods of the snippet's other types that return it. What those take needs a way to be made in turn.
    fn add_makers(&mut self, made: NodeId, seen: &mut BTreeSet<NodeId>) {
        let (index, types) = (self.index, self.types);
        if index.kind(made) != ItemKind::Struct || !seen.insert(made) {
            return;
        }
        let is_auxiliary = types.sort_of(index, made) == Sort::Auxiliary;
        let mut makers: Vec<_> = types
            .makers_of(made)
            .filter(|it| it.0 == made || (is_auxiliary && self.extents.contains_key(&it.0)))
            .collect();
        if makers.iter().any(|(_, method)| self.kept.contains(&method.node)) {
            makers.retain(|(_, method)| self.kept.contains(&method.node));
        }
        for (_, method) in makers {
            self.kept.insert(method.node);
            for &id in &method.named {
                self.add_type(id, Extent::Basic);
                self.add_makers(id, seen);
            }
        }
    }
}

/// The innermost module around `id` that is public, or that lies directly in the crate's root.
fn public_module_of(index: &Index, id: NodeId) -> ModuleId {
    let own = index.nodes[id].module;
    let path = index.module_path(own);
    let is_public = |&it: &ModuleId| index.nodes[index.modules[it].node].visible_in.is_none();
    path.iter().copied().take_while(is_public).last().or(path.first().copied()).unwrap_or(own)
}
