//! Names the module that each library becomes.

use super::paths::binds_type;
use crate::bundle::resolve::Index;
use crate::bundle::shake::Reach;
use crate::bundle::syntax::words::{escaped, is_standard_crate};
use crate::project::{CrateId, SOLUTION};
use index_vec::IndexVec;

/// A library takes the name that the solution knows it by, so that the solution need not change.
/// Where that is taken, and for the others, the name is one that the solution cannot mean.
pub fn choose(index: &Index, reach: &Reach, suffix: &str) -> IndexVec<CrateId, Option<String>> {
    let program = index.program;
    let (solution, root) = (program.code(SOLUTION), index.crates[SOLUTION].root);
    let direct = &program.krate(SOLUTION).dependencies;
    let mut chosen: IndexVec<CrateId, Option<String>> =
        index_vec::index_vec![None; index.crates.len()];
    for krate in index
        .crates
        .indices()
        .skip(1)
        .filter(|&it| reach.is_live[index.modules[index.crates[it].root].node])
    {
        let known_as = direct.iter().find(|(_, id)| *id == krate).map(|(name, _)| name);
        let mut name = format!("{}{suffix}", known_as.unwrap_or(&program.krate(krate).name));
        let is_free = |name: &str| {
            let is_unused = || {
                (0..solution.len()).all(|at| solution.name(at) != Some(name))
                    && direct.iter().all(|(it, _)| it != name)
            };
            (known_as.is_some_and(|it| it == name) || is_unused())
                && !binds_type(index, root, name, None)
                && !is_standard_crate(name)
                && !chosen.contains(&Some(escaped(name)))
        };
        while !is_free(&name) {
            name.push('_');
        }
        chosen[krate] = Some(escaped(&name));
    }
    chosen
}
