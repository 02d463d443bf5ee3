//! What only a crate root can say moves to the solution.

use std::collections::{BTreeMap, BTreeSet};

use super::Linker;
use crate::bundle::syntax::{Attribute, Code, attributes_in, string_value};
use crate::project::{Role, SOLUTION};

fn crate_attributes(code: &Code) -> impl Iterator<Item = Attribute> {
    attributes_in(code, 0..code.len()).take_while(|attribute| attribute.is_inner)
}

fn limit_in(code: &Code, attribute: &Attribute) -> Option<u64> {
    string_value(code.text(attribute.meta.start + 2))?.parse().ok()
}

impl<'a> Linker<'_, 'a> {
    /// Returns the lints that the solution turns on, which the libraries must allow.
    pub(super) fn merge_crate_attributes(&mut self) -> BTreeSet<&'a str> {
        let program = self.index.program;
        let solution = program.code(SOLUTION);
        let mut limits = BTreeMap::new();
        let mut features = BTreeSet::new();
        for krate in program.units.indices().filter(|&it| self.modules[it].is_some()) {
            let code = program.code(krate);
            for attribute in crate_attributes(code) {
                match attribute.name(code) {
                    name @ ("recursion_limit" | "type_length_limit") => {
                        let limit = limits.entry(name).or_insert(0);
                        *limit = limit_in(code, &attribute).unwrap_or(0).max(*limit);
                    }
                    "feature" => features
                        .extend(attribute.meta.clone().skip(1).filter_map(|at| code.name(at))),
                    "macro_use" | "no_builtins" | "no_main" => {}
                    _ => continue,
                }
                self.edits[krate].remove(attribute.range);
            }
        }

        let top = crate_attributes(solution).last().map_or(0, |last| last.range.end);
        let spared = self.lints_to_spare_solution();
        let edits = &mut self.edits[SOLUTION];
        let mut lines = Vec::new();
        for (name, limit) in limits {
            let literal = edits.literal(&format!("\"{limit}\""), 0).with_lead(" ");
            match crate_attributes(solution).find(|it| it.name(solution) == name) {
                Some(own) if limit_in(solution, &own) >= Some(limit) => {}
                Some(own) => edits.replace_with(own.meta.end - 1..own.meta.end, vec![literal]),
                // A limit below the default holds only the library back.
                None if limit <= 128 => {}
                None => lines.push(
                    [edits.glue(&format!("#![{name} ="), 0), vec![literal], edits.glue("]", 0)]
                        .concat(),
                ),
            }
        }
        features.retain(|feature| !solution.has(0..top, feature));
        lines.extend(
            features.iter().map(|feature| edits.glue(&format!("#![feature({feature})]"), 0)),
        );
        lines.extend(
            (!spared.is_empty())
                .then(|| edits.glue(&format!("#![allow({})]", spared.join(", ")), 0)),
        );
        for mut line in lines {
            line[0].lead = if top == 0 { "" } else { "\n" };
            edits.insert_tokens(top, line);
        }
        self.hoist_provided_macros();
        self.relax_lints(top)
    }

    /// Only the crate root can have a `#[macro_use] extern crate`.
    fn hoist_provided_macros(&mut self) {
        let program = self.index.program;
        let libraries = program.units.indices().filter(|&it| self.modules[it].is_some());
        let used: BTreeSet<_> =
            libraries.flat_map(|krate| &self.index.crates[krate].macro_use).collect();
        for provided in
            used.into_iter().map(|&id| program.krate(id)).filter(|it| it.role == Role::Provided)
        {
            let line = format!(
                "\n#[allow(unused_imports)] #[macro_use] extern crate {} as _;",
                provided.name
            );
            self.edits[SOLUTION].insert(program.code(SOLUTION).len(), &line);
        }
    }
}
