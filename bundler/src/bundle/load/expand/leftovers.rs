//! Finds the calls of procedural macros that cargo's build did not make, as a `cfg` was off in it.

use crate::bundle::load::program::Program;
use crate::bundle::syntax::{Item, attribute_at, item_at};
use crate::project::SOLUTION;
use crate::support::error::Error;

/// A warning for each attribute of the solution's that calls one.
pub fn unexpanded_calls(program: &Program) -> Vec<Error> {
    let code = program.code(SOLUTION);
    let is_macro =
        |name| program.units.iter().flat_map(|it| &it.procedural_macros).any(|it| it == name);
    let starts =
        (0..code.len()).filter(|&at| attribute_at(code, at).is_some() && code.back(at, 1) != "]");
    let lists =
        starts.filter_map(|at| item_at(code, at, code.len()).as_ref().map(Item::attributes));
    let conditional = lists.filter(|list| code.has_any(list.clone(), &["cfg", "cfg_attr"]));
    let calls = conditional
        .flatten()
        .filter(|&at| code.text(at + 1) != "::" && code.name(at).is_some_and(is_macro));
    let warning = |at: usize| {
        let message = format!("`{}` is switched off here, and so is not expanded", code.text(at));
        let help =
            "the bundle will not compile where it is switched on; name your judge with --judge";
        Error::refusal(message).at(program.sources.place(code[at].origin)).help(help)
    };
    calls.map(warning).collect()
}
