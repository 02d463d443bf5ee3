//! One source file, read and checked.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::reader::{FileReader, MOST_TOKENS};
use super::sources::Sources;
use crate::bundle::syntax::{
    FileId, Grammar, Lexed, Origin, SyntaxError, Token, check_length, check_nesting,
    configurable_extents, lex,
};
use crate::project::Crate;
use crate::project::embedded::LIBRARY;
use crate::project::toolchain::Rustc;
use crate::support::error::{Error, Result};

pub struct LexedFile<'a> {
    pub path: PathBuf,
    pub id: FileId,
    pub lexed: Lexed<'a>,
    extents: OnceCell<FxHashMap<usize, usize>>,
}

impl<'a> LexedFile<'a> {
    /// `text` is the whole of the file at `path`.
    pub fn new(
        sources: &Sources<'a>,
        reader: &FileReader,
        path: &Path,
        text: &str,
    ) -> Result<Self> {
        let id = sources.add(path, &normalise(text));
        let lexed = lex_within_limits(reader, sources.text(id), id);
        let lexed = lexed.map_err(|error| refuse(sources, id, &error))?;
        Ok(Self { path: path.to_owned(), id, lexed, extents: OnceCell::new() })
    }

    /// The file `id` with `tokens` in the place of its own, and `tail` after them. The text of one may
    /// be that of several, as it is all lexed anew. Each keeps its origin.
    pub fn of_tokens(
        id: FileId,
        sources: &Sources<'a>,
        reader: &FileReader,
        tokens: &[Token],
        tail: &str,
    ) -> Result<Self> {
        let (mut text, mut starts, mut previous) = (String::new(), Vec::new(), None);
        for token in tokens {
            text += token.lead_after(previous.replace(token));
            starts.push(text.len());
            text += token.text;
        }
        let origin_at = |byte| tokens[starts.partition_point(|&it| it <= byte).max(1) - 1].origin;
        let lexed = lex_within_limits(reader, sources.intern(&(text + tail)), id);
        let lexed = lexed.map_err(|error| {
            let Origin { line, column, .. } =
                tokens.first().map(|it| it.origin).unwrap_or_default();
            let message = format!("with its macros expanded, {}", error.message);
            refuse(sources, id, &SyntaxError { line, column, message, ..error })
        })?;
        let (path, lexed) = (sources.path(id), lexed.with_origins(origin_at));
        Ok(Self { path, id, lexed, extents: OnceCell::new() })
    }

    /// Fails unless the file has the syntax of `grammar`.
    pub fn check(&self, sources: &Sources, krate: &Crate, grammar: Grammar) -> Result<()> {
        // Parsing is the slow part. A published crate is known to parse, and so is a file of the
        // kit's library that has not been edited.
        let is_kits = || LIBRARY.iter().any(|&(_, text)| text == sources.text(self.id));
        if krate.is_published() || krate.package.is_none() || is_kits() {
            return Ok(());
        }
        let Err(error) = grammar.check(&self.lexed) else { return Ok(()) };
        // rustc has the last word, on syntax that is older or newer than syn knows.
        let (open, close) =
            if matches!(grammar, Grammar::Expression) { ("fn f() {", "}") } else { ("", "") };
        let text = format!("{open}\n{}\n{close}", sources.text(self.id));
        let is_valid = Rustc::local()?.parses(&text, krate.edition)?;
        if is_valid { Ok(()) } else { Err(refuse(sources, self.id, &error)) }
    }

    /// The index after the statement, field, arm or parameter whose attributes start at `start`.
    pub fn end_of_part(&self, start: usize) -> Option<usize> {
        let extents = self.extents.get_or_init(|| configurable_extents(&self.lexed));
        let end = *extents.get(&self.lexed.bytes(start).start)?;
        let code = &self.lexed.code;
        let after = (start..code.len()).find(|&index| self.lexed.bytes(index).start >= end)?;
        Some(after + usize::from(code.text(after) == ","))
    }
}

fn lex_within_limits<'a>(
    reader: &FileReader,
    text: &'a str,
    id: FileId,
) -> Result<Lexed<'a>, SyntaxError> {
    let message = format!("the sources come to more than {MOST_TOKENS} tokens");
    check_length(text, reader.tokens_left.get(), message)?;
    let lexed = lex(text, id)?;
    reader.tokens_left.update(|left| left.saturating_sub(lexed.code.len()));
    check_nesting(&lexed.code).map(|()| lexed)
}

/// The text as rustc reads it: no byte-order mark, no shebang, and plain line ends.
pub fn normalise(text: &str) -> String {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let is_shebang =
        text.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('['));
    let start = if is_shebang { text.find('\n').unwrap_or(text.len()) } else { 0 };
    text[start..].replace("\r\n", "\n")
}

fn refuse(sources: &Sources, file: FileId, error: &SyntaxError) -> Error {
    let place = sources.place(Origin { file, line: error.line, column: error.column });
    if error.is_limit {
        Error::refusal(&error.message)
            .at(place)
            .help("that is cpkit's limit; split the code into parts")
    } else {
        Error::compile(format!("syntax error: {}", error.message)).at(place)
    }
}
