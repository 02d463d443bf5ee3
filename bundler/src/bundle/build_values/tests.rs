use std::path::Path;

use super::evaluate;
use crate::bundle::link::BuildCall;
use crate::bundle::syntax::macro_call_at;
use crate::bundle::testing::with_program;
use crate::project::SOLUTION;
use crate::support::error::{Kind, Result};

/// The value of the macro call `text`, in a solution that has a file `data/a.txt`.
fn value_of(text: &str) -> Result<Option<String>> {
    with_program(&[("main.rs", &format!("{text};")), ("data/a.txt", "a\"\n")], |program| {
        let unit = &program.units[SOLUTION];
        let call = &macro_call_at(&unit.code, 0).unwrap();
        evaluate(
            program,
            &BuildCall { call, author: SOLUTION, caller: SOLUTION, file: unit.root_file },
        )
    })
}

#[test]
fn a_file_becomes_a_literal() {
    assert_eq!(value_of(r#"include_str!("data/a.txt")"#).unwrap().unwrap(), "\"a\\\"\n\"");
    let bytes = value_of(r#"include_bytes!(concat!("data/", "a.txt"))"#);
    assert_eq!(bytes.unwrap().unwrap(), r#"b"a\"\n""#);
}

#[test]
fn what_is_missing_is_a_compile_error_at_the_call() {
    assert_eq!(value_of(r#"option_env!("CARGO_PKG_NOTHING")"#).unwrap(), None);
    for text in [r#"env!("CARGO_PKG_NOTHING")"#, r#"include_bytes!("b.txt")"#] {
        let error = value_of(text).unwrap_err();
        let place = &error.places[0];
        assert_eq!(
            (error.kind, &*place.file, place.span.start),
            (Kind::Compile, Path::new("main.rs"), 0)
        );
    }
}

#[test]
#[cfg(unix)]
fn only_an_absolute_path_that_exists_is_local() {
    use super::has_local_path;
    use crate::support::inputs::Inputs;

    let inputs = Inputs::in_memory(&[("/data", ""), ("data", "")]);
    for (value, expected) in
        [("/data", true), ("/none:/data", true), ("/none", false), ("data", false)]
    {
        assert_eq!(has_local_path(&inputs, value), expected, "{value}");
    }
}
