//! Finds the tokens of a library that a minified bundle is the same program without.
//!
//! ```text
//! pub(self) fn f<T,>(a: T) where T: Copy, { (a,); }      fn f<T>(a: T) where T: Copy { (a,); }
//! macro_rules! m { () => { #[must_use] fn g() {} }; }    macro_rules! m { () => { fn g() {} } }
//! ```
//!
//! A macro's input and its matchers stay whole, since any token there can decide which rule applies.

use std::ops::Range;

use crate::bundle::syntax::{Attribute, Code, Kind, Token, attribute_at, macro_rules_at, rules};

pub fn without_needless<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let code = Code::new(tokens.to_vec());
    let mut is_needed = vec![true; code.len()];
    mark(&code, 0..code.len(), &mut is_needed);
    let (mut kept, mut follows_gap) = (Vec::new(), false);
    for (token, is_needed) in code.iter().zip(is_needed) {
        // An empty lead would tell `minify` that the token may touch the one before it.
        kept.extend(is_needed.then(|| if follows_gap { token.with_lead(" ") } else { *token }));
        follows_gap = !is_needed;
    }
    kept
}

/// Clears `is_needed` for the needless tokens in `range`, which is code or the body of a rule.
fn mark(code: &Code, range: Range<usize>, is_needed: &mut [bool]) {
    let mut at = range.start;
    while at < range.end {
        if let Some(open) = macro_rules_at(code, at) {
            at = code.after(open);
            for rule in rules(code, open) {
                mark(code, rule.body, is_needed);
            }
            is_needed[at - 2] = code.text(at - 2) != ";";
        } else if code.is(at, Kind::Open) && code.back(at, 1) == "!" {
            at = code.after(at);
        } else if let Some(attribute) = attribute_at(code, at) {
            is_needed[attribute.range.clone()].fill(!is_idle(code, &attribute));
            at = attribute.range.end;
        } else if code.spells(at, &["pub", "(", "self", ")"]) && code.back(at, 2) != "$" {
            is_needed[at..at + 4].fill(false);
            at += 4;
        } else {
            is_needed[at] = !code.is(at, Kind::Doc) && !is_trailing_comma(code, at);
            at += 1;
        }
    }
}

/// Whether `attribute` is only for readers, or adds warnings. The loader has dropped most of these,
/// but not those in an exported macro. One with a metavariable may be what makes a `$(…)*` repeat.
fn is_idle(code: &Code, attribute: &Attribute) -> bool {
    let is_for_clippy = |lint: &Range<usize>| code.text(lint.start) == "clippy";
    !code.has(attribute.range.clone(), "$")
        && match attribute.name(code) {
            "doc" | "must_use" | "deprecated" | "rustfmt" => true,
            "allow" | "expect" if code.is(attribute.meta.start + 1, Kind::Open) => code
                .comma_separated(code.inside(attribute.meta.start + 1))
                .iter()
                .all(is_for_clippy),
            _ => false,
        }
}

fn is_trailing_comma(code: &Code, at: usize) -> bool {
    if code.text(at) != "," || !matches!(code.text(at + 1), "}" | "]" | ")" | ">" | "{") {
        return false;
    }
    let Some(open) = code.brackets_around(at).next() else { return false };
    // In a macro's rules, `$($item,)*` repeats its comma.
    if code.back(open, 1) == "$" {
        return false;
    }
    match code.text(at + 1) {
        // `(a,)` is a tuple, and `(a)` is not. A comma within `<…>` or `|…|` may not be the list's.
        ")" => {
            let before = || code.outermost(open + 1..at).map(|it| code.text(it));
            let is_call = code.name(open.wrapping_sub(1)).is_some() && code.back(open, 2) != "$";
            let is_plain = |text: &&str| !matches!(*text, "<" | "|" | "$");
            is_call || before().take_while(is_plain).any(|text| text == ",")
        }
        // The commas of `[a, { b }]` and `A<u8, { 1 }>` are needed, but not one that ends a `where`.
        "{" => {
            let earlier = (open..at).rev().map(|it| code.text(it));
            let is_argument = matches!(code.text(code.after(at + 1)), "," | ">");
            !is_argument
                && earlier.take_while(|it| !matches!(*it, ";" | "{" | "}")).any(|it| it == "where")
        }
        _ => true,
    }
}
