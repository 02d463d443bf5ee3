//! A line of styled text that is safe to show on a terminal.
//!
//! Text gets into a `Line` only through `from`, which spells out whatever could steer the terminal.
//! So the only escape codes in a line are those that `paint` adds.
//!
//! ```text
//! paint(BOLD, "a") + "<ESC>[2J"   =>   <ESC>[1ma<ESC>[0m\u{1b}[2J
//! ```

use std::fmt::Display;
use std::ops::Add;

use anstyle::{AnsiColor, Style};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const CYAN: Style = AnsiColor::Cyan.on_default().bold();
pub const GREEN: Style = AnsiColor::Green.on_default().bold();
pub const RED: Style = AnsiColor::Red.on_default().bold();
pub const YELLOW: Style = AnsiColor::Yellow.on_default().bold();

#[derive(Debug, Default)]
pub struct Line(String);

impl Line {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// For a column of a table, where a tab has no known width.
    pub fn without_tabs(self) -> Self {
        Self(self.0.replace('\t', "\\t"))
    }
}

pub fn paint(style: Style, text: impl Display) -> Line {
    Line(format!("{style}{}{style:#}", Line::from(text).0))
}

/// Spaces that cannot be seen are spelt out too, since one of them may be why an output is wrong.
impl<T: Display> From<T> for Line {
    fn from(text: T) -> Self {
        let mut line = String::new();
        for it in text.to_string().chars() {
            let is_unseen =
                matches!(it, '\u{a0}' | '\u{200b}'..='\u{200f}' | '\u{3000}' | '\u{feff}');
            if is_unseen || (it.is_control() && it != '\t') {
                line.extend(it.escape_default());
            } else {
                line.push(it);
            }
        }
        Self(line)
    }
}

impl<T: Into<Line>> Add<T> for Line {
    type Output = Self;

    fn add(self, more: T) -> Self {
        Self(self.0 + &more.into().0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_paint_adds_escape_codes() {
        let line = Line::from("\x1b]0;x\x07\t가") + paint(BOLD, "\u{9b}2J\r\n") + '\u{a0}';
        assert_eq!(line.as_str(), "\\u{1b}]0;x\\u{7}\t가\x1b[1m\\u{9b}2J\\r\\n\x1b[0m\\u{a0}");
    }
}
