//! Compares an output with its answer, and finds the word at which they first differ.
//!
//! ```text
//! answer   10 123 5   =>   line 1, expected `10 [123] 5`
//! output   10 124 6                found    `10 [124] 6`
//! ```

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    /// Line by line, but for spaces at the end of a line and blank lines at the end.
    Lines,
    /// Word by word, however they are spaced.
    Tokens,
    /// Word by word, and real numbers need only be close.
    Numbers(Tolerance),
}

/// A number passes if it is within either bound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
}

/// The first place at which an output goes wrong.
#[derive(Clone, Debug, Eq, PartialEq, Serialize)]
pub struct Difference {
    /// In the output, from 1.
    pub line: usize,
    /// Each is `None` where its text has ended.
    pub expected: Option<Excerpt>,
    pub found: Option<Excerpt>,
}

/// A line, or the part of a long one that is around the difference.
#[derive(Clone, Debug, Eq, PartialEq, Serialize)]
pub struct Excerpt {
    pub before: String,
    /// The word that differs.
    pub word: String,
    pub after: String,
}

impl Comparison {
    pub fn difference(self, answer: &[u8], output: &[u8]) -> Option<Difference> {
        match self {
            Self::Lines => in_lines(answer, output),
            Self::Tokens => in_tokens(answer, output, |expected, found| expected == found),
            Self::Numbers(tolerance) => in_tokens(answer, output, |expected, found| {
                expected == found || tolerance.admits(expected, found)
            }),
        }
    }

    /// What is odd about an output that this has rejected, if it is nearly right.
    pub fn near_miss(self, answer: &[u8], output: &[u8]) -> Option<&'static str> {
        let passes = |other: Self| other.difference(answer, output).is_none();
        let lower = |text: &[u8]| text.to_ascii_lowercase();
        let spaced = String::from_utf8_lossy(answer).replace(['\u{a0}', '\u{3000}'], " ");
        let loose = Self::Numbers(Tolerance { absolute: 1e-4, relative: 1e-4 });
        if answer.trim_ascii().is_empty() {
            Some("the answer is empty")
        } else if answer.starts_with(b"\n")
            && self.difference(answer.trim_ascii_start(), output).is_none()
        {
            Some("the answer starts with a blank line, which counts")
        } else if passes(Self::Tokens) {
            Some(
                "only the spacing differs; if the judge allows that, set `tokens = true` in problem.toml",
            )
        } else if self.difference(&lower(answer), &lower(output)).is_none() {
            Some("only capitals differ")
        } else if self.difference(spaced.as_bytes(), output).is_none() {
            Some("the answer has a no-break or wide space, as text copied from a web page may")
        } else if !matches!(self, Self::Numbers(_)) && passes(loose) {
            Some(
                "the numbers are close; if the problem allows an error, set `tolerance` in problem.toml",
            )
        } else {
            None
        }
    }
}

impl Tolerance {
    fn admits(self, expected: &[u8], found: &[u8]) -> bool {
        let is_integer = |word: &[u8]| !word.iter().any(|byte| b".eE".contains(byte));
        // Not NaN or an infinity, which are within nothing of anything.
        let number =
            |word| str::from_utf8(word).ok()?.parse().ok().filter(|it: &f64| it.is_finite());
        let (Some(wanted), Some(got)) = (number(expected), number(found)) else { return false };
        if is_integer(expected) && is_integer(found) {
            // A count of 1000000001 is not 1000000000, but `-0` is how Rust prints a zero.
            return wanted == 0.0 && got == 0.0;
        }
        // An error of exactly the tolerance passes, however the decimals were rounded to binary.
        let rounding = 2.0 * f64::EPSILON * wanted.abs().max(got.abs());
        (wanted - got).abs() <= self.absolute.max(self.relative * wanted.abs()) + rounding
    }
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let text = text.trim_ascii_end();
    text.split_inclusive(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end)
}

fn in_lines(answer: &[u8], output: &[u8]) -> Option<Difference> {
    let (mut answer, mut output) = (lines(answer), lines(output));
    let mut line = 1;
    let (expected, found) = loop {
        match (answer.next(), output.next()) {
            (None, None) => return None,
            (expected, found) if expected == found => line += 1,
            unequal => break unequal,
        }
    };
    let pairs = expected.unwrap_or_default().iter().zip(found.unwrap_or_default());
    let column = pairs.take_while(|(left, right)| left == right).count();
    let excerpt = |text| Excerpt::around(text, column);
    Some(Difference { line, expected: expected.map(excerpt), found: found.map(excerpt) })
}

/// Each word with its offset.
fn tokens(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let words = text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    words.map(|word| (word.as_ptr().addr() - text.as_ptr().addr(), word))
}

fn in_tokens(
    answer: &[u8],
    output: &[u8],
    same: impl Fn(&[u8], &[u8]) -> bool,
) -> Option<Difference> {
    let (mut wanted, mut got) = (tokens(answer), tokens(output));
    let (expected, found) = loop {
        match (wanted.next(), got.next()) {
            (None, None) => return None,
            (Some((_, expected)), Some((_, found))) if same(expected, found) => {}
            unequal => break unequal,
        }
    };
    let before = found.map_or(output.trim_ascii_end(), |(offset, _)| &output[..offset]);
    Some(Difference {
        line: before.split(|&byte| byte == b'\n').count(),
        expected: expected.map(|(offset, _)| Excerpt::around(answer, offset)),
        found: found.map(|(offset, _)| Excerpt::around(output, offset)),
    })
}

impl Excerpt {
    /// The line of `text` that holds the byte at `offset`, split at the word there.
    fn around(text: &[u8], offset: usize) -> Self {
        const REACH: usize = 32;
        let is_newline = |&byte: &u8| byte == b'\n';
        let front = text[..offset].rsplit(is_newline).next().unwrap_or_default();
        let back = text[offset..].split(is_newline).next().unwrap_or_default().trim_ascii_end();
        let line = &text[offset - front.len()..offset + back.len()];
        let at = front.len();

        let inside_character =
            |index: usize| line.get(index).is_some_and(|byte| byte & 0xC0 == 0x80);
        let boundary =
            |index: usize| (0..=index).rev().find(|&it| !inside_character(it)).unwrap_or(0);
        let (first, last) =
            (boundary(at.saturating_sub(REACH)), boundary(line.len().min(at + REACH)));
        let word_length = |word: Option<&[u8]>| word.unwrap_or_default().len();
        let start = at - word_length(front.rsplit(u8::is_ascii_whitespace).next());
        let end = at + word_length(back.split(u8::is_ascii_whitespace).next());
        // In a word too long to read, such as a row of a grid, only the character is marked.
        let (start, end) = if start >= first && end <= last {
            (start, end)
        } else {
            (
                boundary(at).max(first),
                (at + 1..last).find(|&it| !inside_character(it)).unwrap_or(last),
            )
        };
        let end = end.max(start);
        let part = |from: usize, to: usize| String::from_utf8_lossy(&line[from..to]).into_owned();
        let cut = |is_cut| if is_cut { "…" } else { "" };
        Self {
            before: cut(first > 0).to_owned() + &part(first, start),
            word: part(start, end),
            after: part(end, last) + cut(last < line.len()),
        }
    }
}

#[cfg(test)]
mod tests;
