//! One source file, read and checked.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use crate::support::error::{Error, Result};
use rustc_hash::FxHashMap;

use super::sources::Sources;
use crate::bundle::syntax::{
    FileId, Grammar, Lexed, Origin, SyntaxError, check_nesting, configurable_extents, lex,
};
use crate::project::Crate;
use crate::project::toolchain::Rustc;

pub struct LexedFile<'a> {
    pub path: PathBuf,
    pub id: FileId,
    pub lexed: Lexed<'a>,
    extents: OnceCell<FxHashMap<usize, usize>>,
}

impl<'a> LexedFile<'a> {
    pub fn new(sources: &Sources<'a>, path: &Path, text: &str, depth: usize) -> Result<Self> {
        let id = sources.add(path, &normalise(text), depth);
        let lexed =
            lex(sources.text(id), id).and_then(|lexed| check_nesting(&lexed.code).map(|()| lexed));
        let lexed = lexed.map_err(|error| refuse(sources, id, &error))?;
        Ok(Self { path: path.to_owned(), id, lexed, extents: OnceCell::new() })
    }

    /// Fails unless the file has the syntax of `grammar`.
    pub fn check(&self, sources: &Sources, krate: &Crate, grammar: Grammar) -> Result<()> {
        // A published crate was compiled before it was published, and parsing is the slow part.
        if krate.is_published() || krate.package.is_none() {
            return Ok(());
        }
        let Err(error) = grammar.check(&self.lexed) else { return Ok(()) };
        // rustc has the last word, on syntax that is older or newer than syn knows.
        let (open, close) =
            if matches!(grammar, Grammar::Expression) { ("fn f() {", "}") } else { ("", "") };
        let text = format!("{open}\n{}\n{close}", sources.text(self.id));
        if Rustc::local()?.parses(&text, krate.edition)? {
            Ok(())
        } else {
            Err(refuse(sources, self.id, &error))
        }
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

/// The text as rustc reads it: no byte-order mark, no shebang, and plain line ends.
fn normalise(text: &str) -> String {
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
