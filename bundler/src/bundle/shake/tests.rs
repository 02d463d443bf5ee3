//! Each test is a solution's `main` and a library called `lib`. A line of the library that starts
//! with `+` must live, and one that starts with `-` must be dead. The mark is for the first item
//! on its line.

use super::{Liveness, Roots, shake};
use crate::bundle::resolve::Index;
use crate::bundle::testing::with_program;
use crate::project::CrateId;

const LIBRARY: CrateId = CrateId::from_raw_unchecked(1);

/// Shakes a solution whose `main` has this body.
#[track_caller]
fn check(main: &str, marked: &str) {
    let solution = format!("fn main() {{ {main} }}");
    check_with(&solution, marked, |index| shake(index, Roots::Solution));
}

#[track_caller]
fn check_with(solution: &str, marked: &str, run: impl for<'a> Fn(&Index<'a>) -> Liveness<'a>) {
    let lines: Vec<_> = marked.lines().map(str::trim_start).collect();
    let library: Vec<_> = lines.iter().map(|line| line.trim_start_matches(['+', '-'])).collect();
    let files = [("main.rs", solution), ("lib/lib.rs", &library.join("\n"))];
    let wrong: Vec<_> = with_program(&files, |program| {
        let index = Index::new(program);
        let liveness = run(&index);
        let marks = (1..).zip(&lines).filter(|(_, line)| line.starts_with(['+', '-']));
        let wrong =
            marks.filter(|(at, line)| line.starts_with('+') != lives(&index, &liveness, *at));
        wrong.map(|(_, line)| *line).collect()
    });
    assert!(wrong.is_empty(), "the shaker disagrees with these marks: {wrong:#?}");
}

/// Whether the first item on `line` of the library lives: a node, or else a method in some rules.
fn lives(index: &Index, liveness: &Liveness, line: u32) -> bool {
    let code = index.program.code(LIBRARY);
    let is_on_line = |at: usize| code[at].origin.line == line;
    let node = index.nodes.iter().position(|node| {
        let at = node.leaf().map_or(node.item.keyword, |leaf| leaf.path.range.end - 1);
        node.krate == LIBRARY && node.parent.is_some() && is_on_line(at)
    });
    let Some(node) = node else {
        let method = (0..code.len()).find(|&at| is_on_line(at)).expect("a marked line has code");
        return !liveness.dead_in_rules.contains_key(&(LIBRARY, method));
    };
    liveness.is_live[node]
}

#[test]
fn an_item_lives_when_live_code_names_it() {
    check(
        "lib::first();",
        "+ pub fn first() -> Pair { second(LIMIT) }
         + fn second(_: u8) -> Pair { todo!() }
         + const LIMIT: u8 = 1;
         + pub struct Pair(Half, Half);
         + struct Half;
         - pub fn unused() { only_for_unused() }
         - fn only_for_unused() { unused() }",
    );
}

#[test]
fn a_variable_hides_a_function_only_within_its_scope() {
    let check_main = |main: &str, mark: char| {
        let solution = format!("use lib::*; fn main() {{ {main} }}");
        let library = format!("{mark} pub fn runs() {{}} // after `{main}`");
        check_with(&solution, &library, |index| shake(index, Roots::Solution));
    };
    for main in [
        "let runs = 1; f(runs); { g(&runs) }",
        "f(); let (a, mut runs): (u8, u8) = f(); runs += a; println!(\"{runs} {}\", runs);",
        "let runs: u8 = 1; let runs = runs + 1;",
        "for &(a, runs) in &all { f(runs) }",
        "while let Some(runs) = all.pop() { f(runs) }",
        "all.fold(0, |sum, &runs| sum + runs);",
        "let runs = || 1; runs();",
        "fn f(a: u8, runs: u8) -> u8 { runs }",
        "fn f(runs: u8) -> Vec<u8> { vec![runs] }",
        "let Game { runs, .. } = Game { runs: 1 }; f(runs);",
    ] {
        check_main(main, '-');
    }
    for main in [
        "f(runs); let runs = 1;",
        "let runs = all.map(runs);",
        "let runs = runs();",
        "{ let runs = 1; } f(runs);",
        "let Some(runs) = a else { return f(runs) };",
        "#[cfg(unix)] let runs = 1; f(runs);",
        "let runs = 1; { use lib::*; f(runs) }",
        "let Game { runs: count } = game; f(runs);",
        "let game = Game { runs };",
        "let a = (1, runs);",
        "for runs in all.map(runs) {}",
        "for runs in { f(runs) } {}",
        "for runs in match a { _ => f(runs) } {}",
        "for runs in all {} f(runs);",
        "if let Some(runs) = a {} else { f(runs) }",
        "f(|runs| 1, runs);",
        "f(|a| a, runs);",
        "f(|| a, runs);",
        "fn f(runs: u8) {} g(runs);",
        "macro_rules! m { () => { runs() } } let runs = 1; m!();",
    ] {
        check_main(main, '+');
    }
}

