//! The four directions.

use super::Pos;
use std::ops::Mul;

/// One of the four directions on a board. `as usize` numbers them clockwise from up.
///
/// Add one to a [`Pos`] to take a step. To decode a problem's own numbering, index an array of
/// directions. Every method takes O(1) time.
///
/// ```
/// use cpkit::board::{Direction::*, Pos};
///
/// let heading = [Right, Left, Up, Down][2];
/// assert_eq!(Pos::new(5, 5) + heading + heading.turned_right() * 2, Pos::new(4, 7));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Towards row 0, or north.
    Up,
    /// Away from column 0, or east.
    Right,
    /// Away from row 0, or south.
    Down,
    /// Towards column 0, or west.
    Left,
}

impl Direction {
    /// The four directions, clockwise from up.
    ///
    /// ```
    /// assert_eq!(cpkit::board::Direction::ALL.map(|way| way.letter()), ['U', 'R', 'D', 'L']);
    /// ```
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The direction for one of `URDL`, `NESW` or `^>v<`. Small letters count too.
    ///
    /// ```
    /// # use cpkit::board::Direction;
    /// assert_eq!(Direction::from_char('W'), Some(Direction::Left));
    /// assert_eq!(Direction::from_char('.'), None);
    /// ```
    pub fn from_char(letter: char) -> Option<Self> {
        match letter.to_ascii_uppercase() {
            'U' | 'N' | '^' => Some(Self::Up),
            'R' | 'E' | '>' => Some(Self::Right),
            'D' | 'S' | 'V' => Some(Self::Down),
            'L' | 'W' | '<' => Some(Self::Left),
            _ => None,
        }
    }

    /// The direction from one cell to another, if they share a side.
    ///
    /// ```
    /// # use cpkit::board::{Direction, Pos};
    /// assert_eq!(Direction::between(Pos::ORIGIN, Pos::new(1, 0)), Some(Direction::Down));
    /// ```
    pub fn between(from: Pos, to: Pos) -> Option<Self> {
        Self::ALL.into_iter().find(|&direction| from + direction == to)
    }

    /// The direction's initial: `U`, `R`, `D` or `L`.
    ///
    /// ```
    /// assert_eq!(cpkit::board::Direction::Down.letter(), 'D');
    /// ```
    pub const fn letter(self) -> char {
        ['U', 'R', 'D', 'L'][self as usize]
    }

    /// One step this way.
    ///
    /// ```
    /// # use cpkit::board::{Direction, Pos};
    /// assert_eq!(Direction::Up.step(), Pos::new(-1, 0));
    /// ```
    #[inline]
    pub const fn step(self) -> Pos {
        Pos::SIDES[self as usize]
    }

    /// The direction after `quarters` quarter turns clockwise. A negative number turns
    /// anticlockwise.
    ///
    /// ```
    /// # use cpkit::board::Direction;
    /// assert_eq!(Direction::Up.turned(-5), Direction::Left);
    /// ```
    #[inline]
    #[must_use]
    pub const fn turned(self, quarters: i32) -> Self {
        Self::ALL[((self as i32).wrapping_add(quarters) & 3) as usize]
    }

    /// The direction after a quarter turn clockwise.
    ///
    /// ```
    /// # use cpkit::board::Direction;
    /// assert_eq!(Direction::Left.turned_right(), Direction::Up);
    /// ```
    #[inline]
    #[must_use]
    pub const fn turned_right(self) -> Self {
        self.turned(1)
    }

    /// The direction after a quarter turn anticlockwise.
    ///
    /// ```
    /// # use cpkit::board::Direction;
    /// assert_eq!(Direction::Up.turned_left(), Direction::Left);
    /// ```
    #[inline]
    #[must_use]
    pub const fn turned_left(self) -> Self {
        self.turned(-1)
    }

    /// The way back.
    ///
    /// ```
    /// # use cpkit::board::Direction;
    /// assert_eq!(Direction::Up.opposite(), Direction::Down);
    /// ```
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        self.turned(2)
    }

    /// Whether this is up or down.
    ///
    /// ```
    /// assert!(!cpkit::board::Direction::Left.is_vertical());
    /// ```
    #[inline]
    pub const fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    /// The direction of a beam after a cell that holds `mirror`. `/` and `\` turn it, `|` and `-`
    /// send it back if it meets them head on, and anything else lets it pass.
    ///
    /// ```
    /// # use cpkit::board::Direction;
    /// assert_eq!(Direction::Right.reflected('/'), Direction::Up);
    /// ```
    #[must_use]
    pub const fn reflected(self, mirror: char) -> Self {
        match (mirror, self.is_vertical()) {
            ('/', true) | ('\\', false) => self.turned_right(),
            ('/', false) | ('\\', true) => self.turned_left(),
            ('-', true) | ('|', false) => self.opposite(),
            _ => self,
        }
    }
}

impl From<Direction> for Pos {
    #[inline]
    fn from(direction: Direction) -> Self {
        direction.step()
    }
}

impl Mul<i32> for Direction {
    type Output = Pos;

    #[inline]
    fn mul(self, steps: i32) -> Pos {
        self.step() * steps
    }
}
