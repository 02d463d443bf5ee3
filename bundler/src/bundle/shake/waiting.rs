//! Notices when the conditions that `conditions` states are met.
//!
//! Testing every condition whenever a node comes to life would take quadratic time. Instead, each
//! condition counts its unmet clauses, and each node or name lists the clauses that it would meet.
//!
//! ```text
//! A node waits for {Area} and {Square, Circle}    2 clauses are unmet
//! `Square` comes to life                          1
//! `Circle` comes to life                          1, as that clause was met already
//! `Area` comes to life                            0, and the node is released
//! ```

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::conditions::{Awaited, Condition, conditions_of};
use super::own_types::{LiveNames, OwnTypes};
use crate::bundle::resolve::{Index, NodeId};

index_vec::define_index_type! { struct WaiterId = u32; }
index_vec::define_index_type! { struct ClauseId = u32; }

/// A node that waits for one of its conditions.
struct Waiter {
    node: NodeId,
    unmet_clauses: usize,
}

pub struct Waiting<'r, 'a> {
    waiters: IndexVec<WaiterId, Waiter>,
    /// The waiter whom each clause holds back, or `None` once the clause is met.
    clauses: IndexVec<ClauseId, Option<WaiterId>>,
    /// The clauses that each node or name meets by coming to life.
    met_by: FxHashMap<Awaited<'a>, Vec<ClauseId>>,
    types: OwnTypes<'r, 'a>,
    live_names: LiveNames<'a>,
}

impl<'r, 'a> Waiting<'r, 'a> {
    pub fn new(index: &'r Index<'a>) -> Self {
        let (waiters, clauses, met_by, live_names) = Default::default();
        let mut waiting =
            Self { waiters, clauses, met_by, types: OwnTypes::new(index), live_names };
        for node in index.nodes.indices() {
            for Condition { mut clauses } in conditions_of(index, &waiting.types, node) {
                // Nothing lives in a crate that the program does not use.
                clauses.push([Awaited::Node(index.root_node(index.nodes[node].krate))].into());
                let waiter = waiting.waiters.push(Waiter { node, unmet_clauses: clauses.len() });
                for any_of in clauses {
                    let clause = waiting.clauses.push(Some(waiter));
                    for awaited in any_of {
                        waiting.met_by.entry(awaited).or_default().push(clause);
                    }
                }
            }
        }
        waiting
    }

    /// Takes note that `live` has come to life, and returns the nodes whose wait that ends.
    pub fn release(&mut self, live: NodeId) -> Vec<NodeId> {
        let names = self.types.bring_to_life(live, &mut self.live_names);
        let arrived = names.into_iter().map(Awaited::Type).chain([Awaited::Node(live)]);
        let mut released = Vec::new();
        for clause in arrived.filter_map(|it| self.met_by.remove(&it)).flatten() {
            if let Some(waiter) = self.clauses[clause].take().map(|id| &mut self.waiters[id]) {
                waiter.unmet_clauses -= 1;
                released.extend((waiter.unmet_clauses == 0).then_some(waiter.node));
            }
        }
        released
    }
}
