//! Everything moves one way: falling, sliding and merging, and clearing rows.

use super::Grid;
use crate::board::{Direction, Pos};
use std::{mem::replace, ops::Add};

impl<T: Clone + PartialEq> Grid<T> {
    /// Lets every value fall through `empty` cells. It comes to rest on the edge, on a cell that
    /// `is_fixed`, or on another value. It tells whether any moved.
    ///
    /// ```
    /// # use cpkit::board::{Direction, Grid};
    /// let mut shelf = Grid::from_text("a.b.#c.");
    /// assert!(shelf.fall(Direction::Right, '.', |&cell| cell == '#'));
    /// assert_eq!(shelf, Grid::from_text("..ab#.c"));
    /// ```
    pub fn fall(&mut self, towards: Direction, empty: T, is_fixed: impl Fn(&T) -> bool) -> bool {
        self.settle(towards, empty, is_fixed, |_, _| None)
    }

    /// Lets `cells` fall as one rigid piece, and gives the distance. It falls through `empty`
    /// cells until any part of it rests on the edge or on another value. O(cells * side).
    ///
    /// # Panics
    /// If one of them is outside the grid.
    ///
    /// ```
    /// # use cpkit::board::{Direction, Grid};
    /// let mut well = Grid::from_text("LL L. .. .# ..");
    /// assert_eq!(well.fall_piece(&well.find_all('L'), Direction::Down, '.'), 2);
    /// assert_eq!(well, Grid::from_text(".. .. LL L# .."));
    /// ```
    pub fn fall_piece(&mut self, cells: &[Pos], towards: Direction, empty: T) -> usize {
        let values = self.read_along(cells);
        self.fill(cells, empty.clone());
        let room = |&pos| self.ray(pos, towards).take_while(|&to| self[to] == empty).count();
        let distance = cells.iter().map(room).min().unwrap_or(0);
        for (&pos, value) in cells.iter().zip(values) {
            self[pos + towards * distance as i32] = value;
        }
        distance
    }

    /// A move of 2048. Tiles slide over zeros, and two equal ones that meet become their sum, which
    /// does not merge again. Merging starts at the wall. It tells whether the grid changed.
    ///
    /// ```
    /// # use cpkit::board::{Direction, Grid};
    /// let mut board = Grid::from_rows([[2, 2, 2, 0], [2, 0, 2, 4]]);
    /// board.slide(Direction::Left);
    /// assert_eq!(board, Grid::from_rows([[4, 2, 0, 0], [4, 4, 0, 0]]));
    /// ```
    pub fn slide(&mut self, towards: Direction) -> bool
    where
        T: Default + Add<Output = T>,
    {
        let merge = |front: &T, back: &T| (front == back).then(|| front.clone() + back.clone());
        self.settle(towards, T::default(), |_| false, merge)
    }

    /// [`fall`](Self::fall) with merging. A value that runs into a loose one becomes one with it if
    /// `merge(front, back)` gives a value. That value does not merge again.
    ///
    /// ```
    /// # use cpkit::board::{Direction, Grid};
    /// let (mut row, mut score) = (Grid::from_rows([[1, 0, 2, 3]]), 0);
    /// row.settle(Direction::Left, 0, |_| false, |a, b| (a + b == 3).then(|| { score += 3; 3 }));
    /// assert_eq!((row.cells(), score), (&[3, 3, 0, 0][..], 3));
    /// ```
    pub fn settle(
        &mut self,
        towards: Direction,
        empty: T,
        is_fixed: impl Fn(&T) -> bool,
        mut merge: impl FnMut(&T, &T) -> Option<T>,
    ) -> bool {
        let mut changed = false;
        for wall in self.bounds().edge(towards).positions() {
            // The next value comes to rest at `free`, and may merge with the one before it.
            let (mut free, mut may_merge) = (wall, false);
            for pos in self.ray(wall + towards, towards.opposite()) {
                if self[pos] == empty {
                    continue;
                }
                if is_fixed(&self[pos]) {
                    (free, may_merge) = (pos - towards, false);
                    continue;
                }
                let value = replace(&mut self[pos], empty.clone());
                let merged = if may_merge { merge(&self[free + towards], &value) } else { None };
                may_merge = merged.is_none();
                if !may_merge {
                    free += towards;
                }
                self[free] = merged.unwrap_or(value);
                changed |= free != pos;
                free -= towards;
            }
        }
        changed
    }

    /// Removes the rows that are `full`, and counts them. As in Tetris, the rows above move down,
    /// and rows of `empty` come in at the top.
    ///
    /// ```
    /// # use cpkit::board::Grid;
    /// let mut well = Grid::from_text("#. ## .#");
    /// assert_eq!(well.clear_rows('.', |row| !row.contains(&'.')), 1);
    /// assert_eq!(well, Grid::from_text(".. #. .#"));
    /// ```
    pub fn clear_rows(&mut self, empty: T, mut full: impl FnMut(&[T]) -> bool) -> usize {
        let kept: Vec<&[T]> = self.each_row().filter(|row| !full(row)).collect();
        let cleared = self.rows - kept.len();
        self.cells = [vec![empty; cleared * self.cols], kept.concat()].concat();
        cleared
    }
}
