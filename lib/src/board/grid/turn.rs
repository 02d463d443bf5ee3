//! Turning and mirroring a grid or a part of it, and copying parts.

use super::Grid;
use crate::board::{Pos, Rect, Symmetry};

impl<T: Clone> Grid<T> {
    /// The grid turned or mirrored.
    ///
    /// ```
    /// # use cpkit::board::{Grid, Symmetry};
    /// assert_eq!(Grid::from_text("ab").transformed(Symmetry::TurnHalf), Grid::from_text("ba"));
    /// ```
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let size = symmetry.apply(Pos::at(self.rows, self.cols));
        let (rows, cols) = (size.row.unsigned_abs() as usize, size.col.unsigned_abs() as usize);
        let back = symmetry.inverse();
        let corner = back.apply_within(Pos::ORIGIN, rows, cols);
        let (down, right) = (back.apply(Pos::new(1, 0)), back.apply(Pos::new(0, 1)));
        Self::from_fn(rows, cols, |pos| self[corner + down * pos.row + right * pos.col].clone())
    }

    /// The grid after a quarter turn clockwise.
    ///
    /// ```
    /// # use cpkit::board::Grid;
    /// assert_eq!(Grid::from_text("abc def").turned_right(), Grid::from_text("da eb fc"));
    /// ```
    #[must_use]
    pub fn turned_right(&self) -> Self {
        self.transformed(Symmetry::TurnRight)
    }

    /// The grid after a quarter turn anticlockwise.
    ///
    /// ```
    /// # use cpkit::board::Grid;
    /// assert_eq!(Grid::from_text("abc def").turned_left(), Grid::from_text("cf be ad"));
    /// ```
    #[must_use]
    pub fn turned_left(&self) -> Self {
        self.transformed(Symmetry::TurnLeft)
    }

    /// The grid whose rows are this one's columns.
    ///
    /// ```
    /// # use cpkit::board::Grid;
    /// assert_eq!(Grid::from_text("abc def").transposed(), Grid::from_text("ad be cf"));
    /// ```
    #[must_use]
    pub fn transposed(&self) -> Self {
        self.transformed(Symmetry::Transpose)
    }

    /// A copy of the cells in `part`. It takes time linear in their number.
    ///
    /// # Panics
    /// If one of them is outside the grid.
    ///
    /// ```
    /// # use cpkit::board::{Grid, Pos, Rect};
    /// let part = Grid::from_text("abc def").sub_grid(Rect::new(Pos::new(0, 1), 2, 2));
    /// assert_eq!(part, Grid::from_text("bc ef"));
    /// ```
    #[must_use]
    pub fn sub_grid(&self, part: Rect) -> Self {
        Self::from_fn(part.rows, part.cols, |pos| self[part.top_left + pos].clone())
    }

    /// Copies `patch` over the cells from `top_left` on. It takes time linear in its area.
    ///
    /// # Panics
    /// If it does not fit.
    ///
    /// ```
    /// # use cpkit::board::{Grid, Pos};
    /// let mut grid = Grid::from_text("... ...");
    /// grid.paste(Pos::new(1, 1), &Grid::from_text("ab"));
    /// assert_eq!(grid, Grid::from_text("... .ab"));
    /// ```
    #[track_caller]
    pub fn paste(&mut self, top_left: Pos, patch: &Self) {
        for (pos, cell) in patch.iter() {
            self[top_left + pos] = cell.clone();
        }
    }

    /// Turns or mirrors the cells of `part` in place. It takes time linear in their number.
    ///
    /// # Panics
    /// If `part` reaches outside the grid, or would change its shape.
    ///
    /// ```
    /// # use cpkit::board::{Grid, Symmetry};
    /// let mut grid = Grid::from_text("abcd efgh");
    /// for block in grid.bounds().blocks(2, 2) {
    ///     grid.transform_part(block, Symmetry::TurnRight);
    /// }
    /// assert_eq!(grid, Grid::from_text("eagc fbhd"));
    /// ```
    #[track_caller]
    pub fn transform_part(&mut self, part: Rect, symmetry: Symmetry) {
        let patch = self.sub_grid(part).transformed(symmetry);
        assert!(patch.rows == part.rows, "{symmetry:?} in place needs a square, not {part:?}");
        self.paste(part.top_left, &patch);
    }

    /// The grid inside a frame of `value` that is `margin` cells wide.
    ///
    /// ```
    /// # use cpkit::board::Grid;
    /// assert_eq!(Grid::from_text("a").padded(1, '.'), Grid::from_text("... .a. ..."));
    /// ```
    #[must_use]
    pub fn padded(&self, margin: usize, value: T) -> Self {
        let mut framed = Self::filled(self.rows + 2 * margin, self.cols + 2 * margin, value);
        framed.paste(Pos::at(margin, margin), self);
        framed
    }
}
