//! Tells the drops that a program can observe from those that only free memory.
//!
//! ```text
//! drop_in_place::<(String, Ref<u8>)>    =>    [<BorrowRef as Drop>::drop]
//! drop_in_place::<Vec<String>>          =>    []
//! ```

use std::cell::{OnceCell, RefCell};

use rustc_hash::{FxHashMap, FxHashSet};

use super::ir::{Ir, Symbol, Word};

/// The types whose destructors do nothing but free memory and drop what they hold.
const CONTAINERS: [&str; 5] =
    ["<alloc::", "<hashbrown::", "<core::array::", "<std::collections::", "<std::io::error::"];

/// What ends a borrow of a `RefCell`, or a lock on a standard stream.
const RELEASES: [&str; 2] =
    ["<core::cell::BorrowRef", "core::ptr::drop_in_place::<std::io::stdio::"];

pub struct Destructors<'d, 'a> {
    ir: &'d Ir<'a>,
    ignores_releases: bool,
    known: RefCell<FxHashMap<Symbol<'a>, Vec<Symbol<'a>>>>,
    has_observable_dyn: OnceCell<bool>,
}

/// Whether `symbol` is what the compiler calls to drop a value.
pub fn is_drop(symbol: Symbol) -> bool {
    let path = symbol.path();
    path.starts_with("core::ptr::drop_") || path.ends_with(" as core::ops::drop::Drop>::drop")
}

impl<'d, 'a> Destructors<'d, 'a> {
    /// `drops_no_later` says that the bundle's edition drops nothing later than any crate's own. An
    /// earlier release then only spares a panic or a deadlock, unless the program asks about it.
    pub fn new(ir: &'d Ir<'a>, drops_no_later: bool) -> Self {
        let ignores_releases =
            drops_no_later && !ir.definitions().any(|(it, _)| it.name.contains("try_borrow"));
        Self {
            ir,
            ignores_releases,
            known: RefCell::default(),
            has_observable_dyn: OnceCell::new(),
        }
    }

    /// The observable destructors that a call of `drop` can run, in order.
    pub fn of(&self, drop: Symbol<'a>) -> Vec<Symbol<'a>> {
        if let Some(known) = self.known.borrow().get(&drop) {
            return known.clone();
        }
        let mut found = Vec::new();
        // Which type is behind a `dyn` is not known, so it can be any that has a vtable.
        if self.collect(drop, &mut FxHashSet::default(), &mut found) && self.has_observable_dyn() {
            found.push(drop);
        }
        self.known.borrow_mut().entry(drop).or_insert(found).clone()
    }

    /// Adds what `function` leads to. Says whether it also drops a `dyn`.
    fn collect(
        &self,
        function: Symbol<'a>,
        seen: &mut FxHashSet<Symbol<'a>>,
        found: &mut Vec<Symbol<'a>>,
    ) -> bool {
        let path = function.path();
        if !seen.insert(function)
            || (self.ignores_releases && RELEASES.iter().any(|it| path.starts_with(it)))
        {
            return false;
        }
        // A type of std's that only std's compiled code drops, such as a lock, has no lines here.
        let dropped =
            path.strip_prefix("core::ptr::drop_in_place::").filter(|_| function.file.is_none());
        let destructor =
            path.ends_with(" as core::ops::drop::Drop>::drop").then_some(path.as_str());
        if dropped.or(destructor).is_some_and(|it| {
            it.contains("::") && !CONTAINERS.iter().any(|start| it.starts_with(start))
        }) {
            found.push(function);
            return false;
        }
        let mut drops_dyn = false;
        for line in self.ir.lines(function) {
            drops_dyn |= match line.callee() {
                Some(Word::Symbol(callee)) => self.collect(callee, seen, found),
                callee => callee.is_some(),
            };
        }
        drops_dyn
    }

    /// Whether the drop in some vtable of the program is observable.
    fn has_observable_dyn(&self) -> bool {
        *self.has_observable_dyn.get_or_init(|| {
            let vtables =
                self.ir.definitions().filter(|(symbol, _)| symbol.name.starts_with("@vtable."));
            let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
            for line in vtables.flat_map(|(vtable, _)| self.ir.lines(vtable)) {
                for drop in line.symbols().take(1).filter(|&it| is_drop(it)) {
                    self.collect(drop, &mut seen, &mut found);
                }
            }
            !found.is_empty()
        })
    }
}
