//! Changing many cells at once: simultaneous updates, and shifts along a path.

use super::Grid;
use crate::board::Pos;
use std::{
    borrow::Borrow,
    ops::{AddAssign, SubAssign},
};

impl<T> Grid<T> {
    /// Gives every cell the value `rule(old_grid, pos)` at once. It tells whether any changed.
    ///
    /// ```
    /// let mut life = cpkit::board::Grid::from_rows([[0, 0, 0], [1, 1, 1], [0, 0, 0]]);
    /// let upright = life.transposed();
    /// life.update(|old, pos| match old.neighbours8(pos).map(|near| old[near]).sum() {
    ///     2 => old[pos],
    ///     alive => u8::from(alive == 3),
    /// });
    /// assert_eq!(life, upright);
    /// ```
    pub fn update(&mut self, mut rule: impl FnMut(&Self, Pos) -> T) -> bool
    where
        T: PartialEq,
    {
        let next = Self::from_fn(self.rows, self.cols, |pos| rule(self, pos));
        std::mem::replace(self, next) != *self
    }

    /// Moves `amount(giver, taker)` from every cell to its four neighbours. All move at the same
    /// moment, so `amount` sees the values from before the move.
    ///
    /// ```
    /// let mut dust = cpkit::board::Grid::from_rows([[20, 0], [0, 0]]);
    /// dust.diffuse(|giver, _| giver / 5);
    /// assert_eq!(dust.cells(), [12, 4, 4, 0]);
    /// ```
    pub fn diffuse(&mut self, amount: impl Fn(T, T) -> T)
    where
        T: Copy + AddAssign + SubAssign,
    {
        // Whole rows against whole rows, so that the compiler can vectorise it.
        let trade = |new: &mut [T], old: &[T], others: &[T]| {
            for ((new, &old), &other) in new.iter_mut().zip(old).zip(others) {
                *new += amount(other, old);
                *new -= amount(old, other);
            }
        };
        if self.cells.is_empty() {
            return;
        }
        let (old, cols) = (self.cells.clone(), self.cols);
        trade(&mut self.cells, &old, &old[cols..]);
        trade(&mut self.cells[cols..], &old[cols..], &old);
        for (new, old) in self.cells.chunks_mut(cols).zip(old.chunks(cols)) {
            trade(new, old, &old[1..]);
            trade(&mut new[1..], &old[1..], old);
        }
    }

    /// Puts `value` in each of `cells`. They may be a rectangle, a ray or a list. O(1) for each.
    ///
    /// # Panics
    /// If one is outside the grid.
    ///
    /// ```
    /// # use cpkit::board::{Grid, Pos, Rect};
    /// let mut paper = Grid::filled(2, 3, '.');
    /// paper.fill(Rect::new(Pos::new(0, 1), 2, 2), '#');
    /// assert_eq!(paper, Grid::from_text(".## .##"));
    /// ```
    #[track_caller]
    pub fn fill(&mut self, cells: impl IntoIterator<Item = impl Borrow<Pos>>, value: T)
    where
        T: Clone,
    {
        for pos in cells {
            self[*pos.borrow()] = value.clone();
        }
    }

    /// The values on `path`. It takes time linear in its length.
    ///
    /// # Panics
    /// If the path leaves the grid.
    ///
    /// ```
    /// let grid = cpkit::board::Grid::from_rows([[1, 2], [3, 4]]);
    /// assert_eq!(grid.read_along(&grid.bounds().ring()), [1, 2, 4, 3]);
    /// ```
    pub fn read_along(&self, path: &[Pos]) -> Vec<T>
    where
        T: Clone,
    {
        path.iter().map(|&pos| self[pos].clone()).collect()
    }

    /// Writes `values` on `path` until either runs out. It takes time linear in their number.
    ///
    /// # Panics
    /// If the path leaves the grid.
    ///
    /// ```
    /// let mut snail = cpkit::board::Grid::filled(2, 3, 0);
    /// snail.write_along(&snail.bounds().spiral(), 1..);
    /// assert_eq!(snail.to_string(), "1 2 3\n6 5 4");
    /// ```
    #[track_caller]
    pub fn write_along(&mut self, path: &[Pos], values: impl IntoIterator<Item = T>) {
        for (&pos, value) in path.iter().zip(values) {
            self[pos] = value;
        }
    }

    /// Moves each value on `path` one cell on. `incoming` fills the first cell, and the value of
    /// the last is returned. It takes time linear in the path's length.
    ///
    /// # Panics
    /// If the path leaves the grid.
    ///
    /// ```
    /// let mut belt = cpkit::board::Grid::from_rows([[1, 2], [3, 4]]);
    /// assert_eq!(belt.shift_along(&belt.bounds().ring(), 0), 3);
    /// assert_eq!(belt.cells(), [0, 1, 4, 2]);
    /// ```
    pub fn shift_along(&mut self, path: &[Pos], incoming: T) -> T {
        path.iter().fold(incoming, |carried, &pos| std::mem::replace(&mut self[pos], carried))
    }

    /// Moves each value on the loop `path` on by `steps` cells. A negative number moves it back. It
    /// takes time linear in the path's length, however large `steps` is.
    ///
    /// # Panics
    /// If the path leaves the grid.
    ///
    /// ```
    /// let mut grid = cpkit::board::Grid::from_rows([[1, 2], [3, 4]]);
    /// grid.rotate_along(&grid.bounds().ring(), -1);
    /// assert_eq!(grid.cells(), [2, 4, 1, 3]);
    /// ```
    pub fn rotate_along(&mut self, path: &[Pos], steps: i64)
    where
        T: Clone,
    {
        let mut values = self.read_along(path);
        values.rotate_right(steps.checked_rem_euclid(path.len() as i64).unwrap_or(0) as usize);
        self.write_along(path, values);
    }
}

impl<T> Grid<Vec<T>> {
    /// The grid that lists the items in each cell. They keep their order. It finds the pieces that
    /// meet after they all move, in O(area + items) time.
    ///
    /// # Panics
    /// If an item is outside the grid.
    ///
    /// ```
    /// # use cpkit::board::{Grid, Pos};
    /// let cells = Grid::grouped(2, 2, [(Pos::ORIGIN, 'a'), (Pos::ORIGIN, 'b')]);
    /// assert_eq!(cells[Pos::ORIGIN], ['a', 'b']);
    /// ```
    #[track_caller]
    pub fn grouped(rows: usize, cols: usize, items: impl IntoIterator<Item = (Pos, T)>) -> Self {
        let mut grid = Self::from_fn(rows, cols, |_| Vec::new());
        for (pos, item) in items {
            grid[pos].push(item);
        }
        grid
    }
}
