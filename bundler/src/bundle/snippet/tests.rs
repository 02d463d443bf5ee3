//! Snippets of a small library in memory, with their text in full.

use super::{Loaded, cut, items, kit_graph, names};
use crate::bundle::{Job, drive};
use crate::support::cache::Cache;
use crate::support::error::{Kind, Note, Result};
use crate::support::inputs::Inputs;

const LIBRARY: &str = "\
pub use graph::Distances;
pub mod graph {
//! Searches. They are fast.
/// What a search finds.
pub struct Distances;
pub fn search() -> Distances { Distances }
}
pub mod text {
pub fn search() {}
}
pub fn helper() {}
#[macro_export] macro_rules! run { () => { helper() } }
pub fn __internal() {}
fn private() {}
";

fn with_library<T: Send>(work: impl FnOnce(&Loaded) -> Result<T> + Send) -> Result<T> {
    let (graph, cache, first_crates) = (&kit_graph(), &Cache::default(), &[1.into()]);
    let job = Job {
        edition: crate::project::edition::Edition::E2021,
        prover: None,
        always_proves: false,
        cargo: &crate::project::CargoCheck::new(graph, cache, None),
        first_crates,
        judge: None,
        style: crate::bundle::Style::Readable,
        check: None,
    };
    let inputs = Inputs::in_memory(&[("lib.rs", LIBRARY)]);
    drive(&job, &inputs, |index, make| work(&Loaded::new(index, first_crates, make)))
}

/// The snippet for `names`, without the attributes that every snippet has.
fn cut(names: &str) -> Result<String> {
    let names: Vec<_> = names.split(' ').map(String::from).collect();
    let snippet = with_library(|it| cut::in_own_module(it, &names::find_all(&it.items, &names)?))?;
    let lines = snippet.text.split_inclusive('\n');
    Ok(lines.filter(|line| !line.starts_with("#[")).collect())
}

#[test]
fn each_public_item_is_listed_once_by_its_shortest_name() {
    let list = with_library(|loaded| {
        let entries = items::listed(&loaded.items).map(|it| &it.entry);
        Ok(entries.map(|it| format!("{}: {}", it.name, it.summary)).collect::<Vec<_>>())
    });
    let expected = [
        "Distances: What a search finds.",
        "graph: Searches.",
        "graph::search: function cpkit::graph::search",
        "helper: function cpkit::helper",
        "run: macro cpkit::run",
        "text: module cpkit::text",
        "text::search: function cpkit::text::search",
    ];
    assert_eq!(list.unwrap(), expected);
}

#[test]
fn a_type_that_comes_along_is_imported_through_a_glob() {
    let expected = "\
use self::{cpkit_graph_search::graph::search, cpkit_graph_search_names::*};
mod cpkit_graph_search_names { pub(crate) use super::cpkit_graph_search::Distances; }

pub mod cpkit_graph_search {
    pub use graph::Distances;
    pub mod graph {
    pub struct Distances;
    pub fn search() -> Distances { Distances }
    }
}
";
    assert_eq!(cut("graph::search").unwrap(), expected);
}

#[test]
fn a_macro_brings_the_names_that_it_leaves_to_its_caller() {
    let expected = "\
use self::{cpkit_run::run, cpkit_run_names::*};
mod cpkit_run_names { pub(crate) use super::cpkit_run::helper; }

pub mod cpkit_run {
    pub fn helper() {}
    macro_rules! run { () => { helper() } }
    pub(crate) mod __run { pub(crate) use run; }
    pub(crate) use self::__run::run;
}
";
    assert_eq!(cut("run!").unwrap(), expected);
}

#[test]
fn an_item_is_found_by_any_of_its_paths_and_in_any_case() {
    let expected = cut("Distances").unwrap();
    for names in ["graph::Distances", "crate::Distances", "cpkit::Distances", "distances Distances"]
    {
        assert_eq!(cut(names).unwrap(), expected, "{names}");
    }
}

#[test]
fn names_that_ask_for_no_one_thing_are_mistakes() {
    let clash = "`graph::search` and `text::search` are both called `search`, so one file cannot \
                 import both";
    for (names, message) in [
        ("search", "`search` is ambiguous; it could be graph::search, text::search"),
        ("graph::search text::search", clash),
        ("private", "no snippet is called `private`"),
    ] {
        let error = cut(names).unwrap_err();
        assert_eq!((error.kind, error.message.as_str()), (Kind::Input, message));
    }
    let notes = cut("helpr").unwrap_err().notes;
    assert!(matches!(&notes[..], [Note::Help(it, _)] if it == "did you mean helper?"), "{notes:?}");
}
