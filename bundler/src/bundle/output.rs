//! A finished bundle.

use serde::{Deserialize, Serialize};

use super::link::Linked;
use super::load::Program;
use super::print::Printed;
use super::print::source_map::SourceMap;
use crate::project::edition::Edition;
use crate::project::{ProvidedCrates, SOLUTION};
use crate::support::error::Error;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Bundle {
    pub text: String,
    pub edition: Edition,
    pub proof: Proof,
    pub map: SourceMap,
    /// What went wrong on the way, without stopping the bundle.
    pub warnings: Vec<Error>,
    pub(super) provided: ProvidedCrates,
    /// A snippet has none.
    pub(super) has_main: bool,
}

/// Whether a bundle was shown to be the program that cargo builds.
#[derive(Clone, Debug, Deserialize, Eq, PartialEq, Serialize)]
pub enum Proof {
    Proved,
    /// With the reason why no comparison could be made.
    Impossible(String),
    Skipped,
}

impl Bundle {
    pub(super) fn new(program: &Program, linked: &Linked, printed: Printed) -> Self {
        Self {
            text: printed.text,
            edition: program.edition,
            proof: Proof::Skipped,
            map: printed.map,
            warnings: Vec::new(),
            provided: provided_crates(program, linked),
            has_main: program.krate(SOLUTION).package.is_some(),
        }
    }
}

/// Those of the judge's crates that `linked` names.
pub(super) fn provided_crates(program: &Program, linked: &Linked) -> ProvidedCrates {
    let libraries = || linked.libraries.iter().flat_map(|library| &library.tokens);
    let is_named = |name: &str| linked.solution.iter().chain(libraries()).any(|it| it.text == name);
    ProvidedCrates::of(program.graph, is_named)
}
