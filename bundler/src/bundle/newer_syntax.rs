//! Finds the syntax, and the names of the prelude, that an older rustc lacks and clippy does not see.
//!
//! ```text
//! [const { Vec::new() }; 4]        an inline `const` needs Rust 1.79
//! ```

use super::print::source_map::Position;
use super::syntax::{Code, FileId, Kind, lex};

pub struct Novelty {
    pub what: &'static str,
    /// The release that brought it, as in 1.79.
    pub since: u32,
    pub position: Position,
}

/// Each use of something of that kind in `text`. A macro's rule may never be used, and is left out.
pub fn find(text: &str) -> Vec<Novelty> {
    let Ok(lexed) = lex(text, FileId::default()) else { return Vec::new() };
    let code = &lexed.code;
    let is_in_macro = |at| code.brackets_around(at).any(|open| code.back(open, 3) == "macro_rules");
    let found = (0..code.len()).filter_map(|at| {
        let (what, since) = novelty_at(code, at).filter(|_| !is_in_macro(at))?;
        Some(Novelty {
            what,
            since,
            position: Position(code[at].origin.line, code[at].origin.column),
        })
    });
    found.collect()
}

fn novelty_at(code: &Code, at: usize) -> Option<(&'static str, u32)> {
    let (previous, word, next) = (code.back(at, 1), code.text(at), code.text(at + 1));
    let is_in = |name| code.brackets_around(at).any(|open| code.back(open, 2) == name);
    Some(match (word, next) {
        _ if code.is(at, Kind::Literal) && word.starts_with('c') => ("a C string", 77),
        ("const", "{") if !is_in("thread_local") => ("an inline `const`", 79),
        ("size_of" | "size_of_val" | "align_of" | "align_of_val", "::" | "(")
            if !matches!(previous, "::" | "." | "fn") && !is_brought_in(code, word) =>
        {
            ("this name without `std::mem::`", 80)
        }
        ("expect", "(")
            if previous == "["
                && matches!(code.back(at, 2), "#" | "!")
                && code.has(at.saturating_sub(3)..at, "#") =>
        {
            ("`#[expect]`", 81)
        }
        ("use", "<") => ("`use<…>`, unlike `+ '_`,", 82),
        ("raw", "const" | "mut") if previous == "&" => ("`&raw`", 82),
        _ => return None,
    })
}

/// Whether `code` has an import or a function of its own called `name`, or imports all of `mem`.
fn is_brought_in(code: &Code, name: &str) -> bool {
    (0..code.len()).any(|at| {
        let is_listed = code.text(at) == name && matches!(code.text(at + 1), "," | ";" | "}");
        is_listed || code.spells(at, &["fn", name]) || code.spells(at, &["mem", "::", "*"])
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_what_is_newer_is_found() {
        for (text, since) in [
            ("c\"a\"", Some(77)),
            ("[const { 1 }; 2]", Some(79)),
            ("thread_local!(static A: u8 = const { 1 });", None),
            ("size_of::<u8>()", Some(80)),
            ("mem::size_of::<u8>()", None),
            ("use std::mem::{size_of, swap}; size_of::<u8>()", None),
            ("#![expect(unused)]", Some(81)),
            ("vec![expect(1)]", None),
            ("fn f() -> impl Sized + use<> {}", Some(82)),
            ("&raw const A", Some(82)),
            ("macro_rules! m { () => { const { 1 } } }", None),
        ] {
            assert_eq!(super::find(text).first().map(|it| it.since), since, "{text}");
        }
    }
}
