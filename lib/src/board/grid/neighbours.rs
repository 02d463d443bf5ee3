//! Stepping from a cell: neighbours, wrap-around, rays and rolling.

use super::Grid;
use crate::board::{Pos, Rect};

impl<T> Grid<T> {
    /// The four neighbours of `pos`, clockwise from up. Those off the grid are left out. O(1).
    ///
    /// ```
    /// # use cpkit::board::{Grid, Pos};
    /// let grid = Grid::from_text("ab cd");
    /// assert!(grid.neighbours4(Pos::ORIGIN).map(|pos| grid[pos]).eq(['b', 'c']));
    /// ```
    #[inline]
    pub fn neighbours4(&self, pos: Pos) -> Neighbours<4> {
        self.around(pos, Pos::SIDES)
    }

    /// The eight neighbours of `pos`, clockwise from up. Those off the grid are left out. O(1).
    ///
    /// ```
    /// # use cpkit::board::{Grid, Pos};
    /// assert_eq!(Grid::filled(3, 3, 0).neighbours8(Pos::new(0, 1)).count(), 5);
    /// ```
    #[inline]
    pub fn neighbours8(&self, pos: Pos) -> Neighbours<8> {
        self.around(pos, Pos::KING)
    }

    /// The cells of the grid that `steps` lead to. [`Pos::KNIGHT`] and [`Pos::DIAGONALS`] are such
    /// steps. O(1) for each step.
    ///
    /// ```
    /// # use cpkit::board::{Grid, Pos};
    /// assert_eq!(Grid::filled(8, 8, 0).around(Pos::ORIGIN, Pos::KNIGHT).count(), 2);
    /// ```
    #[inline]
    pub fn around<const N: usize>(&self, pos: Pos, steps: [Pos; N]) -> Neighbours<N> {
        Neighbours { centre: pos, steps, tried: 0, bounds: self.bounds() }
    }

    /// Where `step` leads from `pos`, or `None` if that is off the grid. O(1).
    ///
    /// ```
    /// # use cpkit::board::{Direction, Grid, Pos};
    /// assert_eq!(Grid::filled(2, 2, 0).step(Pos::ORIGIN, Direction::Up), None);
    /// ```
    #[inline]
    pub fn step(&self, pos: Pos, step: impl Into<Pos>) -> Option<Pos> {
        Some(pos + step).filter(|&next| self.contains(next))
    }

    /// The cell that `pos` stands for when opposite edges are joined. O(1).
    ///
    /// # Panics
    /// If the grid is empty.
    ///
    /// ```
    /// # use cpkit::board::{Direction, Grid, Pos};
    /// assert_eq!(Grid::filled(5, 5, 0).wrap(Pos::ORIGIN + Direction::Up * 7), Pos::new(3, 0));
    /// ```
    #[inline]
    #[must_use]
    pub fn wrap(&self, pos: Pos) -> Pos {
        self.bounds().wrap(pos)
    }

    /// The cells after `from` in a straight line, up to the edge. O(1) for each cell.
    ///
    /// # Panics
    /// If `step` is zero.
    ///
    /// ```
    /// # use cpkit::board::{Direction, Grid, Pos};
    /// let hall = Grid::from_text("c..#.");
    /// let seen = hall.ray(Pos::ORIGIN, Direction::Right).take_while(|&pos| hall[pos] != '#');
    /// assert_eq!(seen.count(), 2);
    /// ```
    #[inline]
    #[track_caller]
    pub fn ray(&self, from: Pos, step: impl Into<Pos>) -> Ray {
        let step = step.into();
        assert!(step != Pos::ORIGIN, "a ray needs a step that is not zero");
        Ray { last: from, step, bounds: self.bounds() }
    }

    /// Where something that rolls from `start` stops. That is at the edge, or before the first step
    /// that `can_step(from, to)` refuses. O(1) for each step.
    ///
    /// # Panics
    /// If `step` is zero.
    ///
    /// ```
    /// # use cpkit::board::{Direction, Grid, Pos};
    /// let ice = Grid::from_text("o..#.");
    /// assert_eq!(ice.roll(Pos::ORIGIN, Direction::Right, |_, to| ice[to] != '#'), Pos::new(0, 2));
    /// ```
    #[inline]
    #[track_caller]
    #[must_use]
    pub fn roll(
        &self,
        start: Pos,
        step: impl Into<Pos>,
        mut can_step: impl FnMut(Pos, Pos) -> bool,
    ) -> Pos {
        let step = step.into();
        self.ray(start, step).take_while(|&to| can_step(to - step, to)).last().unwrap_or(start)
    }
}

/// The cells of a grid around one cell. It borrows nothing, so the grid may change meanwhile.
///
/// ```
/// # use cpkit::board::{Grid, Pos};
/// let mut lamps = Grid::filled(2, 2, false);
/// lamps.neighbours4(Pos::ORIGIN).for_each(|pos| lamps[pos] = true);
/// assert_eq!(lamps.count(true), 2);
/// ```
#[derive(Clone, Debug)]
pub struct Neighbours<const N: usize> {
    centre: Pos,
    steps: [Pos; N],
    tried: usize,
    bounds: Rect,
}

impl<const N: usize> Iterator for Neighbours<N> {
    type Item = Pos;

    #[inline]
    fn next(&mut self) -> Option<Pos> {
        loop {
            let pos = self.centre + *self.steps.get(self.tried)?;
            self.tried += 1;
            if self.bounds.contains(pos) {
                return Some(pos);
            }
        }
    }
}

/// The cells of a grid in a straight line. It borrows nothing, so the grid may change meanwhile.
///
/// ```
/// # use cpkit::board::{Compass, Grid, Pos};
/// let mut board = Grid::from_text("Q.. ... ...");
/// board.ray(Pos::ORIGIN, Compass::SouthEast).for_each(|pos| board[pos] = 'x');
/// assert_eq!(board, Grid::from_text("Q.. .x. ..x"));
/// ```
#[derive(Clone, Debug)]
pub struct Ray {
    last: Pos,
    step: Pos,
    bounds: Rect,
}

impl Iterator for Ray {
    type Item = Pos;

    #[inline]
    fn next(&mut self) -> Option<Pos> {
        self.last = Some(self.last + self.step).filter(|&pos| self.bounds.contains(pos))?;
        Some(self.last)
    }
}
