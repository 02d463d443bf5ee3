//! Tells a solution's variables from the library's functions of the same names.
//!
//! After `use lib::prelude::*`, any common word may be the name of a function. A variable hides it:
//!
//! ```text
//! let runs = runs(row).count();      the first `runs` is a variable, and the second the function
//! rows.map(|runs| runs + 1);         both are the closure's variable
//! rows.map(runs);                    the function, unless a variable is in scope
//! ```
//!
//! This knows the variables of `let`, `for`, closures and plain functions. Any other is taken for
//! the function, which only makes the bundle larger.

use std::ops::Range;

use crate::bundle::syntax::{Code, Kind};

/// Whether the lone name at `at` is surely a variable or a field, given that it is no constant.
pub fn is_variable(code: &Code, at: usize) -> bool {
    // An import in an inner block hides the variable in turn.
    let covers = |scope: Range<usize>| scope.contains(&at) && !code.has(scope, "use");
    let mut namesakes = (0..at).rev().filter(|&it| code.text(it) == code.text(at));
    code.text(at + 1) == ":"
        || scope_of(code, at).is_some()
        || namesakes.any(|it| scope_of(code, it).is_some_and(covers))
}

/// If the name at `at` is a new variable, the tokens that surely see it.
fn scope_of(code: &Code, at: usize) -> Option<Range<usize>> {
    let is_field = code.text(at + 1) == ":"
        && code.brackets_around(at).next().is_some_and(|open| code.text(open) == "{")
        && matches!(code.back(at, 1), "{" | ",");
    if is_field || matches!(code.text(at + 1), "(" | "{" | "::" | "!") {
        return None;
    }
    // The pattern is the name itself, or some brackets around it.
    std::iter::once(at).chain(code.brackets_around(at)).find_map(|pattern| {
        let is_in_pattern = |it: usize| {
            code.name(it).is_some() || matches!(code.text(it), "&" | "mut" | "ref" | "::" | ",")
        };
        let opener = (0..pattern).rev().find(|&it| !is_in_pattern(it))?;
        let end = code.brackets_around(pattern).next().map_or(code.len(), |it| code.inside(it).end);
        let rest = code.after(pattern)..end;
        let find = |start, texts: &[&str]| {
            code.outermost(start..end).find(|&it| texts.contains(&code.text(it)))
        };
        match (code.back(opener, 1), code.text(opener)) {
            (";" | "{" | "}", "let") => Some(find(rest.start, &[";"])?..end),
            ("if" | "while", "let") => Some(next_block(code, rest)),
            (_, "for") if code.text(rest.start) == "in" => Some(next_block(code, rest)),
            (_, "fn") if code.text(pattern) == "(" && code.text(at + 1) == ":" => {
                Some(next_block(code, rest))
            }
            ("(" | "," | "=" | "move", "|") => {
                let body = find(rest.start, &["|"])?;
                Some(body..find(body, &[",", ";"]).unwrap_or(end))
            }
            _ => None,
        }
    })
}

/// The block that the header in `range` leads to. It is empty if the header may hold a block.
fn next_block(code: &Code, range: Range<usize>) -> Range<usize> {
    let is_plain = |it: usize| {
        let is_keyword = code.is(it, Kind::Word) && code.name(it).is_none();
        (!is_keyword || matches!(code.text(it), "in" | "as" | "mut" | "self"))
            && !matches!(code.text(it), "{" | ";" | "|" | "!")
    };
    let has_result = code.text(range.start) == "->";
    let open = code.outermost(range).find(|&it| !is_plain(it));
    // Braces after a name or a bracket end the header. After an operator they are a part of it.
    // The `>` that ends a function's result type is no operator.
    let ends_header = |&open: &usize| {
        let follows_operator = code.is(open - 1, Kind::Punct) && !has_result;
        code.text(open) == "{" && !follows_operator && code.back(open, 1) != "in"
    };
    open.filter(ends_header).map_or(0..0, |open| code.inside(open))
}
