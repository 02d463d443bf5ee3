//! Thin walls on the sides of cells.

use super::{Direction, Grid, Pos};

/// The walls that stand between the cells of a board, and on its edges.
///
/// A wall belongs to the cells on both its sides. Making the walls takes O(area) time, and every
/// other method O(1).
///
/// # Panics
/// If a method is asked about the side of a cell that is outside the board.
///
/// ```
/// # use cpkit::board::{Direction, Grid, Pos, Walls};
/// let (room, mut walls) = (Grid::filled(2, 2, '.'), Walls::new(2, 2));
/// walls.set(Pos::ORIGIN, Direction::Right, true);
/// let walk = room.walk(|_| true).when(|from, to| walls.allows(from, to));
/// assert_eq!(walk.distances([Pos::ORIGIN])[Pos::new(0, 1)], 3);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Walls {
    /// Whether each cell has a wall in each direction.
    sides: Grid<[bool; 4]>,
}

impl Walls {
    /// A board with no walls.
    ///
    /// ```
    /// # use cpkit::board::{Direction, Pos, Walls};
    /// assert!(!Walls::new(2, 3).has(Pos::ORIGIN, Direction::Up));
    /// ```
    pub fn new(rows: usize, cols: usize) -> Self {
        Self { sides: Grid::filled(rows, cols, [false; 4]) }
    }

    /// The walls that a number in each cell describes: 1, 2, 4 and 8 stand for the four `sides`.
    /// It is enough that one of two cells tells of the wall between them.
    ///
    /// ```
    /// # use cpkit::board::{Direction::*, Grid, Pos, Walls};
    /// let walls = Walls::from_bits(&Grid::from_rows([[6, 0]]), [Left, Up, Right, Down]);
    /// assert!(walls.has(Pos::ORIGIN, Up) && walls.has(Pos::new(0, 1), Left));
    /// ```
    pub fn from_bits(bits: &Grid<u8>, sides: [Direction; 4]) -> Self {
        let mut walls = Self::new(bits.rows(), bits.cols());
        for (pos, &number) in bits.iter() {
            for bit in (0..4).filter(|bit| number >> bit & 1 == 1) {
                walls.set(pos, sides[bit], true);
            }
        }
        walls
    }

    /// Builds the wall on one side of `pos`, or takes it away.
    ///
    /// ```
    /// # use cpkit::board::{Direction, Pos, Walls};
    /// let mut walls = Walls::new(2, 1);
    /// walls.set(Pos::ORIGIN, Direction::Down, true);
    /// walls.set(Pos::new(1, 0), Direction::Up, false);
    /// assert_eq!(walls, Walls::new(2, 1));
    /// ```
    #[track_caller]
    pub fn set(&mut self, pos: Pos, side: Direction, stands: bool) {
        self.sides[pos][side as usize] = stands;
        if let Some(beyond) = self.sides.get_mut(pos + side) {
            beyond[side.opposite() as usize] = stands;
        }
    }

    /// Whether a wall stands on one side of `pos`.
    ///
    /// ```
    /// # use cpkit::board::{Direction, Pos, Walls};
    /// let mut walls = Walls::new(2, 1);
    /// walls.set(Pos::ORIGIN, Direction::Down, true);
    /// assert!(walls.has(Pos::new(1, 0), Direction::Up));
    /// ```
    #[inline]
    #[track_caller]
    pub fn has(&self, pos: Pos, side: Direction) -> bool {
        self.sides[pos][side as usize]
    }

    /// Whether no wall stops a step, as a walk's `when` and a grid's `roll` ask it.
    ///
    /// # Panics
    /// If the two cells share no side, as after a diagonal step or one that wraps around.
    ///
    /// ```
    /// # use cpkit::board::{Direction::Right, Grid, Pos, Walls};
    /// let (ice, mut walls) = (Grid::filled(1, 5, '.'), Walls::new(1, 5));
    /// walls.set(Pos::new(0, 2), Right, true);
    /// assert_eq!(ice.roll(Pos::ORIGIN, Right, |from, to| walls.allows(from, to)), Pos::new(0, 2));
    /// ```
    #[inline]
    #[track_caller]
    pub fn allows(&self, from: Pos, to: Pos) -> bool {
        match Direction::between(from, to) {
            Some(side) => !self.has(from, side),
            None => panic!("{from:?} and {to:?} share no side"),
        }
    }
}
