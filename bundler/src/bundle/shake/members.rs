//! Decides which members of an `impl` or a trait live.
//!
//! Without types, `shape.area()` could call any method named `area`. So a method lives when its
//! `impl` or trait can be used, and live code anywhere uses its name. The two can become true in
//! either order, so a method whose name is not used yet is put aside until it is. An associated
//! constant is treated as a method is.
//!
//! ```text
//! fn main() { Square.area(); }
//! impl Square { fn area(&self) {} fn side(&self) {} }      `area` lives, and `side` is dead
//! impl Iterator for Square { fn next(…) {} fn nth(…) {} }  both live, as std may call either
//! ```

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::impl_header::{HeaderReader, ImplKind};
use super::{Context, Roots, Shaker, Task};
use crate::bundle::resolve::{Index, Node, NodeId};
use crate::bundle::syntax::{ImplHeader, Item, ItemKind};
use crate::project::CrateId;

#[derive(Default)]
pub struct Members<'a> {
    impl_kinds: FxHashMap<NodeId, ImplKind>,
    /// The names of the traits that keep all their members, for the sake of a trait object.
    object_traits: FxHashSet<&'a str>,
    /// The names that live code uses as those of methods.
    used: FxHashSet<&'a str>,
    /// For each name that is not used yet, what is to be done once it is.
    deferred: FxHashMap<&'a str, Vec<Task<'a>>>,
    /// The methods in macros' rules that have been deferred, each with its name and its tokens.
    deferred_in_rules: Vec<(&'a str, CrateId, Range<usize>)>,
    /// Whether methods in macros' rules may be dropped. Only a shaken solution's bundle drops them.
    shakes_rules: bool,
}

impl<'a> Members<'a> {
    pub fn new(index: &Index<'a>, roots: Roots) -> Self {
        let mut members =
            Self { object_traits: super::objects::trait_names(index), ..Self::default() };
        for id in index.nodes.indices().filter(|&id| index.kind(id) == ItemKind::Impl) {
            let header = ImplHeader::of(index.code_of(id), &index.nodes[id].item);
            members.impl_kinds.insert(id, HeaderReader::at(index, id).kind(&header));
        }
        members.shakes_rules = matches!(roots, Roots::Solution);
        members
    }

    pub fn is_inherent_impl(&self, node: NodeId) -> bool {
        self.impl_kinds.get(&node) == Some(&ImplKind::Inherent)
    }

    /// Whether a method called `name` in a macro's rules may yet turn out to be dead.
    pub fn can_defer(&self, name: &str) -> bool {
        self.shakes_rules && !self.used.contains(name)
    }

    /// Puts off scanning `method`, which is in a macro's rules, until its `name` is used.
    pub fn defer_in_rules(&mut self, context: Context<'a>, name: &'a str, method: &Item) {
        self.deferred.entry(name).or_default().push(Task::Scan(context, method.after_name()));
        self.deferred_in_rules.push((name, context.scope.author, method.range.clone()));
    }

    /// The methods in libraries' rules whose names were never used; see `Liveness::dead_in_rules`.
    pub fn dead_in_rules(&self) -> FxHashMap<(CrateId, usize), usize> {
        let all = self.deferred_in_rules.iter();
        let dead = all.filter(|(name, ..)| !self.used.contains(name));
        dead.map(|(_, krate, tokens)| ((*krate, tokens.start), tokens.end)).collect()
    }
}

impl<'a> Shaker<'_, 'a> {
    /// Takes note that live code uses `name` as a method, and resumes all that was put off for it.
    pub fn use_member_name(&mut self, name: &'a str) {
        if self.members.used.insert(name) {
            self.tasks.extend(self.members.deferred.remove(name).unwrap_or_default());
        }
    }

    /// Takes note that `member`, called `name`, lives. A bundled trait and its `impl`s must agree
    /// on their members, so if it is in one of those, its namesakes in the others must live too.
    pub fn note_live_member(&mut self, member: &Node, name: &'a str) {
        let Some(parent) = member.parent else { return };
        let kind = self.members.impl_kinds.get(&parent);
        let may_be_bundled = matches!(kind, Some(ImplKind::BundledTrait | ImplKind::UnknownTrait));
        if may_be_bundled || self.index.kind(parent) == ItemKind::Trait {
            self.use_member_name(name);
        }
    }

    /// Takes note that `container`, an `impl` or a trait, can be used. Each of its members lives
    /// now, or is put off until one of its names is used.
    pub fn offer_members(&mut self, container: NodeId) {
        let (index, kind) = (self.index, self.members.impl_kinds.get(&container).copied());
        let is_of_object = index.nodes[container]
            .item
            .name
            .is_some_and(|it| self.members.object_traits.contains(it));
        for &id in index.nodes[container].members() {
            let member = &index.nodes[id];
            let names =
                if can_wait(member, kind) && !is_of_object { member.member_names() } else { &[] };
            let is_used = names.iter().any(|name| self.members.used.contains(name));
            if names.is_empty() || is_used {
                self.mark_live(id);
            } else {
                for name in names {
                    self.members.deferred.entry(name).or_default().push(Task::MarkLive(id));
                }
            }
        }
    }
}

/// Whether `member` can wait for one of its names to be used, or must live whatever is used.
/// `container` is the kind of its `impl`, or `None` if it is in a trait.
fn can_wait(member: &Node, container: Option<ImplKind>) -> bool {
    match (container, member.effects()) {
        (Some(ImplKind::OutsideTrait | ImplKind::UnknownTrait), _) => false,
        (Some(ImplKind::Inherent), Some(effects)) => !effects.is_incomplete,
        _ => member.item.is_function_or_constant(),
    }
}
