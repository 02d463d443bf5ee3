//! Tokens, and lists of them.

use std::ops::{Deref, Range};

use super::words::is_keyword;

index_vec::define_index_type! {
    pub struct FileId = u32;
    DEFAULT = FileId::from_raw_unchecked(0);
}

/// Where a token came from, or for an added token, the one that it stands in for.
#[derive(
    Clone, Copy, Debug, Default, Eq, Hash, PartialEq, serde::Deserialize, serde::Serialize,
)]
pub struct Origin {
    pub file: FileId,
    /// Both count from 1, and a column is a character.
    pub line: u32,
    pub column: u32,
}

impl Origin {
    pub fn start_of(file: FileId) -> Self {
        Self { file, line: 1, column: 1 }
    }
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Kind {
    /// An identifier or a keyword.
    Word,
    Lifetime,
    Literal,
    /// One character of punctuation, or one of the pairs `::`, `->`, `=>` and `..`.
    Punct,
    /// `(`, `[` or `{`.
    Open,
    Close,
    /// A documentation comment, which a macro can see.
    Doc,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    /// The spaces and plain comments before it.
    pub lead: &'a str,
    pub kind: Kind,
    pub origin: Origin,
    /// Whether `stringify!` shows the program the spacing before it, which must then not change.
    pub verbatim: bool,
    /// For an opening bracket in a `Code`, how far ahead its partner is.
    to_partner: u32,
    /// In a `Code`, how far back the bracket opens that encloses it; 0 if none does.
    to_parent: u32,
}

impl<'a> Token<'a> {
    pub fn new(kind: Kind, text: &'a str, lead: &'a str, origin: Origin) -> Self {
        Self { text, lead, kind, origin, verbatim: false, to_partner: 0, to_parent: 0 }
    }

    pub fn with_lead(self, lead: &'a str) -> Self {
        Self { lead, ..self }
    }

    /// The identifier that this is, without any `r#`.
    pub fn name(&self) -> Option<&'a str> {
        let is_name = self.kind == Kind::Word && !is_keyword(self.text);
        is_name.then(|| self.text.strip_prefix("r#").unwrap_or(self.text))
    }

    /// Whether it is a `///` or a `//!` comment, after which the line must end.
    pub fn is_line_comment(&self) -> bool {
        self.kind == Kind::Doc && self.text.starts_with("//")
    }

    /// What to write between `previous` and this token. That is its own lead, unless an edit has
    /// put it after a token that it would run into, as `x:` and `::std` would make `x:::std`.
    pub fn lead_after(&self, previous: Option<&Token>) -> &'a str {
        let Some(previous) = previous else { return self.lead };
        let are_words =
            matches!(previous.kind, Kind::Word | Kind::Lifetime) && self.kind == Kind::Word;
        match (previous.text, self.text) {
            _ if previous.is_line_comment() && !self.lead.contains('\n') => "\n",
            _ if !self.lead.is_empty() => self.lead,
            (":", "::") => " ",
            _ if are_words => " ",
            _ => "",
        }
    }
}

/// Tokens for glue code: text such as `pub mod name {` that a stage adds to the user's. Unlike
/// `lex`, this lets brackets stay open, and knows no literals or comments.
pub fn glue(text: &str, origin: Origin) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut rest = text;
    loop {
        let (lead, code) = rest.split_at(rest.len() - rest.trim_start().len());
        let Some(first) = code.chars().next() else { return tokens };
        let is_word = |it: char| it == '_' || !it.is_ascii() || it.is_alphanumeric();
        let (kind, length) = match first {
            '(' | '[' | '{' => (Kind::Open, 1),
            ')' | ']' | '}' => (Kind::Close, 1),
            _ if is_word(first) => {
                let after = code.strip_prefix("r#").unwrap_or(code).trim_start_matches(is_word);
                (Kind::Word, code.len() - after.len())
            }
            _ if code.starts_with("::") || code.starts_with("=>") => (Kind::Punct, 2),
            _ => (Kind::Punct, 1),
        };
        tokens.push(Token::new(kind, &code[..length], lead, origin));
        rest = &code[length..];
    }
}

