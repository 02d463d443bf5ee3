//! Going through a grid: iterating, finding, counting and mapping.

use super::Grid;
use crate::board::{Pos, Positions};
use std::iter::Sum;

impl<T> Grid<T> {
    /// Every position in reading order. The grid may change while they are visited.
    ///
    /// ```
    /// assert_eq!(cpkit::board::Grid::filled(2, 3, 0).positions().count(), 6);
    /// ```
    #[inline]
    pub fn positions(&self) -> Positions {
        self.bounds().positions()
    }

    /// Every position with its cell, in reading order.
    ///
    /// ```
    /// # use cpkit::board::{Grid, Pos};
    /// assert_eq!(Grid::from_text("ab").iter().last(), Some((Pos::new(0, 1), &'b')));
    /// ```
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Pos, &T)> + '_ {
        self.positions().zip(&self.cells)
    }

    /// The rows from top to bottom.
    ///
    /// ```
    /// let grid = cpkit::board::Grid::from_rows([[1, 2], [3, 4]]);
    /// assert_eq!(grid.each_row().map(|row| row.iter().sum::<i32>()).min(), Some(3));
    /// ```
    pub fn each_row(&self) -> impl DoubleEndedIterator<Item = &[T]> + '_ {
        (0..self.rows).map(|row| &self.cells[row * self.cols..][..self.cols])
    }

    /// The cells of one column from top to bottom. O(rows).
    ///
    /// # Panics
    /// If there is no such column.
    ///
    /// ```
    /// assert!(cpkit::board::Grid::from_text("ab cd").column(1).eq(&['b', 'd']));
    /// ```
    #[track_caller]
    pub fn column(&self, col: usize) -> impl DoubleEndedIterator<Item = &T> + '_ {
        assert!(col < self.cols, "there is no column {col} among {}", self.cols);
        self.each_row().map(move |row| &row[col])
    }

    /// The first position in reading order that holds `value`.
    ///
    /// ```
    /// # use cpkit::board::{Grid, Pos};
    /// assert_eq!(Grid::from_text(".. S.").find('S'), Some(Pos::new(1, 0)));
    /// ```
    pub fn find(&self, value: T) -> Option<Pos>
    where
        T: PartialEq,
    {
        let index = self.cells.iter().position(|cell| *cell == value)?;
        Some(Pos::at(index / self.cols, index % self.cols))
    }

    /// The positions that hold `value`, in reading order.
    ///
    /// ```
    /// # use cpkit::board::{Grid, Pos};
    /// assert_eq!(Grid::from_text("#. .#").find_all('#'), [Pos::ORIGIN, Pos::new(1, 1)]);
    /// ```
    pub fn find_all(&self, value: T) -> Vec<Pos>
    where
        T: PartialEq,
    {
        self.find_where(|cell| *cell == value)
    }

    /// The positions whose cell is `wanted`, in reading order.
    ///
    /// ```
    /// # use cpkit::board::{Grid, Pos};
    /// assert_eq!(Grid::from_text("a7").find_where(char::is_ascii_digit), [Pos::new(0, 1)]);
    /// ```
    pub fn find_where(&self, mut wanted: impl FnMut(&T) -> bool) -> Vec<Pos> {
        let mut found = Vec::new();
        for (row, cells) in self.each_row().enumerate() {
            for (col, cell) in cells.iter().enumerate() {
                if wanted(cell) {
                    found.push(Pos::at(row, col));
                }
            }
        }
        found
    }

    /// The number of cells that hold `value`.
    ///
    /// ```
    /// assert_eq!(cpkit::board::Grid::from_text("#. ##").count('#'), 3);
    /// ```
    pub fn count(&self, value: T) -> usize
    where
        T: PartialEq,
    {
        self.count_where(|cell| *cell == value)
    }

    /// The number of cells that are `wanted`.
    ///
    /// ```
    /// assert_eq!(cpkit::board::Grid::from_rows([[-1, 5, 2]]).count_where(|&n| n > 0), 2);
    /// ```
    pub fn count_where(&self, mut wanted: impl FnMut(&T) -> bool) -> usize {
        self.cells.iter().filter(|cell| wanted(cell)).count()
    }

    /// The sum of the cells, which must fit in their own type.
    ///
    /// # Panics
    /// In a debug build, if it does not fit. For digits, use [`sum_as`](Self::sum_as).
    ///
    /// ```
    /// assert_eq!(cpkit::board::Grid::filled(2, 3, 10).sum(), 60);
    /// ```
    pub fn sum(&self) -> T
    where
        T: Copy + Sum,
    {
        self.cells.iter().copied().sum()
    }

    /// The sum of the cells in a wider type.
    ///
    /// ```
    /// assert_eq!(cpkit::board::Grid::filled(20, 20, 9u8).sum_as::<u32>(), 3600);
    /// ```
    pub fn sum_as<S: From<T> + Sum>(&self) -> S
    where
        T: Copy,
    {
        self.cells.iter().map(|&cell| cell.into()).sum()
    }

    /// The grid of the same shape with `convert(cell)` in each cell.
    ///
    /// ```
    /// assert_eq!(cpkit::board::Grid::from_text("#.").map(|&c| c == '#').cells(), [true, false]);
    /// ```
    #[must_use]
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid::from_vec(self.rows, self.cols, self.cells.iter().map(convert).collect())
    }
}
