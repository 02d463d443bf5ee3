//! Reading grids, positions and directions.

use super::{Input, Readable};
use crate::board::{Direction, Grid, Pos};

impl Input {
    /// The next `rows * cols` values as a grid.
    ///
    /// # Panics
    /// If one is malformed, out of range or missing.
    ///
    /// ```
    /// let grid = cpkit::io::Input::new("1 2\n3 4\n".as_bytes()).grid::<u8>(2, 2);
    /// assert_eq!(grid[(1, 0)], 3);
    /// ```
    #[track_caller]
    pub fn grid<T: Readable>(&mut self, rows: usize, cols: usize) -> Grid<T> {
        Grid::from_vec(rows, cols, self.vec(rows.saturating_mul(cols)))
    }

    /// A grid of characters. Those of a row may be written together or apart.
    ///
    /// # Panics
    /// If a row is missing or has the wrong length, as when `rows` and `cols` are mixed up.
    ///
    /// ```
    /// let maze = cpkit::io::Input::new("#.#\nS . E\n".as_bytes()).char_grid(2, 3);
    /// assert_eq!(maze.row(1), ['S', '.', 'E']);
    /// ```
    #[track_caller]
    pub fn char_grid(&mut self, rows: usize, cols: usize) -> Grid<char> {
        self.symbol_grid(rows, cols, "characters", Some)
    }

    /// A grid of one-digit numbers. Those of a row may be written together or apart.
    ///
    /// Their sum seldom fits in a `u8`, so add them up with [`Grid::sum_as`].
    ///
    /// # Panics
    /// If a row is missing, has the wrong length or holds something else.
    ///
    /// ```
    /// assert_eq!(cpkit::io::Input::new("109\n".as_bytes()).digit_grid(1, 3).cells(), [1, 0, 9]);
    /// ```
    #[track_caller]
    pub fn digit_grid(&mut self, rows: usize, cols: usize) -> Grid<u8> {
        self.symbol_grid(rows, cols, "digits", |symbol| Some(symbol.to_digit(10)? as u8))
    }

    /// A position that the input counts from 1. The row comes first, and the result counts from 0.
    ///
    /// # Panics
    /// If a number is malformed, out of range or missing.
    ///
    /// ```
    /// # use cpkit::{board::Pos, io::Input};
    /// assert_eq!(Input::new("1 3".as_bytes()).one_based_pos(), Pos::new(0, 2));
    /// ```
    #[track_caller]
    pub fn one_based_pos(&mut self) -> Pos {
        self.read::<Pos>() - Pos::new(1, 1)
    }

    #[track_caller]
    fn symbol_grid<T>(
        &mut self,
        rows: usize,
        cols: usize,
        kind: &str,
        convert: impl Fn(char) -> Option<T>,
    ) -> Grid<T> {
        let (expected, mut cells) = (format!("a row of {cols} {kind}"), Vec::new());
        for row in 1..=rows {
            while cells.len() < row * cols {
                self.token_as(&expected, |token| {
                    let before = cells.len();
                    for symbol in std::str::from_utf8(token).ok()?.chars() {
                        cells.push(convert(symbol)?);
                    }
                    let is_whole_row = before == (row - 1) * cols && cells.len() == row * cols;
                    (is_whole_row || cells.len() == before + 1).then_some(())
                });
            }
        }
        Grid::from_vec(rows, cols, cells)
    }
}

impl Readable for Pos {
    #[inline]
    fn read(input: &mut Input) -> Self {
        Self::new(input.read(), input.read())
    }
}

impl Readable for Direction {
    fn read(input: &mut Input) -> Self {
        let letter = input.scanner.next_char();
        match letter.and_then(Self::from_char) {
            Some(direction) => direction,
            None => input.reject("a direction", String::from_iter(letter).as_bytes()),
        }
    }
}
