//! The eight directions.

use super::{Direction, Pos};
use std::ops::Mul;

/// One of the eight directions on a board, numbered clockwise from north (up) by `as usize`.
///
/// Add one to a [`Pos`] to take a step. Every method takes O(1) time.
///
/// ```
/// # use cpkit::board::{Compass, Pos};
/// assert_eq!(Pos::ORIGIN + Compass::ALL[3] * 2, Pos::new(2, 2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Compass {
    /// Up.
    North,
    /// Up and right.
    NorthEast,
    /// Right.
    East,
    /// Down and right.
    SouthEast,
    /// Down.
    South,
    /// Down and left.
    SouthWest,
    /// Left.
    West,
    /// Up and left.
    NorthWest,
}

impl Compass {
    /// The eight directions, clockwise from north.
    ///
    /// ```
    /// # use cpkit::board::Compass;
    /// assert_eq!(Compass::ALL[2], Compass::East);
    /// ```
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::NorthEast,
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
    ];

    /// One step this way.
    ///
    /// ```
    /// # use cpkit::board::{Compass, Pos};
    /// assert_eq!(Compass::SouthWest.step(), Pos::new(1, -1));
    /// ```
    #[inline]
    pub const fn step(self) -> Pos {
        Pos::KING[self as usize]
    }

    /// The direction after `eighths` turns of 45 degrees clockwise, or anticlockwise if negative.
    ///
    /// ```
    /// # use cpkit::board::Compass;
    /// assert_eq!(Compass::North.turned(-1), Compass::NorthWest);
    /// ```
    #[inline]
    #[must_use]
    pub const fn turned(self, eighths: i32) -> Self {
        Self::ALL[((self as i32).wrapping_add(eighths) & 7) as usize]
    }

    /// The way back.
    ///
    /// ```
    /// # use cpkit::board::Compass;
    /// assert_eq!(Compass::NorthEast.opposite(), Compass::SouthWest);
    /// ```
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        self.turned(4)
    }

    /// Whether a step changes both the row and the column.
    ///
    /// ```
    /// assert!(cpkit::board::Compass::SouthEast.is_diagonal());
    /// ```
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as usize % 2 == 1
    }
}

impl From<Direction> for Compass {
    #[inline]
    fn from(direction: Direction) -> Self {
        Self::ALL[2 * direction as usize]
    }
}

impl From<Compass> for Pos {
    #[inline]
    fn from(direction: Compass) -> Self {
        direction.step()
    }
}

impl Mul<i32> for Compass {
    type Output = Pos;

    #[inline]
    fn mul(self, steps: i32) -> Pos {
        self.step() * steps
    }
}
