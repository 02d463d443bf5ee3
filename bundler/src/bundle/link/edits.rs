//! Changes to one crate's tokens, gathered first and made in one pass.

use std::ops::Range;

use crate::bundle::load::{Output, Sources};
use crate::bundle::syntax::{Code, Kind, Origin, Token};

enum Change<'a> {
    /// Whole items go with their spacing.
    Drop,
    /// What follows moves into the place of the first token.
    Remove,
    Put(Vec<Token<'a>>),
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

    pub fn drop_item(&mut self, range: Range<usize>) {
        self.changes.push((range, Change::Drop));
    }

    pub fn remove(&mut self, range: Range<usize>) {
        self.changes.push((range, Change::Remove));
    }

    pub fn replace(&mut self, range: Range<usize>, text: &str) {
        let tokens = self.glue(text, range.start);
        self.replace_with(range, tokens);
    }

    pub fn replace_with(&mut self, range: Range<usize>, mut tokens: Vec<Token<'a>>) {
        tokens[0].lead = self.code[range.start].lead;
        self.changes.push((range, Change::Put(tokens)));
    }

    /// Puts `text` before the token at `index`, ahead of that token's own spacing.
    pub fn insert(&mut self, index: usize, text: &str) {
        let tokens = self.glue(text, index.saturating_sub(1));
        self.insert_tokens(index, tokens);
    }

    pub fn insert_tokens(&mut self, index: usize, tokens: Vec<Token<'a>>) {
        self.changes.push((index..index, Change::Put(tokens)));
    }

    /// Puts `text` between the token at `index` and its spacing.
    pub fn prefix(&mut self, index: usize, text: &str) {
        let mut tokens = self.glue(text, index);
        tokens.push(self.code[index].with_lead(if text.ends_with(' ') { " " } else { "" }));
        self.replace_with(index..index + 1, tokens);
    }

    /// Notes that the program can see how the tokens in `range` are spaced.
    pub fn keep_spacing(&mut self, range: Range<usize>) {
        self.verbatim.push(range);
    }

    pub fn glue(&self, text: &str, near: usize) -> Vec<Token<'a>> {
        self.sources.glue(text, self.origin(near))
    }

    pub fn literal(&self, text: &str, near: usize) -> Token<'a> {
        Token::new(Kind::Literal, self.sources.intern(text), "", self.origin(near))
    }

    fn origin(&self, near: usize) -> Origin {
        self.code.get(near).or(self.code.last()).map(|token| token.origin).unwrap_or_default()
    }

    /// The changed tokens, and any spacing left over. A change inside an earlier one is void.
    pub fn apply(mut self) -> (Vec<Token<'a>>, String) {
        let mut tokens = self.code.to_vec();
        for index in self.verbatim.into_iter().flatten() {
            tokens[index].verbatim = true;
        }
        self.changes.sort_by_key(|(range, _)| {
            (range.start, !range.is_empty(), std::cmp::Reverse(range.end))
        });
        let mut output = Output::new(self.sources);
        let mut copied = 0;
        for (range, change) in self.changes {
            if range.start < copied {
                continue;
            }
            output.extend(tokens[copied..range.start].iter().copied());
            match change {
                Change::Drop => {}
                Change::Remove => output.skip(&tokens[range.start]),
                Change::Put(new) => {
                    output.extend(new);
                    // What goes in above the first line does not share it.
                    output.carry(if range == (0..0) && !tokens.is_empty() { "\n" } else { "" });
                }
            }
            copied = range.end;
        }
        output.extend(tokens[copied..].iter().copied());
        output.finish()
    }
}
