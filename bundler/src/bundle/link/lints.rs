//! Keeps each crate's lints to itself, as rustc does between crates.

use std::collections::BTreeSet;
use std::ops::Range;

use super::Linker;
use crate::bundle::load::Program;
use crate::bundle::resolve::NodeId;
use crate::bundle::syntax::{Code, Kind, attributes_in, header_end, rules};
use crate::project::edition::Edition;
use crate::project::{CrateId, SOLUTION};

/// Lints that became errors after many crates were published. cargo lets those off.
const LATE_ERRORS: [&str; 3] =
    ["dangerous_implicit_autorefs", "invalid_null_arguments", "invalid_reference_casting"];

impl<'a> Linker<'_, 'a> {
    /// The library macros that the solution calls, at first hand or not.
    fn macros_in_solution(&self) -> Vec<NodeId> {
        let index = self.index;
        let called =
            self.reach.sites.iter().filter(|(_, sites)| {
                sites.iter().any(|it| index.modules[it.module].krate == SOLUTION)
            });
        let mut macros: Vec<_> =
            called.map(|(&id, _)| id).filter(|&id| index.nodes[id].krate != SOLUTION).collect();
        macros.sort_unstable();
        macros
    }

    /// The lints that must not be errors in the solution, though it does not say so itself.
    pub(super) fn lints_to_spare_solution(&self) -> Vec<String> {
        let (index, program) = (self.index, self.index.program);
        let mut lints = program.units[SOLUTION].allowed_lints.clone();
        let mut stretches = vec![(SOLUTION, 0..program.code(SOLUTION).len())];
        stretches.extend(
            self.macros_in_solution()
                .into_iter()
                .map(|id| (index.nodes[id].krate, 0..index.code_of(id).len())),
        );
        if stretches.into_iter().any(|(krate, range)| has_old_static_mut(program, krate, range)) {
            lints.push("static_mut_refs".to_owned());
        }
        lints
    }

    /// Returns the lints that the solution turns on, which the libraries must allow.
    pub(super) fn relax_lints(&mut self, crate_attributes_end: usize) -> BTreeSet<&'a str> {
        let code = self.index.program.code(SOLUTION);
        let mut lints = BTreeSet::new();
        if self.modules.iter().all(Option::is_none) {
            return lints;
        }
        // rustc spares another crate's macros most lints, and cannot tell ours from the solution's.
        let macros = self.macros_in_solution();
        let is_level = |&at: &usize| {
            matches!(code.text(at), "warn" | "deny" | "forbid")
                && code.text(at + 1) == "("
                && matches!(code.back(at, 1), "[" | ",")
        };
        let is_attribute = |&at: &usize| {
            at < crate_attributes_end || code.back(at, 2) == "#" || code.back(at, 3) == "#"
        };
        for at in (0..code.len()).filter(is_level).filter(is_attribute) {
            let is_crate_wide = at < crate_attributes_end;
            let names = code
                .comma_separated(code.inside(at + 1))
                .into_iter()
                .filter(|part| part.len() == 1 && is_crate_wide);
            lints.extend(names.map(|part| code.text(part.start)));
            if code.text(at) != "warn" && !macros.is_empty() {
                self.edits[SOLUTION].replace(at..at + 1, "warn");
            } else if code.text(at) == "forbid" && is_crate_wide {
                self.edits[SOLUTION].replace(at..at + 1, "deny");
            }
        }
        for id in macros {
            self.quieten(id);
        }
        lints
    }

    /// Allows `unused` on each `let` and each item that the macro writes.
    fn quieten(&mut self, id: NodeId) {
        let (code, node) = (self.index.code_of(id), &self.index.nodes[id]);
        if node.survey().is_some() {
            return;
        }
        for rule in node.item.body.into_iter().flat_map(|open| rules(code, open)) {
            let mut at = rule.body.start;
            while at < rule.body.end {
                let is_input = code.back(at, 1) == "!" && code.is(at, Kind::Open);
                let starts_statement = at == rule.body.start
                    || matches!(code.back(at, 1), "{" | "}" | ";")
                    || code.spells(at - 2, &["$", "("])
                        && code.text(at) == "let"
                        && !matches!(code.back(at, 3), "if" | "while" | "&");
                let end =
                    if starts_statement { quiet_extent(code, at..rule.body.end) } else { None };
                if end.is_some() {
                    let edits = &mut self.edits[node.krate];
                    let mut attribute = edits.glue("#[allow(unused)]", at);
                    attribute[0].lead = code[at].lead;
                    edits.insert_tokens(at, attribute);
                }
                at = end.unwrap_or(if is_input { code.after(at) } else { at + 1 });
            }
        }
    }
}

/// If a `let` or an item starts `range`, how far one attribute on it is sure to reach.
fn quiet_extent(code: &Code, range: Range<usize>) -> Option<usize> {
    let keyword = attributes_in(code, range.clone())
        .take_while(|it| !it.is_inner)
        .last()
        .map_or(range.start, |it| it.range.end);
    let is_named = code.is(keyword + 1, Kind::Word) || code.text(keyword + 1) == "$";
    let is_item = match code.text(keyword) {
        "let" | "use" | "pub" | "macro_rules" => true,
        "fn" | "struct" | "enum" | "const" | "static" | "type" | "trait" | "mod" => {
            is_named && code.text(keyword + 1) != "move"
        }
        "impl" => header_end(code, keyword..range.end).is_some_and(|end| code.text(end) == "{"),
        _ => false,
    };
    let end = || {
        code.outermost(keyword..range.end)
            .find(|&at| matches!(code.text(at), ";" | "{") || code.is(at, Kind::Close))
    };
    is_item.then(|| end().map_or(range.end, |end| code.after(end)))
}

pub fn lints_to_allow(program: &Program, krate: CrateId, of_solution: &BTreeSet<&str>) -> String {
    let mut lints = vec!["warnings"];
    lints.extend(of_solution.iter().filter(|&&lint| lint != "warnings"));
    lints.extend(program.units[krate].allowed_lints.iter().map(String::as_str));
    let code = program.code(krate);
    if program.krate(krate).is_published() && code.has(0..code.len(), "unsafe") {
        lints.extend(LATE_ERRORS);
    }
    lints.extend(has_old_static_mut(program, krate, 0..code.len()).then_some("static_mut_refs"));
    lints.join(", ")
}

/// A reference to one is an error from 2024 on.
fn has_old_static_mut(program: &Program, krate: CrateId, mut range: Range<usize>) -> bool {
    program.krate(krate).edition < Edition::E2024
        && program.edition >= Edition::E2024
        && range.any(|at| program.code(krate).spells(at, &["static", "mut"]))
}
