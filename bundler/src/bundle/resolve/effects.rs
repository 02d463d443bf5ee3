//! The effects of a macro call are all that its expansion may define or do.
//!
//! A bundle keeps the calls of a `macro_rules!`, and yet the shaker must know that the call below is
//! where `Metres` comes from. Where `expansion` can run the rules, the effects are read off the
//! result. Otherwise they are an estimate on the large side: those of all the macro's rules
//! together, whichever of them matches.
//!
//! ```text
//! macro_rules! unit {                            items:      Metres
//!     ($name:ident) => {                         has_types:  true
//!         pub struct $name(f64);                 impls:      `impl From<$name> for f64`
//!         impl From<$name> for f64 { … }
//!     };
//! }
//! unit!(Metres);
//! ```
//!
//! This file has the type. `read_effects` fills it in from some tokens, and `macros` adds the
//! effects of the macros that those tokens call.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::sort_and_dedup;
use crate::bundle::syntax::{Code, ImplHeader};
use crate::project::CrateId;

#[derive(Clone, Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent findings")]
pub struct MacroEffects<'a> {
    /// The items that it gives to the module, or to the `impl`, in which it is called.
    pub items: DefinedNames<'a>,
    /// Those of its items that are seen to have a `pub`, outside any module that it declares.
    pub public_items: DefinedNames<'a>,
    /// The `macro_rules!` that it defines.
    pub macros: DefinedNames<'a>,
    /// The members of the traits that it defines.
    pub methods: DefinedNames<'a>,
    /// What is defined by the macros that it calls inside a function, an `impl` or a trait.
    pub(super) nested_items: Vec<&'a str>,
    /// Those that come from a macro's rules are shared by all its calls.
    pub impls: Vec<Rc<NestedImpl<'a>>>,
    pub(super) calls: Vec<Call<'a>>,
    /// The names in the input of those calls.
    pub input: Vec<InputName<'a>>,
    /// Whether it calls a macro that its input names, as in `$callback!(…)`.
    pub calls_input: bool,
    /// Whether such a call is at module level, where the callback can define items.
    pub(super) calls_input_at_module_level: bool,
    /// Whether it has a `#[macro_export]`.
    pub exports_macros: bool,
    /// Whether it has a `use` or an `extern crate` at module level, besides `repeatable_imports`.
    pub has_imports: bool,
    /// The globs and the `use … as _` that it is sure to have. They bind no name, so other calls in
    /// the module may have the same. Each is its author's crate, and the texts of its tokens.
    pub repeatable_imports: Vec<(CrateId, Vec<&'a str>)>,
    pub has_modules: bool,
    /// Whether a type or a trait is among its items.
    pub has_types: bool,
    /// Whether a `type` alias is among its items.
    pub has_aliases: bool,
    /// The names that are written in those aliases.
    pub aliased: Vec<&'a str>,
    /// Whether the call may do more than these fields tell: it calls a macro whose rules are not in
    /// the program, or has an attribute such as `#[no_mangle]`, which works without being named.
    pub is_incomplete: bool,
    /// Whether a name from its input could end up in the middle of a path, as in `shapes::$name`.
    pub builds_paths: bool,
    /// Whether its input could end up in a `cfg`.
    pub builds_cfgs: bool,
    /// Whether its input could end up in `stringify!`.
    pub quotes_input: bool,
    /// Whether a matcher has a `::`, and so can tell `a::b` from `crate::a::b`.
    pub matches_paths: bool,
    /// Whether a matcher has `(crate)`, and so can tell `pub(crate)` from other visibilities.
    pub matches_pub_crate: bool,
}

/// The names of the things of one kind that a macro defines.
#[derive(Clone, Debug, Default)]
pub struct DefinedNames<'a> {
    pub known: Vec<&'a str>,
    /// Whether the macro takes such a name from its input, as it does for `struct $name`.
    pub has_input_names: bool,
}

/// An `impl` inside a macro or a function, which therefore has no node of its own.
#[derive(Clone, Debug)]
pub struct NestedImpl<'a> {
    /// The crate that its `$crate` means.
    pub author: CrateId,
    /// The tokens that `header` points into.
    pub code: Code<'a>,
    pub header: ImplHeader,
    /// Whether it is no valid `impl`, but a macro's own notation for one, as in
    /// `forward!(impl Add for Metres, add)`.
    pub is_shorthand: bool,
}

/// Where a macro is called, which decides whether the module gets the items that it defines.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub(super) enum Level {
    /// Inside a function, an `impl` or a trait.
    Nested,
    Module,
}

#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub(super) struct Call<'a> {
    pub name: &'a str,
    pub level: Level,
}

#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub struct InputName<'a> {
    pub name: &'a str,
    /// Whether a rule could make it the name of an item of the module. Of `make!(Metres, a::B)`,
    /// that is true for `Metres` alone.
    pub(super) may_be_item: bool,
}

impl<'a> MacroEffects<'a> {
    /// Adds the effects of a macro that is called at `level`.
    pub(super) fn merge(&mut self, other: &Self, level: Level) {
        if level == Level::Module {
            self.items.merge(&other.items);
            self.public_items.merge(&other.public_items);
            self.macros.merge(&other.macros);
            self.calls.extend(&other.calls);
            self.input.extend(&other.input);
            self.has_imports |= other.has_imports;
            self.has_types |= other.has_types;
            self.has_aliases |= other.has_aliases;
            self.aliased.extend(&other.aliased);
            self.is_incomplete |= other.is_incomplete;
            self.calls_input_at_module_level |= other.calls_input_at_module_level;
        } else {
            self.nested_items.extend(&other.items.known);
            self.input
                .extend(other.input_names().map(|name| InputName { name, may_be_item: false }));
        }
        self.nested_items.extend(&other.nested_items);
        self.methods.merge(&other.methods);
        self.impls.extend_from_slice(&other.impls);
        self.exports_macros |= other.exports_macros;
        self.has_modules |= other.has_modules;
        self.builds_paths |= other.builds_paths;
        self.builds_cfgs |= other.builds_cfgs;
        self.quotes_input |= other.quotes_input;
        self.calls_input |= other.calls_input;
        self.matches_paths |= other.matches_paths;
        self.matches_pub_crate |= other.matches_pub_crate;
    }

    /// Leaves each list with one of each entry, as several calls may lead to the same macro.
    pub(super) fn drop_repeats(&mut self) {
        let Self { items, macros, methods, nested_items, aliased, .. } = self;
        for names in
            [&mut items.known, &mut macros.known, &mut methods.known, nested_items, aliased]
        {
            sort_and_dedup(names);
        }
        sort_and_dedup(&mut self.calls);
        sort_and_dedup(&mut self.input);
        let mut seen = FxHashSet::default();
        self.impls.retain(|it| seen.insert(Rc::as_ptr(it)));
    }

    /// Whether a name that it defines may be just a second name for something that exists already.
    pub fn may_rename(&self) -> bool {
        self.has_aliases || self.has_imports || self.is_incomplete
    }

    /// Whether other crates may be able to use its item `name`.
    pub fn may_publish(&self, name: &str) -> bool {
        self.public_items.has_input_names || self.public_items.known.contains(&name)
    }

    pub fn defines_macro(&self, name: &str) -> bool {
        self.macros.known.contains(&name)
    }

    pub fn input_names(&self) -> impl Iterator<Item = &'a str> {
        self.input.iter().map(|it| it.name)
    }
}

impl DefinedNames<'_> {
    fn merge(&mut self, other: &Self) {
        self.known.extend(&other.known);
        self.has_input_names |= other.has_input_names;
    }
}