#[test]
fn a_variable_does_not_hide_a_constant() {
    let library = "+ pub const origin: () = ();";
    check_with("use lib::*; fn main() { let origin = (); }", library, |index| {
        shake(index, Roots::Solution)
    });
}

#[test]
fn a_name_keeps_only_the_item_of_its_own_module() {
    check(
        "lib::a::run();",
        "+ pub mod a {
         +     pub fn run() { super::b::step() }
         -     pub fn step() {}
           }
         + mod b {
         +     pub fn step() {}
           }
         - pub mod c { pub fn run() {} }",
    );
}

#[test]
fn a_format_string_uses_the_names_that_it_captures() {
    check(
        "lib::show();",
        r#"+ pub fn show() { println!("{VALUE:WIDTH$} TEXT {FILLED:{>5} \x7bESCAPED}"); }
           + const VALUE: u8 = 1;
           + const WIDTH: usize = 4;
           + const FILLED: u8 = 1;
           + const ESCAPED: u8 = 1;
           - const TEXT: u8 = 1;"#,
    );
}

#[test]
fn a_method_lives_when_its_type_and_its_name_do() {
    check(
        "lib::Square::new().area(); lib::Square::new().side;",
        "+ pub struct Square { pub side: u8 }
         + impl Square {
         +     pub fn new() -> Self { Self { side: Self::UNIT } }
         +     const UNIT: u8 = 1;
         +     pub fn area(&self) {}
         -     pub fn side(&self) {}
           }
         - impl Square { pub fn perimeter(&self) {} }
         - pub struct Circle;
         - impl Circle { pub fn area(&self) {} }",
    );
}

#[test]
fn a_function_of_std_is_no_use_of_a_method() {
    check(
        "std::mem::swap(&mut lib::Square, &mut lib::Square); u8::from(true);",
        "+ pub struct Square;
         + impl Square {
         -     pub fn swap(&self) {}
         +     pub fn from(&self) {}
           }",
    );
}

#[test]
fn an_impl_of_an_outside_trait_stays_whole() {
    check(
        "lib::Counter;",
        "+ pub struct Counter;
         + impl Iterator for Counter {
         +     type Item = u8;
         +     fn next(&mut self) -> Option<u8> { None }
         +     fn nth(&mut self, _: usize) -> Option<u8> { None }
           }
         + impl Drop for Counter { fn drop(&mut self) {} }
         - pub struct Other;
         - impl Drop for Other { fn drop(&mut self) {} }",
    );
}

#[test]
fn a_bundled_trait_and_its_impls_drop_the_same_methods() {
    check(
        "use lib::Shape; lib::Square.area();",
        "+ pub trait Shape {
         +     type Unit;
         +     fn area(&self);
         -     fn perimeter(&self);
           }
         + pub struct Square;
         + impl Shape for Square {
         +     type Unit = u8;
         +     fn area(&self) {}
         -     fn perimeter(&self) {}
           }
         - pub trait Unused {}
         - impl Unused for Square {}",
    );
}

#[test]
fn an_impl_needs_the_types_in_its_header() {
    check(
        "fn f<T: lib::Mark>(_: lib::Grid<T>) {}",
        "+ pub trait Mark {}
         + pub struct Grid<T>(T);
         - pub struct Dead;
         - impl Mark for Dead {}
         - impl Mark for Vec<Dead> {}
         - impl Mark for (Grid<u8>, Dead) {}
         - impl From<Dead> for Grid<u8> {}
         - type Alias = Dead;
         - impl Mark for Option<Alias> {}
         + impl<T> Mark for Box<T> {}
         + impl Mark for u8 {}",
    );
}

#[test]
fn a_generic_parameter_hides_the_type_of_its_name() {
    check(
        "fn f(_: impl lib::Mark) {}",
        "pub trait Mark {} struct T;\n+ impl<T> Mark for Box<T> {}",
    );
}

#[test]
fn a_type_in_a_bound_is_no_generic_parameter() {
    check(
        "use lib as _;",
        "- pub struct Pos;\n- impl<Step: Into<Pos>> std::ops::Add<Step> for Pos {}",
    );
}

