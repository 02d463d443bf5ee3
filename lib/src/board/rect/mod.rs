//! Rectangles of cells.

mod bounce;
mod parts;

use super::Pos;

/// A rectangle of cells. It may be a grid's [`bounds`](super::Grid::bounds) or a part of them.
///
/// It may be empty. Its corners must fit in `i32`. Methods take O(1) time, or O(1) for each item
/// that they give.
///
/// ```
/// # use cpkit::board::{Pos, Rect};
/// let room = Rect::new(Pos::new(1, 1), 2, 3);
/// assert_eq!(room.positions().last(), Some(Pos::new(2, 3)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The first cell in reading order.
    pub top_left: Pos,
    /// The height.
    pub rows: usize,
    /// The width.
    pub cols: usize,
}

impl Rect {
    /// The rectangle of `rows` by `cols` cells that starts at `top_left`.
    ///
    /// ```
    /// # use cpkit::board::{Pos, Rect};
    /// assert_eq!(Rect::new(Pos::ORIGIN, 2, 3).area(), 6);
    /// ```
    #[inline]
    pub const fn new(top_left: Pos, rows: usize, cols: usize) -> Self {
        Self { top_left, rows, cols }
    }

    /// The rectangle with these two cells in opposite corners. They may be in any order.
    ///
    /// ```
    /// # use cpkit::board::{Pos, Rect};
    /// assert_eq!(Rect::between(Pos::new(1, 0), Pos::new(0, 2)), Rect::new(Pos::ORIGIN, 2, 3));
    /// ```
    #[inline]
    pub fn between(one: Pos, other: Pos) -> Self {
        let top_left = Pos::new(one.row.min(other.row), one.col.min(other.col));
        let span = |one: i32, other: i32| one.abs_diff(other) as usize + 1;
        Self::new(top_left, span(one.row, other.row), span(one.col, other.col))
    }

    /// The square of the cells within `radius` king's steps of `centre`.
    ///
    /// ```
    /// # use cpkit::board::{Pos, Rect};
    /// assert_eq!(Rect::centred(Pos::new(1, 1), 1), Rect::new(Pos::ORIGIN, 3, 3));
    /// ```
    pub fn centred(centre: Pos, radius: usize) -> Self {
        Self::new(centre - Pos::at(radius, radius), 2 * radius + 1, 2 * radius + 1)
    }

    /// The smallest rectangle that holds all of `cells`. It is `None` if there are none. O(n).
    ///
    /// ```
    /// # use cpkit::board::{Pos, Rect};
    /// assert_eq!(Rect::enclosing(Pos::SIDES), Some(Rect::centred(Pos::ORIGIN, 1)));
    /// ```
    pub fn enclosing(cells: impl IntoIterator<Item = Pos>) -> Option<Self> {
        let corners = cells.into_iter().map(|pos| (pos, pos)).reduce(|(low, high), (pos, _)| {
            let low = Pos::new(low.row.min(pos.row), low.col.min(pos.col));
            (low, Pos::new(high.row.max(pos.row), high.col.max(pos.col)))
        });
        corners.map(|(low, high)| Self::between(low, high))
    }

    /// The number of cells.
    ///
    /// ```
    /// # use cpkit::board::{Pos, Rect};
    /// assert_eq!(Rect::centred(Pos::ORIGIN, 2).area(), 25);
    /// ```
    #[inline]
    pub const fn area(self) -> usize {
        self.rows * self.cols
    }

    /// The last cell in reading order, if the rectangle is not empty.
    ///
    /// ```
    /// # use cpkit::board::{Pos, Rect};
    /// assert_eq!(Rect::new(Pos::ORIGIN, 2, 3).bottom_right(), Pos::new(1, 2));
    /// ```
    #[inline]
    pub fn bottom_right(self) -> Pos {
        self.top_left + Pos::at(self.rows, self.cols) - Pos::new(1, 1)
    }

    /// The middle cell; of two middle rows or columns, the later.
    ///
    /// ```
    /// # use cpkit::board::{Pos, Rect};
    /// assert_eq!(Rect::new(Pos::ORIGIN, 3, 4).centre(), Pos::new(1, 2));
    /// ```
    pub fn centre(self) -> Pos {
        self.top_left + Pos::at(self.rows / 2, self.cols / 2)
    }

    /// Whether `pos` is one of the cells.
    ///
    /// ```
    /// # use cpkit::board::{Pos, Rect};
    /// assert!(!Rect::new(Pos::ORIGIN, 2, 3).contains(Pos::new(0, 3)));
    /// ```
    #[inline]
    pub fn contains(self, pos: Pos) -> bool {
        let within = |at: i32, first: i32, length| (at.wrapping_sub(first) as u32) < length as u32;
        within(pos.row, self.top_left.row, self.rows)
            && within(pos.col, self.top_left.col, self.cols)
    }

    /// The cell that `pos` stands for when opposite edges are joined.
    ///
    /// # Panics
    /// If the rectangle is empty.
    ///
    /// ```
    /// # use cpkit::board::{Pos, Rect};
    /// assert_eq!(Rect::new(Pos::ORIGIN, 2, 3).wrap(Pos::new(-1, 7)), Pos::new(1, 1));
    /// ```
    #[inline]
    #[must_use]
    pub fn wrap(self, pos: Pos) -> Pos {
        // Most steps stay inside, and need no division.
        if self.contains(pos) {
            return pos;
        }
        let wrap = |at: i32, first: i32, length| first + (at - first).rem_euclid(length as i32);
        Pos::new(
            wrap(pos.row, self.top_left.row, self.rows),
            wrap(pos.col, self.top_left.col, self.cols),
        )
    }
}
