//! Appends text to a bundle, and notes in the source map where each token lands.

use super::Printed;
use super::source_map::{Position, SourceMap};
use crate::bundle::syntax::Token;

pub struct Writer {
    pub printed: Printed,
    /// The line and the column at which the next character goes, both from 1.
    line: u32,
    pub column: u32,
}

impl Writer {
    pub fn new(map: SourceMap) -> Self {
        let printed = Printed { text: String::new(), map, positions: Vec::new() };
        Self { printed, line: 1, column: 1 }
    }

    /// Writes spacing or comments, which the source map does not cover.
    pub fn write(&mut self, text: &str) {
        self.printed.text += text;
        for letter in text.chars() {
            (self.line, self.column) =
                if letter == '\n' { (self.line + 1, 1) } else { (self.line, self.column + 1) };
        }
    }

    pub fn write_token(&mut self, token: &Token) {
        let position = Position(self.line, self.column);
        self.printed.map.note(position, token.origin);
        self.printed.positions.push(position);
        self.write(token.text);
    }

    /// Leaves an empty line after whatever has been written.
    pub fn start_paragraph(&mut self) {
        while !self.printed.text.is_empty() && !self.printed.text.ends_with("\n\n") {
            self.write("\n");
        }
    }

    pub fn finish(mut self) -> Printed {
        if !self.printed.text.ends_with('\n') {
            self.write("\n");
        }
        self.printed
    }
}

/// Each token, with the one before it.
pub fn with_previous<T>(tokens: &[T]) -> impl Iterator<Item = (Option<&T>, &T)> {
    [None].into_iter().chain(tokens.iter().map(Some)).zip(tokens)
}
