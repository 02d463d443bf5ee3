//! `#[…]`, `#![…]` and documentation comments.

use std::ops::Range;

use super::token::{Code, Kind};

#[derive(Clone, Debug)]
pub struct Attribute {
    pub range: Range<usize>,
    /// What the square brackets hold; empty for a comment.
    pub meta: Range<usize>,
    pub is_inner: bool,
}

impl Attribute {
    pub fn name<'a>(&self, code: &Code<'a>) -> &'a str {
        if self.meta.is_empty() { "doc" } else { code.text(self.meta.start) }
    }
}

pub fn attribute_at(code: &Code, start: usize) -> Option<Attribute> {
    if code.is(start, Kind::Doc) {
        let is_inner = code.text(start)[2..].starts_with('!');
        return Some(Attribute { range: start..start + 1, meta: start..start, is_inner });
    }
    if code.text(start) != "#" {
        return None;
    }
    let is_inner = code.text(start + 1) == "!";
    let open = start + 1 + usize::from(is_inner);
    (code.text(open) == "[").then(|| Attribute {
        range: start..code.after(open),
        meta: code.inside(open),
        is_inner,
    })
}

/// The attributes that `range` starts with.
pub fn attributes_in(code: &Code, range: Range<usize>) -> impl Iterator<Item = Attribute> {
    let next = |last: &Attribute| attribute_at(code, last.range.end);
    let all = std::iter::successors(attribute_at(code, range.start), next);
    all.take_while(move |attribute| attribute.range.start < range.end)
}
