//! What a file's code brings into its block.

use super::{assert_has, library, words};
use crate::bundle::Style;
use crate::bundle::snippet::Snippet;
use crate::support::error::Result;

const LIBRARY: &str = "
    pub mod board {
        pub struct Grid;
        impl Grid { pub fn blank() -> Self { Self } pub fn turn(&self) {} pub fn flip(&self) {} }
        pub enum Way { Up }
        pub const SIDE: u8 = 8;
        pub trait Shape { fn len(&self) -> usize { 0 } }
        impl Shape for Grid {}
    }
    pub mod io { pub struct Output; pub type Result = u8; pub fn parse() {} }
    pub mod numbers {
        pub fn product(a: u8) -> u8 { a }
        pub fn parse() {}
        pub trait Twice { fn twice(self) -> Self; }
        impl Twice for u8 { fn twice(self) -> u8 { 2 * self } }
        pub trait Game { fn score(&self) -> u8; fn bonus(&self) -> u8 { 0 } }
        #[macro_export] macro_rules! square { ($a:expr) => { product($a) } }
    }
    mod hidden { pub trait Half { fn half(&self) {} } impl Half for u8 {} }
    pub mod prelude { pub use crate::hidden::Half as _; pub use crate::board::*; }";

fn cut(names: &str, code: &str) -> Result<Snippet> {
    library(LIBRARY).cut_for_code(&words(names), code, Style::Readable)
}

/// Each is the names asked for, a file, and what its block has and lacks. They all compile.
const CASES: &[(&str, &str, &str)] = &[
    ("", "fn f() { Grid::blank().turn() }", "blank turn -flip -Way -Shape"),
    ("", "fn f() { [Grid].iter().for_each(Grid::flip) }", "flip -turn"),
    ("", "fn f() { println!(\"{SIDE} Grid\"); /* Way */ }", "SIDE -Grid -Way"),
    ("", "fn f() { [1].map(product); }", "product"),
    ("", "fn f() { square!(2); }", "square product"),
    ("", "fn f() { numbers::parse(); board::Way::Up; }", "parse Way -io"),
    ("", "use Way::*; fn f() { Up; }", "Way"),
    ("", "mod inner { use super::Grid; fn f(_: Grid) {} }", "Grid"),
    ("", "macro_rules! call { ($m:ident) => { Grid.$m() } } fn f() { call!(flip) }", "flip -turn"),
    // Traits.
    ("", "fn f() { 1_u8.twice(); 1_u8.half(); [0].len(); }", "Twice Half -Shape"),
    ("", "fn f() { Grid.len(); }", "Shape"),
    ("", "struct Own; impl Game for Own { fn score(&self) -> u8 { 1 } }", "score -bonus"),
    (
        "",
        "trait Own { fn twice(self); } impl Own for u8 { fn twice(self) {} } fn f() { 1_u8.twice() }",
        "-Twice",
    ),
    // Imports.
    ("", "use cpkit::board::{Grid as Board, Way}; fn f() { Board.turn() }", "turn Way -flip"),
    ("", "use cpkit::io; fn f() { io::parse() }", "parse -numbers"),
    (
        "",
        "use cpkit::{io::*, numbers::Game}; fn f() -> Result { parse(); 1 }",
        "parse Result -Output",
    ),
    ("", "use cpkit::prelude::*; fn f() { 1_u8.half(); Grid.flip() }", "Half flip -Way"),
    ("", "use cpkit::io::*;", "io -Output"),
    ("", "use cpkit::square; fn f() { square!(2); }", "product"),
    ("", "fn f() { cpkit::board::Grid::blank(); }", "blank -turn"),
    // The file's own names, and std's.
    ("", "fn f(way: u8) -> u8 { let product = way * 2; product }", "-product"),
    ("", "struct Grid; fn product() {} fn f() { Grid; product() }", "-Grid -product"),
    ("", "mod own { pub struct Grid; } use own::*; fn f() { Grid; }", "-Grid"),
    ("", "enum Own { Grid, Output } use Own::*; fn f() { Grid; }", "-Grid -Output"),
    ("", "fn f() { fn product() {} product() } fn g() { Grid; }", "-product Grid"),
    ("", "fn f() { fn product() {} } fn g() { product(1); }", "product"),
    (
        "",
        "use std::{io, process::Output}; fn f(_: Output) -> Result<(), io::Error> { Ok(()) }",
        "-io",
    ),
    ("", "fn f<T: std::ops::Add<Output = T>>() {}", "-Output"),
    (
        "",
        "struct A; impl std::ops::Neg for A { type Output = A; fn neg(self) -> A { Output; A } }",
        "Output",
    ),
    // With names.
    ("Way", "fn f() { Grid.turn() }", "Way turn -flip"),
    ("Grid", "use cpkit::board::Grid;", "turn flip"),
    ("io::parse", "fn f() { parse() }", "io -numbers"),
];

#[test]
fn a_block_has_what_the_file_uses() {
    for (names, code, expected) in CASES {
        println!("{code}");
        assert_has(&cut(names, code).unwrap(), expected);
    }
}

/// Each case gets a module of one crate, so that rustc runs once.
#[test]
fn each_file_compiles_with_its_block() {
    let mut all = cut("", "").unwrap().bundle;
    for (number, (names, code, _)) in CASES.iter().enumerate() {
        let block = cut(names, code)
            .unwrap()
            .bundle
            .text
            .replace("crate::", &format!("crate::case{number}::"));
        all.text += &["mod case", &number.to_string(), " {\n", code, "\n", &block, "}\n"].concat();
    }
    library(LIBRARY).check(&all).unwrap_or_else(|error| panic!("{error:#?}"));
}

#[test]
fn code_that_compiles_loses_whole_methods_and_impls_and_nothing_less() {
    let source = "pub struct Steps(pub u8);
        impl Steps { pub fn len(&self) -> u8 { self.0 } pub fn spare(&self) { helper() } }
        fn helper() {}
        impl Drop for Steps { fn drop(&mut self) { println!(\"dropped\") } }
        impl std::ops::Neg for Steps { type Output = u8; fn neg(self) -> u8 { 0 } }
        impl Iterator for Steps {
            type Item = u8;
            fn next(&mut self) -> Option<u8> { None }
            fn nth(&mut self, skipped: usize) -> Option<u8> { println!(\"{skipped}\"); None }
        }";
    let cut = |code: &str| library(source).cut_for_code(&[], code, Style::Readable).unwrap();
    let code =
        "fn main() { [0].len(); } fn uncalled(mut steps: Steps) { steps.next(); steps.spare() }";
    assert_has(&cut(code), "next nth skipped drop spare helper -len -Neg -unreachable");
    assert_has(&cut(&code.replace("[0]", "unknown")), "len Neg");
}

#[test]
fn a_file_may_be_half_written() {
    assert_has(
        &cut("", "\u{feff}) fn f() { if Grid::blank().turn(Way::").unwrap(),
        "turn Way -flip",
    );
}

#[test]
fn a_name_of_two_items_gets_the_choices() {
    let error = cut("", "fn f() { parse() }").unwrap_err();
    assert_eq!(
        error.message,
        "the file's `parse` is ambiguous; it could be io::parse, numbers::parse"
    );
}