#[test]
fn an_impl_does_not_need_what_inference_can_supply() {
    check(
        "lib::Grid::new();",
        "+ pub struct Grid<T>(T);
         + impl Drop for Grid<Argument> {}
         + pub struct Argument;
         + impl AsRef<Inner> for Grid<u8> {}
         + pub struct Inner;
         + impl Clone for Tiles {}
         + type Tiles = Grid<u8>;",
    );
}

#[test]
fn an_allocator_or_an_exported_symbol_always_lives() {
    check(
        "lib::f();",
        r#"+ pub fn f() {}
           + #[global_allocator] static ALLOCATOR: Bump = Bump;
           + struct Bump;
           + #[unsafe(no_mangle)] extern "C" fn exported() {}
           + fn outer() { #[no_mangle] fn inner() {} }
           - #[inline] fn plain() {}"#,
    );
}

#[test]
fn nothing_lives_in_a_crate_that_is_not_used() {
    check("let (lib, _) = (1, 2);", "- #[no_mangle] fn exported() {}");
}

#[test]
fn a_macro_call_lives_for_the_names_that_it_defines() {
    check(
        "lib::Metres;",
        "+ macro_rules! unit { ($name:ident) => { pub struct $name; impl Drop for $name {} } }
         + unit!(Metres);
         - unit!(Seconds);
         - macro_rules! unused { () => {} }",
    );
}

#[test]
fn a_macro_call_lives_for_the_impls_that_it_makes() {
    check(
        "fn f(_: impl lib::Area, _: lib::Square) {}",
        "+ pub trait Area {}
         - pub trait Volume {}
         + pub struct Square;
         + pub struct Circle;
         - pub struct Line;
         + macro_rules! area { ($($t:ty),*) => { $(impl Area for $t {})* } }
         - macro_rules! volume { ($t:ty) => { impl Volume for $t {} } }
         + macro_rules! dropped { ($t:ty) => { impl Drop for $t {} } }
         + area!(u8);
         - volume!(Square);
         + dropped!(Square);
         - dropped!(Line);
         + macro_rules! cloned { ($($t:ty),*) => { $(impl Clone for $t {})* } }
         + cloned!(Square, Circle);
         + type Tile = Square;
         + dropped!(Tile);",
    );
}

#[test]
fn a_trait_in_a_macros_input_counts_only_if_it_can_be_implemented() {
    check(
        "fn f(_: impl lib::Area) {}",
        "+ pub trait Area {}
         - pub struct Dead<T>(T);
         - macro_rules! bounded { ($t:ident, $b:path) => { impl<T: $b> Drop for $t<T> {} } }
         - bounded!(Dead, Area);
         + macro_rules! given { ($trait:path) => { impl $trait for u8 {} } }
         + given!(Area);",
    );
}

#[test]
fn a_macro_call_waits_for_one_of_the_types_in_its_input() {
    let library = "pub struct Square; pub struct Circle; pub struct Line;
                   macro_rules! impl_drop { ($($t:ty),*) => { $(impl Drop for $t {})* } }";
    check("lib::Square;", &format!("{library}\n+ impl_drop!(Square, Circle);"));
    check("lib::Circle;", &format!("{library}\n+ impl_drop!(Square, Circle);"));
    check("lib::Line;", &format!("{library}\n- impl_drop!(Square, Circle);"));
}

#[test]
fn a_call_that_implements_a_live_trait_for_a_dead_type_is_dead() {
    check(
        "fn f(_: impl lib::Area, _: lib::Square) {}",
        "+ pub trait Area {}
         + pub struct Square;
         - pub struct Circle;
         + macro_rules! area { ($t:ty, $how:expr) => { impl $crate::Area for $t { fn f() { $how } } } }
         - macro_rules! areas { ($($t:ty),*) => { $(area!($t, 0);)* } }
         + area!(Square, 1);
         + area!(u8, 1);
         - area!(Circle, only_for_circle(Square));
         - area!(Vec<Circle>, 1);
         - areas!(Box<Circle>, (Square, Circle));
         - fn only_for_circle() {}",
    );
}

#[test]
fn only_the_rule_that_matches_gives_a_call_its_conditions() {
    check(
        "lib::Square;",
        "+ pub struct Square;
         - pub trait Area {}
         + macro_rules! m { (drop $t:ty) => { impl Drop for $t {} }; () => {} }
         - macro_rules! n { (drop $t:ty) => { impl Drop for $t {} }; ($t:ty) => { impl Area for $t {} } }
         + m!(drop Square);
         - n!(Square);",
    );
}

#[test]
fn calls_of_one_macro_do_not_keep_each_other_alive() {
    check(
        "use lib::One; 1.feed();",
        "+ macro_rules! feeder { ($name:ident; $($kind:ident),*) => {
               pub trait $name<$($kind),*> { fn feed(&self) {} }
               impl<F, $($kind),*> $name<$($kind),*> for F {}
           } }
         + feeder!(One; A);
         - feeder!(Two; A, B);",
    );
}

