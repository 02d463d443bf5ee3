//! Going through a rectangle: its cells, windows and blocks.

use super::{Pos, Rect};

impl Rect {
    /// The cells in reading order.
    ///
    /// ```
    /// # use cpkit::board::{Pos, Rect};
    /// assert_eq!(Rect::new(Pos::ORIGIN, 2, 3).positions().nth(3), Some(Pos::new(1, 0)));
    /// ```
    #[inline]
    pub fn positions(self) -> Positions {
        let (left, right) = (self.top_left.col, self.top_left.col + self.cols as i32 - 1);
        Positions { next: self.top_left, left, right, remaining: self.rows * self.cols }
    }

    /// Every rectangle of `rows` by `cols` that lies inside, in reading order.
    ///
    /// ```
    /// # use cpkit::board::{Pos, Rect};
    /// assert_eq!(Rect::new(Pos::ORIGIN, 4, 4).windows(2, 2).count(), 9);
    /// ```
    pub fn windows(self, rows: usize, cols: usize) -> impl Iterator<Item = Self> {
        let (down, across) =
            ((self.rows + 1).saturating_sub(rows), (self.cols + 1).saturating_sub(cols));
        Self::new(self.top_left, down, across)
            .positions()
            .map(move |pos| Self::new(pos, rows, cols))
    }

    /// The pieces of `rows` by `cols` that the rectangle is cut into, in reading order.
    ///
    /// # Panics
    /// If they do not divide it evenly.
    ///
    /// ```
    /// # use cpkit::board::{Pos, Rect};
    /// assert_eq!(Rect::new(Pos::ORIGIN, 4, 4).blocks(2, 2).count(), 4);
    /// ```
    #[track_caller]
    pub fn blocks(self, rows: usize, cols: usize) -> impl Iterator<Item = Self> {
        let even = self.rows.checked_rem(rows) == Some(0) && self.cols.checked_rem(cols) == Some(0);
        assert!(even, "blocks of {rows}x{cols} do not divide {}x{}", self.rows, self.cols);
        Self::new(Pos::ORIGIN, self.rows / rows, self.cols / cols).positions().map(move |block| {
            let offset = Pos::new(block.row * rows as i32, block.col * cols as i32);
            Self::new(self.top_left + offset, rows, cols)
        })
    }
}

impl IntoIterator for Rect {
    type Item = Pos;
    type IntoIter = Positions;

    #[inline]
    fn into_iter(self) -> Positions {
        self.positions()
    }
}

/// The cells of a rectangle in reading order. It borrows nothing, so a grid may change meanwhile.
///
/// ```
/// let mut grid = cpkit::board::Grid::filled(2, 2, 0);
/// grid.positions().for_each(|pos| grid[pos] = pos.row);
/// assert_eq!(grid.cells(), [0, 0, 1, 1]);
/// ```
#[derive(Clone, Debug)]
pub struct Positions {
    next: Pos,
    left: i32,
    right: i32,
    remaining: usize,
}

impl Iterator for Positions {
    type Item = Pos;

    #[inline]
    fn next(&mut self) -> Option<Pos> {
        self.remaining = self.remaining.checked_sub(1)?;
        let pos = self.next;
        self.next = if pos.col == self.right {
            Pos::new(pos.row + 1, self.left)
        } else {
            Pos::new(pos.row, pos.col + 1)
        };
        Some(pos)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining, Some(self.remaining))
    }
}

impl ExactSizeIterator for Positions {}
