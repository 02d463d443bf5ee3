//! What loading gives: the tokens of each crate.

use index_vec::IndexVec;

use super::cfg::Config;
use super::constant::Environment;
use super::reader::FileReader;
use super::sources::Sources;
use crate::bundle::syntax::{Code, FileId, Token};
use crate::project::edition::Edition;
use crate::project::{Crate, CrateId, Graph};
use crate::support::inputs::Inputs;

/// One crate. One that nothing names, or that is not bundled, has no code.
#[derive(Clone, Default)]
pub struct Unit<'a> {
    pub code: Code<'a>,
    /// The comments that end the solution.
    pub tail: String,
    pub root_file: FileId,
    pub config: Config,
    pub environment: Environment,
    /// The lints that would be errors, if its manifest did not allow them.
    pub allowed_lints: Vec<String>,
    /// If it is a crate of procedural macros, their names.
    pub procedural_macros: Vec<String>,
    /// Whether a macro that was expanded in it has a variable with the name of one of its caller's.
    pub may_have_lost_hygiene: bool,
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
    /// A program with no code yet.
    pub fn new(
        graph: &'a Graph,
        edition: Edition,
        sources: &'a Sources<'a>,
        inputs: &Inputs,
    ) -> Self {
        let units = graph.crates.iter().map(|_| Unit::default()).collect();
        Self { graph, sources, reader: FileReader::new(inputs), edition, units }
    }

    /// This program with other `code` in each crate, and a copy of its `sources`.
    pub fn with_code<'b>(
        &self,
        sources: &'b Sources<'b>,
        code: IndexVec<CrateId, Vec<Token<'b>>>,
    ) -> Program<'b>
    where
        'a: 'b,
    {
        let units = self
            .units
            .iter()
            .zip(code)
            .map(|(unit, code)| Unit { code: Code::new(code), ..unit.clone() });
        Program {
            units: units.collect(),
            ..Program::new(self.graph, self.edition, sources, &self.reader.inputs)
        }
    }

    pub fn code(&self, id: CrateId) -> &Code<'a> {
        &self.units[id].code
    }

    pub fn krate(&self, id: CrateId) -> &'a Crate {
        &self.graph.crates[id]
    }
}
