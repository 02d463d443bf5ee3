//! What a call of each `macro_rules!` could expand to, taking all macros of a name together.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::survey::MacroEffects;
use crate::bundle::load::Program;
use crate::bundle::syntax::words::{is_plain_macro, is_primitive, is_standard_crate};
use crate::bundle::syntax::{Code, Kind, macro_call_at, macro_rules_at, rules, use_leaves};
use crate::project::CrateId;

#[derive(Default)]
pub struct Macros<'a> {
    /// Of each macro's own rules.
    own: FxHashMap<&'a str, MacroEffects<'a>>,
    /// With the rules of the macros that it calls.
    whole: RefCell<FxHashMap<&'a str, Rc<MacroEffects<'a>>>>,
    /// The names that `use … as name` gives to others, whatever they are.
    pub renames: FxHashMap<&'a str, Vec<&'a str>>,
    /// The names that a `macro_rules! $name` is taken to define.
    generated: FxHashSet<&'a str>,
}

impl<'a> Macros<'a> {
    pub fn new(program: &Program<'a>) -> Self {
        let mut macros = Self::default();
        let mut unnamed = MacroEffects::default();
        for (krate, code) in program.units.iter_enumerated().map(|(id, unit)| (id, &unit.code)) {
            for index in 0..code.len() {
                if let Some(open) = macro_rules_at(code, index) {
                    let survey = code
                        .name(index + 2)
                        .map_or(&mut unnamed, |name| macros.own.entry(name).or_default());
                    survey.merge(&survey_rules(code, krate, open), true);
                }
                for leaf in
                    use_leaves(code, index, code.len()).into_iter().flat_map(|(leaves, _)| leaves)
                {
                    if let Some(alias) = leaf.alias {
                        macros.renames.entry(alias).or_default().extend(leaf.path.last());
                    }
                }
            }
        }
        if macros.own.values().any(|survey| survey.macros.from_input) {
            macros.add_generated(program, &unnamed);
        }
        macros
    }

    /// A name that is used as a macro's, has no definition, and is passed to a macro that makes
    /// macros, is one of those. Its rules are among `unnamed`, filled in from that call's input.
    fn add_generated(&mut self, program: &Program<'a>, unnamed: &MacroEffects<'a>) {
        let used = names_used_as_macros(program);
        let mut found = Vec::new();
        for (krate, code) in program.units.iter_enumerated().map(|(id, unit)| (id, &unit.code)) {
            let calls = (0..code.len()).filter_map(|index| macro_call_at(code, index));
            for call in calls.filter(|call| {
                call.path.last().is_some_and(|name| self.effects_of(name).macros.from_input)
            }) {
                let mut survey =
                    MacroEffects::of(code, krate, call.path.range.start..code.after(call.open));
                survey.calls.retain(|&(name, _)| Some(name) != call.path.last());
                let names = survey
                    .input
                    .iter()
                    .map(|&(name, _)| name)
                    .filter(|name| used.contains(name) && !self.is_known(name));
                found.extend(names.map(|name| (name, survey.clone())));
            }
        }
        for (name, survey) in found {
            self.generated.insert(name);
            let own = self.own.entry(name).or_default();
            own.merge(unnamed, true);
            own.merge(&survey, true);
        }
        self.whole.get_mut().clear();
    }

