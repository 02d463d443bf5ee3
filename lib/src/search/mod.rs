//! Searches on grids, states and choices.
//!
//! A search over states takes a closure that pushes the states one move on, so it can use loops
//! and `continue` freely. Only [`expectimax()`] recurses, so no grid is too large for the stack.
//!
//! ```
//! use cpkit::{board::Grid, search::bfs};
//!
//! let maze = Grid::from_text("S#E ...");
//! let steps = maze.walk(|&cell| cell != '#').distances(maze.find('S'));
//! assert_eq!(steps.get(maze.find('E').unwrap()), Some(4));
//!
//! let moves = bfs([5], |&n, next| next.extend([n - 1, n + 1, 2 * n])).distance_to(|&n| n == 17);
//! assert_eq!(moves, Some(4));
//! ```

mod breadth_first;
mod cheapest_first;
mod choices;
mod cycle;
mod depth_first;
mod expectimax;
mod frontier;
mod walk;
mod walk3;

pub use breadth_first::{BreadthFirst, bfs, bfs_numbered};
pub use cheapest_first::{CheapestFirst, dijkstra, zero_one_bfs};
pub use choices::{
    Choices, arrangements, combinations, multisets, permutations, product, sequences, subsets,
};
pub use cycle::{Cycle, state_after};
pub use depth_first::{
    Transpositions, best_within, branch_and_bound, depth_limited, iterative_deepening,
};
pub use expectimax::{ChanceGame, expectimax};

// These are documented, but left out of the list of snippets: they are of no use without a grid.
#[cfg_attr(not(doc), doc(hidden))]
pub use self::{
    walk::{Components, Costs, Distances, Walk},
    walk3::{Components3, Costs3, Distances3, Walk3},
};
