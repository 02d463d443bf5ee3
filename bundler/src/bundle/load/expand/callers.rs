//! Tells which code may call a procedural macro, so that no other code waits for cargo's build.
//!
//! It goes by names alone. A name counts if it is a procedural macro's, an alias of a name that
//! counts, or that of a `macro_rules!` which calls one.
//!
//! ```text
//! use paste::paste as join;                           `paste` counts, and so does `join`,
//! macro_rules! getter { … => { join! { … } } }        and so does `getter`
//! ```

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::bundle::load::program::Program;
use crate::bundle::syntax::{Code, FileId, leaves_at, macro_rules_at};
use crate::project::CrateId;

#[derive(Default)]
pub struct Callers<'a> {
    names: FxHashSet<&'a str>,
    /// The bracketed rules of each `macro_rules!` of the program, under its name and its aliases.
    definitions: FxHashMap<&'a str, Vec<Code<'a>>>,
    /// The crate of each file that has one of those.
    authors: FxHashMap<FileId, CrateId>,
}

impl<'a> Callers<'a> {
    pub fn new(program: &Program<'a>) -> Self {
        let procedural = program.units.iter().flat_map(|unit| &unit.procedural_macros);
        let names = procedural.map(|name| program.sources.intern(name)).collect();
        let (mut callers, mut aliases) = (Self { names, ..Self::default() }, Vec::new());
        if callers.names.is_empty() {
            return callers;
        }
        for (krate, code) in program.units.iter_enumerated().map(|(id, unit)| (id, &unit.code)) {
            for at in 0..code.len() {
                if let Some((open, name)) = macro_rules_at(code, at).zip(code.name(at + 2)) {
                    let rules = Code::new(code[open..code.after(open)].to_vec());
                    callers.definitions.entry(name).or_default().push(rules);
                    callers.authors.insert(code[open].origin.file, krate);
                }
                let leaves = leaves_at(code, at, code.len());
                aliases.extend(leaves.iter().filter_map(|it| it.alias.zip(it.path.last())));
            }
        }
        for &(alias, original) in &aliases {
            let rules = callers.definitions.get(original).cloned().into_iter().flatten();
            callers.definitions.entry(alias).or_default().extend(rules);
        }
        loop {
            let renamed = aliases.iter().filter(|it| callers.names.contains(it.1)).map(|it| it.0);
            let calling = (callers.definitions.iter())
                .filter(|(_, all)| all.iter().any(|it| callers.may_call(it, 0..it.len())));
            let found: Vec<_> = renamed.chain(calling.map(|(name, _)| *name)).collect();
            if found.iter().all(|name| callers.names.contains(name)) {
                return callers;
            }
            callers.names.extend(found);
        }
    }

    /// Whether `range` has a name that counts before a `!`, or in an attribute.
    pub fn may_call(&self, code: &Code, mut range: Range<usize>) -> bool {
        let is_in_attribute = |at| code.brackets_around(at).any(|open| code.back(open, 1) == "#");
        range.any(|at| {
            code.name(at).is_some_and(|name| self.names.contains(name))
                && (code.text(at + 1) == "!" || is_in_attribute(at))
        })
    }

    /// The rules of each `macro_rules!` that may go by `name`.
    pub(super) fn rules_of(&self, name: &str) -> &[Code<'a>] {
        self.definitions.get(name).map_or(&[], Vec::as_slice)
    }

    /// The crate that a `$crate` in `file` stands for.
    pub(super) fn author_of(&self, file: FileId) -> Option<CrateId> {
        self.authors.get(&file).copied()
    }
}
