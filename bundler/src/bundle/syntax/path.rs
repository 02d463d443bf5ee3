//! Paths, such as `a::b`, `::a` and `$crate::a`.

use std::ops::Range;

use super::token::{Code, Kind};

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
    /// The index of the first segment.
    pub first: usize,
}

impl<'a> Path<'a> {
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

pub(super) fn segment_at<'a>(code: &Code<'a>, index: usize) -> Option<&'a str> {
    let text = code.text(index);
    code.name(index).or(matches!(text, "crate" | "self" | "super").then_some(text))
}

/// The path that starts at `start`, up to its end, its first `::<` or its first `::$name`.
pub fn path_at<'a>(code: &Code<'a>, start: usize) -> Option<Path<'a>> {
    let (root, first) = match code.text(start) {
        "$" if code.text(start + 1) == "crate" => (PathRoot::MacroCrate, start + 3),
        "$" if code.is(start + 1, Kind::Word) && code[start + 1].lead.is_empty() => {
            (PathRoot::Unknown, start + 3)
        }
        "Self" => (PathRoot::Type, start + 2),
        "::" => (root_of_colons(code, start), start + 1),
        // `dyn ::a::B` is a keyword and a path.
        "dyn" if code.get(start + 1).is_some_and(|next| !next.lead.is_empty()) => return None,
        _ => segment_at(code, start).map(|_| (PathRoot::Relative, start))?,
    };
    let mut path =
        Path { root, segments: Vec::new(), range: start..first.max(start + 2) - 1, first };
    let mut index = first;
    while (index == start || code.back(index, 1) == "::")
        && let Some(segment) = segment_at(code, index)
    {
        path.segments.push(segment);
        path.range.end = index + 1;
        index += 2;
    }
    Some(path)
}

/// Tells `<T>::f` from `a > ::b::C`, and `$($part)::+` from `::a`.
fn root_of_colons(code: &Code, index: usize) -> PathRoot {
    let is_spaced = !code[index].lead.is_empty();
    match code.back(index, 1) {
        ">" if !is_spaced || code.text(index + 2) != "::" || code.text(index + 3) == "<" => {
            PathRoot::Type
        }
        "*" | "+" | "?" if !is_spaced && matches!(code.back(index, 2), ")" | "::") => {
            PathRoot::Unknown
        }
        _ => PathRoot::Global,
    }
}
