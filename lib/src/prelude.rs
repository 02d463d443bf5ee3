//! The everyday names, for `use cpkit::prelude::*`.
//!
//! A solution's own items and imports win over these, and a bundle leaves out the unused ones.
//!
//! ```
//! use cpkit::prelude::*;
//!
//! let maze = Input::new("S#E\n...".as_bytes()).char_grid(2, 3);
//! let steps = maze.walk(|&cell| cell != '#').distances(maze.find('S'));
//! Output::stdout().line(steps[Pos::new(0, 2)]);
//! ```

#[doc(no_inline)]
pub use crate::{
    board::{
        BitGrid, Compass, Die, Direction, Face, Grid, Grid3, PackedGrid, Polyomino, Pos, Pos3,
        PrefixSums, Rect, Shuffle, Symmetry, Tiles, Walls, runs,
    },
    hash::{FastMap, FastSet},
    heuristic::{Annealer, Deadline, anneal, beam},
    io::{Input, Output, Readable},
    random::Rng,
    search::{
        Cycle, Transpositions, arrangements, best_within, bfs, bfs_numbered, branch_and_bound,
        combinations, depth_limited, dijkstra, iterative_deepening, multisets, permutations,
        product, sequences, state_after, subsets, zero_one_bfs,
    },
    union_find::UnionFind,
};

#[doc(no_inline)]
pub use crate::show;
