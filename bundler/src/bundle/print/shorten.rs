//! Shortens the names that no program can see: macros' variables, and a library's private macros.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::bundle::load::Sources;
use crate::bundle::syntax::words::is_plain_macro;
use crate::bundle::syntax::{Code, Kind, Token, macro_rules_at, rules};

/// `tokens` with short names. `outside` has every word of the rest of the bundle.
pub fn shorten<'a>(
    tokens: &[Token<'a>],
    outside: &FxHashSet<&str>,
    sources: &Sources<'a>,
) -> Vec<Token<'a>> {
    let code = Code::new(tokens.to_vec());
    let mut renamed = tokens.to_vec();
    let mut rename = |places: Vec<Vec<usize>>, is_taken: &dyn Fn(&str) -> bool| {
        for (places, name) in places.into_iter().zip(short_names().filter(|name| !is_taken(name))) {
            let name = sources.intern(&name);
            for at in places {
                renamed[at].text = name;
            }
        }
    };

    let (mut index, mut defined) = (0, BTreeMap::new());
    while index < code.len() {
        if let Some(open) = macro_rules_at(&code, index) {
            defined.entry(code.text(index + 2)).or_insert(index);
            // An inner macro's variables cannot be told from the outer one's.
            for rule in rules(&code, open)
                .into_iter()
                .filter(|_| !code.has(code.inside(open), "macro_rules"))
            {
                rename(variables(&code, rule.matcher, rule.body), &|_| false);
            }
            index = code.after(open);
        } else {
            // A definition in a macro's input may be only data.
            index = if code.back(index, 1) == "!" && code.is(index, Kind::Open) {
                code.after(index)
            } else {
                index + 1
            };
        }
    }

    let mut uses: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for at in (0..code.len()).filter(|&at| code.is(at, Kind::Word)) {
        uses.entry(code.text(at)).or_default().push(at);
    }
    let is_macro_name = |&at: &usize| {
        let is_call = code.text(at + 1) == "!"
            && code.is(at + 2, Kind::Open)
            && !matches!(code.back(at, 1), "::" | "$");
        !code[at].verbatim && (is_call || code.back(at, 2) == "macro_rules")
    };
    // A call above the first definition may mean some other macro.
    let private = defined.into_iter().filter(|&(name, first)| {
        !outside.contains(name)
            && !is_plain_macro(name)
            && name != "thread_local"
            && uses
                .get(name)
                .is_some_and(|places| places[0] > first && places.iter().all(is_macro_name))
    });
    rename(private.map(|(name, _)| uses[name].clone()).collect(), &|name| {
        uses.contains_key(name) || outside.contains(name)
    });
    renamed
}

/// Where each variable of a rule stands; nothing, if the rule passes on one that it does not bind.
fn variables(code: &Code, matcher: Range<usize>, body: Range<usize>) -> Vec<Vec<usize>> {
    let is_variable = |&at: &usize| {
        code.back(at, 1) == "$" && code.is(at, Kind::Word) && code.text(at) != "crate"
    };
    let mut places: BTreeMap<_, _> =
        matcher.filter(is_variable).map(|at| (code.text(at), vec![at])).collect();
    for at in body.filter(is_variable) {
        let Some(known) = places.get_mut(code.text(at)) else { return Vec::new() };
        known.push(at);
    }
    places.into_values().collect()
}

fn short_names() -> impl Iterator<Item = String> {
    let letters = || ('a'..='z').chain('A'..='Z');
    let numbered =
        (0..).flat_map(move |number: u32| letters().map(move |letter| format!("{letter}{number}")));
    letters().map(String::from).chain(numbered)
}
