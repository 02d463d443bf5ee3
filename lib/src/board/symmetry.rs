//! The eight turns and mirrors of a rectangle.

use super::{Direction, Pos};

/// One of the eight ways to turn or mirror a board. Every method takes O(1) time.
///
/// ```
/// # use cpkit::board::{Grid, Symmetry};
/// let grid = Grid::from_text("ab cd");
/// assert_eq!(grid.transformed(Symmetry::MirrorLeftRight), Grid::from_text("ba dc"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symmetry {
    /// No change.
    Identity,
    /// A quarter turn clockwise.
    TurnRight,
    /// A half turn.
    TurnHalf,
    /// A quarter turn anticlockwise.
    TurnLeft,
    /// Left and right change places.
    MirrorLeftRight,
    /// Top and bottom change places.
    MirrorUpDown,
    /// The mirror in the diagonal through the top left.
    Transpose,
    /// The mirror in the diagonal through the top right.
    AntiTranspose,
}

impl Symmetry {
    /// The turns by 0, 1, 2 and 3 quarters clockwise.
    ///
    /// ```
    /// # use cpkit::board::Symmetry;
    /// assert_eq!(Symmetry::TURNS[270 / 90], Symmetry::TurnLeft);
    /// ```
    pub const TURNS: [Self; 4] = [Self::Identity, Self::TurnRight, Self::TurnHalf, Self::TurnLeft];

    /// The four turns, then the four mirrors.
    ///
    /// ```
    /// # use cpkit::board::{Grid, Symmetry};
    /// let views = Symmetry::ALL.map(|way| Grid::from_text("dc ba").transformed(way));
    /// assert_eq!(views.into_iter().min(), Some(Grid::from_text("ab cd")));
    /// ```
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::TurnRight,
        Self::TurnHalf,
        Self::TurnLeft,
        Self::MirrorLeftRight,
        Self::MirrorUpDown,
        Self::Transpose,
        Self::AntiTranspose,
    ];

    /// The turn that takes one direction to another. It suits a pattern that is drawn facing
    /// `from`.
    ///
    /// ```
    /// # use cpkit::board::{Direction, Symmetry};
    /// assert_eq!(Symmetry::turning(Direction::Left, Direction::Down), Symmetry::TurnLeft);
    /// ```
    pub const fn turning(from: Direction, to: Direction) -> Self {
        Self::TURNS[(4 + to as usize - from as usize) % 4]
    }

    /// Where a point or an offset goes when the origin stays still.
    ///
    /// ```
    /// # use cpkit::board::{Pos, Symmetry};
    /// assert_eq!(Symmetry::TurnRight.apply(Pos::new(-2, 1)), Pos::new(1, 2));
    /// ```
    #[inline]
    #[must_use]
    pub const fn apply(self, pos: Pos) -> Pos {
        let Pos { row, col } = pos;
        match self {
            Self::Identity => Pos::new(row, col),
            Self::TurnRight => Pos::new(col, -row),
            Self::TurnHalf => Pos::new(-row, -col),
            Self::TurnLeft => Pos::new(-col, row),
            Self::MirrorLeftRight => Pos::new(row, -col),
            Self::MirrorUpDown => Pos::new(-row, col),
            Self::Transpose => Pos::new(col, row),
            Self::AntiTranspose => Pos::new(-col, -row),
        }
    }

    /// Where a cell of a `rows` by `cols` grid is in the [`transformed`](super::Grid::transformed)
    /// grid.
    ///
    /// ```
    /// # use cpkit::board::{Pos, Symmetry};
    /// assert_eq!(Symmetry::TurnRight.apply_within(Pos::ORIGIN, 2, 3), Pos::new(0, 1));
    /// ```
    #[inline]
    #[must_use]
    pub fn apply_within(self, pos: Pos, rows: usize, cols: usize) -> Pos {
        let far = self.apply(Pos::at(rows, cols) - Pos::new(1, 1));
        self.apply(pos) - Pos::new(far.row.min(0), far.col.min(0))
    }

    /// The symmetry that undoes this one.
    ///
    /// ```
    /// # use cpkit::board::Symmetry;
    /// assert_eq!(Symmetry::TurnRight.inverse(), Symmetry::TurnLeft);
    /// ```
    #[must_use]
    pub const fn inverse(self) -> Self {
        match self {
            Self::TurnRight => Self::TurnLeft,
            Self::TurnLeft => Self::TurnRight,
            _ => self,
        }
    }

    /// The symmetry that does this one and then `next`.
    ///
    /// ```
    /// use cpkit::board::Symmetry::*;
    /// assert_eq!(Transpose.then(MirrorLeftRight), TurnRight);
    /// ```
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        // No two symmetries move this point alike.
        let probe = Pos::new(1, 2);
        let image = next.apply(self.apply(probe));
        Self::ALL.into_iter().find(|both| both.apply(probe) == image).expect("they form a group")
    }
}
