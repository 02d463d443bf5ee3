use crate::bundle::testing::{try_with_program, with_program};
use crate::support::error::{Error, Kind};

const MAIN: (&str, &str) = ("main.rs", "use lib::*;");

/// The tokens of the last crate of `files`, with a space between every two.
fn loaded(files: &[(&str, &str)]) -> String {
    with_program(files, |program| {
        let code = program.code(program.units.last_idx());
        code.iter().map(|token| token.text).collect::<Vec<_>>().join(" ")
    })
}

fn library(text: &str) -> String {
    loaded(&[MAIN, ("lib/lib.rs", text)])
}

/// The error's kind, and the file and the text that it points at.
fn failure(files: &[(&str, &str)]) -> (Kind, String) {
    let Error { kind, places, .. } = try_with_program(files, |_| ()).unwrap_err();
    (kind, format!("{} {}", places[0].file.display(), &places[0].text[places[0].span.clone()]))
}

#[test]
fn modules_are_found_by_rustcs_rules() {
    let files = [
        ("main.rs", "mod a; mod b; #[path = \"x/y.rs\"] mod c; mod d { mod e; }"),
        ("a.rs", "mod inner;"),
        ("a/inner.rs", "struct A;"),
        ("b/mod.rs", "struct B;"),
        ("x/y.rs", "mod z;"),
        ("x/z.rs", "struct C;"),
        ("d/e.rs", "struct D;"),
    ];
    assert_eq!(
        loaded(&files),
        "mod a { mod inner { struct A ; } } mod b { struct B ; } \
         mod c { mod z { struct C ; } } mod d { mod e { struct D ; } }"
    );
}

#[test]
fn an_include_gives_items_or_one_expression() {
    let main = "include!(\"items.rs\"); const N: u8 = 2 * include!(concat!(\"sum\", \".rs\"));";
    let files = [("main.rs", main), ("items.rs", "struct A;"), ("sum.rs", "1 + 2")];
    assert_eq!(loaded(&files), "struct A ; const N : u8 = 2 * ( 1 + 2 ) ;");
}

#[test]
fn a_macro_that_declares_modules_is_expanded() {
    let main = "macro_rules! m { ($a:ident) => { mod $a; } } m!(a);";
    assert!(
        loaded(&[("main.rs", main), ("a.rs", "struct A;")]).ends_with("} mod a { struct A ; }")
    );
}

#[test]
fn what_cargo_switches_off_is_dropped_and_the_rest_is_left_to_the_judge() {
    for (source, expected) in [
        ("#[cfg(test)] mod tests; #[test] fn t() {} struct A;", "struct A ;"),
        ("#[cfg(not(feature = \"x\"))] struct A;", "struct A ;"),
        ("struct A { #[cfg(test)] a: u8, b: u8 }", "struct A { b : u8 }"),
        ("fn f() { #[cfg(test)] g(); h() }", "fn f ( ) { h ( ) }"),
        ("#[cfg(unix)] struct A;", "# [ cfg ( unix ) ] struct A ;"),
        ("#[cfg_attr(not(test), inline)] fn f() {}", "# [ inline ] fn f ( ) { }"),
    ] {
        assert_eq!(library(source), expected);
    }
}

#[test]
fn only_a_library_loses_its_documentation_and_lint_levels() {
    let source = "/// Text.\n#[deny(unused)] struct A;";
    assert_eq!(library(source), "struct A ;");
    assert_eq!(loaded(&[("main.rs", source)]), "/// Text. # [ deny ( unused ) ] struct A ;");
}

#[test]
fn a_library_that_nothing_names_is_not_read() {
    assert_eq!(loaded(&[("main.rs", "fn main() {}"), ("lib/lib.rs", "not ( Rust")]), "");
}

#[test]
fn a_byte_order_mark_a_shebang_and_crlf_are_read_as_rustc_reads_them() {
    let source = "\u{feff}#!/bin/run\r\nconst S: &str = \"a\r\nb\";";
    assert_eq!(loaded(&[("main.rs", source)]), "const S : & str = \"a\nb\" ;");
}

#[test]
fn an_error_is_at_the_code_that_asked_for_the_file() {
    let at = |place: &str| (Kind::Compile, place.to_owned());
    assert_eq!(failure(&[("main.rs", "mod a;")]), at("main.rs ;"));
    assert_eq!(failure(&[("main.rs", "mod a;"), ("a.rs", ""), ("a/mod.rs", "")]), at("main.rs ;"));
    assert_eq!(failure(&[("main.rs", "include!(\"a\");")]), at("main.rs include"));
    let circle = [("main.rs", "mod a;"), ("a.rs", "include!(\"main.rs\");")];
    assert_eq!(failure(&circle), at("a.rs include"));
    assert_eq!(failure(&[("main.rs", "mod a;"), ("a.rs", "fn f() { ] }")]), at("a.rs ]"));
}

#[test]
fn code_past_a_limit_is_refused() {
    let deep = format!("const N: u8 = {}1{};", "(".repeat(1001), ")".repeat(1001));
    assert_eq!(failure(&[("main.rs", &deep)]), (Kind::Refusal, "main.rs (".to_owned()));
}

#[test]
fn cfg_if_gives_each_item_the_conditions_of_its_branch() {
    let call = "cfg_if! { if #[cfg(test)] { struct Off; }
        else if #[cfg(unix)] { struct A; cfg_if! { if #[cfg(x)] { mod absent; struct B; } } }
        else if #[cfg(not(test))] { struct C; } else { struct Never; } }";
    assert_eq!(
        library(call).replace(' ', ""),
        "#[cfg(unix)]structA;#[cfg(unix)]#[cfg(x)]modabsent;#[cfg(unix)]#[cfg(x)]structB;\
         #[cfg(not(unix))]structC;"
    );
    assert_eq!(library("cfg_if! { other => input }"), "cfg_if ! { other => input }");
}

#[test]
fn a_repetition_keeps_the_metavariables_that_drive_it() {
    let rules = |body| format!("macro_rules!m{{($($a:tt)*)=>{{{body}}}}}");
    for (body, expected) in [
        ("$(#[doc=$a])*", "$(#[doc=$a])*"),
        ("$(#[cfg(test)]const A:$a=0;)*", "$(#[cfg(test)]constA:$a=0;)*"),
        ("$(#[must_use]struct $a;)*", "$(struct$a;)*"),
    ] {
        assert_eq!(library(&rules(body)).replace(' ', ""), rules(expected));
    }
}
