//! A board of free and covered cells that tries a piece at 64 places at once.

use super::{Polyomino, Pos, Rect};

/// A board whose cells are free or covered, one bit each, for placing pieces on.
///
/// A place is where the top left of a piece's box goes. Methods that take a piece and a place take
/// time linear in the piece's cells.
///
/// ```
/// # use cpkit::board::{BitGrid, Polyomino, Pos};
/// let (mut tray, corner) = (BitGrid::new(2, 4), Polyomino::from_text("## #."));
/// tray.place(&corner, Pos::ORIGIN);
/// assert_eq!(tray.first_fit(&corner), Some(Pos::new(0, 2)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BitGrid {
    bounds: Rect,
    /// The rows one after the other with no gap, then spare words so that any 64 bits can be read.
    words: Vec<u64>,
}

impl BitGrid {
    #[cfg(cpkit_show)]
    pub(crate) fn bounds(&self) -> Rect {
        self.bounds
    }

    /// A board on which every cell is free, in O(area / 64) time.
    ///
    /// ```
    /// assert_eq!(cpkit::board::BitGrid::new(3, 100).count(), 0);
    /// ```
    pub fn new(rows: usize, cols: usize) -> Self {
        Self { bounds: Rect::new(Pos::ORIGIN, rows, cols), words: vec![0; rows * cols / 64 + 2] }
    }

    /// The number of covered cells, in O(area / 64) time.
    ///
    /// ```
    /// # use cpkit::board::{BitGrid, Pos};
    /// let mut tray = BitGrid::new(2, 2);
    /// tray.set(Pos::ORIGIN, true);
    /// assert_eq!(tray.count(), 1);
    /// ```
    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether `pos` is on the board and not covered. O(1).
    ///
    /// ```
    /// # use cpkit::board::{BitGrid, Pos};
    /// assert!(!BitGrid::new(2, 2).is_free(Pos::new(0, 2)));
    /// ```
    #[inline]
    pub fn is_free(&self, pos: Pos) -> bool {
        self.bounds.contains(pos) && self.bits_from(pos) & 1 == 0
    }

    /// Covers or frees one cell. O(1).
    ///
    /// # Panics
    /// If it is outside the board.
    ///
    /// ```
    /// # use cpkit::board::{BitGrid, Pos};
    /// let mut tray = BitGrid::new(2, 2);
    /// tray.set(Pos::ORIGIN, true);
    /// assert!(!tray.is_free(Pos::ORIGIN));
    /// ```
    #[inline]
    #[track_caller]
    pub fn set(&mut self, pos: Pos, covered: bool) {
        assert!(self.bounds.contains(pos), "{pos:?} is outside the board");
        let bit = self.bit(pos);
        let word = &mut self.words[bit / 64];
        *word = *word & !(1 << (bit % 64)) | u64::from(covered) << (bit % 64);
    }

    /// Whether every cell of the piece at `place` is on the board and free.
    ///
    /// ```
    /// # use cpkit::board::{BitGrid, Polyomino, Pos};
    /// assert!(!BitGrid::new(2, 2).fits(&Polyomino::from_text("##"), Pos::new(0, 1)));
    /// ```
    pub fn fits(&self, piece: &Polyomino, place: Pos) -> bool {
        piece.at(place).all(|pos| self.is_free(pos))
    }

    /// Covers the cells of the piece at `place`.
    ///
    /// # Panics
    /// If it does not fit there.
    ///
    /// ```
    /// # use cpkit::board::{BitGrid, Polyomino, Pos};
    /// let mut tray = BitGrid::new(2, 2);
    /// tray.place(&Polyomino::from_text("##"), Pos::new(1, 0));
    /// assert_eq!(tray.count(), 2);
    /// ```
    #[track_caller]
    pub fn place(&mut self, piece: &Polyomino, place: Pos) {
        assert!(self.fits(piece, place), "the piece does not fit at {place:?}");
        piece.at(place).for_each(|pos| self.set(pos, true));
    }

    /// Frees the cells of the piece at `place`, to take a move back.
    ///
    /// # Panics
    /// If one is outside the board.
    ///
    /// ```
    /// # use cpkit::board::{BitGrid, Polyomino, Pos};
    /// let (mut tray, domino) = (BitGrid::new(2, 2), Polyomino::from_text("##"));
    /// tray.place(&domino, Pos::ORIGIN);
    /// tray.lift(&domino, Pos::ORIGIN);
    /// assert_eq!(tray.count(), 0);
    /// ```
    pub fn lift(&mut self, piece: &Polyomino, place: Pos) {
        piece.at(place).for_each(|pos| self.set(pos, false));
    }

    /// The first place in reading order where the piece fits, in O(cells * area / 64) time.
    ///
    /// ```
    /// # use cpkit::board::{BitGrid, Polyomino};
    /// assert_eq!(BitGrid::new(2, 2).first_fit(&Polyomino::from_text("###")), None);
    /// ```
    pub fn first_fit(&self, piece: &Polyomino) -> Option<Pos> {
        let places = piece.places_in(self.bounds);
        for row in 0..places.rows {
            for col in (0..places.cols).step_by(64) {
                // Bit i stands for the place i columns further right.
                let mut open = u64::MAX >> (64 - (places.cols - col).min(64));
                let fits = piece.at(Pos::at(row, col)).all(|cell| {
                    open &= !self.bits_from(cell);
                    open != 0
                });
                if fits {
                    return Some(Pos::at(row, col + open.trailing_zeros() as usize));
                }
            }
        }
        None
    }

    #[inline]
    fn bit(&self, pos: Pos) -> usize {
        pos.row as usize * self.bounds.cols + pos.col as usize
    }

    #[inline]
    fn bits_from(&self, pos: Pos) -> u64 {
        let bit = self.bit(pos);
        let pair = u128::from(self.words[bit / 64 + 1]) << 64 | u128::from(self.words[bit / 64]);
        (pair >> (bit % 64)) as u64
    }
}
