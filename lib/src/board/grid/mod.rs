//! The flat grid: making one and reaching its cells. Its other methods are in the files beside.

mod gravity;
mod neighbours;
mod print;
mod query;
mod turn;
mod update;

pub use neighbours::{Neighbours, Ray};

use super::{Pos, Rect};
use std::{
    borrow::Borrow,
    ops::{Index, IndexMut},
};

/// A rectangle of values in one vector.
///
/// A cell is `grid[pos]`, `grid[&pos]`, `grid[(row, col)]` or `grid[row][col]`. Both coordinates
/// are checked, so a step off one row never lands in the next. Each side must fit in `i32`. Methods
/// that name one cell or row take O(1) time, and the others O(area), unless they say otherwise.
/// `{}` prints it with spaces between the cells, and `{:?}` as a labelled table.
///
/// # Panics
/// Indexing outside the grid panics; [`get`](Self::get) does not.
///
/// ```
/// # use cpkit::board::{Direction, Grid, Pos};
/// let mut grid = Grid::filled(2, 3, 0);
/// grid[Pos::ORIGIN + Direction::Down] = 7;
/// assert_eq!((grid[(1, 0)], grid[1][0]), (7, 7));
/// assert_eq!(grid.get(Pos::new(0, 3)), None);
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid<T> {
    rows: usize,
    cols: usize,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// The grid whose cells, in reading order, are `cells`.
    ///
    /// # Panics
    /// If there are not `rows * cols` of them.
    ///
    /// ```
    /// assert_eq!(cpkit::board::Grid::from_vec(2, 2, vec![1, 2, 3, 4])[(1, 0)], 3);
    /// ```
    #[track_caller]
    pub fn from_vec(rows: usize, cols: usize, cells: Vec<T>) -> Self {
        let fits =
            rows.max(cols) <= i32::MAX as usize && rows.checked_mul(cols) == Some(cells.len());
        assert!(fits, "{} cells do not make a {rows}x{cols} grid", cells.len());
        Self { rows, cols, cells }
    }

    /// The grid with `value` in every cell.
    ///
    /// ```
    /// assert_eq!(cpkit::board::Grid::filled(1, 2, '.').cells(), ['.', '.']);
    /// ```
    #[doc(alias = "new")]
    pub fn filled(rows: usize, cols: usize, value: T) -> Self
    where
        T: Clone,
    {
        Self::from_vec(rows, cols, vec![value; rows * cols])
    }

    /// The grid with `value(pos)` in each cell. The values are asked for in reading order.
    ///
    /// ```
    /// assert_eq!(cpkit::board::Grid::from_fn(2, 2, |pos| pos.row).cells(), [0, 0, 1, 1]);
    /// ```
    pub fn from_fn(rows: usize, cols: usize, mut value: impl FnMut(Pos) -> T) -> Self {
        let mut cells = Vec::with_capacity(rows * cols);
        for row in 0..rows {
            cells.extend((0..cols).map(|col| value(Pos::at(row, col))));
        }
        Self::from_vec(rows, cols, cells)
    }

    /// The grid with these rows.
    ///
    /// # Panics
    /// If they differ in length.
    ///
    /// ```
    /// assert_eq!(cpkit::board::Grid::from_rows([[1, 2], [3, 4]])[(0, 1)], 2);
    /// ```
    #[track_caller]
    pub fn from_rows(lines: impl IntoIterator<Item = impl IntoIterator<Item = T>>) -> Self {
        let (mut rows, mut cols, mut cells) = (0, 0, Vec::new());
        for line in lines {
            cells.extend(line);
            if rows == 0 {
                cols = cells.len();
            }
            assert!(cells.len() == (rows + 1) * cols, "row {rows} does not have {cols} cells");
            rows += 1;
        }
        Self::from_vec(rows, cols, cells)
    }

    /// The height.
    ///
    /// ```
    /// assert_eq!(cpkit::board::Grid::filled(2, 3, 0).rows(), 2);
    /// ```
    #[inline]
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width.
    ///
    /// ```
    /// assert_eq!(cpkit::board::Grid::filled(2, 3, 0).cols(), 3);
    /// ```
    #[inline]
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The rectangle that the grid covers. It has the grid's rings, blocks, edges and corners.
    ///
    /// ```
    /// # use cpkit::board::{Grid, Pos};
    /// assert_eq!(Grid::filled(2, 3, 0).bounds().bottom_right(), Pos::new(1, 2));
    /// ```
    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::new(Pos::ORIGIN, self.rows, self.cols)
    }

    /// Whether `pos` is on the grid.
    ///
    /// ```
    /// # use cpkit::board::{Grid, Pos};
    /// assert!(!Grid::filled(2, 3, 0).contains(Pos::new(1, -1)));
    /// ```
    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        self.bounds().contains(pos)
    }

    /// The cell at `pos`, or `None` outside the grid.
    ///
    /// ```
    /// # use cpkit::board::{Grid, Pos};
    /// assert_eq!(Grid::from_text("ab").get(Pos::new(0, 1)), Some(&'b'));
    /// ```
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<&T> {
        self.contains(pos).then(|| &self[pos])
    }

    /// The cell at `pos` to change, or `None` outside the grid.
    ///
    /// ```
    /// # use cpkit::board::{Grid, Pos};
    /// assert_eq!(Grid::from_text("ab").get_mut(Pos::new(1, 0)), None);
    /// ```
    #[inline]
    pub fn get_mut(&mut self, pos: Pos) -> Option<&mut T> {
        self.contains(pos).then(|| &mut self[pos])
    }

    /// All the cells in reading order.
    ///
    /// ```
    /// assert_eq!(cpkit::board::Grid::from_rows([[1, 9], [3, 4]]).cells().iter().max(), Some(&9));
    /// ```
    #[inline]
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// All the cells in reading order, to change.
    ///
    /// ```
    /// let mut grid = cpkit::board::Grid::from_text("ab cd");
    /// grid.cells_mut().fill('.');
    /// assert_eq!(grid.count('.'), 4);
    /// ```
    #[inline]
    pub fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    /// One row.
    ///
    /// # Panics
    /// If there is no such row.
    ///
    /// ```
    /// assert_eq!(cpkit::board::Grid::from_text("ab cd").row(1), ['c', 'd']);
    /// ```
    #[inline]
    #[track_caller]
    pub fn row(&self, row: usize) -> &[T] {
        assert!(row < self.rows, "there is no row {row} among {}", self.rows);
        &self.cells[row * self.cols..][..self.cols]
    }

    /// One row, to change.
    ///
    /// # Panics
    /// If there is no such row.
    ///
    /// ```
    /// let mut gears = cpkit::board::Grid::from_text("abc def");
    /// gears.row_mut(0).rotate_right(1);
    /// assert_eq!(gears.row(0), ['c', 'a', 'b']);
    /// ```
    #[inline]
    #[track_caller]
    pub fn row_mut(&mut self, row: usize) -> &mut [T] {
        assert!(row < self.rows, "there is no row {row} among {}", self.rows);
        &mut self.cells[row * self.cols..][..self.cols]
    }

    /// Exchanges two cells.
    ///
    /// # Panics
    /// If one is outside the grid.
    ///
    /// ```
    /// # use cpkit::board::{Grid, Pos};
    /// let mut grid = Grid::from_text("ab cd");
    /// grid.swap(Pos::ORIGIN, Pos::new(1, 1));
    /// assert_eq!(grid, Grid::from_text("db ca"));
    /// ```
    #[inline]
    #[track_caller]
    pub fn swap(&mut self, one: Pos, other: Pos) {
        let (one, other) = (self.index_of(one), self.index_of(other));
        self.cells.swap(one, other);
    }

    /// The place of `pos` in [`cells`](Self::cells). It numbers a cell for a union-find or a state.
    ///
    /// # Panics
    /// If it is outside the grid.
    ///
    /// ```
    /// # use cpkit::board::{Grid, Pos};
    /// assert_eq!(Grid::filled(2, 3, 0).index_of(Pos::new(1, 1)), 4);
    /// ```
    #[inline]
    #[track_caller]
    pub fn index_of(&self, pos: Pos) -> usize {
        self.offset(pos.row as usize, pos.col as usize)
    }

    #[inline]
    #[track_caller]
    fn offset(&self, row: usize, col: usize) -> usize {
        if row >= self.rows || col >= self.cols {
            outside(row as isize, col as isize, self.rows, self.cols);
        }
        row * self.cols + col
    }
}

