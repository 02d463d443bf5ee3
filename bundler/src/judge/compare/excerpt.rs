//! The part of a line that a report shows.

use serde::Serialize;

/// A line, or the part of a long one that is around the difference.
#[derive(Clone, Debug, Eq, PartialEq, Serialize)]
pub struct Excerpt {
    pub before: String,
    /// The word that differs.
    pub word: String,
    pub after: String,
}

impl Excerpt {
    /// The first `length` bytes of `line`, with no word marked.
    pub(super) fn start(line: &[u8], length: usize) -> Self {
        let Self { before, word, after } = Self::around(line, 0, length);
        Self { before: before + &word + &after, word: String::new(), after: String::new() }
    }

    /// The line of `text` that holds the byte at `offset`, split at the word there. It goes up to
    /// `reach` bytes to each side.
    pub(super) fn around(text: &[u8], offset: usize, reach: usize) -> Self {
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
            (boundary(at.saturating_sub(reach)), boundary(line.len().min(at + reach)));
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
