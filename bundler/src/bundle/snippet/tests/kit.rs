//! The snippets of the kit's own library: their sizes, and their names.

use std::path::Path;

use super::{assert_has, words};
use crate::bundle::Style;
use crate::bundle::snippet::export::{Format, export};
use crate::bundle::snippet::{Library, block};

const MAZE: &str = "\
fn main() {
    let mut input = Input::stdin();
    let (rows, cols) = input.read();
    let maze = input.char_grid(rows, cols);
    let steps = maze.walk(|&cell| cell != '#').distances(maze.find('S'));
    println!(\"{:?}\", steps.get(maze.find('E').unwrap()));
}
";

fn kit() -> Library<'static> {
    Library::open(None, None).unwrap()
}

#[test]
fn snippets_are_small() {
    for (names, most_bytes, expected) in [
        ("UnionFind", 2_500, "join -Pos"),
        ("Rng", 4_000, "shuffle -Pos"),
        ("Input", 12_000, "until_end -Grid -Pos"),
        ("Input Grid bfs", 64_000, "char_grid turned_right distances components bfs -Face"),
    ] {
        let snippet = kit().cut(&words(names), Style::Readable).unwrap();
        assert_has(&snippet, expected);
        assert!(snippet.bundle.text.len() <= most_bytes, "{names}: {}", snippet.bundle.text.len());
    }
}

#[test]
fn a_maze_solver_is_small() {
    let file = block::merge(Path::new("a.rs"), MAZE, &[], Style::Readable, &kit()).unwrap().text;
    assert!(file.contains("fn distances") && file.len() <= 25_000, "{}", file.len());
}

#[test]
fn exports_are_small() {
    let snippets = kit().cut_each(Style::Readable).unwrap();
    for (format, most_bytes) in
        [(Format::Vscode, 852_000), (Format::Ultisnips, 696_000), (Format::Neosnippet, 709_000)]
    {
        let size = export(format, &snippets).len();
        assert!(size <= most_bytes, "{format:?}: {size}");
    }
}

#[test]
fn names_that_have_left_the_list_still_work() {
    let unlisted = "Activations BreadthFirst CheapestFirst Choices DamagedWeights Engine Evaluator \
                    Features Formation Head Instructions Neighbours Network Pace Positions Ray Row \
                    Table Weights Components Costs Distances Player Walk";
    let list = kit().list().unwrap();
    assert!(list.iter().all(|it| !words(unlisted).contains(&it.name)));
    let mut names = words(unlisted);
    names.sort();
    assert_eq!(kit().cut(&names, Style::Minified).unwrap().names, names);
}
