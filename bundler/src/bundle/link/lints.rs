//! This pass keeps the solution's lints away from the libraries' code.
//!
//! Between crates rustc does that itself, and it also skips most lints in what another crate's
//! macro writes. In a bundle everything is one crate. So each library's module allows every lint
//! that the solution turns on, and a library's macro allows `unused` on what it writes.
//!
//! ```text
//! #![forbid(missing_docs)]              #![deny(missing_docs)]
//! fn main() { lib::f() }                fn main() { lib::f() }
//!                                       #[allow(warnings, missing_docs)]
//!                                       pub mod lib { … }
//!
//! () => { let x = 1; }                  () => { #[allow(unused)] let x = 1; }
//! ```

use std::collections::BTreeSet;
use std::ops::Range;

use super::crate_attributes;
use super::linker::Linker;
use crate::bundle::load::Program;
use crate::bundle::resolve::NodeId;
use crate::bundle::shake::CallSite;
use crate::bundle::syntax::{Code, Kind, attributes_in, header_end, rules};
use crate::project::edition::Edition;
use crate::project::{CrateId, SOLUTION};

/// Lints that became errors after many crates were published. cargo never fails a published crate
/// for a lint, so such crates still build.
const LATE_ERRORS: [&str; 3] =
    ["dangerous_implicit_autorefs", "invalid_null_arguments", "invalid_reference_casting"];

pub fn spare_library_code(linker: &mut Linker) {
    let macros = library_macros_in_solution(linker);
    allow_in_solution(linker, &macros);
    if !linker.libraries().is_empty() {
        lower_levels(linker, &macros);
    }
    for id in macros {
        allow_unused_in_rules(linker, id);
    }
}

/// The lints that the module of the library `krate` allows.
pub fn allowed_in_library<'p>(program: &'p Program, krate: CrateId) -> Vec<&'p str> {
    let (solution, code) = (program.code(SOLUTION), program.code(krate));
    let levels = (0..crate_attributes::end_of_all(solution)).filter(|&at| is_level(solution, at));
    let names = levels.flat_map(|at| solution.comma_separated(solution.inside(at + 1)));
    // A longer name, such as `clippy::all`, is a lint of some other tool.
    let turned_on: BTreeSet<_> =
        names.filter(|name| name.len() == 1).map(|name| solution.text(name.start)).collect();

    let mut lints = vec!["warnings"];
    lints.extend(turned_on.into_iter().filter(|&lint| lint != "warnings"));
    lints.extend(program.units[krate].allowed_lints.iter().map(String::as_str));
    if program.krate(krate).is_published() && code.has(0..code.len(), "unsafe") {
        lints.extend(LATE_ERRORS);
    }
    lints.extend(needs_static_mut_refs(program, krate).then_some("static_mut_refs"));
    lints
}

/// The libraries' macros that are expanded in the solution, by its own calls or through others.
fn library_macros_in_solution(linker: &Linker) -> BTreeSet<NodeId> {
    let index = linker.index;
    let is_in_solution = |site: &CallSite| index.modules[site.module].krate == SOLUTION;
    let expanded =
        linker.liveness.sites.iter().filter(|(_, sites)| sites.iter().any(is_in_solution));
    expanded.map(|(&id, _)| id).filter(|&id| index.nodes[id].krate != SOLUTION).collect()
}

/// Writes down the lints that the solution's build allows without an attribute in its code.
fn allow_in_solution(linker: &mut Linker, macros: &BTreeSet<NodeId>) {
    let (index, program) = (linker.index, linker.index.program);
    let mut lints = program.units[SOLUTION].allowed_lints.clone();
    let authors: BTreeSet<_> = macros.iter().map(|&id| index.nodes[id].krate).collect();
    if authors.into_iter().chain([SOLUTION]).any(|krate| needs_static_mut_refs(program, krate)) {
        lints.push("static_mut_refs".to_owned());
    }
    if !lints.is_empty() {
        let attribute = linker.edits[SOLUTION].glue(&format!("#![allow({})]", lints.join(", ")), 0);
        crate_attributes::add_to_solution(linker, attribute);
    }
}

