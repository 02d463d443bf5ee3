//! Macro calls and `macro_rules!` definitions.

use std::ops::Range;

use super::path::{Path, PathRoot, path_at};
use super::token::{Code, Kind};
use super::words::is_standard_crate;

#[derive(Clone, Debug)]
pub struct MacroCall<'a> {
    pub path: Path<'a>,
    /// The bracket that opens its input.
    pub open: usize,
}

impl<'a> MacroCall<'a> {
    /// The call that `path` begins, if a `!` and a bracket follow it.
    pub fn after(code: &Code<'a>, path: &Path<'a>) -> Option<Self> {
        let open = path.range.end + 1;
        let is_call = code.text(open - 1) == "!" && code.is(open, Kind::Open);
        is_call.then(|| Self { path: path.clone(), open })
    }

    /// Its name, if the path could be that of a standard macro, as `vec` and `std::vec` could.
    pub fn standard_name(&self) -> Option<&'a str> {
        let is_in_std = matches!(self.path.root, PathRoot::Relative | PathRoot::Global)
            && self.path.segments.first().is_some_and(|first| is_standard_crate(first));
        self.path.lone_name().or(self.path.last().filter(|_| is_in_std))
    }
}

pub fn macro_call_at<'a>(code: &Code<'a>, start: usize) -> Option<MacroCall<'a>> {
    // Most tokens start no call, and reading a path allocates.
    if !matches!(code.text(start + 1), "!" | "::") && !matches!(code.text(start), "::" | "$") {
        return None;
    }
    MacroCall::after(code, &path_at(code, start)?)
}

/// The bracket that opens the rules of the `macro_rules! name` or `macro_rules! $name` at `start`.
pub fn macro_rules_at(code: &Code, start: usize) -> Option<usize> {
    if !code.spells(start, &["macro_rules", "!"]) {
        return None;
    }
    let open = start + 3 + usize::from(code.text(start + 2) == "$");
    code.is(open, Kind::Open).then_some(open)
}

/// One `(matcher) => { body }` of a `macro_rules!`. The ranges leave out the brackets.
#[derive(Clone, Debug)]
pub struct Rule {
    pub matcher: Range<usize>,
    pub body: Range<usize>,
}

/// The rules inside the bracket at `open`. When a macro defines this one, rules may stand in a
/// repetition, as in `$((…) => {…};)*`, and those are found too.
pub fn rules(code: &Code, open: usize) -> Vec<Rule> {
    let mut found = Vec::new();
    for at in code.outermost(code.inside(open)).filter(|&at| code.is(at, Kind::Open)) {
        let arrow = code.after(at);
        if code.text(arrow) == "=>" && code.is(arrow + 1, Kind::Open) {
            found.push(Rule { matcher: code.inside(at), body: code.inside(arrow + 1) });
        } else if code.back(at, 1) == "$" {
            found.extend(rules(code, at));
        }
    }
    found
}
