//! Works out the effects of a macro call, with those of every macro that it goes on to call.
//!
//! Paths cannot be resolved until it is known what the macro calls define, so a macro is found by
//! its name alone here, and all the macros of one name are taken together.
//!
//! ```text
//! macro_rules! unit  { ($name:ident) => { struct $name; } }
//! macro_rules! units { ($($name:ident)*) => { $(unit!($name);)* } }
//! units!(Metres Seconds);                    items: Metres, Seconds
//! ```
//!
//! `units` calls `unit`, which defines an item that its input names. Which name of the input that
//! will be is not worked out here, so the call is taken to define each of them. This estimate is
//! for the calls that `expansion` has to leave as they are.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::effects::{Call, Level, MacroEffects};
use super::expansion::{Definition, RulesCache};
use super::read_effects::{read_effects, read_rules};
use super::sort_and_dedup;
use crate::bundle::load::Program;
use crate::bundle::syntax::words::{self, is_plain_macro, is_primitive, is_standard_crate};
use crate::bundle::syntax::{Code, Kind, leaves_at, macro_call_at, macro_rules_at};
use crate::project::CrateId;

/// Every `macro_rules!` of the program, by name.
#[derive(Default)]
pub struct Macros<'a> {
    /// The effects of each macro's own rules.
    direct: FxHashMap<&'a str, MacroEffects<'a>>,
    /// Each macro's definition. It is `None` if there are several, or if a macro writes it.
    definitions: FxHashMap<&'a str, Option<Definition>>,
    pub(super) rules: RulesCache<'a>,
    /// The answers of `effects_of` so far.
    transitive: RefCell<FxHashMap<&'a str, Rc<MacroEffects<'a>>>>,
    /// For each `new` of a `use old as new` anywhere, the `old` names. They need not be macros'.
    pub renames: FxHashMap<&'a str, Vec<&'a str>>,
    /// The names that a `macro_rules! $name` is taken to define.
    generated: FxHashSet<&'a str>,
}

impl<'a> Macros<'a> {
    pub(super) fn new(program: &'a Program<'a>) -> Self {
        let mut macros = Self::default();
        let mut unnamed = MacroEffects::default();
        for (krate, code, at) in every_token(program) {
            if let Some(open) = macro_rules_at(code, at) {
                let named = code.name(at + 2).map(|name| macros.direct.entry(name).or_default());
                named.unwrap_or(&mut unnamed).merge(&read_rules(code, krate, open), Level::Module);
                let definition = (!is_in_macro(code, at)).then_some((krate, open));
                let known = macros.definitions.entry(code.text(at + 2));
                known.and_modify(|it| *it = None).or_insert(definition);
            }
            for leaf in leaves_at(code, at, code.len()) {
                if let Some(alias) = leaf.alias {
                    macros.renames.entry(alias).or_default().extend(leaf.path.last());
                }
            }
        }
        if macros.direct.values().any(|effects| effects.macros.has_input_names) {
            macros.add_generated(program, &unnamed);
        }
        macros
    }

    /// Adds the macros that other macros define with `macro_rules! $name`.
    ///
    /// If `maker` has such a definition, then `maker!(square, 2)` is taken to define `square`,
    /// provided that `square` is used as a macro somewhere and has no other definition. It gets the
    /// effects of the call's input, and `unnamed`, which are those of every `macro_rules! $name`.
    fn add_generated(&mut self, program: &'a Program<'a>, unnamed: &MacroEffects<'a>) {
        let used = names_used_as_macros(program);
        let is_undefined = |name| used.contains(name) && !self.is_known(name);
        let mut found = Vec::new();
        for (krate, code, at) in every_token(program) {
            let Some(call) = macro_call_at(code, at) else { continue };
            let maker = call.path.last().unwrap_or_default();
            if self.effects_of(maker).macros.has_input_names {
                let mut effects = read_effects(code, krate, at..code.after(call.open));
                effects.calls.retain(|call| call.name != maker);
                let names = effects.input_names().filter(|&name| is_undefined(name));
                found.extend(names.map(|name| (name, effects.clone())));
            }
        }
        for (name, effects) in found {
            self.generated.insert(name);
            let direct = self.direct.entry(name).or_default();
            direct.merge(unnamed, Level::Module);
            direct.merge(&effects, Level::Module);
        }
        self.transitive.get_mut().clear();
    }