/// Whether `krate` must allow the lint `static_mut_refs`. A reference to a `static mut` is only a
/// warning before 2024, but is an error once the crate's code is in a bundle of that edition.
fn needs_static_mut_refs(program: &Program, krate: CrateId) -> bool {
    let code = program.code(krate);
    program.krate(krate).edition < Edition::E2024
        && program.edition >= Edition::E2024
        && (0..code.len()).any(|at| code.spells(at, &["static", "mut"]))
}

/// Turns a crate-wide `forbid` into `deny`, which a library's `allow` can override. If the solution
/// expands any of a library's `macros`, no `allow` reaches all of that code, so `forbid` and `deny`
/// become `warn` wherever they stand.
fn lower_levels(linker: &mut Linker, macros: &BTreeSet<NodeId>) {
    let code = linker.index.program.code(SOLUTION);
    let crate_wide = 0..crate_attributes::end_of_all(code);
    for at in (0..code.len()).filter(|&at| is_level(code, at) && code.text(at) != "warn") {
        let is_attribute = code.back(at, 2) == "#" || code.back(at, 3) == "#";
        if !macros.is_empty() && (crate_wide.contains(&at) || is_attribute) {
            linker.edits[SOLUTION].replace(at..at + 1, "warn");
        } else if crate_wide.contains(&at) && code.text(at) == "forbid" {
            linker.edits[SOLUTION].replace(at..at + 1, "deny");
        }
    }
}

/// Whether the word at `at` turns lints on, as in `[deny(…)]` or `[cfg_attr(…, deny(…))]`.
fn is_level(code: &Code, at: usize) -> bool {
    matches!(code.text(at), "warn" | "deny" | "forbid")
        && code.text(at + 1) == "("
        && matches!(code.back(at, 1), "[" | ",")
}

/// Puts `#[allow(unused)]` on each `let` and each item that the `macro_rules!` at `id` writes.
fn allow_unused_in_rules(linker: &mut Linker, id: NodeId) {
    let (code, node) = (linker.index.code_of(id), &linker.index.nodes[id]);
    // A call that defines a macro has input, and no rules of its own.
    let Some(open) = node.item.body.filter(|_| node.effects().is_none()) else { return };
    let edits = &mut linker.edits[node.krate];
    for Range { start, end } in rules(code, open).into_iter().map(|rule| rule.body) {
        let mut at = start;
        while at < end {
            if (at == start || starts_statement(code, at))
                && let Some(covered_until) = end_of_declaration(code, at..end)
            {
                edits.replace_with(at..at, edits.glue("#[allow(unused)]", at));
                at = covered_until;
            } else {
                // An attribute in another macro's input might not match that macro's rules.
                at = if code.back(at, 1) == "!" { code.after(at) } else { at + 1 };
            }
        }
    }
}

/// Whether a statement can start at `at`. A `let` at the start of a `$(…)*` does, unless the
/// repetition is a part of a condition.
fn starts_statement(code: &Code, at: usize) -> bool {
    let is_repeated_let = code.spells(at - 2, &["$", "(", "let"]);
    matches!(code.back(at, 1), "{" | "}" | ";")
        || (is_repeated_let && !matches!(code.back(at, 3), "if" | "while" | "&"))
}

/// If `range` starts with a `let` or an item, the index after its first `;` or `{…}`. An attribute
/// on it covers at least that much.
fn end_of_declaration(code: &Code, range: Range<usize>) -> Option<usize> {
    let attributes = attributes_in(code, range.clone()).take_while(|it| !it.is_inner);
    let keyword = attributes.last().map_or(range.start, |it| it.range.end);
    let is_named = code.is(keyword + 1, Kind::Word) || code.text(keyword + 1) == "$";
    let is_declaration = match code.text(keyword) {
        "let" | "use" | "pub" | "macro_rules" => true,
        // `fn(u8)` is a type, `const { … }` an expression and `static move ||` a closure.
        "fn" | "struct" | "enum" | "const" | "static" | "type" | "trait" | "mod" => {
            is_named && code.text(keyword + 1) != "move"
        }
        "impl" => header_end(code, keyword..range.end).is_some_and(|end| code.text(end) == "{"),
        _ => false,
    };
    let ends_it = |&at: &usize| matches!(code.text(at), ";" | "{") || code.is(at, Kind::Close);
    let mut rest = code.outermost(keyword..range.end);
    is_declaration.then(|| rest.find(ends_it).map_or(range.end, |last| code.after(last)))
}