#[test]
fn of_the_calls_that_write_the_same_import_one_is_enough() {
    check(
        "lib::run(lib::Square);",
        "+ pub fn run() {}
         + pub struct Square;
         + macro_rules! dropped { ($t:ty) => { use std::fmt::Write as _; impl Drop for $t {} } }
         + #[cfg(unix)] dropped!(Maybe);
         + dropped!(First);
         + dropped!(Square);
         - dropped!(Line);
           struct Maybe; struct First; struct Line;",
    );
}

#[test]
fn a_call_that_cannot_be_expanded_waits_for_the_types_in_its_input() {
    check(
        "lib::Square;",
        "  #[cfg(unix)] macro_rules! dropped { ($t:ty) => { impl Drop for $t {} } }
           #[cfg(not(unix))] macro_rules! dropped { ($t:ty) => { impl Drop for $t {} } }
           macro_rules! alias { ($name:ident) => { type $name = Square; } }
           pub struct Square; pub struct Line; alias!(Tile); use Tile as Cell;
         + dropped!(Square);
         + dropped!(Tile);
         + dropped!(Cell);
         - dropped!(Line);",
    );
}

#[test]
fn a_method_that_a_macro_writes_lives_for_an_impl_in_its_body() {
    check(
        "lib::Square;",
        "+ pub struct Square;
         - pub struct Dead;
           macro_rules! holder { ($name:ident, $t:ty) => { fn $name() { impl Drop for $t {} } } }
           struct Host;
           impl Host {
         +     holder!(unused, Square);
         -     holder!(spare, Dead);
           }
           macro_rules! cloned { () => { impl Clone for Square {} } }
           macro_rules! methods { () => { impl Square {
         +     fn through_another_macro() { cloned!(); }
           } } }
         + methods!();",
    );
}

#[test]
fn a_call_of_an_unknown_macro_always_lives() {
    check(
        "lib::f();",
        r#"+ pub fn f() {}
           + from_the_judge::register!(anything);
           + #[cfg(windows)] compile_error!("not here");
           - thread_local!(static UNUSED: u8 = 1);"#,
    );
}

#[test]
fn a_function_lives_for_an_impl_in_its_body() {
    check(
        "lib::Square;",
        "+ pub struct Square;
         - pub struct Dead;
         + fn holder() { impl Drop for Square {} }
         + const _: () = { impl Clone for Square {} };
         - const _: () = { impl Clone for Dead {} };
         - fn guarded() { struct Guard; impl From<Square> for Guard {} }",
    );
}

#[test]
fn only_the_imports_and_globs_that_carry_a_name_live() {
    check(
        "lib::d::run();",
        "+ mod a {
         +     pub fn f() {}
         -     pub fn g() {}
           }
         + mod b {
         +     pub use crate::a::*;
           }
         - mod c { pub fn h() {} }
         + pub mod d {
         +     use crate::b::*;
         -     use crate::c::*;
         -     use crate::a::g;
         +     use std::collections::{HashMap,
         -         HashSet};
         +     pub fn run() { f(); HashMap::new(); }
           }",
    );
}

#[test]
fn an_import_that_may_supply_a_method_or_any_name_lives() {
    check(
        "lib::user::run();",
        "+ pub trait Twice { fn twice(&self) {} }
         - pub trait Thrice { fn thrice(&self) {} }
         + pub mod user {
         +     use crate::Twice;
         -     use crate::Thrice;
         +     use std::io::Write;
         +     use std::fmt::Write as _;
         +     use std::cmp::*;
         -     use std::mem::swap;
         +     pub fn run() { 1.twice() }
           }",
    );
}

#[test]
fn a_glob_in_a_function_serves_its_whole_module() {
    check(
        "lib::run();",
        "+ pub fn run() { before(); use outer::inner; use inner::*; after() }
         + mod outer { pub mod inner {
         +     pub fn before() {}
         +     pub fn after() {}
         -     pub fn never() {}
           } }",
    );
}

#[test]
fn a_macros_rules_are_read_at_its_call_site() {
    check(
        "lib::user::run();",
        "+ macro_rules! call { () => { helper(); $crate::fixed() } }
         - macro_rules! uncalled { () => { $crate::never() } }
         - fn helper() {}
         + fn fixed() {}
         - fn never() {}
         + pub mod user {
         +     pub fn run() { call!() }
         +     fn helper() {}
           }",
    );
}

