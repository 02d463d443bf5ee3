//! Keeps the meaning of a macro whose edition is not the bundle's.
//!
//! All other work on editions is in `bundle/editions`, which relies on rustc's migration lints.
//! Those lints miss the differences below, or see them only if a macro is called in its own crate.
//! They are handled here because the walk already knows which macros and calls are live.
//!
//! ```text
//! written for 2018                    in a bundle of 2021
//! ($p:pat) => …; (A | B) => …         ($p:pat_param) => …; (A | B) => …
//! () => { panic!("{") }               () => { panic!("{}","{") }
//! ```

use std::ops::Range;

use super::context::Context;
use crate::bundle::link::linker::Linker;
use crate::bundle::link::refusal::Refusal;
use crate::bundle::syntax::{Code, rules};
use crate::project::edition::Edition;
use crate::support::error::Result;

/// A fragment specifier that matches more from some edition on.
struct Widened {
    specifier: &'static str,
    since: Edition,
    /// The specifier that goes on matching only what this one did before.
    as_before: &'static str,
    /// A matcher that has one of these tokens may accept the newly matched input as well.
    rivals: &'static [&'static str],
    /// Whether an argument is of the newly matched kind.
    is_new: fn(&Code, Range<usize>) -> bool,
}

const WIDENED: [Widened; 2] = [
    Widened {
        specifier: "pat",
        since: Edition::E2021,
        as_before: "pat_param",
        rivals: &["|", "tt", "expr"],
        is_new: |code, argument| code.outermost(argument).any(|at| code.text(at) == "|"),
    },
    Widened {
        specifier: "expr",
        since: Edition::E2024,
        as_before: "expr_2021",
        rivals: &["_", "const", "tt", "ty", "pat", "pat_param"],
        is_new: |code, argument| {
            code.spells(argument.start, &["const", "{"])
                || (argument.len() == 1 && code.text(argument.start) == "_")
        },
    },
];

impl Widened {
    /// Where the macro whose rules open at `open` has this specifier above a rival rule. Only
    /// there can the edition change which rule a call takes.
    fn uses_above_rival(&self, code: &Code, open: usize) -> Vec<usize> {
        let matchers: Vec<_> = rules(code, open).into_iter().map(|rule| rule.matcher).collect();
        let is_rival =
            |it: &Range<usize>| self.rivals.iter().any(|rival| code.has(it.clone(), rival));
        let above = &matchers[..matchers.iter().rposition(is_rival).unwrap_or(0)];
        let is_use =
            |&at: &usize| code.back(at, 3) == "$" && code.spells(at - 1, &[":", self.specifier]);
        above.iter().cloned().flatten().filter(is_use).collect()
    }
}

/// Keeps the fragments of an older macro, whose rules open at `open`, as narrow as they were.
pub fn keep_older_fragments(linker: &mut Linker, context: &Context, open: usize) {
    for widened in WIDENED.iter().filter(|it| moves_into(context, it.since)) {
        for at in widened.uses_above_rival(context.code, open) {
            linker.edits[context.krate].replace(at..at + 1, widened.as_before);
        }
    }
}

/// An older edition has no specifier that matches all that a newer macro's does. So a call of
/// `callee` is refused if its `input` has an argument that shows the difference.
pub fn check_newer_fragments(context: &Context, callee: &str, input: Range<usize>) -> Result<()> {
    let (index, code, edition) = (context.index, context.code, context.index.program.edition);
    for widened in WIDENED.iter().filter(|it| edition < it.since) {
        let newer =
            index.crates.indices().filter(|&it| index.program.krate(it).edition >= widened.since);
        let is_affected = newer.flat_map(|krate| index.textual_macros(krate, callee)).any(|id| {
            let rules = index.nodes[id].item.body;
            rules.is_some_and(|open| !widened.uses_above_rival(index.code_of(id), open).is_empty())
        });
        let is_new = |argument: &Range<usize>| (widened.is_new)(code, argument.clone());
        if is_affected
            && let Some(new) = code.comma_separated(input.clone()).into_iter().find(is_new)
        {
            return Err(context.refuse(new.start, Refusal::NewerFragment { callee, edition }));
        }
    }
    Ok(())
}

/// Before 2021, a panic's message with no arguments is printed as it is, and need not be a literal.
/// From 2021 on it is a format string, so in an older macro's rules it gets `"{}"` before it.
pub fn keep_panic_message(linker: &mut Linker, context: &Context, name: &str, input: Range<usize>) {
    if !context.is_in_rules || !moves_into(context, Edition::E2021) {
        return;
    }
    let (code, edits) = (context.code, &mut linker.edits[context.krate]);
    let message = match (name, &code.comma_separated(input)[..]) {
        ("panic" | "unreachable", [it]) | ("assert" | "debug_assert", [_, it]) => it.clone(),
        _ => return,
    };
    let has_braces = message.len() == 1 && code.text(message.start).contains(['{', '}']);
    let is_variable = message.len() == 2 && code.text(message.start) == "$";
    if has_braces || is_variable {
        edits.insert_tokens(message.start, edits.glue_literal(["", "\"{}\"", ","], message.start));
    }
}

/// Whether the code was written before `edition`, and the bundle has that edition or a later one.
fn moves_into(context: &Context, edition: Edition) -> bool {
    let program = context.index.program;
    program.krate(context.krate).edition < edition && edition <= program.edition
}
