//! Gathers tokens into a list, and keeps the spacing right where some are left out.
//!
//! Spaces and comments belong to the token after them, as its lead. When a token is left out, the
//! next takes over its lead, so that it starts on the same line and with the same indentation.

use super::sources::Sources;
use crate::bundle::syntax::Token;

pub struct TokenWriter<'a> {
    sources: &'a Sources<'a>,
    pub tokens: Vec<Token<'a>>,
    /// Text that goes before the next token.
    carried: String,
    /// The lead of tokens that were left out, which the next one takes over.
    vacated: Option<&'a str>,
}

impl<'a> TokenWriter<'a> {
    pub fn new(sources: &'a Sources<'a>) -> Self {
        Self { sources, tokens: Vec::new(), carried: String::new(), vacated: None }
    }

    pub fn push(&mut self, mut token: Token<'a>) {
        if let Some(lead) = self.vacated.take().filter(|_| token.text != "}") {
            token.lead = if token.lead.trim().is_empty() {
                lead
            } else {
                self.sources.intern(&[lead, token.lead.trim_start()].concat())
            };
        }
        if !self.carried.is_empty() {
            token.lead = self.sources.intern(&(std::mem::take(&mut self.carried) + token.lead));
        }
        self.tokens.push(token);
    }

    pub fn extend(&mut self, tokens: impl IntoIterator<Item = Token<'a>>) {
        tokens.into_iter().for_each(|token| self.push(token));
    }

    /// Adds `text` in the place of `token`.
    pub fn glue(&mut self, text: &str, token: &Token<'a>) {
        let mut tokens = self.sources.glue(text, token.origin);
        if !text.starts_with([' ', '\n']) {
            tokens[0].lead = token.lead;
        }
        self.extend(tokens);
    }

    /// Notes that the code that starts with `first` is left out.
    pub fn skip(&mut self, first: &Token<'a>) {
        self.vacated.get_or_insert(first.lead);
    }

    /// Keeps `text` in the output, but out of sight of every later stage.
    pub fn carry(&mut self, text: &str) {
        self.carried += text;
    }

    /// Removes the `#[…]` that were written last, and returns them.
    pub fn take_trailing_attributes(&mut self) -> Vec<Token<'a>> {
        let mut start = self.tokens.len();
        while self.tokens[..start].last().is_some_and(|last| last.text == "]") {
            let mut depth = 0;
            let open = self.tokens[..start].iter().rposition(|token| {
                depth += i32::from(token.text == "]") - i32::from(token.text == "[");
                depth == 0
            });
            match open.and_then(|open| open.checked_sub(1)) {
                Some(hash) if self.tokens[hash].text == "#" => start = hash,
                _ => break,
            }
        }
        self.tokens.split_off(start)
    }

    /// The tokens, and the text that was carried after the last.
    pub fn finish(self) -> (Vec<Token<'a>>, String) {
        (self.tokens, self.carried)
    }
}
