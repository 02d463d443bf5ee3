//! This pass moves to the solution the attributes that only a crate's root may have.
//!
//! The bundle gets the highest of each limit, and all the unstable features. The attributes that
//! mean nothing to a module are dropped.
//!
//! ```text
//! // main.rs                            #![recursion_limit = "512"]
//! fn main() { … }                       fn main() { … }
//! // lib.rs
//! #![recursion_limit = "512"]           pub mod lib { … }
//! ```

use std::collections::{BTreeMap, BTreeSet};

use super::linker::Linker;
use crate::bundle::syntax::{Attribute, Code, Token, attributes_in, string_value};
use crate::project::SOLUTION;

const DEFAULT_RECURSION_LIMIT: u64 = 128;

pub fn move_to_solution(linker: &mut Linker) {
    let program = linker.index.program;
    let (mut limits, mut features) = (BTreeMap::new(), BTreeSet::new());
    for krate in linker.libraries() {
        let code = program.code(krate);
        for attribute in crate_attributes(code) {
            match attribute.name(code) {
                name @ ("recursion_limit" | "type_length_limit") => {
                    let limit = limits.entry(name).or_insert(0);
                    *limit = limit_in(code, &attribute).unwrap_or(0).max(*limit);
                }
                "feature" => features.extend(attribute.meta.skip(1).filter_map(|at| code.name(at))),
                "macro_use" | "no_builtins" | "no_main" => {}
                _ => continue,
            }
            linker.edits[krate].remove(attribute.range);
        }
    }
    for (name, limit) in limits {
        raise_limit(linker, name, limit);
    }
    let solution = program.code(SOLUTION);
    for feature in features.into_iter().filter(|it| !solution.has(0..end_of_all(solution), it)) {
        add_to_solution(linker, linker.edits[SOLUTION].glue(&format!("#![feature({feature})]"), 0));
    }
}

/// Makes the solution's limit `name` at least `limit`.
fn raise_limit(linker: &mut Linker, name: &str, limit: u64) {
    let (code, edits) = (linker.index.program.code(SOLUTION), &mut linker.edits[SOLUTION]);
    let literal = format!("\"{limit}\"");
    match crate_attributes(code).find(|it| it.name(code) == name) {
        Some(own) if limit_in(code, &own) >= Some(limit) => {}
        Some(own) => {
            let value = own.meta.end - 1..own.meta.end;
            edits.replace_with(value, edits.glue_literal(["", &literal, ""], 0));
        }
        // A library that lowers its own limit must not lower the solution's.
        None if limit <= DEFAULT_RECURSION_LIMIT => {}
        None => {
            let attribute = edits.glue_literal([&format!("#![{name} = "), &literal, "]"], 0);
            add_to_solution(linker, attribute);
        }
    }
}

/// Adds `attribute` on a line below the solution's own crate attributes.
pub fn add_to_solution<'a>(linker: &mut Linker<'_, 'a>, mut attribute: Vec<Token<'a>>) {
    let end = end_of_all(linker.index.program.code(SOLUTION));
    attribute[0].lead = if end == 0 { "" } else { "\n" };
    linker.edits[SOLUTION].insert_tokens(end, attribute);
}

/// The index of the first token after the crate attributes of `code`.
pub fn end_of_all(code: &Code) -> usize {
    crate_attributes(code).last().map_or(0, |last| last.range.end)
}

/// The `#![…]` and `//!` with which a crate's code starts.
fn crate_attributes(code: &Code) -> impl Iterator<Item = Attribute> {
    attributes_in(code, 0..code.len()).take_while(|attribute| attribute.is_inner)
}

fn limit_in(code: &Code, attribute: &Attribute) -> Option<u64> {
    string_value(code.text(attribute.meta.start + 2))?.parse().ok()
}
