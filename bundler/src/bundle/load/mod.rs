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
//! and its lint levels, and the solution keeps all that it can. Calls of procedural macros are
//! replaced by their output, as `expand` explains.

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

use rustc_hash::FxHashSet;

use super::syntax::Code;
use super::syntax::words::is_only_a_warning;
use crate::project::macros::Call;
use crate::project::{CrateId, CrateSettings, Role, SOLUTION};
use crate::support::error::Result;
pub use cfg::Config;
pub use constant::{Environment, Evaluator};
use expand::{Callers, ProceduralExpander, exported_module_macros};
pub use expand::{expand, is_group_bracket, may_clash, unexpanded_calls};
pub use fixes::{Fix, Fixes};
pub use program::{Program, Unit};
pub use sources::Sources;
use walk::OtherCrates;
pub use writer::TokenWriter;

/// What must be known of a crate before its files can be read.
#[derive(Clone, Default)]
pub struct Preparation {
    pub settings: CrateSettings,
    pub fixes: Fixes,
}

/// What the loader must ask cargo and rustc about a crate.
pub trait Toolchain {
    fn prepare(&self, krate: CrateId) -> Result<Preparation>;
    /// The names of the macros in a crate of procedural macros.
    fn procedural_macros(&self, krate: CrateId) -> Result<Vec<String>>;
    /// The calls of procedural macros that compiling the crate makes.
    fn macro_calls(&self, krate: CrateId) -> Result<Vec<Call>>;
}

impl<'a> Program<'a> {
    /// Loads the crates `start`, those that they name, and so on.
    pub fn load(mut self, start: &[CrateId], toolchain: &dyn Toolchain) -> Result<Self> {
        let (mut loaded, mut named) = (Vec::new(), FxHashSet::default());
        let (mut pending, mut looked_at) = (start.to_vec(), 0);
        while !pending.is_empty() {
            for id in pending {
                self.units[id] = self.load_unit(id, toolchain, &OtherCrates::default())?;
                named.extend(crate_names(self.code(id), id));
                loaded.push(id);
            }
            pending = self.named_dependencies(&loaded, &named);
            // What the calls of macros give may name more crates.
            if pending.is_empty() {
                let new = &loaded[std::mem::replace(&mut looked_at, loaded.len())..];
                for id in self.expand_macros_of_others(new, toolchain)? {
                    named.extend(crate_names(self.code(id), id));
                }
                pending = self.named_dependencies(&loaded, &named);
            }
        }
        Ok(self)
    }

    /// Only with all crates loaded can it be told which of `crates` call a macro of another that must
    /// be expanded. This loads those again, and gives them.
    fn expand_macros_of_others(
        &mut self,
        crates: &[CrateId],
        toolchain: &dyn Toolchain,
    ) -> Result<Vec<CrateId>> {
        let callers = Callers::new(self);
        let exported = self.units.iter().flat_map(|unit| exported_module_macros(&unit.code));
        let (exported, mut reloaded): (Vec<_>, _) = (exported.collect(), Vec::new());
        for &id in crates {
            let code = self.code(id);
            let is_called = |name| (0..code.len()).any(|at| code.spells(at, &[name, "!"]));
            let called = exported.iter().filter(|(name, _)| is_called(name));
            let calls = callers.may_call(code, 0..code.len()).then(|| toolchain.macro_calls(id));
            let calls = calls.transpose()?;
            let expander =
                |calls| ProceduralExpander::new(self.sources, self.krate(id), &callers, calls);
            let others = OtherCrates {
                procedural: calls.as_deref().map(expander),
                module_macros: called.map(|(name, rules)| (*name, rules)).collect(),
            };
            if others.procedural.is_some() || !others.module_macros.is_empty() {
                self.units[id] = self.load_unit(id, toolchain, &others)?;
                reloaded.push(id);
            }
        }
        Ok(reloaded)
    }

    /// The dependencies of `loaded` that are `named` and not loaded yet. It does not matter which
    /// crate names one, since a macro may do so on its caller's behalf.
    fn named_dependencies(&self, loaded: &[CrateId], named: &FxHashSet<&str>) -> Vec<CrateId> {
        let mut seen: FxHashSet<_> = loaded.iter().copied().collect();
        let dependencies = loaded.iter().flat_map(|&id| &self.krate(id).dependencies);
        let wanted = dependencies.filter(|(name, _)| named.contains(name.as_str())).map(|it| it.1);
        wanted.filter(|&id| self.krate(id).role != Role::Provided && seen.insert(id)).collect()
    }

    fn load_unit(
        &self,
        id: CrateId,
        toolchain: &dyn Toolchain,
        others: &OtherCrates<'_, 'a>,
    ) -> Result<Unit<'a>> {
        let krate = self.krate(id);
        if krate.role == Role::ProcMacro {
            return Ok(Unit {
                procedural_macros: toolchain.procedural_macros(id)?,
                ..Unit::default()
            });
        }
        let preparation = toolchain.prepare(id);
        let Preparation { settings, fixes } = preparation.clone().unwrap_or_default();
        let mut unit = Unit {
            config: Config::new(krate, &settings),
            environment: Environment(settings.variables),
            allowed_lints: settings.allowed_lints,
            ..Unit::default()
        };
        unit.allowed_lints.retain(|name| !is_only_a_warning(name));
        let loaded = walk::load_crate(self, id, &unit, &fixes, others);
        // Where both fail, the files' own fault has the plainer message. But without a build
        // script's output, the files can only seem to be at fault.
        if krate.has_build_script() {
            preparation.and(loaded)
        } else {
            loaded.and_then(|unit| preparation.map(|_| unit))
        }
    }
}

/// The words in the crate `id` that may name another. A library uses nearly all of its dependencies,
/// so any word will do. A solution has many to choose from, and there a variable's name is none.
fn crate_names<'a>(code: &Code<'a>, id: CrateId) -> impl Iterator<Item = &'a str> {
    let is_in_position = move |&at: &usize| {
        id != SOLUTION
            || matches!(code.text(at + 1), "::" | "as")
            || matches!(code.back(at, 1), "crate" | "use" | "::" | "{" | "," | "(")
    };
    (0..code.len()).filter(is_in_position).filter_map(|at| code.name(at))
}
