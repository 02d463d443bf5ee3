//! Positions and offsets in the plane.

use std::{
    fmt,
    ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign},
};

/// A cell, or the offset between two. Rows grow downwards and columns to the right.
///
/// Coordinates are signed, so a step off the board is an ordinary value that the board then
/// refuses. Positions compare in reading order. Every method takes O(1) time; arithmetic overflows
/// as `i32` does. `{}` prints the row and the column, as an answer has them.
///
/// ```
/// # use cpkit::board::{Direction, Pos};
/// let pos = Pos::new(2, 3);
/// assert_eq!(pos + Direction::Up * 3, Pos::new(-1, 3));
/// assert!(pos < Pos::new(3, 0));
/// assert_eq!(format!("{pos} and {}", pos + (1, 1)), "2 3 and 3 4");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    /// The row, from 0 at the top.
    pub row: i32,
    /// The column, from 0 at the left.
    pub col: i32,
}

impl Pos {
    /// The top left cell of a grid.
    ///
    /// ```
    /// # use cpkit::board::Pos;
    /// assert_eq!(Pos::ORIGIN + (1, 2), Pos::new(1, 2));
    /// ```
    pub const ORIGIN: Self = Self::new(0, 0);

    /// The steps to the four cells that share a side, clockwise from up.
    ///
    /// ```
    /// # use cpkit::board::Pos;
    /// assert_eq!(Pos::SIDES[1], Pos::new(0, 1));
    /// ```
    pub const SIDES: [Self; 4] =
        [Self::new(-1, 0), Self::new(0, 1), Self::new(1, 0), Self::new(0, -1)];

    /// The four diagonal steps, clockwise from up and right.
    ///
    /// ```
    /// # use cpkit::board::Pos;
    /// assert_eq!(Pos::DIAGONALS[0], Pos::new(-1, 1));
    /// ```
    pub const DIAGONALS: [Self; 4] =
        [Self::new(-1, 1), Self::new(1, 1), Self::new(1, -1), Self::new(-1, -1)];

    /// A king's eight steps, clockwise from up.
    ///
    /// ```
    /// # use cpkit::board::Pos;
    /// assert!(Pos::KING.iter().all(|step| step.chebyshev(Pos::ORIGIN) == 1));
    /// ```
    pub const KING: [Self; 8] = [
        Self::new(-1, 0),
        Self::new(-1, 1),
        Self::new(0, 1),
        Self::new(1, 1),
        Self::new(1, 0),
        Self::new(1, -1),
        Self::new(0, -1),
        Self::new(-1, -1),
    ];

    /// A knight's eight jumps, clockwise from two up and one right.
    ///
    /// ```
    /// # use cpkit::board::Pos;
    /// assert!(Pos::KNIGHT.iter().all(|jump| jump.manhattan(Pos::ORIGIN) == 3));
    /// ```
    pub const KNIGHT: [Self; 8] = [
        Self::new(-2, 1),
        Self::new(-1, 2),
        Self::new(1, 2),
        Self::new(2, 1),
        Self::new(2, -1),
        Self::new(1, -2),
        Self::new(-1, -2),
        Self::new(-2, -1),
    ];

    /// The position in `row` and `col`.
    ///
    /// ```
    /// assert_eq!(cpkit::board::Pos::new(1, -2).col, -2);
    /// ```
    #[inline]
    pub const fn new(row: i32, col: i32) -> Self {
        Self { row, col }
    }

    /// The position at two indices, which must fit in `i32`.
    ///
    /// ```
    /// # use cpkit::board::Pos;
    /// assert_eq!(Pos::at("ab".len(), 0), Pos::new(2, 0));
    /// ```
    #[inline]
    pub const fn at(row: usize, col: usize) -> Self {
        debug_assert!(row <= i32::MAX as usize && col <= i32::MAX as usize);
        Self::new(row as i32, col as i32)
    }

    /// Where each of `steps` leads on an endless board. A grid's own methods stay inside it.
    ///
    /// ```
    /// # use cpkit::board::Pos;
    /// assert!(Pos::ORIGIN.around(Pos::KNIGHT).contains(&Pos::new(-1, 2)));
    /// ```
    #[inline]
    pub fn around<const N: usize>(self, steps: [Self; N]) -> [Self; N] {
        steps.map(|step| self + step)
    }

