//! Makes the live code of many crates into one crate, with a module for each library.

mod builtins;
mod callee;
mod crate_attributes;
mod edits;
mod exports;
mod lints;
mod macro_editions;
mod macro_input;
mod module_names;
mod paths;
mod prune;
mod rewrite;
mod visibility;

use std::collections::BTreeSet;

use crate::support::error::Result;
use index_vec::IndexVec;

use crate::bundle::resolve::{Index, ModuleId};
use crate::bundle::shake::Reach;
use crate::bundle::syntax::{Origin, Token};
use crate::project::{CrateId, SOLUTION};
use edits::Edits;

pub struct Linked<'a> {
    pub solution: Vec<Token<'a>>,
    /// The comments that end the solution.
    pub tail: String,
    pub libraries: Vec<Library<'a>>,
}

pub struct Library<'a> {
    pub krate: CrateId,
    pub module: String,
    /// The whole `mod`.
    pub tokens: Vec<Token<'a>>,
}

struct Linker<'l, 'a> {
    index: &'a Index<'a>,
    reach: &'l Reach<'a>,
    /// The module of each live library.
    modules: IndexVec<CrateId, Option<String>>,
    edits: IndexVec<CrateId, Edits<'a>>,
    matchers: macro_input::Matchers,
    /// The crates' names that modules have been given an import for.
    imported_crates: BTreeSet<(ModuleId, String)>,
}

/// `suffix` ends every library's module name, to keep apart snippets that share a file.
pub fn link<'a>(index: &'a Index<'a>, reach: &Reach<'a>, suffix: &str) -> Result<Linked<'a>> {
    let program = index.program;
    let edits = program.units.iter().map(|unit| Edits::new(program.sources, &unit.code)).collect();
    let modules = module_names::choose(index, reach, suffix);
    let mut linker = Linker {
        index,
        reach,
        modules,
        edits,
        imported_crates: BTreeSet::new(),
        matchers: macro_input::Matchers::of(index, reach),
    };
    linker.prune();
    linker.rewrite()?;
    linker.export_macros();
    linker.import_prelude_macros();
    let allowed = linker.merge_crate_attributes();

    let mut whole = Linked { solution: Vec::new(), tail: String::new(), libraries: Vec::new() };
    for ((krate, edits), module) in linker.edits.into_iter_enumerated().zip(linker.modules) {
        if krate == SOLUTION {
            (whole.solution, whole.tail) = edits.apply();
            whole.tail += &program.units[SOLUTION].tail;
        } else if let Some(module) = module {
            let lints = lints::lints_to_allow(program, krate, &allowed);
            let origin = Origin::start_of(program.units[krate].root_file);
            let mut tokens =
                program.sources.glue(&format!("#[allow({lints})]\npub mod {module} {{"), origin);
            let start = tokens.len();
            tokens.extend(edits.apply().0);
            let closing = program.sources.glue("\n}", origin);
            if let Some(first) = tokens.get_mut(start).filter(|first| !first.lead.contains('\n')) {
                first.lead = "\n";
            }
            tokens.extend(closing);
            whole.libraries.push(Library { krate, module, tokens });
        }
    }
    Ok(whole)
}

impl Linker<'_, '_> {
    /// The path of `krate`'s root in the bundle.
    fn root_path(&self, krate: CrateId) -> String {
        self.modules[krate]
            .as_ref()
            .map_or_else(|| "crate".to_owned(), |module| format!("crate::{module}"))
    }
}
