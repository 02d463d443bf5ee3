//! Tables of paths with their meanings, and of macro calls with their effects.

use super::{Index, MacroEffects, Meaning, ModuleId, Requirement, Resolution, Scope};
use crate::bundle::syntax::{FileId, lex, path_at};
use crate::bundle::testing::with_program;
use crate::project::SOLUTION;

/// Checks each row: the module in which a path is read, the path, and what `describe` says of its
/// resolution. A path that starts with `use` is resolved as an import's.
#[track_caller]
fn check_rows(
    files: &[(&str, &str)],
    rows: &[(&str, &str, &str)],
    describe: fn(&Index, Resolution) -> Vec<String>,
) {
    let found: Vec<_> = with_program(files, |program| {
        let index = Index::new(program);
        let resolve = |module: &str, text: &str| {
            let module = index.modules.position(|it| it.name == module).unwrap();
            let scope = Scope { module, author: SOLUTION, may_be_nested: false };
            let code = lex(program.sources.intern(text), FileId::default()).unwrap().code;
            match code.text(0) {
                "use" => index.resolve_use(&path_at(&code, 1).unwrap(), scope),
                _ => index.resolve(&path_at(&code, 0).unwrap(), scope),
            }
        };
        rows.iter().map(|row| describe(&index, resolve(row.0, row.1)).join(", ")).collect()
    });
    for (&(module, path, expected), found) in rows.iter().zip(found) {
        assert_eq!(found, expected, "`{path}` in `{module}`");
    }
}

#[track_caller]
fn check_meanings(solution: &str, rows: &[(&str, &str, &str)]) {
    check_rows(&[("main.rs", solution)], rows, meanings);
}

fn meanings(index: &Index, path: Resolution) -> Vec<String> {
    path.meanings.into_iter().map(|meaning| spell(index, meaning)).collect()
}

/// A node is spelt as its module and its name, or as `macro!` if it is a call.
fn spell(index: &Index, meaning: Meaning) -> String {
    let Meaning::Node(id) = meaning else { return format!("{meaning:?}") };
    let node = &index.nodes[id];
    match (index.module_of(meaning), node.name()) {
        (Some(module), _) => module_name(index, module).to_owned(),
        (_, Some(name)) => format!("{}::{name}", module_name(index, node.module)),
        _ => format!("{}!", index.code_of(id).text(node.item.keyword)),
    }
}

fn module_name<'a>(index: &Index<'a>, module: ModuleId) -> &'a str {
    let module = &index.modules[module];
    if module.parent.is_some() { module.name } else { &index.program.krate(module.krate).name }
}

#[test]
fn a_path_leads_through_modules() {
    check_meanings(
        "mod a { pub mod b { pub fn f() {} } pub struct S; pub enum E { V } } fn f() {}",
        &[
            ("crate", "f", "main::f"),
            ("crate", "a::b::f", "b::f"),
            ("crate", "a::missing", ""),
            ("a", "f", ""),
            ("a", "self::b", "b"),
            ("b", "super::S", "a::S"),
            ("b", "super::super::f", "main::f"),
            ("b", "crate::f", "main::f"),
            ("b", "$crate::f", "main::f"),
            ("a", "S::new", "Member"),
            ("a", "E::V", "Member"),
            ("a", "Self::new", "Member"),
        ],
    );
}

#[test]
fn imports_may_come_in_any_order_and_in_cycles() {
    check_meanings(
        "use geometry::Square as Tile; use shapes as geometry; use std::fmt::{self, Debug};
         mod shapes { pub struct Square; }
         mod a { pub use crate::b::*; pub fn f() {} }
         mod b { pub use crate::a::*; pub fn g() {} pub use self::ring as ring; }",
        &[
            ("crate", "Tile", "shapes::Square"),
            ("crate", "fmt::Result", "Outside"),
            ("crate", "Debug", "Outside"),
            ("a", "g", "b::g"),
            ("b", "f", "a::f"),
            ("b", "ring", ""),
        ],
    );
}

#[test]
fn a_glob_brings_in_what_is_visible() {
    check_meanings(
        "mod a {
             pub mod b {
                 pub fn public() {} pub(crate) fn in_crate() {} pub(super) fn in_a() {}
                 pub(in crate::a) fn also_in_a() {} pub(self) fn own() {} fn private() {}
                 mod inside { use super::*; }
             }
             use self::b::*;
         }
         mod far { use crate::a::b::*; fn public() {} }
         mod through_private_glob { use crate::a::*; }
         mod variants { enum E { V } use self::E::*; }",
        &[
            ("inside", "private", "b::private"),
            ("a", "private", ""),
            ("a", "own", ""),
            ("a", "in_a", "b::in_a"),
            ("a", "also_in_a", "b::also_in_a"),
            ("far", "in_a", ""),
            ("far", "also_in_a", ""),
            ("far", "in_crate", "b::in_crate"),
            ("far", "public", "b::public, far::public"),
            ("through_private_glob", "public", ""),
            ("variants", "V", "Member"),
        ],
    );
}

