//! Reads each crate into one list of tokens, with its modules inline and its `cfg`s decided.

mod attributes;
mod cfg;
mod constant;
mod expand;
mod file;
mod module_file;
mod output;
mod reader;
mod sources;
mod walk;

use crate::support::error::Result;
use index_vec::IndexVec;

use crate::bundle::prepare::{Migration, Prepared, Preparer};
use crate::bundle::syntax::{Code, FileId};
use crate::project::edition::Edition;
use crate::project::{Crate, CrateId, Graph, Role, SOLUTION};
use crate::support::inputs::Inputs;
pub use cfg::Config;
pub use constant::{Environment, Evaluator};
pub use output::Output;
use reader::FileReader;
pub use sources::Sources;

/// One crate. One that nothing names, or that is not bundled, has no code.
#[derive(Default)]
pub struct Unit<'a> {
    pub code: Code<'a>,
    /// The comments that end the solution.
    pub tail: String,
    pub root_file: FileId,
    pub config: Config,
    pub environment: Environment,
    pub migration: Migration,
    pub allowed_lints: Vec<String>,
}

/// All the code that a bundle could need.
pub struct Program<'a> {
    pub graph: &'a Graph,
    pub sources: &'a Sources<'a>,
    pub reader: FileReader,
    /// The bundle's edition.
    pub edition: Edition,
    pub units: IndexVec<CrateId, Unit<'a>>,
}

impl<'a> Program<'a> {
    /// Loads `start`, the crates that it names, and so on.
    pub fn load(
        preparer: &Preparer<'a>,
        sources: &'a Sources<'a>,
        inputs: &Inputs,
        start: &[CrateId],
    ) -> Result<Self> {
        let (graph, reader) = (preparer.graph, FileReader::new(inputs));
        let mut units: IndexVec<_, _> = graph.crates.iter().map(|_| Unit::default()).collect();
        let mut queue = start.to_vec();
        let mut next = 0;
        while let Some(&id) = queue.get(next) {
            next += 1;
            units[id] = load_unit(preparer, sources, &reader, id)?;
            for (name, dependency) in &graph.crates[id].dependencies {
                // Another crate's macro may name it on this crate's behalf.
                let is_named = queue.iter().any(|&loaded| names_crate(&units[loaded].code, name));
                if is_named
                    && graph.crates[*dependency].role == Role::Bundled
                    && !queue.contains(dependency)
                {
                    queue.push(*dependency);
                }
            }
        }
        Ok(Self { graph, sources, reader, edition: preparer.edition, units })
    }

    pub fn code(&self, id: CrateId) -> &Code<'a> {
        &self.units[id].code
    }

    pub fn krate(&self, id: CrateId) -> &'a Crate {
        &self.graph.crates[id]
    }
}

fn load_unit<'a>(
    preparer: &Preparer<'a>,
    sources: &'a Sources<'a>,
    reader: &FileReader,
    id: CrateId,
) -> Result<Unit<'a>> {
    let krate = &preparer.graph.crates[id];
    let preparation = preparer.prepare(id).map_err(crate::support::error::Error::from);
    let Prepared { cfgs, variables, migration, allowed_lints } =
        preparation.as_ref().cloned().unwrap_or_default();
    let config = Config::new(&krate.features, &cfgs, krate.is_published());
    let mut unit = Unit {
        config,
        environment: Environment(variables),
        migration,
        allowed_lints,
        ..Unit::default()
    };
    let loaded = walk::load_crate(sources, reader, krate, &unit, id == SOLUTION);
    (unit.code, unit.tail, unit.root_file) = match (preparation, loaded) {
        // A fault in the files themselves has the plainer message.
        (Err(_), Err(error)) if !krate.has_build_script() => return Err(error),
        (preparation, loaded) => preparation.and(loaded)?,
    };
    Ok(unit)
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
