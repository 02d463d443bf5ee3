//! Adds to an edited block the items that it lacks, and changes nothing that it has.
//!
//! ```text
//! the block                      the new snippet              the result
//! mod lib {                      mod lib {                    mod lib {
//!     fn gcd() { dbg!(…) }           fn gcd() { … }               fn gcd() { dbg!(…) }
//! }                                  fn lcm() { gcd() }           fn lcm() { gcd() }
//!                                }                            }
//! ```
//!
//! Not all that it lacks is added: the user may have deleted an item, or the library's version of
//! one may need helpers that the block's does not. The search starts from what the new names bring
//! and from the words of the user's file, and follows names through the items that it adds.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::insert::with_parts;
use super::outline::{Key, Outline, Part};
use crate::bundle::snippet::usage::tokens_of;
use crate::bundle::syntax::words::{is_standard_crate, may_be_outside_trait};
use crate::bundle::syntax::{ItemKind, Leaf, SyntaxError};

/// `block` with what it lacks of `new`. `old` is the snippet for the block's earlier names, and
/// `code` is the rest of the file.
pub fn extend(block: &str, old: &str, new: &str, code: &str) -> Result<String, SyntaxError> {
    let (block, old, new) = (Outline::of(block)?, Outline::of(old)?, Outline::of(new)?);
    let (in_block, in_old) = (found_in(&block, &new), found_in(&old, &new));
    let mut search = Search { new: &new, in_block, added: BTreeSet::new() };
    for (id, part) in new.parts.iter().enumerate() {
        // A module or an inherent `impl` is of no use by itself, and an import follows its users.
        if !in_old[id] && !is_only_a_frame(part) && part.leaf.is_none() {
            search.add(id);
        }
    }
    let code = tokens_of(code);
    for name in code.names(0..code.len()).collect::<BTreeSet<_>>() {
        search.reach(name, &[]);
    }
    search.add_unnamed();
    Ok(with_parts(&block, &new, &search.added))
}

/// For each part of `new`, whether `other` has it.
fn found_in(other: &Outline, new: &Outline) -> Vec<bool> {
    let keys: FxHashSet<_> = other.parts.iter().map(|it| &it.key).collect();
    // A library may move an `impl` to another module, so that counts only if a type has a namesake.
    let members: FxHashSet<_> = keys.iter().map(|it| (&it.owner, &it.own)).collect();
    let has_namesake = |key: &Key| {
        let is_in_owner =
            |it: &&Part| is_type(it) && it.name().is_some_and(|name| key.owner.contains(&name));
        let names: Vec<_> = new.parts.iter().filter(is_in_owner).map(Part::name).collect();
        names.iter().collect::<BTreeSet<_>>().len() < names.len()
    };
    let has_moved = |key: &Key| {
        !key.owner.is_empty() && members.contains(&(&key.owner, &key.own)) && !has_namesake(key)
    };
    new.parts.iter().map(|it| keys.contains(&it.key) || has_moved(&it.key)).collect()
}

fn is_type(part: &Part) -> bool {
    matches!(part.item.kind, ItemKind::Struct | ItemKind::Enum | ItemKind::Trait)
}

/// Whether `part` is a module or an `impl` that is not a trait's.
fn is_only_a_frame(part: &Part) -> bool {
    part.item.kind == ItemKind::Module
        || (part.item.kind == ItemKind::Impl && !part.key.own.contains(&"for"))
}

struct Search<'s, 'a> {
    new: &'s Outline<'a>,
    in_block: Vec<bool>,
    /// Positions in `new.parts`.
    added: BTreeSet<usize>,
}

impl Search<'_, '_> {
    fn add(&mut self, id: usize) {
        if self.in_block[id] || !self.added.insert(id) {
            return;
        }
        let (new, part) = (self.new, &self.new.parts[id]);
        part.parent.into_iter().for_each(|parent| self.add(parent));
        if !is_only_a_frame(part) {
            let members = (id..new.parts.len()).filter(|&it| new.parts[it].parent == Some(id));
            members.for_each(|member| self.add(member));
        }
        let end = if part.is_container() { part.item.header_end() } else { part.item.range.end };
        let names: BTreeSet<_> = match &part.leaf {
            Some(leaf) => leaf.path.segments.iter().copied().collect(),
            None => new.lexed.code.names(part.item.range.start..end).collect(),
        };
        for name in names {
            self.reach(name, &part.key.modules);
        }
    }

    /// Adds what `name` may mean in the module at the path `from`.
    fn reach(&mut self, name: &str, from: &[&str]) {
        let (new, code) = (self.new, &self.new.lexed.code);
        for (id, part) in new.parts.iter().enumerate().filter(|(_, it)| it.name() == Some(name)) {
            let (home, visibility) = (&part.key.modules[..], part.item.visibility.clone());
            let is_in_trait = part.parent.is_some_and(|it| !is_only_a_frame(&new.parts[it]));
            let scope = match visibility.len() {
                _ if is_in_trait || part.item.kind == ItemKind::MacroRules => &[],
                0 => home,
                _ if code.has(visibility, "super") => &home[..home.len().saturating_sub(1)],
                _ => &[],
            };
            if from.starts_with(scope) {
                self.add(id);
            }
        }
    }

    /// Adds what no code names: the `impl`s for added types, and the imports that added code and
    /// the user's file may rely on.
    fn add_unnamed(&mut self) {
        let (parts, mut count) = (&self.new.parts, None);
        while count.replace(self.added.len()) != Some(self.added.len()) {
            let added = || self.added.iter().map(|&it| &parts[it]);
            let types: Vec<_> = added().filter(|it| is_type(it)).filter_map(Part::name).collect();
            let modules: Vec<_> =
                added().filter(|it| it.leaf.is_none()).map(|it| &it.key.modules).collect();
            let is_needed = |part: &Part| match &part.leaf {
                // The imports at the top, and those in the `_names` module, are the user's.
                Some(leaf) if is_for_the_user(part) => self.can_import(leaf),
                Some(leaf) => {
                    modules.contains(&&part.key.modules)
                        && self.may_be_trait(leaf)
                        && self.can_import(leaf)
                }
                None => {
                    part.name().is_none()
                        && !is_only_a_frame(part)
                        && types.iter().any(|it| part.key.own.contains(it))
                }
            };
            let needed: Vec<_> = (0..parts.len())
                .filter(|&id| !self.in_block[id] && is_needed(&parts[id]))
                .collect();
            for id in needed {
                self.add(id);
            }
        }
    }

    fn may_be_trait(&self, leaf: &Leaf) -> bool {
        let Some(name) = leaf.path.last().filter(|_| !leaf.is_glob) else { return true };
        if is_standard_crate(leaf.path.segments[0]) {
            return may_be_outside_trait(name);
        }
        self.new.parts.iter().any(|it| it.item.kind == ItemKind::Trait && it.name() == Some(name))
    }

    /// Whether the result has the item that `leaf` leads to, or the snippet does not define it.
    fn can_import(&self, leaf: &Leaf) -> bool {
        let is_it = |it: &Part| {
            it.leaf.is_none() && it.key.owner.is_empty() && it.name() == leaf.path.last()
        };
        let mut definitions =
            (0..self.new.parts.len()).filter(|&id| is_it(&self.new.parts[id])).peekable();
        definitions.peek().is_none()
            || definitions.any(|id| self.in_block[id] || self.added.contains(&id))
    }
}

fn is_for_the_user(import: &Part) -> bool {
    match import.key.modules[..] {
        [] => true,
        [module] => module.ends_with("_names"),
        _ => false,
    }
}
