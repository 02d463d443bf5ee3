//! Programs in memory, for the tests of the stages. Nothing here starts cargo or rustc.

use std::path::Path;

use bumpalo::Bump;

use super::load::{Preparation, Program, Sources, Toolchain};
use crate::project::edition::Edition;
use crate::project::macros::Call;
use crate::project::{Crate, CrateId, Graph, SOLUTION};
use crate::support::error::Result;
use crate::support::inputs::Inputs;

pub struct NoToolchain;

impl Toolchain for NoToolchain {
    fn prepare(&self, _: CrateId) -> Result<Preparation> {
        Ok(Preparation::default())
    }

    fn procedural_macros(&self, _: CrateId) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    fn macro_calls(&self, _: CrateId) -> Result<Vec<Call>> {
        Ok(Vec::new())
    }
}

/// Loads `files`, each a path with its text, and gives the program to `work`.
///
/// `main.rs` is the solution. Each `NAME/lib.rs` is a library called `NAME`, on which all the
/// crates that are listed before it depend. Every crate has edition 2021.
pub fn try_with_program<T>(
    files: &[(&str, &str)],
    work: impl for<'a> FnOnce(&'a Program<'a>) -> T,
) -> Result<T> {
    let libraries =
        files.iter().filter_map(|(path, _)| Some((path.strip_suffix("/lib.rs")?, *path)));
    let mut graph = Graph::default();
    for (name, root) in [("main", "main.rs")].into_iter().chain(libraries) {
        let id: CrateId = graph.crates.next_idx();
        graph.crates.iter_mut().for_each(|user| user.dependencies.push((name.to_owned(), id)));
        graph.crates.push(Crate::without_package(name, Path::new(root), Edition::E2021));
    }
    let arena = Bump::new();
    let sources = Sources::new(&arena);
    let program = Program::new(&graph, Edition::E2021, &sources, &Inputs::in_memory(files));
    Ok(work(&program.load(&[SOLUTION], &NoToolchain)?))
}

/// Like `try_with_program`, for files that are known to load.
pub fn with_program<T>(
    files: &[(&str, &str)],
    work: impl for<'a> FnOnce(&'a Program<'a>) -> T,
) -> T {
    try_with_program(files, work).unwrap()
}
