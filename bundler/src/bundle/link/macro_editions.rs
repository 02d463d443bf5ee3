//! What editions read differently in macros. rustc's lints miss these, or see them only where a
//! macro is called in its own crate.

use std::ops::Range;

use crate::support::error::Result;

use super::Linker;
use super::rewrite::Passage;
use crate::bundle::syntax::{Code, rules};
use crate::project::edition::Edition;

/// A fragment specifier that matches more from some edition on.
struct Widened {
    specifier: &'static str,
    since: Edition,
    /// The specifier that goes on matching what this one did.
    as_before: &'static str,
    /// What a later rule must have, to match what this one now takes from it.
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
    /// Its uses, in the macro whose rules open at `open`, that could take input from a later rule.
    fn contested(&self, code: &Code, open: usize) -> Vec<usize> {
        let rules = rules(code, open);
        let is_rival =
            |matcher: &Range<usize>| self.rivals.iter().any(|it| code.has(matcher.clone(), it));
        let earlier = &rules[..rules.iter().rposition(|rule| is_rival(&rule.matcher)).unwrap_or(0)];
        let tokens = earlier.iter().flat_map(|rule| rule.matcher.clone());
        tokens
            .filter(|&at| {
                code.text(at) == self.specifier
                    && code.back(at, 1) == ":"
                    && code.back(at, 3) == "$"
            })
            .collect()
    }
}

impl<'a> Linker<'_, 'a> {
    /// Keeps an older macro's fragments as narrow as they were.
    pub(super) fn keep_fragments(&mut self, passage: &Passage<'a>, open: usize) {
        let program = self.index.program;
        let written = program.krate(passage.krate).edition;
        for widened in WIDENED.iter().filter(|it| written < it.since && it.since <= program.edition)
        {
            for at in widened.contested(passage.code, open) {
                self.edits[passage.krate].replace(at..at + 1, widened.as_before);
            }
        }
    }

    /// The other way round there is no specifier to turn to, so a call that shows it is refused.
    pub(super) fn check_new_fragments(
        &self,
        passage: &Passage<'a>,
        name: &str,
        input: &Range<usize>,
    ) -> Result<()> {
        let (index, code, edition) = (self.index, passage.code, self.index.program.edition);
        for widened in WIDENED.iter().filter(|it| edition < it.since) {
            let newer = index
                .crates
                .indices()
                .filter(|&it| index.program.krate(it).edition >= widened.since);
            let mut definitions = newer.flat_map(|krate| index.textual(krate, name));
            let is_contested = |id: crate::bundle::resolve::NodeId| {
                index.nodes[id]
                    .item
                    .body
                    .is_some_and(|open| !widened.contested(index.code_of(id), open).is_empty())
            };
            if definitions.any(is_contested)
                && let Some(new) = code
                    .comma_separated(input.clone())
                    .into_iter()
                    .find(|it| (widened.is_new)(code, it.clone()))
            {
                let message =
                    format!("`{name}!` may take another rule for this in edition {edition}");
                return Err(self.refuse(
                    passage,
                    new.start,
                    &message,
                    "put the argument in parentheses, or match it with `tt`",
                ));
            }
        }
        Ok(())
    }

    /// Before 2021 a lone message is no format string.
    pub(super) fn keep_panic_message(
        &mut self,
        passage: &Passage<'a>,
        name: &str,
        input: Range<usize>,
    ) {
        let (program, code) = (self.index.program, passage.code);
        if !passage.is_in_rules
            || program.krate(passage.krate).edition >= Edition::E2021
            || program.edition < Edition::E2021
        {
            return;
        }
        let parts = code.comma_separated(input);
        let (("panic" | "unreachable", [message]) | ("assert" | "debug_assert", [_, message])) =
            (name, &parts[..])
        else {
            return;
        };
        let has_braces = message.len() == 1 && code.text(message.start).contains(['{', '}']);
        if has_braces || (message.len() == 2 && code.text(message.start) == "$") {
            let edits = &mut self.edits[passage.krate];
            let tokens = [edits.literal("\"{}\"", message.start)]
                .into_iter()
                .chain(edits.glue(",", message.start));
            edits.insert_tokens(message.start, tokens.collect());
        }
    }
}
