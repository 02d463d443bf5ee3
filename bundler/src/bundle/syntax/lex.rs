//! Turns text into tokens, with proc-macro2's lexer.
//!
//! proc-macro2 gives a tree, and drops the spacing. Here the tree is flattened, and each token gets
//! the text that lies before it, so that the tokens together give back the file byte for byte.

use std::ops::Range;

use proc_macro2::{TokenStream, TokenTree};

use super::token::{Code, FileId, Kind, Origin, Token};

/// A fault in a text. The loader, which knows the file, makes an `Error` of it.
#[derive(Debug)]
pub struct SyntaxError {
    pub line: u32,
    pub column: u32,
    pub message: String,
    /// Whether the text may be fine, and is only beyond the tool's limits.
    pub is_limit: bool,
}

impl SyntaxError {
    pub(super) fn at(span: proc_macro2::Span, message: String) -> Self {
        Self {
            line: u32::try_from(span.start().line).unwrap_or(1).max(1),
            column: u32::try_from(span.start().column + 1).unwrap_or(1),
            message,
            is_limit: false,
        }
    }
}

pub struct Lexed<'a> {
    pub code: Code<'a>,
    /// The spaces and comments after the last token.
    pub tail: &'a str,
    pub(super) text: &'a str,
    pub(super) stream: TokenStream,
}

impl<'a> Lexed<'a> {
    /// Gives each token the origin that `origin_at` has for the byte at which it starts.
    pub fn with_origins(mut self, origin_at: impl Fn(usize) -> Origin) -> Lexed<'a> {
        let mut tokens = self.code.to_vec();
        for (at, token) in tokens.iter_mut().enumerate() {
            token.origin = origin_at(self.bytes(at).start);
        }
        self.code = Code::new(tokens);
        self
    }

    /// Where in the text the token at `at` lies.
    pub fn bytes(&self, at: usize) -> Range<usize> {
        let token = self.code[at].text;
        let start = token.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + token.len()
    }
}

/// Fails if `text` has more than `most` tokens. Unlike `lex`, this takes no memory for them.
pub fn check_length(text: &str, most: usize, message: String) -> Result<(), SyntaxError> {
    use rustc_lexer::TokenKind::{BlockComment, LineComment, Whitespace};
    if text.len() <= most {
        return Ok(());
    }
    let mut end = 0;
    let ends = rustc_lexer::tokenize(text).filter_map(|token| {
        end += token.len;
        (!matches!(token.kind, Whitespace | LineComment | BlockComment { .. })).then_some(end)
    });
    let Some(end) = ends.into_iter().nth(most) else { return Ok(()) };
    let line = u32::try_from(text[..end].lines().count()).unwrap_or(1);
    Err(SyntaxError { line, column: 1, message, is_limit: true })
}

pub fn lex(text: &str, file: FileId) -> Result<Lexed<'_>, SyntaxError> {
    let stream: TokenStream = text.parse().map_err(|error: proc_macro2::LexError| {
        let message =
            "an unmatched bracket, an unfinished literal or comment, or a stray character";
        SyntaxError::at(error.span(), message.to_owned())
    })?;
    let mut list = TokenList { text, tokens: Vec::new(), end: 0, origin: Origin::start_of(file) };
    // Nothing has limited the depth of the brackets yet, so recursion could overflow the stack.
    let mut groups = vec![(stream.clone().into_iter(), None)];
    while let Some((trees, close)) = groups.last_mut() {
        let Some(tree) = trees.next() else {
            if let Some(close) = close.take() {
                list.push(Kind::Close, close);
            }
            groups.pop();
            continue;
        };
        let bytes = tree.span().byte_range();
        match tree {
            // proc-macro2 turns a documentation comment into `#[doc = "…"]`, with the span of the
            // whole comment on each token. The `#` becomes the `Doc` below, and the rest is
            // skipped.
            _ if bytes.start < list.end => {}
            TokenTree::Group(group) => {
                list.push(Kind::Open, bytes.start..bytes.start + 1);
                groups.push((group.stream().into_iter(), Some(bytes.end - 1..bytes.end)));
            }
            TokenTree::Ident(_) => list.push(Kind::Word, bytes),
            TokenTree::Literal(_) => list.push(Kind::Literal, bytes),
            TokenTree::Punct(_) if bytes.len() > 1 => list.push(Kind::Doc, bytes),
            TokenTree::Punct(_) => list.push(Kind::Punct, bytes),
        }
    }
    Ok(Lexed { tail: &text[list.end..], code: Code::new(list.tokens), text, stream })
}

struct TokenList<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
    /// The byte after the last token, and the same place as a line and a column.
    end: usize,
    origin: Origin,
}

impl TokenList<'_> {
    /// Adds a token, or joins it to the last if the two make a lifetime, `::`, `->`, `=>` or `..`.
    fn push(&mut self, kind: Kind, bytes: Range<usize>) {
        let (lead, text) = (&self.text[self.end..bytes.start], &self.text[bytes.clone()]);
        self.end = bytes.end;
        if lead.is_empty()
            && let Some(last) = self.tokens.last_mut()
            && matches!((last.text, text), ("'", _) | (":", ":") | ("-" | "=", ">") | (".", "."))
        {
            last.kind = if last.text == "'" { Kind::Lifetime } else { Kind::Punct };
            last.text = &self.text[bytes.start - 1..bytes.end];
            return self.advance(text);
        }
        self.advance(lead);
        self.tokens.push(Token::new(kind, text, lead, self.origin));
        self.advance(text);
    }

    fn advance(&mut self, text: &str) {
        let Origin { line, column, .. } = &mut self.origin;
        for letter in text.chars() {
            (*line, *column) = if letter == '\n' { (*line + 1, 1) } else { (*line, *column + 1) };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tokens_and_their_leads_give_back_the_text() {
        let text = "//! 문서\nfn f<'a>() -> u8 { /* c */ a::b(1..2, \"x\ny\") } /** d */ // end";
        let lexed = lex(text, FileId::default()).unwrap();
        let joined: String = lexed.code.iter().flat_map(|token| [token.lead, token.text]).collect();
        assert_eq!(joined + lexed.tail, text);
        let texts: Vec<_> = lexed.code.iter().map(|token| token.text).collect();
        assert_eq!(texts[..9], ["//! 문서", "fn", "f", "<", "'a", ">", "(", ")", "->"]);
        assert_eq!(lexed.code.last().unwrap().origin.line, 3);
    }
}
