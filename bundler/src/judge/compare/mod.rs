//! Compares an output with its answer, and finds the word at which they first differ.
//!
//! ```text
//! answer   10 123 5   =>   line 1, expected `10 [123] 5`
//! output   10 124 6                found    `10 [124] 6`
//! ```

mod excerpt;
mod numbers;
mod table;

use serde::Serialize;

pub use excerpt::Excerpt;
pub use numbers::Tolerance;
pub use table::{Row, Table};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison {
    pub rule: Rule,
    /// Whether `Yes` passes for `YES`.
    pub ignores_case: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    /// Line by line, but for spaces at the end of a line and blank lines at the end.
    Lines,
    /// Word by word, however they are spaced.
    Tokens,
    /// Word by word, and real numbers need only be close.
    Numbers(Tolerance),
}

impl From<Rule> for Comparison {
    fn from(rule: Rule) -> Self {
        Self { rule, ignores_case: false }
    }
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

impl Comparison {
    pub fn difference(self, answer: &[u8], output: &[u8]) -> Option<Difference> {
        self.difference_within(answer, output, 32)
    }

    /// The excerpts go up to `reach` bytes to each side of the difference.
    fn difference_within(self, answer: &[u8], output: &[u8], reach: usize) -> Option<Difference> {
        match self.rule {
            Rule::Lines => self.in_lines(answer, output, reach),
            Rule::Tokens | Rule::Numbers(_) => self.in_tokens(answer, output, reach),
        }
    }

    /// Whether a line or a word of the output passes for the answer's.
    fn admits(self, expected: &[u8], found: &[u8]) -> bool {
        let lower = |text| str::from_utf8(text).map(str::to_lowercase).map_err(|_| text);
        expected == found
            || (self.ignores_case && lower(expected) == lower(found))
            || matches!(self.rule, Rule::Numbers(tolerance) if tolerance.admits(expected, found))
    }

    fn in_lines(self, answer: &[u8], output: &[u8], reach: usize) -> Option<Difference> {
        let (mut answer, mut output) = (lines(answer), lines(output));
        let mut line = 1;
        let (expected, found) = loop {
            match (answer.next(), output.next()) {
                (None, None) => return None,
                (Some(expected), Some(found)) if self.admits(expected, found) => line += 1,
                unequal => break unequal,
            }
        };
        let pairs = expected.unwrap_or_default().iter().zip(found.unwrap_or_default());
        let column = pairs.take_while(|&(&left, &right)| self.admits(&[left], &[right])).count();
        let excerpt = |text| Excerpt::around(text, column, reach);
        Some(Difference { line, expected: expected.map(excerpt), found: found.map(excerpt) })
    }

    fn in_tokens(self, answer: &[u8], output: &[u8], reach: usize) -> Option<Difference> {
        let (mut wanted, mut got) = (tokens(answer), tokens(output));
        let (expected, found) = loop {
            match (wanted.next(), got.next()) {
                (None, None) => return None,
                (Some((_, expected)), Some((_, found))) if self.admits(expected, found) => {}
                unequal => break unequal,
            }
        };
        let before = found.map_or(output.trim_ascii_end(), |(offset, _)| &output[..offset]);
        Some(Difference {
            line: before.split(|&byte| byte == b'\n').count(),
            expected: expected.map(|(offset, _)| Excerpt::around(answer, offset, reach)),
            found: found.map(|(offset, _)| Excerpt::around(output, offset, reach)),
        })
    }

    /// What is odd about an output that this has rejected, if it is nearly right.
    pub fn near_miss(self, answer: &[u8], output: &[u8]) -> Option<&'static str> {
        let passes = |other: Self| other.difference(answer, output).is_none();
        let spaced = String::from_utf8_lossy(answer).replace(['\u{a0}', '\u{3000}'], " ");
        let loose = Rule::Numbers(Tolerance { absolute: 1e-4, relative: 1e-4 });
        if answer.trim_ascii().is_empty() {
            Some("the answer is empty")
        } else if answer.starts_with(b"\n")
            && self.difference(answer.trim_ascii_start(), output).is_none()
        {
            Some("the answer starts with a blank line, which counts")
        } else if passes(Self { rule: Rule::Tokens, ..self }) {
            Some(
                "only the spacing differs; if the judge allows that, set `tokens = true` in problem.toml",
            )
        } else if passes(Self { ignores_case: true, ..self }) {
            Some(
                "only capitals differ; if the judge allows that, set `ignore-case = true` in problem.toml",
            )
        } else if self.difference(spaced.as_bytes(), output).is_none() {
            Some("the answer has a no-break or wide space, as text copied from a web page may")
        } else if !matches!(self.rule, Rule::Numbers(_)) && passes(Self { rule: loose, ..self }) {
            Some(
                "the numbers are close; if the problem allows an error, set `tolerance` in problem.toml",
            )
        } else {
            None
        }
    }
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let text = text.trim_ascii_end();
    text.split_inclusive(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end)
}

/// Each word with its offset.
fn tokens(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let words = text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    words.map(|word| (word.as_ptr().addr() - text.as_ptr().addr(), word))
}

#[cfg(test)]
mod tests;