    /// What the tokens in `range` could define, with the macros that they call.
    /// `callee` opens the rules that their first call is known to mean.
    pub fn survey(
        &self,
        code: &Code<'a>,
        krate: CrateId,
        range: Range<usize>,
        callee: Option<usize>,
    ) -> MacroEffects<'a> {
        let mut survey = MacroEffects::of(code, krate, range);
        survey.calls.sort_unstable();
        survey.calls.dedup();
        for (name, is_public) in survey.calls.clone() {
            match callee.filter(|&open| code.back(open, 1) == name) {
                Some(open) => survey.merge(
                    &self.with_callees(name, Some(&survey_rules(code, krate, open))),
                    is_public,
                ),
                None => survey.merge(&self.effects_of(name), is_public),
            }
            survey.is_root |= is_public && !self.is_known(name);
        }
        let mut callbacks = FxHashSet::default();
        while let Some(&(name, _)) = survey
            .input
            .iter()
            .find(|(name, _)| survey.calls_back && self.defines(name) && !callbacks.contains(name))
        {
            callbacks.insert(name);
            survey.merge(&self.effects_of(name), true);
        }
        survey.is_root |= survey.calls_back && callbacks.is_empty();
        survey.input.sort_unstable();
        survey.input.dedup();
        let alone: Vec<_> =
            survey.input.iter().filter(|(_, is_alone)| *is_alone).map(|(name, _)| *name).collect();
        if survey.items.from_input || survey.is_root || survey.has_imports {
            survey.items.known.extend(&alone);
        }
        if survey.methods.from_input {
            survey
                .methods
                .known
                .extend(survey.input.iter().map(|(name, _)| name).chain(&survey.inner_items));
            survey.methods.known.retain(|name| !is_primitive(name));
        }
        if survey.macros.from_input {
            survey.macros.known.extend(alone.iter().filter(|name| self.generated.contains(*name)));
        }
        for names in [&mut survey.items.known, &mut survey.methods.known, &mut survey.macros.known]
        {
            names.sort_unstable();
            names.dedup();
        }
        survey
    }

    /// What the rules behind `name!` could do, whatever the input.
    pub fn effects_of(&self, name: &'a str) -> Rc<MacroEffects<'a>> {
        if let Some(known) = self.whole.borrow().get(name) {
            return Rc::clone(known);
        }
        let whole = Rc::new(self.with_callees(name, None));
        Rc::clone(self.whole.borrow_mut().entry(name).or_insert(whole))
    }

    /// `rules` stand in for those of every macro called `first`.
    fn with_callees(&self, first: &'a str, rules: Option<&MacroEffects<'a>>) -> MacroEffects<'a> {
        let mut whole = MacroEffects::default();
        let (mut pending, mut seen) = (vec![(first, true)], FxHashSet::default());
        while let Some((name, is_public)) = pending.pop() {
            if !seen.insert((name, is_public)) {
                continue;
            }
            pending.extend(
                self.renames.get(name).into_iter().flatten().map(|&name| (name, is_public)),
            );
            if let Some(own) = rules.filter(|_| name == first).or(self.own.get(name)) {
                whole.merge(own, is_public);
                let calls =
                    own.calls.iter().map(|&(name, is_at_top)| (name, is_public && is_at_top));
                whole.is_root |=
                    calls.clone().any(|(name, is_public)| is_public && !self.is_known(name));
                pending.extend(calls);
            }
        }
        whole.builds_cfgs |= seen.iter().any(|&(name, _)| name == "cfg_select");
        whole.input.sort_unstable();
        whole.input.dedup();
        whole.calls.clear();
        whole
    }

    /// Whether the rules at `open`, or a macro that they call, can put their input in `stringify!`.
    pub fn quotes_input(&self, code: &Code<'a>, krate: CrateId, open: usize) -> bool {
        let own = survey_rules(code, krate, open);
        let mut others =
            own.calls.iter().map(|&(name, _)| name).filter(|&name| name != code.back(open, 1));
        own.quotes_input || others.any(|name| self.effects_of(name).quotes_input)
    }

    /// Whether the program defines a macro of this name.
    pub fn defines(&self, name: &str) -> bool {
        self.own.contains_key(name)
    }

    fn is_known(&self, name: &str) -> bool {
        let is_defined =
            |name: &str| self.defines(name) || is_plain_macro(name) || name == "thread_local";
        is_defined(name)
            || self.renames.get(name).is_some_and(|all| all.iter().all(|it| is_defined(it)))
    }
}

fn survey_rules<'a>(code: &Code<'a>, krate: CrateId, open: usize) -> MacroEffects<'a> {
    let mut survey = MacroEffects::default();
    for rule in rules(code, open) {
        survey.merge(&MacroEffects::of(code, krate, rule.body.clone()), true);
        let is_separator = |at| code.back(at, 1) == ")" && matches!(code.text(at + 1), "*" | "+");
        survey.matches_paths |=
            rule.matcher.clone().any(|at| code.text(at) == "::" && !is_separator(at));
        survey.matches_pub_crate |=
            rule.matcher.clone().any(|at| code.spells(at, &["(", "crate", ")"]));
        // One token has no spacing and no path to spoil.
        let is_one_token = |name| {
            let declares = |at| {
                ["ident", "literal", "lifetime"]
                    .iter()
                    .any(|kind| code.spells(at, &["$", name, ":", kind]))
            };
            rule.matcher.clone().any(declares)
        };
        let quoted = rule
            .body
            .filter(|&at| code.spells(at, &["stringify", "!"]))
            .flat_map(|at| code.inside(at + 2));
        let mut variables = quoted.filter(|&at| code.text(at) == "$").map(|at| code.text(at + 1));
        survey.quotes_input |= variables.any(|name| name != "(" && !is_one_token(name));
    }
    survey
}

/// The names before a `!`, and the imported ones that look like a macro's and are no item's.
fn names_used_as_macros<'a>(program: &Program<'a>) -> FxHashSet<&'a str> {
    let (mut called, mut imported, mut items) =
        <(FxHashSet<_>, FxHashSet<_>, FxHashSet<_>)>::default();
    for code in program.units.iter().map(|unit| &unit.code) {
        for index in 0..code.len() {
            called.extend(
                code.name(index)
                    .filter(|_| code.text(index + 1) == "!" && code.is(index + 2, Kind::Open)),
            );
            items.extend(code.name(index).filter(|_| matches!(code.back(index, 1), "fn" | "mod")));
            let leaves =
                use_leaves(code, index, code.len()).into_iter().flat_map(|(leaves, _)| leaves);
            let bundled = leaves
                .filter(|leaf| !leaf.path.segments.first().is_some_and(|it| is_standard_crate(it)));
            imported.extend(
                bundled
                    .filter_map(|leaf| leaf.path.last())
                    .filter(|name| name.starts_with(char::is_lowercase)),
            );
        }
    }
    called.extend(imported.difference(&items));
    called
}
