//! Tells the drops that a program can observe from those that only free memory.
//!
//! ```text
//! drop_in_place::<(String, Ref<u8>)>    =>    [<BorrowRef as Drop>::drop]
//! drop_in_place::<Vec<String>>          =>    []
//! ```

use std::cell::RefCell;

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
        Self { ir, ignores_releases, known: RefCell::default() }
    }

    /// The observable destructors that a call of `drop` can run, in order.
    pub fn of(&self, drop: Symbol<'a>) -> Vec<Symbol<'a>> {
        if let Some(known) = self.known.borrow().get(&drop) {
            return known.clone();
        }
        let mut found = Found::default();
        self.collect(drop, &mut found);
        let has_observable_dyn = found.dyn_drops.iter().any(|&it| self.has_observable_dyn(it));
        found.destructors.extend(has_observable_dyn.then_some(drop));
        self.known.borrow_mut().entry(drop).or_insert(found.destructors).clone()
    }

    /// Adds what `function` leads to.
    fn collect(&self, function: Symbol<'a>, found: &mut Found<'a>) {
        let path = function.path();
        if !found.seen.insert(function)
            || (self.ignores_releases && RELEASES.iter().any(|it| path.starts_with(it)))
        {
            return;
        }
        // A type of std's that only std's compiled code drops, such as a lock, has no lines here.
        let dropped =
            path.strip_prefix("core::ptr::drop_in_place::").filter(|_| function.file.is_none());
        let destructor =
            path.ends_with(" as core::ops::drop::Drop>::drop").then_some(path.as_str());
        if dropped.or(destructor).is_some_and(|it| {
            it.contains("::") && !CONTAINERS.iter().any(|start| it.starts_with(start))
        }) {
            found.destructors.push(function);
            return;
        }
        for line in self.ir.lines(function) {
            match line.callee() {
                Some(Word::Symbol(callee)) => self.collect(callee, found),
                Some(_) => found.dyn_drops.push(function),
                None => {}
            }
        }
    }

    /// Whether a type that may be behind the `dyn` which `function` drops has an observable drop.
    /// Those types have a vtable with a method of the trait. If no vtable has one, any may be.
    fn has_observable_dyn(&self, function: Symbol<'a>) -> bool {
        let path = function.short_path();
        let bounds = path.split_once("dyn ").map_or("", |(_, bounds)| bounds);
        let name = bounds.split(|it: char| it != '_' && !it.is_alphanumeric()).next();
        let method = format!(" as {}>::", name.unwrap_or_default());
        let vtables =
            self.ir.definitions().filter(|(symbol, _)| symbol.name.starts_with("@vtable."));
        let mut vtables: Vec<Vec<Symbol>> = (vtables.flat_map(|(vtable, _)| self.ir.lines(vtable)))
            .map(|line| line.symbols().collect())
            .collect();
        let is_of_trait =
            |vtable: &Vec<Symbol>| vtable.iter().any(|it| it.short_path().contains(&method));
        if vtables.iter().any(is_of_trait) {
            vtables.retain(is_of_trait);
        }
        let mut found = Found::default();
        for &drop in vtables.iter().filter_map(|it| it.first()).filter(|&&it| is_drop(it)) {
            self.collect(drop, &mut found);
        }
        !found.destructors.is_empty()
    }
}

/// What a search from one drop has come to.
#[derive(Default)]
struct Found<'a> {
    seen: FxHashSet<Symbol<'a>>,
    destructors: Vec<Symbol<'a>>,
    /// The functions that drop a `dyn`, through its vtable.
    dyn_drops: Vec<Symbol<'a>>,
}
