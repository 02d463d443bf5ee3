//! Each test has a solution and a library called `lib`, and plays rustc: a function counts as
//! instantiated if its line ends with `// runs`.

use std::collections::BTreeSet;

use super::parts::Parts;
use super::probe::TokenSet;
use super::reserve::Reserve;
use super::restore::{self, Words};
use super::{expand, stubs, switched_off, with_index};
use crate::bundle::resolve::Index;
use crate::bundle::shake::{Roots, shake};
use crate::bundle::syntax::Token;
use crate::bundle::testing::with_program;
use crate::project::CrateId;

const LIBRARY: CrateId = CrateId::from_raw_unchecked(1);

fn text_of(tokens: &[Token]) -> String {
    tokens
        .iter()
        .flat_map(|token| [if token.lead.is_empty() { "" } else { " " }, token.text])
        .collect()
}

/// The library after the first cuts, and after a round for each of `errors`. An error is the words
/// that it quotes.
fn trimmed(main: &str, library: &str, errors: &[&str]) -> String {
    let solution = format!("use lib::*; fn main() {{ {main} }}");
    with_program(&[("main.rs", &solution), ("lib/lib.rs", library)], |program| {
        let code = program.units.iter().map(|unit| unit.code.to_vec()).collect();
        with_index(program, code, |index| {
            let code = index.program.code(LIBRARY);
            let liveness = shake(index, Roots::Solution);
            let runs =
                |line: u32| library.lines().nth(line as usize - 1).unwrap().ends_with("// runs");
            let tokens = |wanted: &dyn Fn(&Token) -> bool| {
                let found = (0..code.len()).filter(|&at| wanted(&code[at]));
                TokenSet(found.map(|at| (LIBRARY, at)).collect::<BTreeSet<_>>())
            };
            let instantiated = tokens(&|token| token.text == "fn" && runs(token.origin.line));
            let mut parts = Parts::new(index, &liveness, &instantiated);
            let stretches = switched_off::stretches(index, &liveness, || Ok(vec!["unix".into()]));
            let mut reserve = Reserve::new(index, &liveness, stretches.unwrap(), &mut parts);
            reserve.keep_for(&tokens(&|_| true), &mut parts);
            for error in errors {
                let (quoted, all) = (error.split(' ').collect(), error.split(' ').collect());
                assert!(restore::answer(
                    &[Words { quoted, all, is_about_operator: false }],
                    &mut parts
                ));
            }
            let mut cuts = parts.cuts();
            stubs::cut_bodies(index, &parts, &instantiated, &reserve, &mut cuts);
            text_of(&cuts[LIBRARY].apply(code))
        })
    })
}

#[track_caller]
fn assert_has(text: &str, present: &[&str], absent: &[&str]) {
    for part in present {
        assert!(text.contains(part), "no `{part}` in: {text}");
    }
    for part in absent {
        assert!(!text.contains(part), "`{part}` is in: {text}");
    }
}

const SHAPES: &str = "#[derive(Clone, Copy, Debug, Default)] pub struct Square(u8);
    #[derive(Clone, Default)] pub enum Round { #[default] Circle }
    impl Square {
        pub fn len(&self) -> u8 { 1 } // runs
    }
    impl Round { pub fn len(&self) -> u8 { 2 } }
    impl Add<u8> for Square { fn add(self, _: u8) -> u8 { self.0 + 3 } }
    impl Add<Round> for Square { fn add(self, _: Round) -> u8 { self.0 + 4 } }
    impl Add<u8> for Round { fn add(self, other: u8) -> u8 { other * other + 5 } }
    impl Drop for Round { fn drop(&mut self) {} }";

#[test]
fn what_is_not_instantiated_goes_unless_its_loss_could_be_silent() {
    let text = trimmed("Square::default().len(); Round::Circle;", SHAPES, &[]);
    let present =
        ["#[derive(Clone, Copy)] pub struct", "pub enum Round { Circle }", "{ 1 }", "Drop"];
    assert_has(&text, &present, &["{ 2 }", "Add", "#[derive()]"]);
}

#[test]
fn an_error_brings_back_the_part_that_fits_best() {
    let after = |errors| trimmed("Square::default().len(); Round::Circle;", SHAPES, errors);
    assert_has(&after(&["Square Add Round"]), &["Add<Round> for Square"], &["Add<u8>"]);
    assert_has(&after(&["len Round"]), &["{ 2 }"], &["Add"]);
    assert_has(
        &after(&["Round Default"]),
        &["#[derive(Default)] pub enum Round { #[default]"],
        &[],
    );
    // The second time, the best is there already.
    assert_has(&after(&["Round Add u8"; 2]), &["Add<Round> for Square"], &[]);
}

