//! Reads each crate into one list of tokens, with its modules inline and its `cfg`s decided.
//!
//! Later stages need not know that there ever were several files, or features.
//!
//! ```text
//! lib.rs    #[cfg(feature = "on")] mod a;            mod a {
//!           #[cfg(test)] mod tests;             =>       pub fn f() {}
//!           #[cfg(unix)] fn g() {}                   }
//! a.rs      /// Does nothing.                        #[cfg(unix)] fn g() {}
//!           pub fn f() {}
//! ```
//!
//! A `cfg` that depends on the judge's machine or flags stays. A library loses its documentation
//! and its lint levels, and the solution keeps all that it can.

mod attributes;
mod cfg;
mod constant;
mod expand;
mod file;
mod fixes;
mod module_file;
mod program;
mod reader;
mod sources;
#[cfg(test)]
mod tests;
mod walk;
mod writer;

use super::syntax::Code;
use super::syntax::words::is_only_a_warning;
use crate::project::{CrateId, CrateSettings, Role};
use crate::support::error::Result;
pub use cfg::Config;
pub use constant::{Environment, Evaluator};
pub use fixes::{Fix, Fixes};
pub use program::{Program, Unit};
pub use sources::Sources;
pub use writer::TokenWriter;

/// What must be known of a crate before its files can be read. It takes cargo and rustc to tell.
#[derive(Clone, Default)]
pub struct Preparation {
    pub settings: CrateSettings,
    pub fixes: Fixes,
}

impl<'a> Program<'a> {
    /// Loads the crates `start`, those that they name, and so on.
    pub fn load(
        mut self,
        start: &[CrateId],
        prepare: &dyn Fn(CrateId) -> Result<Preparation>,
    ) -> Result<Self> {
        let mut queue = start.to_vec();
        let mut next = 0;
        while let Some(&id) = queue.get(next) {
            next += 1;
            self.units[id] = self.load_unit(id, prepare(id))?;
            for (name, dependency) in &self.krate(id).dependencies {
                // Another crate's macro may name it on this crate's behalf.
                let is_named = queue.iter().any(|&loaded| names_crate(self.code(loaded), name));
                if is_named
                    && self.krate(*dependency).role == Role::Bundled
                    && !queue.contains(dependency)
                {
                    queue.push(*dependency);
                }
            }
        }
        Ok(self)
    }

    fn load_unit(&self, id: CrateId, preparation: Result<Preparation>) -> Result<Unit<'a>> {
        let krate = self.krate(id);
        let Preparation { settings, fixes } = preparation.clone().unwrap_or_default();
        let mut unit = Unit {
            config: Config::new(&krate.features, &settings.cfgs, krate.is_published()),
            environment: Environment(settings.variables),
            allowed_lints: settings.allowed_lints,
            ..Unit::default()
        };
        unit.allowed_lints.retain(|name| !is_only_a_warning(name));
        let loaded = walk::load_crate(self, id, &mut unit, &fixes);
        // Where both fail, the files' own fault has the plainer message. But without a build
        // script's output, the files can only seem to be at fault.
        if krate.has_build_script() {
            preparation.and(loaded)?
        } else {
            loaded.and(preparation.map(drop))?
        };
        Ok(unit)
    }
}

/// Whether `name` appears where a crate's could, and not just as a variable's.
fn names_crate(code: &Code, name: &str) -> bool {
    (0..code.len()).filter(|&index| code.text(index).trim_start_matches("r#") == name).any(
        |index| {
            matches!(code.text(index + 1), "::" | "as")
                || matches!(code.back(index, 1), "crate" | "use" | "::" | "{" | "," | "(")
        },
    )
}
