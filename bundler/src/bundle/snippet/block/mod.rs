//! Keeps snippets in one marked block of a contest file, to which later commands add names.
//!
//! ```text
//! // cpkit:begin v1 NAME...
//! the snippet
//! // cpkit:end CHECKSUM [minified]
//! ```
//!
//! To add a name, the whole snippet is cut again. The checksum is of the snippet as it was cut, so
//! it shows whether the user has edited the block since. If so, the old snippet is cut again too,
//! and a three-way merge carries the edits over.
//!
//! Users' files hold this format, so version 1 must stay readable.

#[cfg(test)]
mod tests;

use std::ops::Range;
use std::path::Path;

use similar::TextMerge;

use super::Snippet;
use crate::bundle::print::Style;
use crate::support::error::{Error, Place, Result};
use crate::support::paths::shown;

const BEGIN: &str = "cpkit:begin";
const END: &str = "cpkit:end";
const VERSION: &str = "v1";
const MINIFIED: &str = "minified";

/// Cuts the snippet that holds some names.
pub type Cut<'a> = &'a dyn Fn(&[String], Style) -> Result<Snippet>;

#[derive(Debug)]
pub struct Merged {
    /// The whole file.
    pub text: String,
    /// All that the block holds now.
    pub names: Vec<String>,
    pub kept_edits: bool,
}

struct Block {
    /// The bytes from the first marker to the last, without that one's line end.
    span: Range<usize>,
    first_line: Place,
    names: Vec<String>,
    body: String,
    checksum: String,
    style: Style,
}

/// A line that begins or ends a block.
struct Marker<'f> {
    /// Its bytes in the file, without the spaces around it.
    span: Range<usize>,
    /// The same, with those spaces and the line end.
    line: Range<usize>,
    words: Vec<&'f str>,
}

/// `file`, the text at `path`, with `names` in its block. A new block goes at the end.
pub fn merge(path: &Path, file: &str, names: &[String], style: Style, cut: Cut) -> Result<Merged> {
    let is_crlf = file.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r'));
    let line_end = if is_crlf { "\r\n" } else { "\n" };
    let Some(block) = find(path, file)? else {
        let snippet = cut(names, style)?;
        let breaks = if file.is_empty() { 0 } else { 2 - usize::from(file.ends_with('\n')) };
        let block = render(&snippet, &snippet.text, style, line_end)?;
        let text = format!("{file}{}{block}{line_end}", line_end.repeat(breaks));
        return Ok(Merged { text, names: snippet.names, kept_edits: false });
    };

    // A block that is minified stays so.
    let style = if block.style == Style::Minified { block.style } else { style };
    let snippet = cut(&[&block.names, names].concat(), style).map_err(|error| {
        let (path, earlier) = (shown(path).display(), block.names.join(" "));
        error.summed_up_as(format!(
            "cannot add to the block in {path}, whose first line names: {earlier}"
        ))
    })?;
    let (mut text, is_edited) = (file.to_owned(), checksum(&block.body) != block.checksum);
    if !is_edited || snippet.names != block.names || style != block.style {
        let body = if is_edited { &with_edits(&block, &snippet, cut)? } else { &snippet.text };
        text.replace_range(block.span, &render(&snippet, body, style, line_end)?);
    }
    Ok(Merged { text, names: snippet.names, kept_edits: is_edited })
}

/// The text of `new`, with the changes that the user has made to `block` since it was cut.
fn with_edits(block: &Block, new: &Snippet, cut: Cut) -> Result<String> {
    let cannot_merge = |cause: &str| {
        let (names, path) = (new.names.join(" "), shown(&block.first_line.file).display());
        let help = format!(
            "move your changes out of the block or into the library, then delete the block and \
             run `cpkit snippet {names} --into {path}`"
        );
        let message = format!("this block was edited, and {cause}; the file is unchanged");
        Error::input(message).at(block.first_line.clone()).help(help)
    };
    let old = cut(&block.names, block.style)
        .map_err(|it| Error { kind: it.kind, ..cannot_merge(&it.message) })?;
    if checksum(&old.text) != block.checksum {
        return Err(cannot_merge("the library or its names have changed since"));
    }
    let (old, new) = (whole_lines(&old.text), whole_lines(&new.text));
    let merge = TextMerge::from_lines(old.as_str(), block.body.as_str(), new.as_str());
    if merge.is_conflicted() {
        return Err(cannot_merge("the new code changes the same lines"));
    }
    Ok(merge.to_string())
}

/// The block for `snippet`, with `body` between the markers: the snippet's text, with any edits.
fn render(snippet: &Snippet, body: &str, style: Style, line_end: &str) -> Result<String> {
    if !markers_in(body).is_empty() {
        return Err(Error::refusal(format!("the snippet itself has a `{BEGIN}` or `{END}` line")));
    }
    let (names, checksum) = (snippet.names.join(" "), checksum(&snippet.text));
    let (body, mode) = (whole_lines(body), if style == Style::Minified { MINIFIED } else { "" });
    let block = format!("// {BEGIN} {VERSION} {names}\n{body}// {END} {checksum} {mode}");
    Ok(block.trim_end().replace('\n', line_end))
}

/// `text` with `\n` at the end of every line.
fn whole_lines(text: &str) -> String {
    text.lines().flat_map(|line| [line, "\n"]).collect()
}

fn checksum(body: &str) -> String {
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
fn find(path: &Path, file: &str) -> Result<Option<Block>> {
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
