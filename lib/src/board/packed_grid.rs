//! A small grid in one integer.

use super::{Grid, Pos};
use std::fmt::{self, Debug, Formatter};

/// A small grid of small numbers in one integer, to be the state of a search.
///
/// It is copied, compared and hashed in O(1) time, with no allocation. The cells share 128 bits:
///
/// | Cells, at most | 16 | 18 | 21 | 25 | 32 | 42 | 64 | 128 |
/// |---|---|---|---|---|---|---|---|---|
/// | Largest value | 255 | 127 | 63 | 31 | 15 | 7 | 3 | 1 |
///
/// Methods that name cells take O(1) time, and the others O(area).
///
/// # Panics
/// If a position is outside the grid, or a value is too large.
///
/// ```
/// # use cpkit::board::{Grid, PackedGrid, Pos};
/// let before = PackedGrid::new(&Grid::from_rows([[1, 2], [3, 0]]));
/// let after = before.swapped(Pos::new(1, 0), Pos::new(1, 1));
/// assert_eq!((before.find(3), after.find(3)), (Some(Pos::new(1, 0)), Some(Pos::new(1, 1))));
/// ```
// A `u128` with its own alignment would pad every state from 24 bytes to 32.
#[repr(C, packed(8))]
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PackedGrid {
    /// The cells in reading order, from the lowest bits up.
    bits: u128,
    rows: u8,
    cols: u8,
    /// The number of bits in a cell.
    width: u8,
}

impl PackedGrid {
    /// Packs a grid.
    ///
    /// # Panics
    /// If it has no cells, or more than 128.
    ///
    /// ```
    /// # use cpkit::board::{Grid, PackedGrid, Pos};
    /// let lamps = PackedGrid::new(&Grid::from_text("#. ..").map(|&c| u8::from(c == '#')));
    /// assert_eq!(lamps.at(Pos::ORIGIN), 1);
    /// ```
    #[track_caller]
    pub fn new(grid: &Grid<u8>) -> Self {
        let area = grid.cells().len();
        assert!((1..=128).contains(&area), "a packed grid has 1 to 128 cells, not {area}");
        let (rows, cols, width) = (grid.rows() as u8, grid.cols() as u8, (128 / area).min(8) as u8);
        let mut packed = Self { bits: 0, rows, cols, width };
        for (pos, &value) in grid.iter() {
            packed = packed.with(pos, value);
        }
        packed
    }

    /// The value at `pos`.
    ///
    /// ```
    /// # use cpkit::board::{Grid, PackedGrid, Pos};
    /// assert_eq!(PackedGrid::new(&Grid::from_rows([[4, 7]])).at(Pos::new(0, 1)), 7);
    /// ```
    #[inline]
    #[track_caller]
    pub fn at(self, pos: Pos) -> u8 {
        (self.bits >> self.shift(pos)) as u8 & self.largest()
    }

    /// The grid with `value` at `pos`.
    ///
    /// ```
    /// # use cpkit::board::{Grid, PackedGrid, Pos};
    /// let row = PackedGrid::new(&Grid::from_rows([[4, 7]]));
    /// assert_eq!(row.with(Pos::ORIGIN, 9).to_grid().cells(), [9, 7]);
    /// ```
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn with(self, pos: Pos, value: u8) -> Self {
        let largest = self.largest();
        assert!(value <= largest, "this packed grid holds values up to {largest}, not {value}");
        Self { bits: self.bits ^ u128::from(self.at(pos) ^ value) << self.shift(pos), ..self }
    }

    /// The grid with two cells exchanged.
    ///
    /// ```
    /// # use cpkit::board::{Grid, PackedGrid, Pos};
    /// let row = PackedGrid::new(&Grid::from_rows([[4, 7]]));
    /// assert_eq!(row.swapped(Pos::ORIGIN, Pos::new(0, 1)).to_grid().cells(), [7, 4]);
    /// ```
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn swapped(self, one: Pos, other: Pos) -> Self {
        self.with(one, self.at(other)).with(other, self.at(one))
    }

    /// The first position in reading order that holds `value`.
    ///
    /// ```
    /// # use cpkit::board::{Grid, PackedGrid};
    /// assert_eq!(PackedGrid::new(&Grid::from_rows([[4, 7]])).find(0), None);
    /// ```
    #[inline]
    pub fn find(self, value: u8) -> Option<Pos> {
        let holds =
            |index: &u8| (self.bits >> (index * self.width)) as u8 & self.largest() == value;
        let index = (0..self.rows * self.cols).find(holds)?;
        Some(Pos::new((index / self.cols).into(), (index % self.cols).into()))
    }

    /// Unpacks the grid.
    ///
    /// ```
    /// # use cpkit::board::{Grid, PackedGrid};
    /// let grid = Grid::from_rows([[1, 2], [3, 0]]);
    /// assert_eq!(PackedGrid::new(&grid).to_grid(), grid);
    /// ```
    pub fn to_grid(self) -> Grid<u8> {
        Grid::from_fn(self.rows.into(), self.cols.into(), |pos| self.at(pos))
    }

    #[inline]
    fn largest(self) -> u8 {
        u8::MAX >> (8 - self.width)
    }

    /// The lowest bit of the cell at `pos`.
    #[inline]
    #[track_caller]
    fn shift(self, pos: Pos) -> i32 {
        let (rows, cols) = (i32::from(self.rows), i32::from(self.cols));
        let is_inside = (0..rows).contains(&pos.row) && (0..cols).contains(&pos.col);
        assert!(is_inside, "({}, {}) is outside the {rows}x{cols} grid", pos.row, pos.col);
        (pos.row * cols + pos.col) * i32::from(self.width)
    }
}

impl Debug for PackedGrid {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        self.to_grid().fmt(formatter)
    }
}