#[test]
fn only_a_modules_own_type_hides_an_outside_name() {
    check_meanings(
        "mod own { pub struct Vec; pub fn Box() {} #[cfg(unix)] pub struct String; }
         mod globbed { use crate::own::*; }
         mod open { use std::io::*; fn stdin() {} struct Error; }",
        &[
            ("crate", "Vec", "Outside"),
            ("own", "Vec", "own::Vec"),
            ("own", "Box", "own::Box, Outside"),
            ("own", "String", "own::String, Outside"),
            ("globbed", "Vec", "own::Vec, Outside"),
            ("open", "stdin", "open::stdin, Outside"),
            ("open", "Error", "open::Error"),
        ],
    );
}

#[test]
fn a_crate_is_known_in_every_module() {
    let solution = "extern crate lib as renamed; mod a {} mod hiding { mod lib { pub fn f() {} } }";
    let library = "pub fn g() {} mod deep { #[macro_export] macro_rules! exported { () => {} } }";
    check_rows(
        &[("main.rs", solution), ("lib/lib.rs", library)],
        &[
            ("a", "lib::g", "lib::g"),
            ("a", "renamed::g", "lib::g"),
            ("a", "lib", ""),
            ("a", "use lib", "lib"),
            ("a", "lib::exported", "deep::exported"),
            ("hiding", "lib::g", ""),
            ("hiding", "::lib::g", "lib::g"),
        ],
        meanings,
    );
}

