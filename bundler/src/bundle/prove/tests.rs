//! Each test has two programs in LLVM IR: cargo's, and the bundle's.

use super::compare::{Programs, differences};
use super::ir::Ir;
use crate::bundle::editions::EditionMix;

/// What differs first, if anything does.
fn difference(cargo: &[&str], bundle: &str, editions: EditionMix) -> Option<String> {
    let (cargo, bundle) = (&Ir::new(cargo.iter().copied()), &Ir::new([bundle]));
    let programs = Programs { cargo, bundle, moved: None, editions, is_own: &|_| false };
    differences(&programs).unwrap().into_iter().next().map(|it| it.what)
}

fn function(header: &str, lines: &[&str]) -> String {
    format!("define {header} {{\nstart:\n  {}\n}}\n", lines.join("\n  "))
}

fn main_calling(name: &str) -> String {
    function("i32 @main()", &[&format!("%got = call i32 @{name}(i32 7)"), "ret i32 %got"])
}

#[test]
fn names_linkage_and_unreached_code_play_no_part() {
    let library = function("i32 @lib_next(i32 %n)", &["%sum = add i32 %n, 1", "ret i32 %sum"])
        + &function("void @lib_spare()", &["ret void"]);
    let next = function("internal i32 @own(i32 %a) #2", &["%b = add i32 %a, 1", "ret i32 %b"]);
    let (cargo, bundle) = ([&*library, &main_calling("lib_next")], main_calling("own") + &next);
    assert_eq!(difference(&cargo, &bundle, EditionMix::Same), None);
    for (old, new) in [("%a, 1", "%a, 2"), ("add", "sub"), ("ret i32 %b", "ret i32 %a")] {
        assert!(difference(&cargo, &bundle.replace(old, new), EditionMix::Same).is_some(), "{new}");
    }
}

#[test]
fn a_constant_is_compared_by_its_bytes() {
    let program = |name: &str, text: &str| {
        let data = format!("@{name} = private unnamed_addr constant [2 x i8] c\"{text}\"\n");
        data + &function("i32 @main()", &[&format!("call void @put(ptr @{name})"), "ret i32 0"])
    };
    let cargo = program("alloc_1", "hi");
    assert_eq!(difference(&[&cargo], &program("alloc_2", "hi"), EditionMix::Same), None);
    assert!(difference(&[&cargo], &program("alloc_1", "ho"), EditionMix::Same).is_some());
}

#[test]
fn mixed_editions_excuse_other_lines_but_not_another_order_of_calls() {
    let (first, second) = ("call void @first()", "call void @second()");
    let program = |lines: &[&str]| function("i32 @main()", &[lines, &["ret i32 0"]].concat());
    let cargo = program(&[first, second]);
    let with_variable = program(&["%spare = alloca [8 x i8]", first, second]);
    assert!(difference(&[&cargo], &with_variable, EditionMix::Same).is_some());
    assert_eq!(difference(&[&cargo], &with_variable, EditionMix::OnlyOlder), None);
    let swapped = program(&["%spare = alloca [8 x i8]", second, first]);
    assert_eq!(
        difference(&[&cargo], &swapped, EditionMix::OnlyOlder).unwrap(),
        "cargo's build calls `first` where the bundle calls `second`"
    );
}

#[test]
fn an_allocator_counts_although_nothing_calls_it() {
    let main = function("i32 @main()", &["ret i32 0"]);
    let allocator = function("ptr @__rust_alloc()", &["ret ptr null"]);
    let found = difference(&[&allocator, &main], &main, EditionMix::Same).unwrap();
    assert!(found.starts_with("only cargo's build has it"), "{found}");
}

#[test]
fn a_static_is_compared_by_its_bytes_in_any_mix_of_editions() {
    let program = |text: &str| {
        let data = format!("@TABLE = internal constant [2 x i8] c\"{text}\"\n");
        data + &function("i32 @main()", &["call void @put(ptr @TABLE)", "ret i32 0"])
    };
    for editions in [EditionMix::Same, EditionMix::SomeNewer] {
        assert_eq!(difference(&[&program("ab")], &program("ab"), editions), None);
        assert!(difference(&[&program("ab")], &program("ac"), editions).is_some());
    }
}
