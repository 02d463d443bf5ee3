//! `use` declarations, taken apart into one path for each thing imported.

use std::ops::Range;

use super::path::{Path, PathRoot, segment_at};
use super::token::{Code, Kind};

#[derive(Clone, Debug)]
pub struct Leaf<'a> {
    /// Its range ends after the leaf's own last token.
    pub path: Path<'a>,
    pub alias: Option<&'a str>,
    pub is_glob: bool,
    /// The parts of the declaration that hold it, outermost first, each with its comma.
    pub branches: Vec<Range<usize>>,
}

impl<'a> Leaf<'a> {
    /// The name that it binds; `_` for an anonymous import.
    pub fn name(&self) -> Option<&'a str> {
        self.alias.or(self.path.last()).filter(|_| !self.is_glob)
    }
}

/// The leaves of the `use` at `keyword`, and the index of its `;`. In a macro, a metavariable in
/// mid-path makes the path's root unknown, after a leaf for the part before it.
pub fn use_at<'a>(code: &Code<'a>, keyword: usize, limit: usize) -> Option<Use<'a>> {
    if code.text(keyword) != "use" || code.text(keyword + 1) == "<" {
        return None;
    }
    let ends = |&index: &usize| code.text(index) == ";" || code.is(index, Kind::Close);
    let end = code.outermost(keyword..limit).find(ends).filter(|&end| code.text(end) == ";")?;
    let start = keyword + 1;
    let path =
        Path { root: PathRoot::Relative, segments: Vec::new(), range: start..start, first: start };
    let mut leaves = Vec::new();
    read(
        code,
        start..end,
        Leaf { path, alias: None, is_glob: false, branches: Vec::new() },
        &mut leaves,
    );
    Some(Use { leaves, semicolon: end })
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

fn read<'a>(code: &Code<'a>, range: Range<usize>, mut leaf: Leaf<'a>, leaves: &mut Vec<Leaf<'a>>) {
    if leaf.path.segments.is_empty() && leaf.path.root == PathRoot::Relative {
        leaf.path.range.start = range.start;
    }
    for index in code.outermost(range) {
        let is_at_start = leaf.path.segments.is_empty() && leaf.path.root == PathRoot::Relative;
        leaf.path.range.end = index + 1;
        match (code.back(index, 1), code.text(index)) {
            (_, "as") => {
                leaf.alias = code.name(index + 1).or(Some("_"));
                break;
            }
            ("$", "crate") => leaf.path.root = PathRoot::MacroCrate,
            ("$", _) => {
                leaves.extend((!is_at_start).then(|| leaf.clone()));
                (leaf.path.root, leaf.path.segments) = (PathRoot::Unknown, Vec::new());
            }
            (_, "::") if is_at_start => leaf.path.root = PathRoot::Global,
            ("::" | "{" | ",", "*") => leaf.is_glob = true,
            (_, "{") => {
                for part in code.comma_separated(code.inside(index)) {
                    let mut branch = leaf.clone();
                    branch
                        .branches
                        .push(part.start..part.end + usize::from(code.text(part.end) == ","));
                    read(code, part, branch, leaves);
                }
                return;
            }
            (_, "self") if !is_at_start => {}
            _ => {
                if leaf.path.segments.is_empty() {
                    leaf.path.first = index;
                }
                leaf.path.segments.extend(segment_at(code, index));
            }
        }
    }
    leaves.push(leaf);
}