#[test]
fn a_name_in_a_macros_input_may_take_any_role() {
    check(
        "lib::run();",
        "+ macro_rules! apply { ($value:expr, $name:ident) => { $value.$name() } }
         + macro_rules! pick { ($name:ident) => { shapes::$name() } }
         + pub fn run() { let side = 1; apply!(Square, area); pick!(circle); println!(\"{}\", side) }
         + struct Square;
         + impl Square {
         +     fn area(&self) {}
         -     fn side(&self) {}
           }
         + mod shapes {
         +     pub fn circle() {}
         -     pub fn area() {}
           }",
    );
}

#[test]
fn unused_methods_are_cut_from_a_macros_rules() {
    check(
        "use lib::Bits; 1.low();",
        "+ pub trait Bits { fn low(self); fn high(self); }
         + macro_rules! bits { ($($t:ty: $mask:expr),*) => { $(impl Bits for $t {
         +     fn low(self) {}
         -     fn high(self) { only_for_high() }
         +     fn has_the_only_mask(self) { $mask }
           })* } }
         + bits!(u8: 1);
         - fn only_for_high() {}",
    );
}

#[test]
fn macro_use_and_exports_are_recorded_for_the_linker() {
    let solution = "#[macro_use] extern crate lib; fn main() { twice!(); lib::once!(); }";
    let library = "+ #[macro_export(local_inner_macros)] macro_rules! twice { () => { inner!() } }
                   + #[macro_export] macro_rules! inner { () => {} }
                   + #[macro_export] macro_rules! once { () => {} }
                   - #[macro_export] macro_rules! never { () => {} }";
    check_with(solution, library, |index| {
        let liveness = shake(index, Roots::Solution);
        let prelude: Vec<_> = liveness.prelude_macros.keys().map(|&(_, name)| name).collect();
        assert_eq!(prelude, ["twice"]);
        let exports: Vec<_> = liveness.exports.iter().map(|&(_, name)| name).collect();
        assert_eq!(exports, ["twice", "inner", "once"]);
        liveness
    });
}

#[test]
fn without_shaking_everything_lives() {
    let library = "+ pub fn unused() {}
                   + macro_rules! unused { () => { impl Other {
                   +     fn unused() {}
                     } } }
                   + unused!();";
    check_with("use lib as _;", library, |index| shake(index, Roots::Everything));
}

#[test]
fn a_snippet_starts_from_names_and_methods() {
    let library = "+ pub struct Grid;
                   + impl Grid {
                   +     pub fn called(&self) {}
                   -     pub fn uncalled(&self) {}
                     }
                   - pub struct Unwanted;";
    check_with("use lib as _;", library, |index| {
        let root = index.crates[LIBRARY].root;
        shake(
            index,
            Roots::Names {
                names: &[(root, "Grid")],
                methods: &[(root, "called")],
                wanted: &[],
                unneeded: &[],
            },
        )
    });
}

#[test]
fn the_items_of_an_extern_block_live_one_by_one() {
    check(
        "lib::abs(lib::errno); x.labs();",
        "+ unsafe extern \"C\" {
         +     pub safe fn abs(x: Int) -> Int;
         +     pub static errno: Int;
         -     pub fn labs(x: Long) -> Long;
           }
         - extern \"C\" { fn spare(); }
         + type Int = i32;
         - type Long = i64;",
    );
}

#[test]
fn a_name_in_a_macros_input_is_not_taken_for_a_local_type() {
    check(
        "fn f(_: impl lib::Area) {}",
        "+ pub trait Area {}
         + macro_rules! area { ($bound:ident, $t:ty) => {{ use std::fmt; impl Area for $t {} }} }
         + const _: () = { area!(Area, u8); };",
    );
}

#[test]
fn an_empty_module_is_dead_unless_an_import_that_must_stay_names_it() {
    check(
        "use lib::prelude::*; lib::run();",
        "+ pub fn run() { let (io, fmt) = (0, 0); use crate::local::*; }
         - mod io {
         -     use std::fmt::Write;
           }
         - use io as fmt;
         + mod local {}
         + pub mod prelude {}",
    );
}

#[test]
fn a_trait_object_keeps_every_method_of_its_table() {
    check(
        "let _: &dyn lib::Form = &1; let _: &dyn std::any::Any = &lib::plain::<u8>;",
        "pub use Shape as Form;
        pub trait Named {
            +fn name(&self) {}
        }
        pub trait Shape: Named {
            +fn area(&self) {}
        }
        pub trait Plain {
            -fn side(&self) {}
        }
        pub fn plain<T: Plain>() {}",
    );
}
