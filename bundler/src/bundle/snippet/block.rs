//! The marked block of snippets in a contest file.
//!
//! ```text
//! // cpkit:begin v1 NAME...
//! the snippet
//! // cpkit:end CHECKSUM [minified]
//! ```
//!
//! Users' files hold this format, so version 1 must stay readable. The checksum is of the snippet
//! as it was cut, before any edit.

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use similar::TextMerge;

use crate::bundle::snippet::Snippet;
use crate::support::old_text as text;
use crate::support::paths::shown;

const BEGIN: &str = "cpkit:begin";
const END: &str = "cpkit:end";
const VERSION: &str = "v1";
const MINIFIED: &str = "minified";

/// Cuts some names, minified or not.
pub type Cut<'a> = &'a dyn Fn(&[String], bool) -> Result<Snippet>;

#[derive(Debug)]
pub struct Merged {
    /// The whole file.
    pub text: String,
    /// All that the block holds now.
    pub names: Vec<String>,
    pub kept_edits: bool,
}

struct Block {
    /// From the first marker to the last, without that one's line end.
    span: Range<usize>,
    names: Vec<String>,
    body: String,
    checksum: String,
    minified: bool,
}

/// `file`, the text at `path`, with `names` in its block. A new block goes at the end.
pub fn merge(path: &Path, file: &str, names: &[String], minify: bool, cut: Cut) -> Result<Merged> {
    let is_crlf = file.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r'));
    let line_end = if is_crlf { "\r\n" } else { "\n" };
    let Some(block) = find(path, file)? else {
        let snippet = cut(names, minify)?;
        let gap = line_end.repeat(if file.is_empty() {
            0
        } else {
            2 - usize::from(file.ends_with('\n'))
        });
        let block = render(&snippet, &snippet.text, minify, line_end)?;
        let text = format!("{file}{gap}{block}{line_end}");
        return Ok(Merged { text, names: snippet.names, kept_edits: false });
    };

    let minify = minify || block.minified;
    let snippet = cut(&[&block.names, names].concat(), minify).with_context(|| {
        let earlier = block.names.join(" ");
        format!(
            "cannot add to the block in {}, whose first line names: {earlier}",
            shown(path).display()
        )
    })?;
    let kept_edits = checksum(&block.body) != block.checksum;
    if kept_edits && snippet.names == block.names && minify == block.minified {
        return Ok(Merged { text: file.to_owned(), names: snippet.names, kept_edits });
    }
    let body = if kept_edits {
        with_edits(&block, &snippet.text, cut).map_err(|cause| {
            let message = format!("this block was edited, and {cause}; the file is unchanged");
            let error = text::error_at(path, file, block.span.start, &message);
            anyhow::anyhow!(
                "{error}\nhelp: move your changes out of the block or into the library, then \
                 delete the block and run `cpkit snippet {} --into {}`",
                snippet.names.join(" "),
                shown(path).display()
            )
        })?
    } else {
        snippet.text.clone()
    };
    let mut text = file.to_owned();
    text.replace_range(block.span, &render(&snippet, &body, minify, line_end)?);
    Ok(Merged { text, names: snippet.names, kept_edits })
}

/// `new`, with the changes that the user made to the block since it was cut.
fn with_edits(block: &Block, new: &str, cut: Cut) -> Result<String> {
    let old = cut(&block.names, block.minified)?.text;
    ensure!(checksum(&old) == block.checksum, "the library or its names have changed since");
    let (old, new) = (whole_lines(&old), whole_lines(new));
    let merge = TextMerge::from_lines(old.as_str(), block.body.as_str(), new.as_str());
    ensure!(!merge.is_conflicted(), "the new code changes the same lines");
    Ok(merge.to_string())
}

fn render(snippet: &Snippet, body: &str, minified: bool, line_end: &str) -> Result<String> {
    ensure!(
        body.lines().all(|line| marker(line).is_none()),
        "the snippet itself has a `{BEGIN}` or `{END}` line"
    );
    let (names, checksum) = (snippet.names.join(" "), checksum(&snippet.text));
    let (body, mode) = (whole_lines(body), if minified { MINIFIED } else { "" });
    let block = format!("// {BEGIN} {VERSION} {names}\n{body}// {END} {checksum} {mode}");
    Ok(block.trim_end().replace('\n', line_end))
}

fn whole_lines(text: &str) -> String {
    text.lines().flat_map(|line| [line, "\n"]).collect()
}

fn checksum(body: &str) -> String {
    blake3::hash(whole_lines(body).as_bytes()).to_hex()[..16].to_owned()
}

/// The words of a marker line.
fn marker(line: &str) -> Option<Vec<&str>> {
    let words: Vec<_> = line.trim_start().strip_prefix("//")?.split_whitespace().collect();
    matches!(words.first(), Some(&(BEGIN | END))).then_some(words)
}

fn find(path: &Path, file: &str) -> Result<Option<Block>> {
    let mut markers = Vec::new();
    let mut offset = file.len() - file.trim_start_matches('\u{feff}').len();
    for line in file[offset..].split_inclusive('\n') {
        markers.extend(marker(line).map(|words| (offset, line, words)));
        offset += line.len();
    }
    let mistake = |offset: &usize, message: &str| Err(text::error_at(path, file, *offset, message));
    for ((offset, _, words), expected) in markers.iter().zip([BEGIN, END, ""]) {
        if words[0] != expected {
            return mistake(
                offset,
                "this marker is out of place: a file has one block, begun and ended once",
            );
        }
    }
    let Some((start, first_line, opening)) = markers.first() else { return Ok(None) };
    let [_, VERSION, ref names @ ..] = opening[..] else {
        return mistake(start, "this block is not in a format that this version of cpkit knows");
    };
    let Some((end, last_line, closing)) = markers.get(1) else {
        return mistake(start, &format!("this block has no `// {END}` line"));
    };
    let ([_, checksum] | [_, checksum, MINIFIED]) = closing[..] else {
        return mistake(end, "this marker was changed; undo that, or delete the block");
    };
    let indent = first_line.len() - first_line.trim_start().len();
    Ok(Some(Block {
        span: start + indent..end + last_line.trim_end().len(),
        names: names.iter().map(|&name| name.to_owned()).collect(),
        body: whole_lines(&file[start + first_line.len()..*end]),
        checksum: checksum.to_owned(),
        minified: closing.len() == 3,
    }))
}
