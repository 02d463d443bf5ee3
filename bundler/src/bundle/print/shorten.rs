//! Shortens the names that no program can see: macros' variables, and a library's private macros.
//! All other names stay, since `Debug` and `type_name` can print them.
//!
//! ```text
//! macro_rules! double { ($value:expr) => { $value * 2 } }      double!(4)
//! macro_rules! a { ($a:expr) => { $a * 2 } }                   a!(4)
//! ```

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::bundle::link::{LibraryModule, Linked};
use crate::bundle::load::Sources;
use crate::bundle::syntax::words::is_plain_macro;
use crate::bundle::syntax::{Code, Kind, Token, macro_rules_at, rules};

/// The indexes of all the tokens that spell one name.
type Occurrences = Vec<usize>;

/// The tokens of `library`, one of those in `linked`, with short names.
pub fn with_short_names<'a>(
    library: &LibraryModule<'a>,
    linked: &Linked,
    sources: &Sources<'a>,
) -> Vec<Token<'a>> {
    let code = Code::new(library.tokens.clone());
    let others = linked.libraries.iter().filter(|it| it.krate != library.krate);
    let outside: FxHashSet<_> =
        others.flat_map(|it| &it.tokens).chain(&linked.solution).map(|it| it.text).collect();
    let mut words: BTreeMap<&str, Occurrences> = BTreeMap::new();
    for at in (0..code.len()).filter(|&at| code.is(at, Kind::Word)) {
        words.entry(code.text(at)).or_default().push(at);
    }

    let mut renamed = library.tokens.clone();
    let mut rename = |(occurrences, name): (&Occurrences, String)| {
        let name = sources.intern(&name);
        for &at in occurrences {
            renamed[at].text = name;
        }
    };
    let mut scopes: BTreeMap<&str, Vec<Range<usize>>> = BTreeMap::new();
    for open in definitions(&code) {
        scopes.entry(code.back(open, 1)).or_default().push(textual_scope(&code, open));
        for variables in variables_by_rule(&code, open) {
            variables.values().zip(short_names()).for_each(&mut rename);
        }
    }
    let private_macros = scopes.into_iter().filter_map(|(name, scopes)| {
        let is_shared = outside.contains(name) || is_plain_macro(name) || name == "thread_local";
        // A call that no definition has in its scope means another macro of the same name.
        let is_in_scope = |at: &usize| scopes.iter().any(|scope| scope.contains(at));
        let all_mean_it =
            |at: &&Occurrences| at.iter().all(is_in_scope) && all_name_a_macro(&code, at);
        words.get(name).filter(|_| !is_shared).filter(all_mean_it)
    });
    let is_free = |name: &String| !words.contains_key(&**name) && !outside.contains(&**name);
    private_macros.zip(short_names().filter(is_free)).for_each(rename);
    renamed
}

/// The bracket that opens the rules of each `macro_rules!`. Those inside another macro's rules or
/// input are left out, as they may be only data.
fn definitions(code: &Code) -> Vec<usize> {
    let (mut found, mut at) = (Vec::new(), 0);
    while at < code.len() {
        let rules = macro_rules_at(code, at);
        found.extend(rules);
        let input = (code.back(at, 1) == "!").then_some(at);
        at = rules.or(input).map_or(at + 1, |open| code.after(open));
    }
    found
}

/// Where the macro whose rules open at `open` is in scope: from its name to the end of its block or
/// module, or beyond that of a `#[macro_use]` module.
fn textual_scope(code: &Code, open: usize) -> Range<usize> {
    let has_macro_use = |brace: usize| {
        let header = (0..brace).rev().map(|at| code.text(at));
        let mut header = header.take_while(|it| !matches!(*it, ";" | "{" | "}"));
        code.back(brace, 2) == "mod" && header.any(|it| it == "macro_use")
    };
    let block = code.brackets_around(open).find(|&it| !has_macro_use(it));
    open - 1..block.map_or(code.len(), |it| code.after(it))
}

/// The variables of each rule of the macro whose rules open at `open`. A rule is left out if it
/// has variables that are not its own, as it does when it defines another macro.
fn variables_by_rule<'a>(code: &Code<'a>, open: usize) -> Vec<BTreeMap<&'a str, Occurrences>> {
    if code.has(code.inside(open), "macro_rules") {
        return Vec::new();
    }
    let is_variable = |&at: &usize| {
        code.back(at, 1) == "$" && code.is(at, Kind::Word) && code.text(at) != "crate"
    };
    let by_rule = rules(code, open).into_iter().filter_map(|rule| {
        let mut variables: BTreeMap<_, _> =
            rule.matcher.filter(is_variable).map(|at| (code.text(at), vec![at])).collect();
        for at in rule.body.filter(is_variable) {
            variables.get_mut(code.text(at))?.push(at);
        }
        Some(variables)
    });
    by_rule.collect()
}

/// Whether each of these words defines a macro or calls it without a path, and is never printed.
fn all_name_a_macro(code: &Code, occurrences: &[usize]) -> bool {
    occurrences.iter().all(|&at| {
        let is_call = code.text(at + 1) == "!"
            && code.is(at + 2, Kind::Open)
            && !matches!(code.back(at, 1), "::" | "$");
        !code[at].verbatim && (is_call || code.back(at, 2) == "macro_rules")
    })
}

/// `a` to `Z`, then `a0` to `Z0`, `a1` and so on.
fn short_names() -> impl Iterator<Item = String> {
    let letters = || ('a'..='z').chain('A'..='Z');
    let numbered =
        (0..).flat_map(move |number: u32| letters().map(move |letter| format!("{letter}{number}")));
    letters().map(String::from).chain(numbered)
}
