//! A large 2048 board made for searching.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod bounds;
mod lanes;
mod moves;
#[cfg(test)]
mod tests;

use super::Grid;
use lanes::{Portable, Row};

/// A 2048 board of up to `N` by `N` cells on which no new tile appears, made for searching.
///
/// It moves all its lines at once, with AVX2 where the processor has it. It keeps the board only
/// up to turns, mirrors and empty margins, none of which changes the tiles that can be made; use
/// [`Grid::slide`] to see where they go. `N` is at most 32.
///
/// ```
/// # use cpkit::{board::{Grid, Tiles}, search::best_within};
/// let board = Tiles::<4>::new(&Grid::from_rows([[2, 2], [0, 4]]));
/// assert_eq!(best_within(board, 2, Tiles::moves, Tiles::largest), 8);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tiles<const N: usize> {
    /// The exponent of each tile, and 0 for none.
    rows: [Row; N],
    top_exponent: u8,
    /// True only if the processor has AVX2, which the unsafe calls rely on.
    has_avx2: bool,
}

impl<const N: usize> Tiles<N> {
    #[cfg(cpkit_show)]
    pub(crate) fn tiles(&self) -> Grid<u64> {
        Grid::from_fn(N, N, |pos| match self.rows[pos.row as usize].0[pos.col as usize] {
            0 => 0,
            exponent => 1 << exponent,
        })
    }

    /// The board with these tiles, where 0 is an empty cell. O(N^2).
    ///
    /// # Panics
    /// If `N` is not from 1 to 32, a side is longer than `N`, or a tile is not 2, 4, 8 and so on.
    ///
    /// ```
    /// # use cpkit::board::{Grid, Tiles};
    /// assert_eq!(Tiles::<20>::new(&Grid::from_rows([[2, 64]])).largest(), 64);
    /// ```
    #[track_caller]
    pub fn new(grid: &Grid<u32>) -> Self {
        assert!((1..=32).contains(&N), "N must be from 1 to 32");
        assert!(grid.rows() <= N && grid.cols() <= N, "the board is larger than {N}x{N}");
        let mut tiles = Self { rows: [Row([0; 32]); N], top_exponent: 0, has_avx2: has_avx2() };
        for (pos, &tile) in grid.iter().filter(|&(_, &tile)| tile != 0) {
            assert!(tile > 1 && tile.is_power_of_two(), "{tile} is not a tile");
            let exponent = tile.trailing_zeros() as u8;
            tiles.rows[pos.row as usize].0[pos.col as usize] = exponent;
            tiles.top_exponent = tiles.top_exponent.max(exponent);
        }
        tiles
    }

    /// The largest tile, or 0 if there is none. O(1).
    ///
    /// ```
    /// # use cpkit::board::{Grid, Tiles};
    /// assert_eq!(Tiles::<2>::new(&Grid::filled(2, 2, 0)).largest(), 0);
    /// ```
    #[inline]
    pub fn largest(&self) -> u64 {
        (1 << self.top_exponent) & !1
    }

    /// Pushes the boards after the four moves, in O(N^2) vector steps. It may leave out a move that
    /// changes nothing.
    ///
    /// ```
    /// # use cpkit::board::{Grid, Tiles};
    /// let mut next = Vec::new();
    /// Tiles::<2>::new(&Grid::from_rows([[2, 2]])).moves(&mut next);
    /// assert_eq!(next.iter().filter(|board| board.largest() == 4).count(), 2);
    /// ```
    #[inline]
    pub fn moves(&self, next: &mut Vec<Self>) {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            // SAFETY: `has_avx2` is set only when the processor has AVX2.
            return unsafe { self.moves_with_avx2(next) };
        }
        moves::push_moves::<Portable, N>(self, next);
    }

    /// False only if no `moves` moves can make a tile larger than `tile`: a bound for
    /// [`branch_and_bound`](crate::search::branch_and_bound). It takes O(N * moves) vector steps.
    ///
    /// ```
    /// # use cpkit::board::{Grid, Tiles};
    /// let board = Tiles::<4>::new(&Grid::from_rows([[8, 4, 2, 2]]));
    /// assert!(board.may_exceed(8, 3) && !board.may_exceed(8, 2));
    /// ```
    #[inline]
    pub fn may_exceed(&self, tile: u64, moves: usize) -> bool {
        let goal = (tile | 1).ilog2() as u8 + 1;
        if self.top_exponent >= goal {
            return true;
        }
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            // SAFETY: `has_avx2` is set only when the processor has AVX2.
            return unsafe { self.may_make_with_avx2(goal, moves) };
        }
        bounds::may_make::<Portable, N>(&self.rows, goal, moves)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    unsafe fn moves_with_avx2(&self, next: &mut Vec<Self>) {
        moves::push_moves::<avx2::Avx2, N>(self, next);
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    unsafe fn may_make_with_avx2(&self, goal: u8, moves: usize) -> bool {
        bounds::may_make::<avx2::Avx2, N>(&self.rows, goal, moves)
    }
}

fn has_avx2() -> bool {
    #[cfg(target_arch = "x86_64")]
    return std::arch::is_x86_feature_detected!("avx2");
    #[cfg(not(target_arch = "x86_64"))]
    return false;
}
