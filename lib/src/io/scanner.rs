//! Cuts a stream into tokens, characters and lines, and never waits for a byte it does not need.

use std::io::{self, Read};

const BYTE_ORDER_MARK: char = '\u{feff}';

pub(super) struct Scanner {
    source: Box<dyn Read>,
    /// `buffer[start..]` has arrived and is not consumed yet. The last byte that was consumed is
    /// always before it. At first that is a newline, as if a line 0 had just ended.
    buffer: Vec<u8>,
    start: usize,
    /// The newlines that have left the buffer.
    dropped_lines: usize,
}

fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || letter == BYTE_ORDER_MARK
}

fn count_newlines(bytes: &[u8]) -> usize {
    // Counting in bytes lets the compiler use every vector lane.
    let count = |chunk: &[u8]| chunk.iter().fold(0, |sum, &byte| sum + u8::from(byte == b'\n'));
    bytes.chunks(224).map(|chunk| count(chunk) as usize).sum()
}

impl Scanner {
    pub(super) fn new(source: Box<dyn Read>) -> Self {
        Self { source, buffer: vec![b'\n'], start: 1, dropped_lines: 0 }
    }

    /// What has arrived and is not consumed yet.
    #[inline]
    pub(super) fn pending(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    #[inline]
    pub(super) fn consume(&mut self, length: usize) -> &[u8] {
        self.start += length;
        &self.buffer[self.start - length..self.start]
    }

    pub(super) fn line_number(&self) -> usize {
        self.dropped_lines + count_newlines(&self.buffer[..self.start])
    }

    /// Waits for more bytes. It is `None` at the end of the input.
    #[cold]
    fn refill(&mut self) -> Option<()> {
        self.dropped_lines += count_newlines(self.buffer.drain(..self.start - 1).as_slice());
        self.start = 1;
        let mut chunk = [0; 1 << 15];
        match self.source.read(&mut chunk) {
            Ok(0) => {
                // A terminal would wait for the end to be typed again.
                self.source = Box::new(io::empty());
                return None;
            }
            Ok(length) => self.buffer.extend(&chunk[..length]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => panic!("cannot read the input: {error}"),
        }
        Some(())
    }

    #[inline]
    fn byte_at(&mut self, offset: usize) -> Option<u8> {
        while self.start + offset >= self.buffer.len() {
            self.refill()?;
        }
        Some(self.buffer[self.start + offset])
    }

    /// The character `offset` bytes ahead and its width. A byte that is not UTF-8 is read as
    /// Latin-1, whose no-break space is then a blank too.
    #[inline]
    fn char_at(&mut self, offset: usize) -> Option<(char, usize)> {
        let first = self.byte_at(offset)?;
        let width = first.leading_ones() as usize;
        if (0xc0..0xf8).contains(&first) && self.byte_at(offset + width - 1).is_some() {
            if let Ok(text) = std::str::from_utf8(&self.pending()[offset..][..width]) {
                return Some((text.chars().next()?, width));
            }
        }
        Some((first.into(), 1))
    }

    /// The length in bytes of the run of `wanted` characters that comes next. A refill may move
    /// `start`. That is harmless in `self.start += self.measure(…)`, whose right side runs first.
    fn measure(&mut self, wanted: impl Fn(char) -> bool) -> usize {
        let mut length = 0;
        while let Some((_, width)) = self.char_at(length).filter(|next| wanted(next.0)) {
            length += width;
        }
        length
    }

    pub(super) fn has_token(&mut self) -> bool {
        let blanks = self.measure(is_blank);
        self.byte_at(blanks).is_some()
    }

    /// Moves to the next token and gives its length, which is 0 at the end of the input.
    #[inline]
    pub(super) fn find_token(&mut self) -> usize {
        if let [b' ' | b'\n', rest @ ..] = self.pending() {
            if let Some(length @ 1..) = rest.iter().position(|byte| !byte.is_ascii_graphic()) {
                if rest[length].is_ascii_whitespace() {
                    self.start += 1;
                    return length;
                }
            }
        }
        self.find_any_token()
    }

    #[inline(never)]
    fn find_any_token(&mut self) -> usize {
        self.start += self.measure(is_blank);
        self.measure(|letter| !is_blank(letter))
    }

    /// Consumes the next character that is not blank.
    pub(super) fn next_char(&mut self) -> Option<char> {
        loop {
            let (letter, width) = self.char_at(0)?;
            self.start += width;
            if !is_blank(letter) {
                return Some(letter);
            }
        }
    }

    /// Consumes the rest of a line that was begun, or else the next line.
    pub(super) fn next_line(&mut self) -> Option<String> {
        if self.buffer[self.start - 1] != b'\n' {
            self.start += self.measure(|letter| letter != '\n' && is_blank(letter));
            self.start += usize::from(self.byte_at(0)? == b'\n');
        }
        self.start += self.measure(|letter| letter == BYTE_ORDER_MARK);
        self.byte_at(0)?;
        let length = self.measure(|letter| letter != '\n');
        let bytes = self.consume(length);
        let line = String::from_utf8_lossy(bytes.strip_suffix(b"\r").unwrap_or(bytes)).into_owned();
        self.start += usize::from(self.byte_at(0).is_some());
        Some(line)
    }
}
