//! The first pass names the module that each live library becomes.
//!
//! A library takes the name that the solution knows it by, so that the solution's paths need not
//! change. If that name is taken, or the solution does not know the library, underscores are added
//! until the name is one that the solution cannot mean.
//!
//! ```text
//! fn main() { lib::f() }                        pub mod lib { … }
//! mod lib {} fn main() { ::lib::f() }           pub mod lib_ { … }
//! ```

use super::linker::ModuleNames;
use super::scopes::hides_crate;
use crate::bundle::resolve::Index;
use crate::bundle::shake::Liveness;
use crate::bundle::syntax::words::{escaped, is_standard_crate};
use crate::project::SOLUTION;

pub fn choose(index: &Index, liveness: &Liveness, suffix: &str) -> ModuleNames {
    let program = index.program;
    let dependencies = &program.krate(SOLUTION).dependencies;
    let solution_mentions = |name: &str| {
        program.code(SOLUTION).iter().any(|token| token.name() == Some(name))
            || dependencies.iter().any(|(it, _)| it == name)
    };
    let mut chosen: ModuleNames = index_vec::index_vec![None; index.crates.len()];
    let is_live_library =
        |&krate: &_| krate != SOLUTION && liveness.is_live[index.root_node(krate)];
    for krate in index.crates.indices().filter(is_live_library) {
        let known_as = dependencies.iter().find(|(_, id)| *id == krate).map(|(name, _)| name);
        let mut name = format!("{}{suffix}", known_as.unwrap_or(&program.krate(krate).name));
        while (known_as != Some(&name) && solution_mentions(&name))
            || hides_crate(index, index.crates[SOLUTION].root, &name, None)
            || is_standard_crate(&name)
            || chosen.contains(&Some(escaped(&name)))
        {
            name.push('_');
        }
        chosen[krate] = Some(escaped(&name));
    }
    chosen
}
