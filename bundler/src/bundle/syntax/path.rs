//! Paths, such as `a::b`, `::a` and `$crate::a`.
//!
//! A path here has no generic arguments. `Vec::<u8>::new` is read in pieces: `Vec`, then `u8`, and
//! then `::new`, whose root is a type.

use std::ops::Range;

use super::token::{Code, Kind};

/// How many tokens back the `<` of a `>` is looked for. That of a comparison has none.
const LONGEST_PARAMETERS: usize = 256;

/// What comes before a path's first segment.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum PathRoot {
    /// Nothing. The first segment may be `crate`, `self` or `super`.
    Relative,
    /// `::`
    Global,
    /// `$crate::`
    MacroCrate,
    /// `Self::` or `<T>::`
    Type,
    /// `$name::`, which a macro's caller decides.
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Path<'a> {
    pub root: PathRoot,
    pub segments: Vec<&'a str>,
    pub range: Range<usize>,
    /// The position of the first segment.
    pub first: usize,
}

impl<'a> Path<'a> {
    /// A path of one name that is not among the tokens, such as one in a format string.
    pub fn single(name: &'a str) -> Self {
        Self { root: PathRoot::Relative, segments: vec![name], range: 0..0, first: 0 }
    }

    /// The name, when the path is nothing more.
    pub fn lone_name(&self) -> Option<&'a str> {
        (self.root == PathRoot::Relative && self.segments.len() == 1).then(|| self.segments[0])
    }

    pub fn last(&self) -> Option<&'a str> {
        self.segments.last().copied()
    }
}

pub(super) fn segment_at<'a>(code: &Code<'a>, at: usize) -> Option<&'a str> {
    let text = code.text(at);
    code.name(at).or(matches!(text, "crate" | "self" | "super").then_some(text))
}

/// The path that starts at `start`, up to its end, its first `::<` or its first `::$name`.
pub fn path_at<'a>(code: &Code<'a>, start: usize) -> Option<Path<'a>> {
    let (root, first) = match code.text(start) {
        "$" if code.text(start + 1) == "crate" => (PathRoot::MacroCrate, start + 3),
        "$" if is_metavariable(code, start) => (PathRoot::Unknown, start + 3),
        "Self" => (PathRoot::Type, start + 2),
        "::" => (root_of_colons(code, start), start + 1),
        // `dyn ::a::B` is a keyword and a path, while edition 2015 allows a module `dyn::a`.
        "dyn" if is_set_apart(code, start + 1) => return None,
        _ => segment_at(code, start).map(|_| (PathRoot::Relative, start))?,
    };
    // Until it has a segment, the path ends with its root: `$crate`, `$name`, `Self` or `::`.
    let range = start..start + 1 + usize::from(code.text(start) == "$");
    let mut path = Path { root, segments: Vec::new(), range, first };
    let mut at = first;
    while (at == start || code.back(at, 1) == "::")
        && let Some(segment) = segment_at(code, at)
    {
        path.segments.push(segment);
        path.range.end = at + 1;
        at += 2;
    }
    Some(path)
}

/// Whether there is a space or a comment before the token at `at`.
///
/// Spacing means nothing to rustc. But some tokens have two readings that only a full parse, or a
/// macro's expansion, could tell apart, and there the readers go by how people and rustfmt write:
/// the parts of one path touch each other, and a path is set apart from what precedes it.
///
/// | Touching: one thing | Set apart: two things |
/// |---|---|
/// | `<T>::a::b` | `x < y, z > ::a::b` |
/// | `$($part)::+::a` | `$(…)* ::a` |
/// | `$name` | `$ name`, where a `$` is passed to a macro |
/// | `dyn::a` | `dyn ::a` |
fn is_set_apart(code: &Code, at: usize) -> bool {
    code.get(at).is_some_and(|token| !token.lead.is_empty())
}

/// Whether a `$name` starts at `at`.
pub fn is_metavariable(code: &Code, at: usize) -> bool {
    code.text(at) == "$" && code.is(at + 1, Kind::Word) && !is_set_apart(code, at + 1)
}

/// Whether the `::` at `at` starts a path, or goes on from a type or a repetition before it.
fn root_of_colons(code: &Code, at: usize) -> PathRoot {
    let touches = !is_set_apart(code, at);
    // A crate's name would have a segment after it, so `<T> ::new` is a member despite the space.
    let has_one_segment = code.text(at + 2) != "::" || code.text(at + 3) == "<";
    match code.back(at, 1) {
        ">" if (touches || has_one_segment) && closes_type(code, at - 1) => PathRoot::Type,
        "*" | "+" | "?" if touches && matches!(code.back(at, 2), ")" | "::") => PathRoot::Unknown,
        _ => PathRoot::Global,
    }
}

/// Whether the `>` at `close` may end a type. That of a comparison has no `<` in its statement, and
/// after that of `impl<T>` or `for<'a>` a new path starts.
fn closes_type(code: &Code, close: usize) -> bool {
    let (mut depth, parent) = (0, code.brackets_around(close).next());
    let before = (parent.map_or(0, |open| open + 1)..=close).rev().take(LONGEST_PARAMETERS);
    for at in before.filter(|&at| code.brackets_around(at).next() == parent) {
        depth += i32::from(code.text(at) == ">") - i32::from(code.text(at) == "<");
        if depth == 0 {
            return code.back(at, 1) != "impl" && !binds_lifetimes(code, at.wrapping_sub(1));
        }
        let is_logical = matches!(code.text(at), "&" | "|") && code.text(at + 1) == code.text(at);
        if matches!(code.text(at), ";" | "if" | "while" | "let" | "=>")
            || (is_logical && is_set_apart(code, at + 2))
        {
            return false;
        }
    }
    // A repetition such as `$(<$($t),*>)?` keeps its brackets together, so only a very long type
    // can have its `<` further back.
    close - parent.unwrap_or(0) > LONGEST_PARAMETERS
}

/// Whether a `for<'a>` starts at `at`, as opposed to the `for <T as A>::B` of an `impl`.
pub(super) fn binds_lifetimes(code: &Code, at: usize) -> bool {
    code.text(at) == "for" && code.text(at + 1) == "<" && code.is(at + 2, Kind::Lifetime)
}
