//! What a solution asks of its libraries. Most edits leave that as it was, and so need no new cuts.
//!
//! ```text
//! grid.get(pos) + 1     =>     grid.get(pos) + 2       the same demand
//!                              grid[pos] + 1           another, as `index` is instantiated
//! ```

use std::collections::BTreeSet;
use std::ops::Range;

use crate::bundle::resolve::Index;
use crate::bundle::shake::Liveness;
use crate::bundle::syntax::words::is_plain_macro;
use crate::bundle::syntax::{Code, macro_call_at};
use crate::project::SOLUTION;

#[derive(serde::Serialize)]
pub struct Demand<'d> {
    /// The libraries' tokens, with a line for each crate.
    libraries: String,
    live: Vec<bool>,
    /// The libraries' functions in the solution's own IR.
    symbols: BTreeSet<&'d str>,
    /// The solution's names that a library has too.
    names: BTreeSet<&'d str>,
    /// What that IR may not show: the calls of macros but std's plain ones, or all of a
    /// solution that differs from one build to another.
    unseen: Vec<&'d str>,
}

impl<'d> Demand<'d> {
    /// `ir` is that of cargo's build of the solution.
    pub fn of<'a: 'd>(index: &Index<'a>, liveness: &Liveness, ir: &'d str) -> Self {
        let (program, solution) = (index.program, index.program.code(SOLUTION));
        let others = || {
            program
                .units
                .iter_enumerated()
                .filter(|(id, it)| *id != SOLUTION && !it.code.is_empty())
        };
        let texts = others()
            .flat_map(|(_, unit)| unit.code.iter().flat_map(|it| [it.text, " "]).chain(["\n"]));
        let live =
            index.nodes.iter().zip(&liveness.is_live).filter(|(node, _)| node.krate != SOLUTION);

        let crates: Vec<_> = others().map(|(id, _)| &program.krate(id).name).collect();
        let mut symbols: BTreeSet<_> =
            ir.split('@').filter_map(|it| it.split(['(', ' ', ',']).next()).collect();
        symbols.retain(|symbol| crates.iter().any(|name| symbol.contains(*name)));

        let own: BTreeSet<_> = solution.names(0..solution.len()).collect();
        let names = others().flat_map(|(_, unit)| unit.code.names(0..unit.code.len()));
        let calls = unusual_calls(solution).flat_map(|call| &solution[call]);
        let mut unseen: Vec<_> = calls.map(|token| token.text).collect();
        let varies = |name: &str| name.starts_with("cfg") || name.starts_with("debug_assert");
        let mut called = liveness
            .sites
            .iter()
            .filter(|(_, sites)| sites.iter().any(|it| index.modules[it.module].krate == SOLUTION));
        let calls_varying = called.any(|(&id, _)| {
            index.code_of(id).names(index.nodes[id].item.range.clone()).any(varies)
        });
        if calls_varying || own.iter().any(|name| varies(name)) {
            unseen = solution.iter().map(|token| token.text).collect();
        }
        Self {
            libraries: texts.collect(),
            live: live.map(|(_, is_live)| *is_live).collect(),
            symbols,
            names: names.filter(|name| own.contains(name)).collect(),
            unseen,
        }
    }
}

/// The tokens of each call of a macro other than std's plain ones. It may hold code that never runs.
pub fn unusual_calls(code: &Code) -> impl Iterator<Item = Range<usize>> {
    (0..code.len()).filter_map(|at| {
        let call = macro_call_at(code, at)?;
        (!call.standard_name().is_some_and(is_plain_macro)).then(|| at..code.after(call.open))
    })
}