#[cold]
#[track_caller]
fn outside(row: isize, col: isize, rows: usize, cols: usize) -> ! {
    panic!("({row}, {col}) is outside the {rows}x{cols} grid")
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, pos: Pos) -> &T {
        &self.cells[self.index_of(pos)]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        let offset = self.index_of(pos);
        &mut self.cells[offset]
    }
}

impl<T> Index<(usize, usize)> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, (row, col): (usize, usize)) -> &T {
        &self.cells[self.offset(row, col)]
    }
}

impl<T> IndexMut<(usize, usize)> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, (row, col): (usize, usize)) -> &mut T {
        let offset = self.offset(row, col);
        &mut self.cells[offset]
    }
}

/// Iterators lend positions as `&Pos`, and their `filter` and `find` as `&&Pos`.
impl<T, P: Borrow<Pos>> Index<&P> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, pos: &P) -> &T {
        &self[*pos.borrow()]
    }
}

impl<T, P: Borrow<Pos>> IndexMut<&P> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, pos: &P) -> &mut T {
        &mut self[*pos.borrow()]
    }
}

impl<T> Index<usize> for Grid<T> {
    type Output = [T];

    #[inline]
    fn index(&self, row: usize) -> &[T] {
        self.row(row)
    }
}

impl<T> IndexMut<usize> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, row: usize) -> &mut [T] {
        self.row_mut(row)
    }
}
