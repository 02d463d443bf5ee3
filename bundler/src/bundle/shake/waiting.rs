//! Notices when the conditions that `conditions` states are met.
//!
//! Testing every condition whenever a node comes to life would take quadratic time. Instead, each
//! condition counts its unmet clauses, and each node lists the clauses that it would meet.
//!
//! ```text
//! A node waits for [[Area], [Square, Circle]]     2 clauses are unmet
//! `Square` comes to life                          1
//! `Circle` comes to life                          1, as that clause was met already
//! `Area` comes to life                            0, and the node is released
//! ```

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::conditions::conditions_of;
use crate::bundle::resolve::{Index, NodeId};

index_vec::define_index_type! { struct WaiterId = u32; }
index_vec::define_index_type! { struct ClauseId = u32; }

/// A node that waits for one of its conditions.
struct Waiter {
    node: NodeId,
    unmet_clauses: usize,
}

#[derive(Default)]
pub struct Waiting {
    waiters: IndexVec<WaiterId, Waiter>,
    /// The waiter whom each clause holds back, or `None` once the clause is met.
    clauses: IndexVec<ClauseId, Option<WaiterId>>,
    /// The clauses that each node meets by coming to life.
    met_by: FxHashMap<NodeId, Vec<ClauseId>>,
}

impl Waiting {
    pub fn new(index: &Index) -> Self {
        let mut waiting = Self::default();
        for node in index.nodes.indices() {
            for mut condition in conditions_of(index, node) {
                // Nothing lives in a crate that the program does not use.
                condition.push(vec![index.root_node(index.nodes[node].krate)]);
                let waiter = waiting.waiters.push(Waiter { node, unmet_clauses: condition.len() });
                for any_of in condition {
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
        let mut released = Vec::new();
        for clause in self.met_by.remove(&live).unwrap_or_default() {
            if let Some(waiter) = self.clauses[clause].take().map(|id| &mut self.waiters[id]) {
                waiter.unmet_clauses -= 1;
                released.extend((waiter.unmet_clauses == 0).then_some(waiter.node));
            }
        }
        released
    }
}
