//! Reads what an item shows to its users: a signature or fields, and the library's types in those.
//!
//! ```text
//! type Path = Vec<Pos>;
//! pub fn walk(grid: &Grid) -> Path { Queue::new() … }       names `Grid`, `Path` and `Pos`
//! ```

use std::ops::Range;

use crate::bundle::resolve::{Index, NodeId, Scope, nodes_among};
use crate::bundle::syntax::words::is_named_like_type;
use crate::bundle::syntax::{Code, Item, ItemKind, past_generics, path_at};

/// The library's types and traits that the users of the item `id` meet: those in a signature, in a
/// trait's members, and those that an alias stands for.
pub fn named_by(index: &Index, id: NodeId) -> Vec<NodeId> {
    let nodes = index.nodes[id].members().iter().copied().chain([id]);
    let of = |it| types_in(index, index.code_of(it), index.scope_at(it), signature_of(index, it));
    nodes.flat_map(of).collect()
}

/// The tokens of `id` from its keyword up to its body or its value.
pub fn signature_of(index: &Index, id: NodeId) -> Range<usize> {
    let (code, item) = (index.code_of(id), &index.nodes[id].item);
    let all = item.keyword..item.header_end();
    let value = code.outermost(all.clone()).find(|&at| code.text(at) == "=");
    all.start..value.filter(|_| item.kind == ItemKind::Constant).unwrap_or(all.end)
}

/// The library's types and traits that the paths in `range` lead to, with what aliases stand for.
pub fn types_in<'a>(
    index: &Index<'a>,
    code: &Code<'a>,
    scope: Scope,
    range: Range<usize>,
) -> Vec<NodeId> {
    let mut found = written_in(index, code, scope, range);
    let mut next = 0;
    while let Some(&id) = found.get(next) {
        next += 1;
        if index.kind(id) == ItemKind::Alias {
            let meant =
                written_in(index, index.code_of(id), index.scope_at(id), signature_of(index, id));
            found.extend(meant.into_iter().filter(|it| !found.contains(it)).collect::<Vec<_>>());
        }
    }
    found
}

fn written_in<'a>(
    index: &Index<'a>,
    code: &Code<'a>,
    scope: Scope,
    range: Range<usize>,
) -> Vec<NodeId> {
    let (mut found, mut at) = (Vec::new(), range.start);
    while at < range.end {
        let Some(path) = path_at(code, at) else {
            at += 1;
            continue;
        };
        at = path.range.end.max(at + 1);
        let is_type = |&id: &NodeId| {
            let node = &index.nodes[id];
            node.is_type()
                || (node.effects().is_some() && path.last().is_some_and(is_named_like_type))
        };
        found.extend(nodes_among(&index.resolve(&path, scope).meanings).filter(is_type));
    }
    found
}

pub fn has_private_field(index: &Index, id: NodeId) -> bool {
    let code = index.code_of(id);
    !fields_of(code, &index.nodes[id].item).iter().all(|field| is_public_field(code, field))
}

/// The fields of a struct, or the variants of an enum.
pub fn fields_of(code: &Code, item: &Item) -> Vec<Range<usize>> {
    let after_name = past_generics(code, item.after_name());
    let Some(open) = item.body.or((code.text(after_name) == "(").then_some(after_name)) else {
        return Vec::new();
    };
    let mut fields: Vec<Range<usize>> = Vec::new();
    for part in code.comma_separated(code.inside(open)) {
        // The comma may have stood between a type's arguments.
        let count =
            |field: &Range<usize>, text| field.clone().filter(|&at| code.text(at) == text).count();
        match fields.last_mut().filter(|last| count(last, "<") > count(last, ">")) {
            Some(last) => last.end = part.end,
            None => fields.push(part),
        }
    }
    fields
}

pub fn is_public_field(code: &Code, field: &Range<usize>) -> bool {
    let is_restricted = |at: usize| {
        matches!(code.text(at + 2), "crate" | "in" | "self" | "super") && code.text(at + 1) == "("
    };
    code.outermost(field.clone()).any(|at| code.text(at) == "pub" && !is_restricted(at))
}
