//! Keeps snippets in one marked block of a contest file.
//!
//! The block holds what was asked for by name, and what the rest of the file uses. It is cut anew
//! each time, unless the user has edited it. Then every byte of it stays, and `extend` only adds
//! what it lacks. That needs no knowledge of how the block looked before the edits, so it also works
//! for a block from another version of the library or of cpkit.

mod extend;
mod insert;
mod markers;
mod outline;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::Path;

use super::{Library, Snippet};
use crate::bundle::{Bundle, Style, on_large_stack};
use crate::support::error::{Error, Kind, Result};
use crate::support::paths::shown;
use markers::{Block, checksum, render};

#[derive(Debug)]
pub struct Merged {
    /// The whole file.
    pub text: String,
    /// What the block holds now: the names asked for, and the items that the file uses.
    pub names: BTreeSet<String>,
    pub kept_edits: bool,
    pub warnings: Vec<Error>,
}

/// `file`, the text at `path`, with a block that has `names` and all that the file uses. The block
/// keeps its earlier names too, unless `names` is empty. A new block goes at the end.
pub fn merge(
    path: &Path,
    file: &str,
    names: &[String],
    style: Style,
    library: &Library,
) -> Result<Merged> {
    let is_crlf = file.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r'));
    let in_file = |text: String| if is_crlf { text.replace('\n', "\r\n") } else { text };
    let Some(block) = markers::find(path, file)? else {
        let snippet = library.cut_for_code(names, file, style)?;
        let Some(body) = code_of(&snippet) else {
            return Ok(Merged::new(file.to_owned(), snippet, false));
        };
        let breaks = if file.is_empty() { 0 } else { 2 - usize::from(file.ends_with('\n')) };
        let block = render(&snippet.names, body, &checksum(body), style)?;
        let text = file.to_owned() + &in_file(format!("{}{block}\n", "\n".repeat(breaks)));
        return Ok(Merged::new(text, snippet, false));
    };

    let (before, after) = (&file[..block.span.start], &file[block.span.end..]);
    let (code, is_edited) = ([before, after].concat(), checksum(&block.body) != block.checksum);
    // A block that is minified stays so.
    let style = if block.style == Style::Minified { block.style } else { style };
    let earlier = if names.is_empty() && !is_edited { &[] } else { &block.names[..] };
    let snippet =
        library.cut_for_code(&[earlier, names].concat(), &code, style).map_err(|error| {
            let (path, names) = (shown(path).display(), earlier.join(" "));
            let context =
                format!("cannot add to the block in {path}, whose first line names: {names}");
            if earlier.is_empty() { error } else { error.summed_up_as(context) }
        })?;
    let new_block = if is_edited {
        let body = with_edits(&block, &snippet, &code, style, library)?;
        if body == block.body && snippet.names == block.names {
            return Ok(Merged::new(file.to_owned(), snippet, true));
        }
        render(&snippet.names, &body, &block.checksum, style)?
    } else {
        let body = code_of(&snippet).unwrap_or_default();
        render(&snippet.names, body, &checksum(body), style)?
    };
    Ok(Merged::new([before, &in_file(new_block), after].concat(), snippet, is_edited))
}

impl Merged {
    fn new(text: String, snippet: Snippet, kept_edits: bool) -> Self {
        let names = snippet.names.into_iter().chain(snippet.used).collect();
        Self { text, names, kept_edits, warnings: snippet.bundle.warnings }
    }
}

/// The text of `snippet`, unless it is empty.
fn code_of(snippet: &Snippet) -> Option<&str> {
    Some(snippet.bundle.text.as_str()).filter(|text| !text.trim().is_empty())
}

/// The body of the edited `block`, with what it lacks of `new`. `code` is the rest of the file.
fn with_edits(
    block: &Block,
    new: &Snippet,
    code: &str,
    style: Style,
    library: &Library,
) -> Result<String> {
    let refusal = |cause: &str| {
        let path = shown(&block.first_line.file).display();
        let arguments = [&new.names[..], &[format!("--into {path}")]].concat().join(" ");
        let help = format!(
            "move your changes out of the block or into the library, then delete the block and \
             run `cpkit snippet {arguments}`"
        );
        let message = format!("this block was edited, and {cause}; the file is unchanged");
        Error::input(message).at(block.first_line.clone()).help(help)
    };
    if style != block.style {
        return Err(refusal("minifying it would lose the edits"));
    }
    let old = library.cut_for_code(&block.names, "", style)?;
    let extend = || Ok(extend::extend(&block.body, &old.bundle.text, &new.bundle.text, code));
    let body = on_large_stack(extend)?.map_err(|error| {
        refusal(&format!("{} lines below its marker there is {}", error.line, error.message))
    })?;
    let compiles =
        |text: &str| match library.check(&Bundle { text: text.to_owned(), ..new.bundle.clone() }) {
            Err(error) if error.kind != Kind::Compile => Err(error),
            outcome => Ok(outcome.is_ok()),
        };
    // Edits that use the rest of the file do not compile alone, and then rustc cannot tell.
    if body != block.body && !compiles(&body)? && compiles(&block.body)? {
        return Err(refusal("the library's code no longer fits it"));
    }
    Ok(body)
}
