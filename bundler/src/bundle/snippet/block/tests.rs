use std::path::Path;

use super::{Merged, merge};
use crate::bundle::Style::{self, Minified, Readable};
use crate::bundle::snippet::tests::{library, words};
use crate::support::error::{Error, Result};

const LIBRARY: &str = "\
pub fn a() -> u32 {
    1
}

pub fn b() -> u32 {
    2
}

pub fn c() -> u32 {
    b() + 1
}
";

fn add_from(source: &str, file: &str, names: &str, style: Style) -> Result<Merged> {
    merge(Path::new("a.rs"), file, &words(names), style, &library(source))
}

fn add(file: &str, names: &str) -> String {
    add_from(LIBRARY, file, names, Readable).unwrap().text
}

fn line_of(error: &Error) -> usize {
    let place = &error.places[0];
    place.text[..place.span.start].split('\n').count()
}

#[test]
fn version_1_is_what_it_was() {
    let stored = "fn main() {}\n\n// cpkit:begin v1 a\nfn a() -> u32 {\n    // a\n    1\n}\n\
                  // cpkit:end c38d53776cb4dee0\n";
    assert_eq!(add(stored, "b"), add("fn main() {}\n", "a b"));
}

#[test]
fn without_names_the_block_has_just_what_the_file_uses() {
    let (uses_a, uses_nothing) = ("fn main() { a(); }\n", "fn main() {}\n");
    let exact = add(uses_a, "");
    assert!(exact.contains("// cpkit:begin v1\n") && exact.contains("fn a"), "{exact}");
    assert_eq!(add(&add(uses_a, "b c"), ""), exact);
    assert_eq!(add(&exact, ""), exact);
    assert!(add(&exact, "b").contains("fn a"));
    assert_eq!(add(uses_nothing, ""), uses_nothing);
    let emptied = add(&exact.replace(uses_a, uses_nothing), "");
    assert_eq!(emptied.lines().count(), 4, "{emptied}");
    assert_eq!(add(&emptied.replace(uses_nothing, uses_a), ""), exact);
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
    let small = add_from(LIBRARY, &add("", "a"), "a", Minified).unwrap().text;
    let grown = add_from(&LIBRARY.replace('1', "7"), &small, "b", Readable).unwrap().text;
    assert!(grown.contains("pub fn a()->u32{7}pub fn b()->u32{2}"), "{grown}");
}

/// The lines of the library's module in `file`, but for empty ones.
fn module_of(file: &str) -> Vec<&str> {
    let module = &file[file.find("pub mod").unwrap()..file.find("// cpkit:end").unwrap()];
    module.lines().filter(|line| !line.is_empty()).collect()
}

#[test]
fn an_edited_block_keeps_every_byte_and_gets_what_it_lacks() {
    let edit = |file: String| file.replace("\t2\n", "\tdbg!(20) // mine\n");
    let merged = add_from(LIBRARY, &edit(add("fn main() { b(); }\n", "b")), "a", Readable).unwrap();
    assert!(merged.kept_edits && merged.text.contains("use self::cpkit::a;"), "{}", merged.text);
    let grown = add(&merged.text.replace("b();", "c();"), "");
    assert_eq!(module_of(&grown), module_of(&edit(add("", "a b c"))));
    assert!(grown.contains("// cpkit:begin v1 a b\n"), "{grown}");
    assert_eq!(add(&grown, "a"), grown);
}

/// A library whose reader has the private `field`, with a helper of the same name.
fn reader_library(field: &str) -> String {
    format!(
        "pub mod io {{
            mod reader {{
                pub struct Reader {{ {field}: u8 }}
                impl Reader {{
                    pub fn new() -> Self {{ Self {{ {field}: 1 }} }}
                    fn {field}(&self) -> u8 {{ self.{field} }}
                    pub fn byte(&self) -> u8 {{ self.{field}() }}
                    pub fn deleted(&self) {{}}
                }}
            }}
            mod grids {{
                use crate::grid::Grid;
                use std::fmt::Write;
                impl super::Reader {{
                    pub fn grid(&self) -> Grid {{ String::new().write_char('a').unwrap(); Grid(self.byte()) }}
                }}
            }}
            pub use reader::Reader;
        }}
        pub mod grid {{
            pub struct Grid(pub u8);
            impl Grid {{ pub fn size(&self) -> u8 {{ self.0 }} }}
            impl Default for Grid {{ fn default() -> Self {{ Self(0) }} }}
        }}"
    )
}

#[test]
fn an_edited_block_of_an_older_library_is_added_to() {
    let old = add_from(&reader_library("old"), "", "Reader", Readable).unwrap().text;
    let code = "fn f(size: u8) -> u8 { Reader::new().grid().size() + Grid::default().0 + size }\n";
    let edited = code.to_owned() + &old.replace("pub fn deleted(&self) {}", "");
    for names in ["", "Grid"] {
        let source = reader_library("size");
        let text = add_from(&source, &edited, names, Readable).unwrap().text;
        assert!(text.contains("self.old()") && !text.contains("deleted"), "{text}");
        let library = library(&source);
        let bundle = library.cut(&words("Grid"), Readable).unwrap().bundle;
        library.check(&crate::bundle::Bundle { text, ..bundle }).unwrap();
    }
}

#[test]
fn edits_that_cannot_be_kept_are_refused() {
    let file = add("fn main() {}\n", "b");
    for (edited, style, cause) in [
        (file.replace("\t2\n", "\t3\n"), Minified, "minifying it would lose the edits"),
        (file.replace("b()", "b(_: u8)"), Readable, "the library's code no longer fits it"),
        (file.replace("b()", "b("), Readable, "an unmatched bracket"),
    ] {
        let error = add_from(LIBRARY, &edited, "c", style).unwrap_err();
        assert_eq!(line_of(&error), 3);
        assert!(error.message.starts_with("this block was edited"), "{error:?}");
        assert!(error.message.contains(cause), "{error:?}");
    }
}

#[test]
fn damaged_markers_are_refused_with_their_line() {
    let good = add("", "a");
    let last = good.lines().count();
    for (file, line, message) in [
        (good.replace("cpkit:end", "end"), 1, "this block has no"),
        (good.replace("cpkit:begin", "begin"), last, "this marker is out of place"),
        (good.repeat(2), last + 1, "this marker is out of place"),
        (good.replace("v1", "v2"), 1, "this block is not in a format"),
        (format!("{} my note", good.trim_end()), last, "this marker was changed"),
    ] {
        let error = add_from(LIBRARY, &file, "b", Readable).unwrap_err();
        assert!(line_of(&error) == line && error.message.starts_with(message), "{error:?}");
    }
}