#[test]
fn a_trait_and_its_impls_keep_the_same_functions() {
    let library = "pub trait Shape { fn area(&self); fn side(&self); fn name(&self) {} }
        pub struct A; pub struct B;
        impl Shape for A {
            fn area(&self) {} // runs
            fn side(&self) { 1; }
        }
        impl Shape for B {
            fn area(&self) { let _ = 1 + 2; }
            fn side(&self) { 2; }
            fn name(&self) { 3; } // runs
        }";
    let text = trimmed("A.area(); B.name(); A.side();", library, &[]);
    assert_has(&text, &["fn area(&self);", "fn area(&self) { unreachable!() }", "3;"], &["side"]);
}

#[test]
fn what_another_std_may_call_keeps_its_body_and_so_do_its_callees() {
    let library = "pub struct A(u8);
        impl PartialOrd for A {
            fn partial_cmp(&self, other: &A) -> Option<Ordering> { (self - other).partial_cmp(&0) }
            fn lt(&self, other: &A) -> bool { self.0 < other.0 } // runs
        }
        impl Sub for &A { fn sub(self, other: &A) -> u8 { self.0 - other.0 } }
        impl Mul for &A { fn mul(self, other: &A) -> u8 { self.0 * other.0 } }";
    let text = trimmed("A(1) < A(2);", library, &["Sub A", "Mul A"]);
    assert_has(
        &text,
        &["(self - other)", "self.0 - other.0", "unreachable!()"],
        &["self.0 * other.0"],
    );
}

#[test]
fn code_that_is_switched_off_keeps_what_it_may_use() {
    let library = "#[derive(Debug)] pub struct Board(u8);
        #[derive(Debug)] pub struct Other;
        pub fn board() -> Board { Board(1) } // runs
        pub fn other() { Other; } // runs
        impl Board {
            pub fn score(&self) -> u8 { self.half() }
            fn half(&self) -> u8 { 7 }
        }";
    let with = |cfg: &str| {
        let main = format!(
            "other(); let b = board(); #[cfg({cfg})] println!(\"{{b:?}} {{}}\", b.score());"
        );
        trimmed(&main, library, &[])
    };
    assert_has(
        &with("windows"),
        &["#[derive(Debug)] pub struct Board", "fn score", "fn half"],
        &["] pub struct Other"],
    );
    assert_has(&with("unix"), &[], &["Debug", "fn score"]);
}

#[test]
fn a_type_that_only_another_machine_picks_keeps_its_methods() {
    let library = "pub struct Near; pub struct Far;
        #[cfg(unix)] pub type Chosen = Near;
        #[cfg(not(unix))] pub type Chosen = Far;
        impl Near { pub fn new() -> u8 { 1 } } // runs
        impl Far { pub fn new() -> u8 { 2 } }";
    assert_has(&trimmed("Chosen::new();", library, &[]), &["{ 1 }", "{ 2 }"], &[]);
}

#[test]
fn calls_that_make_items_are_expanded_to_the_end() {
    let library = "pub trait Zero { fn zero() -> Self; }
        macro_rules! body { ($v:expr) => { #[doc = \"0\"] fn zero() -> Self { $v * 2 } } }
        macro_rules! zero { ($($t:ty),*) => { $(impl $crate::Zero for $t { body!(1 - 1); })* } }
        zero!(u8, i8);
        #[cfg(windows)] zero!(u16);";
    let files = [("main.rs", "use lib::Zero; fn main() { u8::zero(); }"), ("lib/lib.rs", library)];
    let text = with_program(&files, |program| {
        let index = Index::new(program);
        text_of(&expand::live_code(&index, &shake(&index, Roots::Solution), true).code[LIBRARY])
    });
    let made =
        |name| format!("impl crate::Zero for {name} {{ fn zero() -> Self {{ (1 - 1) * 2 }} }}");
    assert_has(&text, &[&made("u8"), &made("i8"), "zero!(u16)"], &["zero!(u8"]);
}

#[test]
fn an_override_stays_if_another_std_may_call_it() {
    let library = "pub trait Weighed {
            fn weight(&self) -> u8 { 0 } // runs
        }
        pub struct A; pub struct B;
        impl Weighed for A { fn weight(&self) -> u8 { 1 } }
        impl Ord for A { fn cmp(&self, other: &A) -> Ordering { self.weight().cmp(&other.weight()) } }";
    let after = |errors| trimmed("A.max(A); B.weight();", library, errors);
    assert_has(&after(&["Weighed A"]), &["impl Weighed for A"], &["{ 1 }"]);
    assert_has(&after(&["Weighed A", "Ord A"]), &["{ 1 }"], &[]);
}

#[test]
fn an_index_mut_keeps_only_its_own_index() {
    let library = "pub struct Grid;
        impl Index<(u8, u8)> for Grid { fn index(&self) {} }
        impl Index<u8> for Grid { fn index(&self) {} }
        impl<P> Index<&P> for Grid { fn index(&self) {} }
        impl IndexMut<(u8, u8)> for Grid { fn index_mut(&mut self) {} } // runs";
    let text = trimmed("Grid[(0, 0)] = 1;", library, &[]);
    assert_has(&text, &["Index<(u8, u8)>"], &["Index<u8>", "Index<&P>"]);
}
