//! Tells which names may stand for a live type or trait of a crate, in any of its modules.
//!
//! It is for the `impl` whose header cannot be resolved. It goes by names alone, and sees through
//! second names:
//!
//! ```text
//! struct Square;               When this comes to life, so does the name `Square`,
//! type Tile = Square;          and then `Tile`,
//! use shapes::Tile as Cell;    and then `Cell`.
//! ```
//!
//! Each name and each alias is passed once, however many conditions wait for it.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::bundle::resolve::{Index, NodeId};
use crate::bundle::syntax::ItemKind;
use crate::project::CrateId;

/// A name, as that of any type of `krate`.
#[derive(Clone, Copy, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub struct TypeName<'a> {
    pub krate: CrateId,
    pub name: &'a str,
    /// Whether a trait of this name counts too.
    pub may_be_trait: bool,
}

/// The names that have come to life so far.
#[derive(Default)]
pub struct LiveNames<'a> {
    names: FxHashSet<TypeName<'a>>,
    /// The aliases that they have passed, each with the `may_be_trait` of the name that did.
    aliases: FxHashSet<(NodeId, bool)>,
}

pub struct OwnTypes<'r, 'a> {
    index: &'r Index<'a>,
    bound_by: FxHashMap<NodeId, Vec<&'a str>>,
    /// For each `old` of a `use old as new`, the `new` names.
    renamed_to: FxHashMap<&'a str, Vec<&'a str>>,
    /// For each name in a crate, the aliases that may stand for it, and the calls that may make one.
    aliases_of: FxHashMap<(CrateId, &'a str), Vec<NodeId>>,
    /// The names that would be live if every node were.
    possible: LiveNames<'a>,
}

impl<'r, 'a> OwnTypes<'r, 'a> {
    pub fn new(index: &'r Index<'a>) -> Self {
        let (bound_by, renamed_to, aliases_of, possible) = Default::default();
        let mut types = Self { index, bound_by, renamed_to, aliases_of, possible };
        for (name, node) in index.bound_names() {
            types.bound_by.entry(node).or_default().push(name);
        }
        for (new, old_names) in &index.macros.renames {
            for old in old_names {
                types.renamed_to.entry(old).or_default().push(new);
            }
        }
        for (id, node) in index.nodes.iter_enumerated() {
            for name in aliased_by(index, id) {
                types.aliases_of.entry((node.krate, name)).or_default().push(id);
            }
        }
        let mut possible = LiveNames::default();
        for id in index.nodes.indices() {
            types.bring_to_life(id, &mut possible);
        }
        Self { possible, ..types }
    }

    /// Whether `name` may stand for any type of its crate, live or dead.
    pub fn has(&self, name: TypeName<'a>) -> bool {
        self.possible.names.contains(&name)
    }

    /// Adds to `live` the names that may stand for the node `id`, and returns those that are new.
    pub fn bring_to_life(&self, id: NodeId, live: &mut LiveNames<'a>) -> Vec<TypeName<'a>> {
        let (node, mut new) = (&self.index.nodes[id], Vec::new());
        if !node.is_type() && !node.effects().is_some_and(|it| it.has_types || it.is_incomplete) {
            return new;
        }
        let names_of = |node_id, may_be_trait| {
            let names = self.bound_by.get(&node_id).into_iter().flatten();
            names.map(move |&name| TypeName { krate: node.krate, name, may_be_trait })
        };
        let mut pending: Vec<_> = names_of(id, true).collect();
        if node.item.kind != ItemKind::Trait {
            pending.extend(names_of(id, false));
        }
        while let Some(next) = pending.pop() {
            if !live.names.insert(next) {
                continue;
            }
            new.push(next);
            let renamed = self.renamed_to.get(next.name).into_iter().flatten();
            pending.extend(renamed.map(|&name| TypeName { name, ..next }));
            for &alias in self.aliases_of.get(&(next.krate, next.name)).into_iter().flatten() {
                if live.aliases.insert((alias, next.may_be_trait)) {
                    pending.extend(names_of(alias, next.may_be_trait));
                }
            }
        }
        new
    }
}

/// The names for which the node `id` may define a second name.
fn aliased_by<'a>(index: &Index<'a>, id: NodeId) -> Vec<&'a str> {
    let node = &index.nodes[id];
    let written = index.code_of(id).names(node.item.range.clone());
    match node.effects() {
        Some(effects) if effects.may_rename() => written.chain(effects.aliased.clone()).collect(),
        None if node.item.kind == ItemKind::Alias => written.collect(),
        _ => Vec::new(),
    }
}
