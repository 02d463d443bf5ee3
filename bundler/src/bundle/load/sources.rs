//! The texts that tokens point into: the files that were loaded, and what the stages add.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use bumpalo::Bump;
use index_vec::IndexVec;

use crate::bundle::syntax::{FileId, Origin, Token, glue};
use crate::support::error::Place;

#[derive(Clone)]
struct Source<'a> {
    path: PathBuf,
    text: &'a str,
}

pub struct Sources<'a> {
    arena: &'a Bump,
    files: RefCell<IndexVec<FileId, Source<'a>>>,
}

impl<'a> Sources<'a> {
    pub fn new(arena: &'a Bump) -> Self {
        Self { arena, files: RefCell::default() }
    }

    /// The same texts, for tokens that live in `arena`.
    pub fn in_arena<'b>(&self, arena: &'b Bump) -> Sources<'b>
    where
        'a: 'b,
    {
        Sources { arena, files: RefCell::new(self.files.borrow().clone()) }
    }

    /// A copy of `text` that lives as long as the tokens do.
    pub fn intern(&self, text: &str) -> &'a str {
        self.arena.alloc_str(text)
    }

    /// Tokens for `text`, which a stage adds to the code in the place of what was at `origin`.
    pub fn glue(&self, text: &str, origin: Origin) -> Vec<Token<'a>> {
        glue(self.intern(text), origin)
    }

    pub(super) fn add(&self, path: &Path, text: &str) -> FileId {
        self.files.borrow_mut().push(Source { path: path.into(), text: self.intern(text) })
    }

    pub fn path(&self, file: FileId) -> PathBuf {
        self.files.borrow()[file].path.clone()
    }

    pub fn text(&self, file: FileId) -> &'a str {
        self.files.borrow()[file].text
    }

    pub fn paths(&self) -> IndexVec<FileId, PathBuf> {
        self.files.borrow().iter().map(|file| file.path.clone()).collect()
    }

    /// The word at `origin`, or else the one character there, as an error's place.
    pub fn place(&self, origin: Origin) -> Place {
        let text = self.text(origin.file);
        let at = (origin.line as usize, origin.column as usize);
        let mut place = Place::between(&self.path(origin.file), text, at, at);
        let start = place.span.start;
        let rest = text[start..].trim_start_matches(|it: char| it == '_' || it.is_alphanumeric());
        place.span.end = text.ceil_char_boundary((text.len() - rest.len()).max(start + 1));
        place
    }
}
