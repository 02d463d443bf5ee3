use std::path::Path;

use super::{Merged, merge};
use crate::bundle::snippet::Snippet;
use crate::bundle::snippet::Style::{self, Minified, Readable};
use crate::support::error::{Error, Result};

/// Adds `names` from a library in which every function returns `value`.
fn add_from(value: u32, file: &str, names: &str, style: Style) -> Result<Merged> {
    let cut = |names: &[String], style| {
        let mut names = names.to_vec();
        names.sort();
        names.dedup();
        let function = |name| format!("fn {name}() -> u32 {{\n    // {name}\n    {value}\n}}\n");
        let small = |name| format!("fn {name}()->u32{{{value}}}");
        let text = names
            .iter()
            .map(|it| if style == Minified { small(it) } else { function(it) })
            .collect();
        Ok(Snippet { names, text })
    };
    let names: Vec<_> = names.split(' ').map(String::from).collect();
    merge(Path::new("a.rs"), file, &names, style, &cut)
}

fn add(file: &str, names: &str) -> String {
    add_from(1, file, names, Readable).unwrap().text
}

fn line_of(error: &Error) -> usize {
    let place = &error.places[0];
    place.text[..place.span.start].split('\n').count()
}

#[test]
fn version_1_is_what_it_was() {
    let stored = "fn main() {}\n\n// cpkit:begin v1 a\nfn a() -> u32 {\n    // a\n    1\n}\n\
                  // cpkit:end c38d53776cb4dee0\n";
    assert_eq!(add("fn main() {}\n", "a"), stored);
    assert!(!add_from(1, stored, "b", Readable).unwrap().kept_edits);
}

#[test]
fn names_merge_with_nothing_twice() {
    let both = add("", "a b");
    assert_eq!(add(&add("", "b"), "a"), both);
    assert_eq!(add(&both, "b b"), both);
}

#[test]
fn no_byte_outside_the_block_changes() {
    for (before, after) in [
        ("\u{feff}", ""),
        ("\u{feff}// 가 \r\n  ", "\r\n\tfn main() {} \n\r\n// no line end"),
        ("fn main() {}\n", "  \r\n\r\n"),
    ] {
        let line_end = if before.contains('\r') { "\r\n" } else { "\n" };
        let around =
            |names| format!("{before}{}{after}", add("", names).trim_end().replace('\n', line_end));
        assert_eq!(add(&around("a"), "b"), around("a b"));
    }
    assert!(
        add("fn main() {\r\n}", "a").starts_with("fn main() {\r\n}\r\n\r\n// cpkit:begin v1 a\r\n")
    );
}

#[test]
fn an_untouched_block_follows_the_library_and_stays_minified() {
    let small = add_from(1, &add("", "a"), "a", Minified).unwrap().text;
    let grown = add_from(2, &small, "b", Readable).unwrap().text;
    assert!(grown.contains("\nfn a()->u32{2}fn b()->u32{2}\n"), "{grown}");
}

#[test]
fn edits_survive_every_later_merge() {
    let edit = |file: String| file.replace("// b", "dbg!(\"mine\");");
    let merged = add_from(1, &edit(add("", "b")), "a", Readable).unwrap();
    assert!(merged.kept_edits);
    assert_eq!(add(&merged.text, "c"), edit(add("", "a b c")));
    assert_eq!(add_from(2, &merged.text, "a", Readable).unwrap().text, merged.text);
}

#[test]
fn edits_that_cannot_be_merged_are_refused() {
    let edited = add("fn main() {}\n", "a").replace("// a", "// mine");
    for (value, style, cause) in
        [(2, Readable, "library or its names have changed"), (1, Minified, "same lines")]
    {
        let error = add_from(value, &edited, "b", style).unwrap_err();
        assert_eq!(line_of(&error), 3);
        assert!(error.message.starts_with("this block was edited"), "{error:?}");
        assert!(error.message.contains(cause), "{error:?}");
    }
}

#[test]
fn damaged_markers_are_refused_with_their_line() {
    let good = add("", "a");
    for (file, line, message) in [
        (good.replace("cpkit:end", "end"), 1, "this block has no"),
        (good.replace("cpkit:begin", "begin"), 6, "this marker is out of place"),
        (good.repeat(2), 7, "this marker is out of place"),
        (good.replace("v1", "v2"), 1, "this block is not in a format"),
        (format!("{} my note", good.trim_end()), 6, "this marker was changed"),
    ] {
        let error = add_from(1, &file, "b", Readable).unwrap_err();
        assert!(line_of(&error) == line && error.message.starts_with(message), "{error:?}");
    }
}