    /// The number of side steps to `other`.
    ///
    /// ```
    /// # use cpkit::board::Pos;
    /// assert_eq!(Pos::ORIGIN.manhattan(Pos::new(-2, 3)), 5);
    /// ```
    #[inline]
    pub fn manhattan(self, other: Self) -> u32 {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
    }

    /// The number of king's steps to `other`.
    ///
    /// ```
    /// # use cpkit::board::Pos;
    /// assert_eq!(Pos::ORIGIN.chebyshev(Pos::new(-2, 3)), 3);
    /// ```
    #[inline]
    pub fn chebyshev(self, other: Self) -> u32 {
        self.row.abs_diff(other.row).max(self.col.abs_diff(other.col))
    }

    /// The square of the straight distance to `other`.
    ///
    /// ```
    /// # use cpkit::board::Pos;
    /// assert_eq!(Pos::ORIGIN.squared_distance(Pos::new(-2, 3)), 13);
    /// ```
    #[inline]
    pub fn squared_distance(self, other: Self) -> u64 {
        let square = |gap: u32| u64::from(gap).pow(2);
        square(self.row.abs_diff(other.row)) + square(self.col.abs_diff(other.col))
    }

    /// The king's step that brings each coordinate closer to `target`'s.
    ///
    /// ```
    /// # use cpkit::board::Pos;
    /// assert_eq!(Pos::ORIGIN.step_towards(Pos::new(-2, 3)), Pos::new(-1, 1));
    /// ```
    #[inline]
    #[must_use]
    pub fn step_towards(self, target: Self) -> Self {
        Self::new(target.row.cmp(&self.row) as i32, target.col.cmp(&self.col) as i32)
    }

    /// The position after a quarter turn clockwise about `pivot`. The sense is that of the drawn
    /// board.
    ///
    /// ```
    /// # use cpkit::board::Pos;
    /// assert_eq!(Pos::new(0, 1).turned_right_about(Pos::new(1, 1)), Pos::new(1, 2));
    /// ```
    #[inline]
    #[must_use]
    pub fn turned_right_about(self, pivot: Self) -> Self {
        pivot + Self::new(self.col - pivot.col, pivot.row - self.row)
    }

    /// The position after a quarter turn anticlockwise about `pivot`. The sense is that of the
    /// drawn board.
    ///
    /// ```
    /// # use cpkit::board::Pos;
    /// assert_eq!(Pos::new(0, 1).turned_left_about(Pos::new(1, 1)), Pos::new(1, 0));
    /// ```
    #[inline]
    #[must_use]
    pub fn turned_left_about(self, pivot: Self) -> Self {
        pivot + Self::new(pivot.col - self.col, self.row - pivot.row)
    }
}

impl<Step: Into<Pos>> Add<Step> for Pos {
    type Output = Self;

    #[inline]
    fn add(self, step: Step) -> Self {
        let step = step.into();
        Self::new(self.row + step.row, self.col + step.col)
    }
}

impl<Step: Into<Pos>> Sub<Step> for Pos {
    type Output = Self;

    #[inline]
    fn sub(self, step: Step) -> Self {
        let step = step.into();
        Self::new(self.row - step.row, self.col - step.col)
    }
}

impl<Step: Into<Pos>> AddAssign<Step> for Pos {
    #[inline]
    fn add_assign(&mut self, step: Step) {
        *self = *self + step;
    }
}

impl<Step: Into<Pos>> SubAssign<Step> for Pos {
    #[inline]
    fn sub_assign(&mut self, step: Step) {
        *self = *self - step;
    }
}

impl Mul<i32> for Pos {
    type Output = Self;

    #[inline]
    fn mul(self, times: i32) -> Self {
        Self::new(self.row * times, self.col * times)
    }
}

impl Neg for Pos {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.row, -self.col)
    }
}

impl From<(i32, i32)> for Pos {
    #[inline]
    fn from((row, col): (i32, i32)) -> Self {
        Self::new(row, col)
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} {}", self.row, self.col)
    }
}
