//! Grids, and the things that move, turn and slide on them.
//!
//! ```
//! use cpkit::board::{Direction, Grid};
//!
//! let mut field = Grid::from_text("o.# ... .o.");
//! field.fall(Direction::Down, '.', |&cell| cell == '#');
//! assert_eq!(field.turned_right(), Grid::from_text("o.. o.. ..#"));
//! ```

mod bit_grid;
mod compass;
mod direction;
mod grid;
mod packed_grid;
mod polyomino;
mod pos;
mod positions;
mod prefix_sums;
mod rect;
mod rings;
mod run_lengths;
mod shuffle;
mod solid;
mod symmetry;
mod tiles;
mod walls;

pub use bit_grid::BitGrid;
pub use compass::Compass;
pub use direction::Direction;
pub use grid::{Grid, Neighbours, Ray};
pub use packed_grid::PackedGrid;
pub use polyomino::Polyomino;
pub use pos::Pos;
pub use positions::Positions;
pub use prefix_sums::PrefixSums;
pub use rect::Rect;
pub use run_lengths::runs;
pub use shuffle::Shuffle;
pub use solid::{Die, Face, Grid3, Pos3};
pub use symmetry::Symmetry;
pub use tiles::Tiles;
pub use walls::Walls;