#[test]
fn a_use_finds_a_macro_in_textual_scope() {
    check_meanings(
        "mod closed { macro_rules! kept { () => {} } mod child {} }
         #[macro_use] mod open { macro_rules! shared { () => {} } }
         mod inner_form { #![macro_use] macro_rules! also { () => {} } }",
        &[
            ("child", "use kept", "closed::kept"),
            ("crate", "use kept", ""),
            ("crate", "use shared", "open::shared"),
            ("crate", "use also", "inner_form::also"),
        ],
    );
}

#[test]
fn a_macro_call_binds_the_names_that_it_may_define() {
    check_meanings(
        "macro_rules! wrap { ($name:ident, $inner:ty) => { struct $name($inner); } }
         struct Float;
         wrap!(Metres, Float);",
        &[("crate", "Metres", "wrap!"), ("crate", "Float", "main::Float")],
    );
}

#[test]
fn a_path_requires_what_it_passes() {
    let requirements = |index: &Index, path: Resolution| {
        let spell = |requirement| match requirement {
            Requirement::Name(module, name) => format!("{name} in {}", module_name(index, module)),
            Requirement::Node(node) => format!("mod {}", spell(index, Meaning::Node(node))),
            Requirement::Member(name) => format!("member {name}"),
            Requirement::Anywhere(name) => format!("any {name}"),
        };
        path.requirements.into_iter().map(spell).collect()
    };
    check_rows(
        &[("main.rs", "mod a { pub struct S; } fn f() { mod local {} }")],
        &[
            ("crate", "a::S::new", "a in main, mod a, S in a, member new"),
            ("crate", "std::mem::swap", "std in main"),
            ("crate", "String::from", "String in main, member from"),
            ("crate", "local::g", "local in main, member g, any g"),
            ("crate", "$module::g", "member g, any g"),
        ],
        requirements,
    );
}

/// Checks each row: some macros that end with a call, and what `describe` says of its estimate.
#[track_caller]
fn check_effects(describe: fn(&MacroEffects) -> String, rows: &[(&str, &str)]) {
    for &(source, expected) in rows {
        let found = with_program(&[("main.rs", source)], |program| {
            let index = Index::new(program);
            let (id, call) = index.nodes.iter_enumerated().next_back().unwrap();
            describe(&index.macros.effects_in(
                index.code_of(id),
                call.krate,
                call.item.range.clone(),
            ))
        });
        assert_eq!(found, expected, "{source}");
    }
}

#[test]
fn the_items_that_a_call_defines() {
    check_effects(
        |effects| effects.items.known.join(" "),
        &[
            ("macro_rules! m { ($x:ident) => { fn f() { const C: u8 = 1; } } } m!(Unused);", "f"),
            ("macro_rules! m { ($n:ident, $t:ty, $p:ty) => { struct $n; } } m!(A, u8, b::C);", "A"),
            ("macro_rules! m { ($i:item) => { $i } } m!(static mut S: *const u8 = 0;);", "S"),
            ("macro_rules! m { ($type:ty) => { impl<const N: u8> $type {} } } m!(A);", ""),
            ("macro_rules! m { ($b:block) => { fn f() $b struct S {} } } m!({});", "S f"),
            ("m! { extern \"C\" { fn abs(); static ERRNO: u8; } }", "ERRNO abs"),
            (
                "macro_rules! inner { ($n:ident) => { struct $n; } }
                 macro_rules! m { () => { inner!(Top); fn f() { inner!(Nested); } } } m!();",
                "Top f",
            ),
            (
                "macro_rules! callback { () => { struct FromCallback; } }
                 macro_rules! m { ($c:ident) => { $c!(); } } m!(callback);",
                "FromCallback",
            ),
            (
                "macro_rules! m { () => { struct Old; } }
                 macro_rules! m { () => { struct New; } } m!();",
                "New Old",
            ),
            ("macro_rules! m { () => { struct S; } } use m as renamed; renamed!();", "S"),
        ],
    );
}

#[test]
fn a_call_whose_rules_are_certain_defines_just_what_they_write() {
    let unit =
        "macro_rules! unit { ($n:ident, $t:ty) => { struct $n($t); }; () => { struct No; } }";
    let rows = [
        (format!("{unit} unit!(Metres, Float);"), "Metres"),
        (format!("{unit} crate::unit!(Metres, Map<Key, Float>);"), "Metres"),
        (format!("#[macro_use] mod a {{ {unit} }} mod b {{ {unit} }} unit!(A, B);"), "A B No"),
        (format!("mod a {{ {unit} }} #[macro_use] mod b {{ {unit} }} unit!(A, B);"), "A"),
        (format!("#[cfg(unix)] {unit} #[cfg(not(unix))] {unit} unit!(A, B);"), "A B No"),
        (
            format!(
                "{unit} macro_rules! all {{ ($($n:ident)*) => {{ $(unit!($n, T);)* }} }} all!(A B);"
            ),
            "A B",
        ),
        ("macro_rules! m { ($i:item) => { $i } } m!(use a::{B, C as D, E as _};);".into(), "B D"),
        // The rules never come to an end, so the effects are estimated.
        (
            "macro_rules! m { ($n:ident $t:ident) => { struct $n; m!($n $t); } } m!(A B);".into(),
            "A B",
        ),
    ];
    for (source, expected) in rows {
        let found = with_program(&[("main.rs", &source)], |program| {
            Index::new(program).nodes.last().unwrap().member_names().join(" ")
        });
        assert_eq!(found, expected, "{source}");
    }
}

#[test]
fn the_macros_and_methods_that_a_call_defines() {
    check_effects(
        |it| format!("{:?} {:?}", it.macros.known, it.methods.known),
        &[
            ("macro_rules! m { () => { macro_rules! made { () => {} } } } m!();", r#"["made"] []"#),
            (
                "macro_rules! m { ($n:ident, $v:ident) => { macro_rules! $n { () => { $v } } } }
                 fn f() { made!() } m!(made, value);",
                r#"["made"] []"#,
            ),
            ("macro_rules! m { () => { trait T { fn area(); } } } m!();", r#"[] ["area"]"#),
        ],
    );
}

#[test]
fn what_else_a_call_may_do() {
    let flags = |it: &MacroEffects| {
        let all = [
            (it.is_incomplete, "incomplete"),
            (it.has_imports, "imports"),
            (it.builds_paths, "paths"),
            (it.builds_cfgs, "cfgs"),
            (it.quotes_input, "quotes"),
            (it.matches_paths, "matches"),
        ];
        all.into_iter()
            .filter_map(|(is_set, name)| is_set.then_some(name))
            .collect::<Vec<_>>()
            .join(" ")
    };
    check_effects(
        flags,
        &[
            ("unknown!();", "incomplete"),
            ("macro_rules! m { () => { unknown!(); } } m!();", "incomplete"),
            ("macro_rules! m { () => { fn f() { unknown!(); } } } m!();", ""),
            ("macro_rules! m { () => { #[no_mangle] fn f() {} } } m!();", "incomplete"),
            ("macro_rules! m { ($c:ident) => { $c!(); } } m!(unknown);", "incomplete"),
            ("macro_rules! m { () => { use a::b; } } m!();", "imports paths"),
            ("macro_rules! m { ($n:ident) => { fn f() { a::$n() } } } m!(g);", "paths"),
            ("macro_rules! m { ($c:meta) => { #[cfg($c)] fn f() {} } } m!(unix);", "cfgs"),
            ("macro_rules! m { ($e:expr) => { fn f() { stringify!($e); } } } m!(1);", "quotes"),
            ("macro_rules! m { ($e:ident) => { fn f() { stringify!($e); } } } m!(a);", ""),
            ("macro_rules! m { ($a:ident :: $b:ident) => {} } m!(a::b);", "matches"),
            ("macro_rules! m { ($($a:ident)::+) => {} } m!(a::b);", ""),
        ],
    );
}
