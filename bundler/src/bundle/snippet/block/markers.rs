//! Reads and writes the two lines that enclose a block.
//!
//! ```text
//! // cpkit:begin v1 NAME...
//! the snippet
//! // cpkit:end CHECKSUM [minified]
//! ```
//!
//! The names are those that were asked for. The checksum is of the snippet as it was cut, so it
//! shows whether the user has edited the block since. Users' files hold this format, so version 1
//! must stay readable.

use std::ops::Range;
use std::path::Path;

use crate::bundle::print::Style;
use crate::bundle::syntax::pasted::{BEGIN, END};
use crate::support::error::{Error, Place, Result};

const VERSION: &str = "v1";
const MINIFIED: &str = "minified";

pub struct Block {
    /// The bytes from the first marker to the last, without that one's line end.
    pub span: Range<usize>,
    pub first_line: Place,
    pub names: Vec<String>,
    pub body: String,
    pub checksum: String,
    pub style: Style,
}

/// A line that begins or ends a block.
struct Marker<'f> {
    /// Its bytes in the file, without the spaces around it.
    span: Range<usize>,
    /// The same, with those spaces and the line end.
    line: Range<usize>,
    words: Vec<&'f str>,
}

/// `body` between its markers, with no line end after the last.
pub fn render(names: &[String], body: &str, checksum: &str, style: Style) -> Result<String> {
    if !markers_in(body).is_empty() {
        return Err(Error::refusal(format!("the snippet itself has a `{BEGIN}` or `{END}` line")));
    }
    let begin = format!("// {BEGIN} {VERSION} {}", names.join(" "));
    let end =
        format!("// {END} {checksum} {}", if style == Style::Minified { MINIFIED } else { "" });
    Ok(format!("{}\n{}{}", begin.trim_end(), whole_lines(body), end.trim_end()))
}

/// `text` with `\n` at the end of every line.
pub fn whole_lines(text: &str) -> String {
    text.lines().flat_map(|line| [line, "\n"]).collect()
}

pub fn checksum(body: &str) -> String {
    blake3::hash(whole_lines(body).as_bytes()).to_hex()[..16].to_owned()
}

fn markers_in(text: &str) -> Vec<Marker<'_>> {
    let mut markers = Vec::new();
    let mut start = text.len() - text.trim_start_matches('\u{feff}').len();
    for line in text[start..].split_inclusive('\n') {
        let (comment, end) = (line.trim_start().strip_prefix("//"), start + line.len());
        let words: Vec<_> = comment.unwrap_or_default().split_whitespace().collect();
        if let [BEGIN | END, ..] = words[..] {
            let span = end - line.trim_start().len()..start + line.trim_end().len();
            markers.push(Marker { span, line: start..end, words });
        }
        start = end;
    }
    markers
}

/// The block in `file`, the text at `path`, if it has one.
pub fn find(path: &Path, file: &str) -> Result<Option<Block>> {
    let markers = markers_in(file);
    let place = |marker: &Marker| Place::new(path, file, marker.span.clone());
    let mistake = |marker, message: &str| Err(Error::input(message).at(place(marker)));
    for (marker, expected) in markers.iter().zip([BEGIN, END, "no third marker"]) {
        if marker.words[0] != expected {
            let message = "this marker is out of place: a file has one block, begun and ended once";
            return mistake(marker, message);
        }
    }
    let Some(begin) = markers.first() else { return Ok(None) };
    let [_, VERSION, ref names @ ..] = begin.words[..] else {
        return mistake(begin, "this block is not in a format that this version of cpkit knows");
    };
    let Some(end) = markers.get(1) else {
        return mistake(begin, &format!("this block has no `// {END}` line"));
    };
    let (checksum, style) = match end.words[..] {
        [_, checksum] => (checksum.to_owned(), Style::Readable),
        [_, checksum, MINIFIED] => (checksum.to_owned(), Style::Minified),
        _ => return mistake(end, "this marker was changed; undo that, or delete the block"),
    };
    let names = names.iter().map(|&name| name.to_owned()).collect();
    let (span, body) =
        (begin.span.start..end.span.end, whole_lines(&file[begin.line.end..end.line.start]));
    Ok(Some(Block { span, first_line: place(begin), names, body, checksum, style }))
}