/// Tokens whose brackets are balanced. A position outside the list reads as an empty text, so that
/// a reader can look around a token without checking the bounds.
#[derive(Clone, Debug, Default)]
pub struct Code<'a>(Vec<Token<'a>>);

impl<'a> Code<'a> {
    pub fn new(mut tokens: Vec<Token<'a>>) -> Self {
        let distance =
            |from: usize, to: usize| u32::try_from(to - from).expect("sources are limited");
        let mut open = Vec::<usize>::new();
        for at in 0..tokens.len() {
            tokens[at].to_partner = 0;
            if let Some(start) = open.pop_if(|_| tokens[at].kind == Kind::Close) {
                tokens[start].to_partner = distance(start, at);
            }
            tokens[at].to_parent = open.last().map_or(0, |&parent| distance(parent, at));
            open.extend((tokens[at].kind == Kind::Open).then_some(at));
        }
        Self(tokens)
    }

    pub fn text(&self, at: usize) -> &'a str {
        self.0.get(at).map_or("", |token| token.text)
    }

    /// The text of the token `steps` before `at`.
    pub fn back(&self, at: usize, steps: usize) -> &'a str {
        self.text(at.wrapping_sub(steps))
    }

    pub fn is(&self, at: usize, kind: Kind) -> bool {
        self.0.get(at).is_some_and(|token| token.kind == kind)
    }

    /// The identifier at `at`, without any `r#`. A keyword is none.
    pub fn name(&self, at: usize) -> Option<&'a str> {
        self.0.get(at).and_then(Token::name)
    }

    /// Whether `name!` stands before `open`, so that a bracket there holds a macro's input.
    pub fn is_macro_input(&self, open: usize) -> bool {
        self.back(open, 1) == "!" && self.name(open.wrapping_sub(2)).is_some()
    }

    /// Whether the tokens from `at` on are `texts`.
    pub fn spells(&self, at: usize, texts: &[&str]) -> bool {
        texts.iter().enumerate().all(|(offset, &text)| self.text(at + offset) == text)
    }

    /// The position after the token at `at`, or after the whole group that it opens.
    pub fn after(&self, at: usize) -> usize {
        at + 1 + self.0.get(at).map_or(0, |token| token.to_partner as usize)
    }

    /// What the bracket at `open` encloses.
    pub fn inside(&self, open: usize) -> Range<usize> {
        open + 1..self.after(open) - 1
    }

    /// The opening brackets that enclose the token at `at`, innermost first.
    pub fn brackets_around(&self, at: usize) -> impl Iterator<Item = usize> {
        let parent =
            |&at: &usize| Some(at - self.0.get(at)?.to_parent as usize).filter(|&it| it < at);
        std::iter::successors(parent(&at), parent)
    }

    /// The positions in `range` that no bracket in it encloses.
    pub fn outermost(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(range.start), |&at| Some(self.after(at)))
            .take_while(move |&at| at < range.end)
    }

    /// The parts of `range` between its outermost commas.
    pub fn comma_separated(&self, range: Range<usize>) -> Vec<Range<usize>> {
        let commas = self.outermost(range.clone()).filter(|&at| self.text(at) == ",");
        let mut start = range.start;
        let parts =
            commas.chain([range.end]).map(|end| std::mem::replace(&mut start, end + 1)..end);
        parts.filter(|part| !part.is_empty()).collect()
    }

    /// Whether a token in `range` is `text`.
    pub fn has(&self, range: Range<usize>, text: &str) -> bool {
        self.0[range].iter().any(|token| token.text == text)
    }

    /// Whether a token in `range` is one of `texts`.
    pub fn has_any(&self, range: Range<usize>, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.has(range.clone(), text))
    }

    /// The identifiers in `range`.
    pub fn names(&self, range: Range<usize>) -> impl Iterator<Item = &'a str> {
        range.filter_map(|at| self.name(at))
    }

    /// The part of `range` before its first `<`: `a::B` of `a::B<C>`.
    pub fn before_generics(&self, range: Range<usize>) -> Range<usize> {
        range.start..range.clone().find(|&at| self.text(at) == "<").unwrap_or(range.end)
    }
}

impl<'a> Deref for Code<'a> {
    type Target = [Token<'a>];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
