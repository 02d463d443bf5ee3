//! Finds the code that a `cfg` switches off here, and that the judge may switch on.
//!
//! ```text
//! #[cfg(windows)] fn pause() { … }           the whole item
//! #[cfg(windows)] wait(3);                   up to the end of the statement
//! log!("…")                                  a call of a macro whose rules have such code
//! ```

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::bundle::load::Config;
use crate::bundle::resolve::{Index, NodeId};
use crate::bundle::shake::Liveness;
use crate::bundle::syntax::{Code, ItemKind, Kind, attribute_at, item_at};
use crate::support::error::Result;

/// Every judge is taken to agree with this machine on this. That is relied on only for published
/// crates, which can have a twin for 32 bits of nearly every function.
const AS_HERE: &str = "target_pointer_width";

/// Some tokens that may run at the judge, and do not run here.
#[derive(Clone)]
pub struct Stretch {
    /// The innermost node that it is in, or that it is.
    pub node: NodeId,
    pub tokens: Range<usize>,
}

/// The stretches in the live code. `cfgs` gives what `rustc --print cfg` prints for each build.
pub fn stretches(
    index: &Index,
    liveness: &Liveness,
    cfgs: impl FnOnce() -> Result<Vec<String>>,
) -> Result<Vec<Stretch>> {
    // Each live token once, with its innermost node.
    let tokens = || {
        let live = index.nodes.iter_enumerated().filter(|&(id, _)| liveness.is_live[id]);
        live.flat_map(|(id, node)| {
            let own =
                if node.is_innermost() { node.item.range.clone() } else { node.item.attributes() };
            own.map(move |at| (id, index.code_of(id), at))
        })
    };
    let conditions: Vec<_> =
        tokens().filter(|&(_, code, at)| matches!(code.text(at), "cfg" | "cfg_attr")).collect();
    if conditions.is_empty() {
        return Ok(Vec::new());
    }
    let builds: Vec<_> = cfgs()?.iter().map(|it| Config::of_compiler(it)).collect();
    let mut found: Vec<_> = conditions
        .into_iter()
        .filter_map(|(id, _, at)| stretch_at(index, &builds, id, at))
        .collect();
    let mut macros = FxHashSet::default();
    loop {
        let rules = found
            .iter()
            .map(|it| &index.nodes[it.node].item)
            .filter(|it| it.kind == ItemKind::MacroRules);
        let new: Vec<_> =
            rules.filter_map(|it| it.name).filter(|&name| macros.insert(name)).collect();
        if new.is_empty() {
            return Ok(found);
        }
        let calls = tokens()
            .filter(|&(_, code, at)| code.text(at + 1) == "!" && new.contains(&code.text(at)));
        found
            .extend(calls.map(|(node, code, at)| Stretch { node, tokens: at..code.after(at + 2) }));
    }
}

/// What the `cfg` or the `cfg_attr` at `at`, in `node`, keeps from running in any of `builds`.
fn stretch_at(index: &Index, builds: &[Config], node: NodeId, at: usize) -> Option<Stretch> {
    let (code, item) = (index.code_of(node), &index.nodes[node].item);
    let open = Some(at + 1).filter(|&it| code.text(it) == "(")?;
    let predicate = code.comma_separated(code.inside(open)).into_iter().next()?;
    let krate = index.nodes[node].krate;
    let is_only = |name| {
        code.names(predicate.clone()).all(|it| [name, "all", "any", "not", "test"].contains(&it))
    };
    let is_settled = index.program.units[krate].config.decide(code, predicate.clone()).is_some()
        || (index.program.krate(krate).is_from_registry() && is_only(AS_HERE));
    let is_seen = builds.iter().any(|it| it.decide(code, predicate.clone()) == Some(true));
    let tokens = match code.text(at) {
        _ if is_settled || is_seen => return None,
        // Most such attributes are hints, but a derive needs the same of each field's type.
        "cfg_attr" if !code.has(code.inside(open), "derive") => return None,
        _ if item.attributes().contains(&at) => item.range.clone(),
        _ => at..end_of_attributed(code, at),
    };
    Some(Stretch { node, tokens })
}

/// The end of what the attribute with the `cfg` at `at` is on.
fn end_of_attributed(code: &Code, at: usize) -> usize {
    let start = at.saturating_sub(2);
    let item = attribute_at(code, start).and_then(|_| item_at(code, start, code.len()));
    item.map_or_else(|| end_of_statement(code, start), |item| item.range.end)
}

fn end_of_statement(code: &Code, start: usize) -> usize {
    let is_end = |&at: &usize| code.text(at) == ";" || code.is(at, Kind::Close);
    code.outermost(start..code.len()).find(is_end).unwrap_or(code.len())
}
