//! Splits a file into tokens although it is still being typed.
//!
//! `syntax::lex` refuses a file whose brackets do not match. This one drops a closing bracket that
//! has no partner, and closes at the end those that are still open.

use rustc_lexer::TokenKind;

use crate::bundle::syntax::{Code, Kind, Origin, Token};

/// The tokens of `text`, without its comments.
pub fn tokens_of(text: &str) -> Code<'_> {
    let (mut tokens, mut depth) = (Vec::<Token>::new(), 0_usize);
    let (mut last_end, mut end) = (0, 0);
    for token in rustc_lexer::tokenize(text) {
        let start = end;
        end += token.len;
        let (lead, word) = (&text[last_end..start], &text[start..end]);
        let kind = match (token.kind, word) {
            (
                TokenKind::Whitespace | TokenKind::LineComment | TokenKind::BlockComment { .. },
                _,
            ) => {
                continue;
            }
            (TokenKind::Ident | TokenKind::RawIdent, _) => Kind::Word,
            (TokenKind::Lifetime { .. }, _) => Kind::Lifetime,
            (TokenKind::Literal { .. }, _) => Kind::Literal,
            (_, "(" | "[" | "{") => Kind::Open,
            (_, ")" | "]" | "}") if depth == 0 => continue,
            (_, ")" | "]" | "}") => Kind::Close,
            _ => Kind::Punct,
        };
        depth = depth + usize::from(kind == Kind::Open) - usize::from(kind == Kind::Close);
        last_end = end;
        match tokens.last_mut().filter(|_| lead.is_empty()) {
            Some(last)
                if matches!((last.text, word), (":", ":") | ("-" | "=", ">") | (".", ".")) =>
            {
                last.text = &text[start - 1..end];
            }
            _ => tokens.push(Token::new(kind, word, lead, Origin::default())),
        }
    }
    tokens.extend(std::iter::repeat_n(Token::new(Kind::Close, "}", "", Origin::default()), depth));
    Code::new(tokens)
}
