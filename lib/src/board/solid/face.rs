//! The faces of a cube.

use super::Pos3;
use crate::board::Direction;

/// A face of a cube that stands on a board, or one of the six directions in space.
///
/// Every method takes O(1) time.
///
/// ```
/// # use cpkit::board::{Direction, Face};
/// assert_eq!(Face::from(Direction::Up), Face::Back);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Face {
    /// Towards layer 0, away from the board.
    Top,
    /// Against the board.
    Bottom,
    /// Down the board as it is drawn, or south.
    Front,
    /// Up the board as it is drawn, or north.
    Back,
    /// Towards column 0, or west.
    Left,
    /// Away from column 0, or east.
    Right,
}

impl Face {
    /// The six faces in the order of `as usize`, each next to its opposite.
    ///
    /// ```
    /// # use cpkit::board::{Die, Face};
    /// assert_eq!(Face::ALL.map(|face| Die::standard()[face]), [1, 6, 5, 2, 4, 3]);
    /// ```
    pub const ALL: [Self; 6] =
        [Self::Top, Self::Bottom, Self::Front, Self::Back, Self::Left, Self::Right];

    /// The face that one of `UDFBLR` stands for, as in the notation of Rubik's cube.
    ///
    /// ```
    /// # use cpkit::board::Face;
    /// assert_eq!(Face::from_char('D'), Some(Face::Bottom));
    /// ```
    #[inline]
    pub const fn from_char(letter: char) -> Option<Self> {
        // A `match` compiles to a jump, whose target the processor cannot guess.
        const BY_LETTER: [Option<Face>; 128] = {
            let (mut faces, mut index) = ([None; 128], 0);
            while index < 6 {
                faces[b"UDFBLR"[index] as usize] = Some(Face::ALL[index]);
                index += 1;
            }
            faces
        };
        if letter.is_ascii() { BY_LETTER[letter as usize] } else { None }
    }

    /// One step out through this face.
    ///
    /// ```
    /// # use cpkit::board::{Face, Pos3};
    /// assert_eq!(Face::Front.step(), Pos3::new(0, 1, 0));
    /// ```
    #[inline]
    pub const fn step(self) -> Pos3 {
        match self {
            Self::Top => Pos3::new(-1, 0, 0),
            Self::Bottom => Pos3::new(1, 0, 0),
            Self::Front => Pos3::new(0, 1, 0),
            Self::Back => Pos3::new(0, -1, 0),
            Self::Left => Pos3::new(0, 0, -1),
            Self::Right => Pos3::new(0, 0, 1),
        }
    }

    /// The face on the other side.
    ///
    /// ```
    /// # use cpkit::board::Face;
    /// assert_eq!(Face::Front.opposite(), Face::Back);
    /// ```
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The four faces next to this one, clockwise for one who looks at it.
    ///
    /// ```
    /// use cpkit::board::Face::*;
    /// assert_eq!(Front.rim(), [Top, Right, Bottom, Left]);
    /// ```
    #[inline]
    pub const fn rim(self) -> [Self; 4] {
        match self {
            Self::Top => [Self::Back, Self::Right, Self::Front, Self::Left],
            Self::Bottom => [Self::Front, Self::Right, Self::Back, Self::Left],
            Self::Front => [Self::Top, Self::Right, Self::Bottom, Self::Left],
            Self::Back => [Self::Top, Self::Left, Self::Bottom, Self::Right],
            Self::Left => [Self::Top, Self::Front, Self::Bottom, Self::Back],
            Self::Right => [Self::Top, Self::Back, Self::Bottom, Self::Front],
        }
    }

    /// The centres of this face's squares on a cube of `side` squares a side, in O(side^2) time.
    ///
    /// The cube is centred on the origin and a square is 2 wide, so the face is `side` away. They
    /// come in reading order from outside, with the first face of the [`rim`](Self::rim) above.
    ///
    /// ```
    /// # use cpkit::board::{Face, Pos3};
    /// assert_eq!(Face::Top.squares(3)[..2], [Pos3::new(-3, -2, -2), Pos3::new(-3, -2, 0)]);
    /// ```
    pub fn squares(self, side: usize) -> Vec<Pos3> {
        let ([_, right, down, _], side) = (self.rim().map(Self::step), side as i32);
        let offset = |index: i32| 2 * index + 1 - side;
        let centre = |at| self.step() * side + down * offset(at / side) + right * offset(at % side);
        (0..side * side).map(centre).collect()
    }
}

impl From<Direction> for Face {
    #[inline]
    fn from(direction: Direction) -> Self {
        Self::Top.rim()[direction as usize]
    }
}

impl From<Face> for Pos3 {
    #[inline]
    fn from(face: Face) -> Self {
        face.step()
    }
}
