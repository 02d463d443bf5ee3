//! Rectangles within a rectangle.

use crate::board::{Direction, Pos, Rect};

impl Rect {
    /// The cells that both rectangles hold, which may be none.
    ///
    /// ```
    /// # use cpkit::board::{Pos, Rect};
    /// let blast = Rect::centred(Pos::ORIGIN, 1).intersection(Rect::new(Pos::ORIGIN, 9, 9));
    /// assert_eq!(blast.area(), 4);
    /// ```
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        let (one, two) = (self.top_left, other.top_left);
        let first = Pos::new(one.row.max(two.row), one.col.max(two.col));
        let (one, two) = (self.bottom_right(), other.bottom_right());
        let span = |first: i32, last: i32| (last - first + 1).max(0) as usize;
        Self::new(
            first,
            span(first.row, one.row.min(two.row)),
            span(first.col, one.col.min(two.col)),
        )
    }

    /// What is left after taking `margin` cells off every side, which may be nothing.
    ///
    /// ```
    /// # use cpkit::board::{Pos, Rect};
    /// assert_eq!(Rect::new(Pos::ORIGIN, 3, 4).shrunk(1), Rect::new(Pos::new(1, 1), 1, 2));
    /// ```
    #[must_use]
    pub fn shrunk(self, margin: usize) -> Self {
        let inner = |length: usize| length.saturating_sub(2 * margin);
        Self::new(self.top_left + Pos::at(margin, margin), inner(self.rows), inner(self.cols))
    }

    /// The outermost row or column on one side.
    ///
    /// ```
    /// # use cpkit::board::{Direction, Pos, Rect};
    /// let floor = Rect::new(Pos::ORIGIN, 3, 4).edge(Direction::Down);
    /// assert_eq!(floor, Rect::new(Pos::new(2, 0), 1, 4));
    /// ```
    #[must_use]
    pub fn edge(self, side: Direction) -> Self {
        let (Self { top_left, rows, cols }, last) = (self, self.bottom_right());
        match side {
            Direction::Up => Self::new(top_left, rows.min(1), cols),
            Direction::Left => Self::new(top_left, rows, cols.min(1)),
            Direction::Down => Self::new(Pos { row: last.row, ..top_left }, rows.min(1), cols),
            Direction::Right => Self::new(Pos { col: last.col, ..top_left }, rows, cols.min(1)),
        }
    }
}
