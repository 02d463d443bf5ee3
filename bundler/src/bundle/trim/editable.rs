//! Trims the block of a file whose author will go on editing it.
//!
//! No proof sees the file after the next edit, so code that then compiles must also do what it would
//! with the whole library. That rules out stubs, and `impl`s that lack a method with a default. Only
//! whole `impl`s of traits and methods of inherent `impl`s go, and rustc misses those aloud.

use index_vec::IndexVec;

use super::parts::{PartId, PartKind, Parts};
use super::{Trimming, probe, probe_of, with_index};
use crate::bundle::local_rustc::LocalRustc;
use crate::bundle::resolve::{Index, NodeId};
use crate::bundle::syntax::{ImplHeader, ItemKind, Token};
use crate::project::SOLUTION;
use crate::support::error::Result;

/// The `impl`s and the methods of the libraries in `index` that the program `solution` can do without.
pub fn unneeded_by<'a>(
    index: &Index<'a>,
    solution: Vec<Token<'a>>,
    rustc: LocalRustc,
) -> Result<Vec<NodeId>> {
    let units = index.program.units.iter_enumerated();
    let mut code: IndexVec<_, _> = units.map(|(id, it)| probe::numbered(id, &it.code)).collect();
    code[SOLUTION] = solution;
    let work = &|_: &Index| Ok(());
    let trimming =
        Trimming { rustc, solution_ir: "", most_bytes: usize::MAX, is_editable: true, work };
    let needed = with_index(index.program, code, |index| {
        probe_of(index.program, &trimming.find_cuts(index, rustc)?.tries[0])
    })?;

    let is_impl_of_trait = |id: NodeId| {
        let item = &index.nodes[id].item;
        (item.kind == ItemKind::Impl)
            .then(|| ImplHeader::of(index.code_of(id), item).implemented.is_some())
    };
    let unneeded = index.nodes.iter_enumerated().filter(|&(id, node)| {
        let is_whole = is_impl_of_trait(id) == Some(true)
            || node.parent.and_then(is_impl_of_trait) == Some(false);
        is_whole && !needed.tokens.has_any(node.krate, node.item.range.clone())
    });
    Ok(unneeded.map(|(id, _)| id).collect())
}

/// The parts that are less than a whole `impl` or an inherent method.
pub fn lesser_parts(parts: &Parts) -> Vec<PartId> {
    let all = parts.all.iter_enumerated();
    let lesser = all.filter(|(_, it)| !matches!(it.kind, PartKind::Impl | PartKind::Method(None)));
    lesser.map(|(id, _)| id).collect()
}
