//! Picks the functions that stay only to meet a bound, and so need no body.
//!
//! ```text
//! fn gcd<T: Num>(…)              impl Num for Big {
//!                                    fn from_str(…) -> … { unreachable!() }
//!                                }
//! ```
//!
//! With its body, such a function would bring back all that it calls. But the judge's std is not
//! this one, and may call `cmp` where this one calls `lt`. So the functions of most of std's traits
//! keep their bodies, as does all that those may call.

use index_vec::IndexVec;
use rustc_hash::FxHashSet;

use super::operators;
use super::parts::{Part, PartKind, Parts};
use super::probe::TokenSet;
use super::reserve::Reserve;
use crate::bundle::resolve::{Index, NodeId};
use crate::bundle::syntax::{Code, Cuts, ItemKind, Kind};
use crate::project::CrateId;

/// A body with no more tokens than this would get no shorter.
const SHORT_BODY: usize = 4;

/// Besides the operators, the traits that every release of std calls at the same places. Each has the
/// tokens by which code can call it without naming its function.
const STABLE_TRAITS: [(&str, &[&str]); 7] = [
    ("Debug", &["!", "expect", "unwrap"]),
    ("Display", &["!", "to_string"]),
    ("From", &["?", "into"]),
    ("FromStr", &["parse"]),
    ("Product", &[]),
    ("Sum", &[]),
    ("TryFrom", &["try_into"]),
];

/// Cuts the bodies of those kept functions that cannot run, and all of one that has a default.
/// What is in `reserve` may run, at the judge.
pub fn cut_bodies(
    index: &Index,
    parts: &Parts,
    instantiated: &TokenSet,
    reserve: &Reserve,
    cuts: &mut IndexVec<CrateId, Cuts>,
) {
    let is_reserved =
        |part: &Part| reserve.nodes.contains(&part.node) || reserve.hidden.contains(&part.node);
    let is_idle = |id: NodeId| {
        let node = &index.nodes[id];
        node.item.kind == ItemKind::Function
            && !instantiated.has_any(node.krate, node.item.range.clone())
    };
    let kept =
        parts.all.iter_enumerated().filter(|&(id, part)| !parts.is_cut(id) && is_idle(part.node));
    let (mut stubs, mut whole): (Vec<&Part>, Vec<_>) =
        kept.map(|(_, part)| part).partition(|part| {
            let is_known = |name| {
                parts.is_bundled(name)
                    || operators::is_arithmetic(name)
                    || STABLE_TRAITS.iter().any(|it| it.0 == name)
            };
            part.trait_name.is_some_and(is_known) && !is_reserved(part)
        });
    let is_free =
        |id: &NodeId| index.nodes[*id].parent.is_some_and(|it| index.kind(it) == ItemKind::Module);
    let mut free: Vec<_> = index.nodes.indices().filter(|id| is_free(id) && is_idle(*id)).collect();
    let may_run = whole.extract_if(.., |part| part.trait_name.is_some() || is_reserved(part));
    // Each function that may run, and whether it can meet a library's type that it does not name.
    let meets_any =
        |part: &Part| reserve.nodes.contains(&part.node) || !reserve.hidden.contains(&part.node);
    let mut pending: Vec<_> = may_run.map(|part| (part.node, meets_any(part))).collect();
    while let Some((id, meets_any)) = pending.pop() {
        let (code, item) = (index.code_of(id), &index.nodes[id].item);
        let body = item.header_end()..item.range.end;
        let marks: String =
            body.clone().filter(|&at| is_operator(code, at)).map(|at| code.text(at)).collect();
        let used: FxHashSet<_> = code.names(body).chain(operators::traits_in(&marks)).collect();
        let implied =
            STABLE_TRAITS.iter().filter(|(_, signs)| code.has_any(item.range.clone(), signs));
        let implied: Vec<_> = implied.map(|(name, _)| *name).collect();
        let meets_any =
            meets_any || code.names(item.range.clone()).any(|name| parts.is_own_type(name));
        let is_called = |part: &mut &Part| {
            let is_met = meets_any
                || !part
                    .self_type
                    .iter()
                    .chain(&part.arguments)
                    .any(|name| parts.is_own_type(name));
            is_met
                && (used.contains(part.name)
                    || part.trait_name.is_some_and(|name| {
                        implied.contains(&name)
                            || (operators::is_arithmetic(name) && used.contains(name))
                    }))
        };
        pending.extend(
            stubs
                .extract_if(.., is_called)
                .chain(whole.extract_if(.., is_called))
                .map(|part| (part.node, meets_any)),
        );
        pending.extend(
            free.extract_if(.., |id| {
                index.nodes[*id].item.name.is_some_and(|it| used.contains(it))
            })
            .map(|id| (id, meets_any)),
        );
    }
    for part in stubs {
        let (code, item) = (index.code_of(part.node), &index.nodes[part.node].item);
        // The type behind a result's `impl Trait` comes from the body.
        let is_opaque = code.has(item.keyword..item.header_end(), "impl");
        let has_default = |id| {
            let other: &Part = &parts.all[id];
            other.kind == PartKind::Declaration { has_default: true }
                && other.trait_name == part.trait_name
        };
        if matches!(part.kind, PartKind::Method(_)) && parts.named(part.name).any(has_default) {
            cuts[part.krate].cut(item.range.clone());
        } else if let Some(open) =
            item.body.filter(|&open| code.inside(open).len() > SHORT_BODY && !is_opaque)
        {
            cuts[part.krate].cut_body(code.inside(open));
        }
    }
}

/// Whether the mark at `at` may be an operator, and not a reference or a closure's start.
fn is_operator(code: &Code, at: usize) -> bool {
    let follows_value = code.name(at - 1).is_some()
        || code.text(at - 1) == "self"
        || code.text(at - 1) == "?"
        || code.is(at - 1, Kind::Literal)
        || code.is(at - 1, Kind::Close);
    code.is(at, Kind::Punct) && (follows_value || matches!(code.text(at), "-" | "!"))
}
