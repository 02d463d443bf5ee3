//! The changes to one crate's tokens, which are recorded first and all made at the end.
//!
//! A change names tokens by their indexes in the unchanged code, so no change disturbs another.
//! Insertions at one index keep their order, and a change inside a dropped item has no effect.
//!
//! ```text
//! fn a() { crate::x() } fn b() { crate::y() }      replace each `crate`, and drop `fn b`
//! fn a() { crate::lib::x() }
//! ```

use std::cmp::Reverse;
use std::ops::Range;

use crate::bundle::load::{Sources, TokenWriter};
use crate::bundle::syntax::{Code, Kind, Origin, Token};

enum Change<'a> {
    /// The tokens go, and so do the spacing and the comments before them.
    Drop,
    /// The tokens go, and the next token takes over the spacing before them.
    Remove,
    Replace(Vec<Token<'a>>),
}

pub struct Edits<'a> {
    sources: &'a Sources<'a>,
    code: &'a Code<'a>,
    changes: Vec<(Range<usize>, Change<'a>)>,
    verbatim: Vec<Range<usize>>,
}

impl<'a> Edits<'a> {
    pub fn new(sources: &'a Sources<'a>, code: &'a Code<'a>) -> Self {
        Self { sources, code, changes: Vec::new(), verbatim: Vec::new() }
    }

    /// Takes out a whole item, with the comments above it.
    pub fn drop_item(&mut self, range: Range<usize>) {
        self.changes.push((range, Change::Drop));
    }

    /// Takes out a part of an item. What follows it moves into its place.
    pub fn remove(&mut self, range: Range<usize>) {
        self.changes.push((range, Change::Remove));
    }

    pub fn replace(&mut self, range: Range<usize>, text: &str) {
        self.replace_with(range.clone(), self.glue(text, range.start));
    }

    /// Puts `tokens` in the place of `range`, with its spacing. An empty range makes an insertion
    /// that is spaced like the token after it.
    pub fn replace_with(&mut self, range: Range<usize>, mut tokens: Vec<Token<'a>>) {
        tokens[0].lead = self.code[range.start].lead;
        self.changes.push((range, Change::Replace(tokens)));
    }

    /// Puts `text` before the token at `at`, ahead of that token's own spacing.
    pub fn insert(&mut self, at: usize, text: &str) {
        self.insert_tokens(at, self.glue(text, at.saturating_sub(1)));
    }

    pub fn insert_tokens(&mut self, at: usize, tokens: Vec<Token<'a>>) {
        self.changes.push((at..at, Change::Replace(tokens)));
    }

    /// Inserts a line of `attributes` and `text`, indented like the token at `neighbour`.
    pub fn insert_line(
        &mut self,
        at: usize,
        neighbour: usize,
        attributes: &[Token<'a>],
        text: &str,
    ) {
        let indent = self.code[neighbour].lead.rsplit_once('\n').map(|(_, last_line)| last_line);
        let indent = indent.filter(|it| it.trim().is_empty()).unwrap_or_default();
        let mut tokens = [attributes, &self.glue(&format!(" {text}"), neighbour)].concat();
        tokens[0].lead = self.sources.intern(&format!("\n{indent}"));
        self.insert_tokens(at, tokens);
    }

    /// Makes the name at `at` the last segment of a path that starts with `module`.
    pub fn qualify(&mut self, at: usize, module: &str) {
        let mut tokens = self.glue(&format!("{module}::"), at);
        tokens.push(self.code[at].with_lead(""));
        self.replace_with(at..at + 1, tokens);
    }

    /// Notes that the program can see how the tokens in `range` are spaced.
    pub fn keep_spacing(&mut self, range: Range<usize>) {
        self.verbatim.push(range);
    }

    /// Tokens for `text`, which has no literal. The source map leads from them to the token `near`.
    pub fn glue(&self, text: &str, near: usize) -> Vec<Token<'a>> {
        self.sources.glue(text, self.origin(near))
    }

    /// Like `glue`, for a text with one literal in it.
    pub fn glue_literal(&self, [before, literal, after]: [&str; 3], near: usize) -> Vec<Token<'a>> {
        let lead = if before.ends_with(' ') { " " } else { "" };
        let token =
            Token::new(Kind::Literal, self.sources.intern(literal), lead, self.origin(near));
        [self.glue(before, near), vec![token], self.glue(after, near)].concat()
    }

    fn origin(&self, near: usize) -> Origin {
        self.code.get(near).or(self.code.last()).map(|token| token.origin).unwrap_or_default()
    }

    /// Makes the changes. Gives the new tokens, and any spacing that is left after the last.
    pub fn apply(mut self) -> (Vec<Token<'a>>, String) {
        let mut tokens = self.code.to_vec();
        for at in self.verbatim.into_iter().flatten() {
            tokens[at].verbatim = true;
        }
        // At one index the insertions come first, and then the widest change, which voids the rest.
        self.changes.sort_by_key(|(range, _)| (range.start, !range.is_empty(), Reverse(range.end)));
        let mut output = TokenWriter::new(self.sources);
        let mut copied = 0;
        for (range, change) in self.changes {
            if range.start < copied {
                continue;
            }
            output.extend(tokens[copied..range.start].iter().copied());
            match change {
                Change::Drop => {}
                Change::Remove => output.skip(&tokens[range.start]),
                Change::Replace(new) => {
                    output.extend(new);
                    // What is inserted above a crate's first token gets a line to itself.
                    output.carry(if range == (0..0) && !tokens.is_empty() { "\n" } else { "" });
                }
            }
            copied = range.end;
        }
        output.extend(tokens[copied..].iter().copied());
        output.finish()
    }
}
