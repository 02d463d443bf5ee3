//! Snippets of small libraries in memory.

mod kit;
mod selection;
mod usage;

use super::{Library, Snippet};
use crate::bundle::Style;
use crate::support::error::{Kind, Note, Result};

const LIBRARY: &str = "\
pub use graph::Distances;
pub mod graph {
//! Searches. They are fast.
/// What a [`search`] finds, e.g. in a `Vec<T>`. It is small.
#[derive(Clone)]
pub struct Distances;
pub fn search() -> Distances { Distances }
}
pub mod text {
pub fn search<T>(
    mut haystack: &[T],
    needle: (T,),
) -> bool
where T: Eq { true }
pub struct Words(u8);
impl Iterator for Words { type Item = u8; fn next(&mut self) -> Option<u8> { None } }
#[doc(hidden)]
pub struct Table;
}
pub fn helper() {}
#[macro_export] macro_rules! run { () => { helper() } }
pub fn __internal() {}
fn private() {}
";

pub fn library(source: &str) -> Library<'static> {
    Library::in_memory(&[("lib.rs", source)], None)
}

pub fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(String::from).collect()
}

/// Asserts that `snippet` has each word of `expected`, but none of those that follow a `-`.
#[track_caller]
fn assert_has(snippet: &Snippet, expected: &str) {
    let text = &snippet.bundle.text;
    let code = super::usage::tokens_of(text);
    for word in expected.split_whitespace() {
        let has_it = code.has(0..code.len(), word.trim_start_matches('-'));
        assert_eq!(has_it, !word.starts_with('-'), "{word} in:\n{text}");
    }
}

/// The snippet for `names`, without its indentation and the attributes that every snippet has.
fn cut(names: &str) -> Result<String> {
    let text = library(LIBRARY).cut(&words(names), Style::Readable)?.bundle.text;
    let lines = text.lines().map(str::trim_start);
    let kept = lines.filter(|line| !line.starts_with("#[allow") && !line.starts_with("#[rustfmt"));
    Ok(kept.flat_map(|line| [line, "\n"]).collect())
}

#[test]
fn each_public_item_is_listed_once_by_its_shortest_name() {
    let list = library(LIBRARY).list().unwrap();
    let rows =
        list.iter().map(|it| (&*it.name, it.signature.as_deref().unwrap_or(""), &*it.summary));
    let expected = [
        ("Distances", "", "What a search finds, e.g. in a Vec<T>."),
        ("graph", "", "Searches."),
        ("graph::search", "fn search() -> Distances", "function cpkit::graph::search"),
        ("helper", "fn helper()", "function cpkit::helper"),
        ("run", "", "macro cpkit::run"),
        ("text", "", "module cpkit::text"),
        (
            "text::search",
            "fn search<T>(haystack: &[T], needle: (T,)) -> bool",
            "function cpkit::text::search",
        ),
    ];
    assert_eq!(rows.collect::<Vec<_>>(), expected);
}

#[test]
fn a_prelude_is_not_listed_and_is_no_items_home() {
    let library = library(
        "pub mod prelude { pub use crate::text::trim; }
         pub mod text { mod trim { pub fn trim() {} } pub use trim::trim; }",
    );
    let summaries: Vec<_> = library.list().unwrap().into_iter().map(|it| it.summary).collect();
    assert_eq!(summaries, ["module cpkit::text", "function cpkit::text::trim"]);
}

#[test]
fn plain_text_loses_marks_and_keeps_formulas() {
    for (markdown, plain) in [
        ("A *fast* [Grid], or [`its rows`](Self::rows).", "A fast Grid, or its rows."),
        ("Sums a[I]*b[i]*c over [0, n] in a Vec<T>.", "Sums a[I]*b[i]*c over [0, n] in a Vec<T>."),
    ] {
        assert_eq!(super::docs::plain_text(markdown, ""), plain);
    }
}

#[test]
fn what_is_not_listed_can_still_be_had() {
    for (names, definition) in
        [("Words", "struct Words"), ("Table", "struct Table"), ("text", "struct Table")]
    {
        assert!(cut(names).unwrap().contains(definition), "{names}");
    }
}

#[test]
fn a_type_that_comes_along_is_imported_through_a_glob_and_keeps_its_first_sentence() {
    let expected = "\
use self::{cpkit_graph_search::graph::search, cpkit_graph_search_names::*};
mod cpkit_graph_search_names { pub(crate) use super::cpkit_graph_search::Distances; }

pub mod cpkit_graph_search {
pub use graph::Distances;
/// Searches.
pub mod graph {
/// What a `search` finds, e.g. in a `Vec<T>`.
#[derive(Clone)]
pub struct Distances;
pub fn search() -> Distances { Distances }
}
}
";
    assert_eq!(cut("graph::search").unwrap(), expected);
    let minified = library(LIBRARY).cut(&words("graph"), Style::Minified).unwrap().bundle.text;
    assert!(!minified.contains("///"), "{minified}");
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
