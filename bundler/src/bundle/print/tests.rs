//! Small libraries with their printed text in full, in both styles.

use super::source_map::Position;
use super::{Printed, Style, print};
use crate::bundle::build_values::evaluate;
use crate::bundle::link::link;
use crate::bundle::resolve::Index;
use crate::bundle::shake::{Roots, shake};
use crate::bundle::testing::with_program;

const MAIN: &str = "fn main() { lib::f(); }";

fn printed(files: &[(&str, &str)], notices: &str, style: Style) -> Printed {
    with_program(files, |program| {
        // The tokens may borrow from the index for as long as the program lives.
        let index = Box::leak(Box::new(Index::new(program)));
        let linked = link(index, &shake(index, Roots::Everything), "", evaluate).unwrap();
        print(program.sources, &linked, notices, style).unwrap()
    })
}

/// What stands between the braces of the library's module, when `lib` is minified.
fn minified(main: &str, lib: &str) -> String {
    let text = printed(&[("main.rs", main), ("lib/lib.rs", lib)], "", Style::Minified).text;
    let start = format!("{main}\n\n#[allow(warnings)]pub mod lib{{");
    text.strip_prefix(&start).and_then(|it| it.strip_suffix("}\n")).expect(&text).to_owned()
}

#[test]
fn the_solution_keeps_its_comments_and_a_library_only_its_layout() {
    let files = [
        ("main.rs", "// Mine.\nfn main() {  lib::a::f(); /* too */ }\n// The end.\n"),
        ("lib/lib.rs", "pub mod a;"),
        ("lib/a.rs", "// Gone.\npub fn f() {\n\n    let  x = 1; // gone\n\n\n    x;\n\n}\n"),
    ];
    let expected = "\
// Mine.
fn main() {  lib::a::f(); /* too */ }
// The end.

#[allow(warnings)]
pub mod lib {
pub mod a {
pub fn f() {
\tlet x = 1;

\tx;
}
}
}

// A notice.
";
    assert_eq!(printed(&files, "// A notice.\n", Style::Readable).text, expected);
}

#[test]
fn the_map_leads_back_to_the_line_in_the_library() {
    let files = [("main.rs", MAIN), ("lib/lib.rs", "// One.\n// Two.\npub fn\nf() {}")];
    let Printed { text, map, .. } = printed(&files, "", Style::Minified);
    let column = text.lines().nth(2).unwrap().find("f()").unwrap() + 1;
    let location = map.locate(Position(3, column.try_into().unwrap())).unwrap();
    assert_eq!((location.file.to_str(), location.line), (Some("lib/lib.rs"), 4));
}

#[test]
fn minifying_keeps_only_the_spaces_that_part_tokens() {
    let lib = "pub fn f<'a>(b: &'a u8) { P { x: a - -1, y: b & &c, z: 1 .max(2), w: a < -b, }; }";
    let expected = "pub fn f<'a>(b:&'a u8){P{x:a--1,y:b& &c,z:1 .max(2),w:a< -b};}";
    assert_eq!(minified(MAIN, lib), expected);
}

#[test]
fn minifying_keeps_what_a_macro_can_see() {
    let lib = "pub fn f() { stringify!(a + b); vec![1, 2,]; [1, 2,]; }";
    assert_eq!(minified(MAIN, lib), "pub fn f(){stringify!(a + b);vec![1,2,];[1,2];}");
}

#[test]
fn a_long_minified_line_is_broken_at_a_space() {
    let text = minified(MAIN, &format!("pub fn f() {{ {} }}", "let x = 1;".repeat(100)));
    assert!(text.lines().all(|line| line.len() < 220), "{text}");
    assert_eq!(text.replace('\n', " "), format!("pub fn f(){{{}}}", "let x=1;".repeat(100)));
}

#[test]
fn private_macros_and_their_variables_get_short_names() {
    let lib = "macro_rules! double { ($value:expr) => { $value * 2 } } pub fn f() { double!(a); }";
    assert_eq!(minified(MAIN, lib), "macro_rules!b{($a:expr)=>{$a*2}}pub fn f(){b!(a);}");
    // A word that the rest of the bundle has might mean this macro.
    assert_eq!(
        minified("fn main() { let double = lib::f(); }", lib),
        "macro_rules!double{($a:expr)=>{$a*2}}pub fn f(){double!(a);}"
    );
}

/// The lines between the braces of the library's module, when `lib` is readable.
fn readable(lib: &str) -> String {
    let text = printed(&[("main.rs", MAIN), ("lib/lib.rs", lib)], "", Style::Readable).text;
    let (_, body) = text.split_once("pub mod lib {\n").expect(&text);
    body.strip_suffix("\n}\n").expect(&text).to_owned()
}

#[test]
fn a_continued_line_gets_one_more_tab_and_a_string_keeps_its_lines() {
    let lib = "pub fn f() {\n  a\n    .b(|| {\n      \"one\n    two\n\n\"\n    })\n    .c();\n  d({\n  });\n}";
    let expected = "pub fn f() {\n\ta\n\t\t.b(|| {\n\t\t\t\"one\n    two\n\n\"\n\t\t})\n\t\t.c();\n\td({});\n}";
    assert_eq!(readable(lib), expected);
}

#[test]
fn an_import_has_no_needless_comma_brace_or_line_break() {
    for (lib, expected) in [
        ("use std::{\n    cmp::{max,},\n    mem,\n};", "use std::{cmp::max, mem};"),
        ("use {std::{io::{self,},}};", "use std::io::{self};"),
        ("fn f() { m!(use a::{b,};); }", "fn f() { m!(use a::{b,};); }"),
    ] {
        assert_eq!(readable(lib), expected);
    }
}

#[test]
fn minifying_drops_only_the_tokens_that_mean_nothing() {
    for (lib, expected) in [
        ("pub(crate) fn f<T,>() where T: Copy, {}", "fn f<T>()where T:Copy{}"),
        ("fn f() where u8: A<u8, { 1 }> {}", "fn f()where u8:A<u8,{1}>{}"),
        ("fn f() { (1,); (1, 2,); g(1,); [1, { 2 }]; }", "fn f(){(1,);(1,2);g(1);[1,{2}];}"),
        ("fn f(_: (M<A, B>,)) { (|a, b| 1,); }", "fn f(_:(M<A,B>,)){(|a,b|1,);}"),
        (
            "#[macro_export] macro_rules! f { (#[doc] $($a:tt,)*) => {
                /// Text.
                #[must_use] #[allow(clippy::all)] #[allow(unused)] $(#[doc = $a])* fn g() { ($($a,)*) }
            }; }",
            "macro_rules!f{(#[doc]$($a:tt,)*)=>{#[allow(unused)]$(#[doc=$a])*fn g(){($($a,)*)}}}",
        ),
    ] {
        let text = minified(MAIN, lib);
        assert!(text.starts_with(expected), "{text}");
    }
}

#[test]
fn a_macro_keeps_its_name_if_a_call_lies_outside_its_scope() {
    let lib = "mod m { macro_rules! own { () => {} } } fn f() { own!(); }";
    assert_eq!(minified(MAIN, lib), "mod m{macro_rules!own{()=>{}}}fn f(){own!();}");
    assert_eq!(
        minified(MAIN, &format!("#[macro_use] {lib}")),
        "#[macro_use]mod m{macro_rules!a{()=>{}}}fn f(){a!();}"
    );
}