    /// The effects of the tokens in `range`, with those of the macros that they call.
    pub fn effects_in(
        &self,
        code: &Code<'a>,
        krate: CrateId,
        range: Range<usize>,
    ) -> MacroEffects<'a> {
        let mut effects = read_effects(code, krate, range);
        sort_and_dedup(&mut effects.calls);
        for call in effects.calls.clone() {
            effects.merge(&self.effects_of(call.name), call.level);
            effects.is_incomplete |= self.may_define_anything(call);
        }
        if effects.calls_input_at_module_level {
            self.add_callbacks(&mut effects);
        }
        self.name_from_input(&mut effects);
        effects.drop_repeats();
        effects
    }

    /// Whether the tokens in `range` have an `impl`, or name a macro that may write one.
    pub fn may_hold_impl(&self, code: &Code<'a>, range: Range<usize>) -> bool {
        let writes_impl = |name| self.is_known(name) && !self.effects_of(name).impls.is_empty();
        code.has(range.clone(), "impl")
            || (code.has(range.clone(), "!") && code.names(range).any(writes_impl))
    }

    /// A macro that has `$callback!(…)` may call any macro that its input names. If the input names
    /// none of the program's, then nothing is known of what it calls.
    fn add_callbacks(&self, effects: &mut MacroEffects<'a>) {
        let mut added = FxHashSet::default();
        loop {
            let next = effects.input_names().find(|&name| self.defines(name) && added.insert(name));
            let Some(callback) = next else { break };
            effects.merge(&self.effects_of(callback), Level::Module);
        }
        effects.is_incomplete |= added.is_empty();
    }

    /// Where the rules define something that the input names, takes each name that fits as defined.
    fn name_from_input(&self, effects: &mut MacroEffects<'a>) {
        let MacroEffects { items, methods, macros, input, nested_items, .. } = effects;
        let item_names = input.iter().filter(|it| it.may_be_item).map(|it| it.name);
        if items.has_input_names || effects.is_incomplete || effects.has_imports {
            items.known.extend(item_names.clone());
        }
        if methods.has_input_names {
            methods.known.extend(input.iter().map(|it| &it.name).chain(&*nested_items));
            methods.known.retain(|name| !is_primitive(name));
        }
        if macros.has_input_names {
            macros.known.extend(item_names.filter(|name| self.generated.contains(name)));
        }
    }

    /// The effects that a call of `name!` could have, whatever its input.
    pub fn effects_of(&self, name: &'a str) -> Rc<MacroEffects<'a>> {
        let mut known = self.transitive.borrow_mut();
        Rc::clone(known.entry(name).or_insert_with(|| self.with_callees(name).into()))
    }

    /// The effects of the macro `first` and of all that it calls, directly or not.
    fn with_callees(&self, first: &'a str) -> MacroEffects<'a> {
        let mut all = MacroEffects::default();
        let mut pending = vec![Call { name: first, level: Level::Module }];
        let mut seen = FxHashSet::default();
        while let Some(call @ Call { name, level }) = pending.pop() {
            if !seen.insert(call) {
                continue;
            }
            all.builds_cfgs |= name == "cfg_select";
            pending.extend(self.original_names(name).iter().map(|&name| Call { name, level }));
            let Some(direct) = self.direct.get(name) else { continue };
            all.merge(direct, level);
            // A call is at module level only if all the calls that lead to it are.
            for inner in direct.calls.iter().map(|&it| Call { level: level.min(it.level), ..it }) {
                all.is_incomplete |= self.may_define_anything(inner);
                pending.push(inner);
            }
        }
        all.calls.clear();
        all.drop_repeats();
        all
    }

    /// Whether the rules at `open`, or a macro that they call, can put their input in `stringify!`.
    pub fn quotes_input(&self, code: &Code<'a>, krate: CrateId, open: usize) -> bool {
        let direct = read_rules(code, krate, open);
        let mut others = direct.calls.iter().filter(|call| call.name != code.back(open, 1));
        direct.quotes_input || others.any(|call| self.effects_of(call.name).quotes_input)
    }

    /// Whether the program defines a macro of this name.
    pub fn defines(&self, name: &str) -> bool {
        self.direct.contains_key(name)
    }

    /// The definition that every call of `name!` must mean, if there is such a one.
    pub(super) fn only_definition(&self, name: &str) -> Option<Definition> {
        let has_namesake = is_standard_macro(name) || self.renames.contains_key(name);
        self.definitions.get(name)?.filter(|_| !has_namesake)
    }

    /// Each `old` of a `use old as alias` anywhere in the program, be it a macro or not.
    pub fn original_names(&self, alias: &str) -> &[&'a str] {
        self.renames.get(alias).map_or(&[], Vec::as_slice)
    }

    fn may_define_anything(&self, call: Call) -> bool {
        call.level == Level::Module && !self.is_known(call.name)
    }

    /// Whether the effects of `name!` can be told: from its rules, or as it is a standard macro.
    fn is_known(&self, name: &str) -> bool {
        let is_known = |it: &&str| self.defines(it) || is_standard_macro(it);
        is_known(&name) || self.renames.get(name).is_some_and(|all| all.iter().all(is_known))
    }
}

fn is_standard_macro(name: &str) -> bool {
    is_plain_macro(name) || name == "thread_local"
}

/// Whether the token at `at` is in a macro's rules or input.
fn is_in_macro(code: &Code, at: usize) -> bool {
    let holds_rules = |open| code.back(open, 3) == "macro_rules";
    code.brackets_around(at).any(|open| code.is_macro_input(open) || holds_rules(open))
}

/// Every position in the program, with its crate and that crate's code.
fn every_token<'a>(program: &'a Program) -> impl Iterator<Item = (CrateId, &'a Code<'a>, usize)> {
    let units = program.units.iter_enumerated();
    units.flat_map(|(krate, unit)| (0..unit.code.len()).map(move |at| (krate, &unit.code, at)))
}

/// The names that are called as macros, and the imported names that may be macros': those that are
/// not from std, are written in lower case, and belong to no function or module.
fn names_used_as_macros<'a>(program: &'a Program<'a>) -> FxHashSet<&'a str> {
    let [mut called, mut imported, mut items]: [FxHashSet<_>; 3] = Default::default();
    for (_, code, at) in every_token(program) {
        if code.is_macro_input(at) && code.is(at, Kind::Open) {
            called.extend(code.name(at - 2));
        } else if matches!(code.text(at), "fn" | "mod") {
            items.extend(code.name(at + 1));
        }
        for path in leaves_at(code, at, code.len()).into_iter().map(|leaf| leaf.path) {
            if !path.segments.first().is_some_and(|first| is_standard_crate(first)) {
                imported.extend(path.last().filter(|name| words::is_named_like_module(name)));
            }
        }
    }
    called.extend(imported.difference(&items));
    called
}
