//! Cuts the imports and the macro rules that rustc's lints find unused.
//!
//! ```text
//! use std::{fmt::Write, mem};                      use std::{mem};
//! macro_rules! m { () => { 0 }; (1) => { 1 } }     macro_rules! m { (1) => { 1 } }
//! fn f() { mem::drop(m!(1)) }                      fn f() { mem::drop(m!(1)) }
//! ```

use std::collections::BTreeSet;

use index_vec::IndexVec;

use super::probe::{Findings, Probe, TokenSet};
use super::reserve::Reserve;
use crate::bundle::resolve::{Index, Meaning, Node, NodeId};
use crate::bundle::syntax::{Cuts, ItemKind, rules};
use crate::project::diagnostics::code_of;
use crate::project::{CrateId, SOLUTION};

pub fn cut(
    index: &Index,
    probe: &Probe,
    builds: &[Findings],
    reserve: &Reserve,
    cuts: &mut IndexVec<CrateId, Cuts>,
) {
    let found_by = |lint: &str| {
        let each = builds.iter().map(|build| {
            // The lint for imports also finds a glob that is used, but is less public than it says.
            let lints = build.lints.iter().filter(|it| !it.message.starts_with("glob import"));
            let spans = lints.filter(|it| code_of(it) == lint).flat_map(|it| &it.spans);
            let spans = spans.filter(|span| span.is_primary && span.expansion.is_none());
            spans.flat_map(|span| probe.tokens_of(span)).collect::<BTreeSet<_>>()
        });
        TokenSet(each.reduce(|left, right| &left & &right).unwrap_or_default())
    };
    let (imports, unused_rules) = (found_by("unused_imports"), found_by("unused_macro_rules"));
    for module in index.modules.iter().filter(|module| module.krate != SOLUTION) {
        let (code, cuts) = (index.program.code(module.krate), &mut cuts[module.krate]);
        let range = |id: NodeId| &index.nodes[id].item.range;
        for nodes in module.children.chunk_by(|&left, &right| range(left) == range(right)) {
            let item = &index.nodes[nodes[0]].item;
            // Code that is switched off can need a trait or a glob without naming it.
            if item.kind == ItemKind::Use && reserve.is_empty() {
                cut_imports(index, nodes, &imports, &probe.tokens, cuts);
            }
            // Without its imports, the names in dead code would seem to be std's, and it would live.
            let has_no_name = matches!(item.kind, ItemKind::MacroCall | ItemKind::Impl);
            if has_no_name
                && reserve.is_empty()
                && !probe.tokens.has_any(module.krate, item.range.clone())
            {
                cuts.cut(item.range.clone());
            }
            let is_macro = item.kind == ItemKind::MacroRules;
            let is_known = item.name.is_some_and(|name| !reserve.uses(name));
            let all = item.body.filter(|_| is_macro && is_known).map(|open| rules(code, open));
            let (all, mut unused) = (all.unwrap_or_default(), Vec::new());
            for rule in &all {
                let end = rule.body.end + 1 + usize::from(code.text(rule.body.end + 1) == ";");
                let is_unused =
                    unused_rules.has_any(module.krate, rule.matcher.start - 1..rule.matcher.start);
                unused.extend(is_unused.then_some(rule.matcher.start - 1..end));
            }
            if unused.len() < all.len() {
                for rule in unused {
                    cuts.cut(rule);
                }
            }
        }
    }
}

/// Cuts each branch of one `use` whose leaves are all `unused`, or else the whole declaration. A leaf
/// that is not in the `bundle` goes too, as it could lead through one of those.
fn cut_imports(
    index: &Index,
    nodes: &[NodeId],
    unused: &TokenSet,
    bundle: &TokenSet,
    cuts: &mut Cuts,
) {
    let Node { krate, item, .. } = &index.nodes[nodes[0]];
    let (mut cut, mut kept) = (Vec::new(), Vec::new());
    for (id, leaf) in nodes.iter().filter_map(|&id| Some((id, index.nodes[id].leaf()?))) {
        // The linker drops the solution's import of a procedural macro only if it can follow it.
        let is_dead = !bundle.has_any(*krate, leaf.branches.last().unwrap_or(&item.range).clone())
            && !index.targets(id).iter().any(|it| matches!(it, Meaning::ProcMacro(_)));
        let is_unused = unused.has_any(*krate, leaf.path.range.end - 1..leaf.path.range.end);
        if is_dead || is_unused { &mut cut } else { &mut kept }.push(leaf);
    }
    if kept.is_empty() {
        return cuts.cut(item.range.clone());
    }
    for branch in cut.iter().flat_map(|leaf| &leaf.branches) {
        if !kept.iter().any(|leaf| leaf.branches.contains(branch)) {
            cuts.cut(branch.clone());
        }
    }
}
