//! Grids as text.

use super::Grid;
use std::fmt::{self, Debug, Display, Formatter, Write};

impl Grid<char> {
    /// The grid of characters whose rows are the words of `text`.
    ///
    /// # Panics
    /// If they differ in length.
    ///
    /// ```
    /// assert_eq!(cpkit::board::Grid::from_text("#.. .#.").rows(), 2);
    /// ```
    #[track_caller]
    pub fn from_text(text: &str) -> Self {
        Self::from_rows(text.split_whitespace().map(str::chars))
    }
}

impl<T: Display> Grid<T> {
    /// The grid as text, with `separator` between cells. Each row has a line, and there is no last
    /// newline. Printing the grid itself separates cells with a space.
    ///
    /// ```
    /// let grid = cpkit::board::Grid::from_text("ab cd");
    /// assert_eq!(grid.joined(""), "ab\ncd");
    /// assert_eq!(grid.to_string(), "a b\nc d");
    /// ```
    pub fn joined(&self, separator: &str) -> String {
        let mut text = String::new();
        for (index, cell) in self.cells.iter().enumerate() {
            if index > 0 {
                text += if index % self.cols == 0 { "\n" } else { separator };
            }
            write!(text, "{cell}").expect("a cell failed to format itself");
        }
        text
    }
}

impl<T: Display> Display for Grid<T> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        // One piece, because `println!` makes a system call for each piece with a newline.
        formatter.write_str(&self.joined(" "))
    }
}

impl<T: Debug> Debug for Grid<T> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let table = Grid::from_fn(self.rows + 1, self.cols + 1, |pos| match (pos.row, pos.col) {
            (0, 0) => String::new(),
            (0, col) => (col - 1).to_string(),
            (row, 0) => format!("{}:", row - 1),
            _ => {
                let text = format!("{:?}", self[pos - (1, 1)]);
                let unquoted = text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
                unquoted.unwrap_or(&text).replace("\\\\", "\\")
            }
        });
        let width = |col| table.column(col).map(|text| text.chars().count()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..table.cols).map(width).collect();
        write!(formatter, "{}x{} grid", self.rows, self.cols)?;
        for (pos, text) in table.iter() {
            let gap = if pos.col == 0 { '\n' } else { ' ' };
            write!(formatter, "{gap}{text:>0$}", widths[pos.col as usize])?;
        }
        Ok(())
    }
}
