//! `use` declarations, taken apart into one leaf for each thing imported.
//!
//! ```text
//! use a::{self, b::*, c::D as E};     three leaves: `a`, the glob `a::b`, and `a::c::D` as `E`
//! ```

use std::ops::Range;

use super::path::{Path, PathRoot, segment_at};
use super::token::{Code, Kind};

#[derive(Clone, Debug)]
pub struct Leaf<'a> {
    /// Its range ends after the leaf's own last token.
    pub path: Path<'a>,
    pub alias: Option<&'a str>,
    pub is_glob: bool,
    /// The entries of `{…}` lists that hold it, outermost first, each with its comma. For `D` in
    /// `use a::{b::{C, D}, e}`, they are `b::{C, D},` and `D`.
    pub branches: Vec<Range<usize>>,
}

impl<'a> Leaf<'a> {
    /// The name that it binds; `_` for an anonymous import.
    pub fn name(&self) -> Option<&'a str> {
        self.alias.or(self.path.last()).filter(|_| !self.is_glob)
    }
}

/// The `use` declaration at `keyword`, if one starts there and ends before `limit`.
///
/// In a macro, `use a::$name::b` gives two leaves: `a`, and `b` with an unknown root.
pub fn use_at<'a>(code: &Code<'a>, keyword: usize, limit: usize) -> Option<Use<'a>> {
    // The `use<'a>` in the bounds of an `impl Trait` imports nothing.
    if code.text(keyword) != "use" || code.text(keyword + 1) == "<" {
        return None;
    }
    let ends = |&at: &usize| code.text(at) == ";" || code.is(at, Kind::Close);
    let semicolon = code.outermost(keyword..limit).find(ends).filter(|&at| code.text(at) == ";")?;
    let first = keyword + 1;
    let path = Path { root: PathRoot::Relative, segments: Vec::new(), range: first..first, first };
    let trunk = Leaf { path, alias: None, is_glob: false, branches: Vec::new() };
    Some(Use { leaves: read_tree(code, first..semicolon, trunk), semicolon })
}

/// The leaves of the `use` at `keyword`; none if there is no `use`.
pub fn leaves_at<'a>(code: &Code<'a>, keyword: usize, limit: usize) -> Vec<Leaf<'a>> {
    use_at(code, keyword, limit).map_or_else(Vec::new, |found| found.leaves)
}

/// One `use` declaration.
pub struct Use<'a> {
    pub leaves: Vec<Leaf<'a>>,
    pub semicolon: usize,
}

/// The leaves of the tree in `range`. `leaf` has the path that leads to that tree.
fn read_tree<'a>(code: &Code<'a>, range: Range<usize>, mut leaf: Leaf<'a>) -> Vec<Leaf<'a>> {
    let mut found = Vec::new();
    let is_empty = |path: &Path| path.segments.is_empty() && path.root == PathRoot::Relative;
    if is_empty(&leaf.path) {
        leaf.path.range.start = range.start;
    }
    for at in code.outermost(range) {
        let is_at_start = is_empty(&leaf.path);
        leaf.path.range.end = at + 1;
        match (code.back(at, 1), code.text(at)) {
            (_, "as") => {
                leaf.alias = code.name(at + 1).or(Some("_"));
                break;
            }
            ("$", "crate") => leaf.path.root = PathRoot::MacroCrate,
            ("$", _) => {
                found.extend((!is_at_start).then(|| leaf.clone()));
                (leaf.path.root, leaf.path.segments) = (PathRoot::Unknown, Vec::new());
            }
            (_, "::") if is_at_start => leaf.path.root = PathRoot::Global,
            ("use" | "::" | "{" | ",", "*") => leaf.is_glob = true,
            (_, "{") => {
                for part in code.comma_separated(code.inside(at)) {
                    let (mut branch, has_comma) = (leaf.clone(), code.text(part.end) == ",");
                    branch.branches.push(part.start..part.end + usize::from(has_comma));
                    found.extend(read_tree(code, part, branch));
                }
                return found;
            }
            // `a::{self}` imports `a`.
            (_, "self") if !is_at_start => {}
            _ => {
                if leaf.path.segments.is_empty() {
                    leaf.path.first = at;
                }
                leaf.path.segments.extend(segment_at(code, at));
            }
        }
    }
    found.push(leaf);
    found
}
