//! Writes tokens with as little between them as keeps them the same tokens.
//!
//! ```text
//! let point = Point { x: a - -1, y: b & &c, };      let point=Point{x:a--1,y:b& &c};
//! ```
//!
//! A token that `stringify!` can print keeps a space before it, if it had one.

use super::needless;
use super::writer::{Writer, with_previous};
use crate::bundle::syntax::{FileId, Kind, Token, lex};
use crate::support::error::{Error, Result};

/// Some editors choke on endless lines, so past this column the next space becomes a line break.
const LINE_LENGTH: u32 = 200;

/// The pairs of characters that are, or start, one token or a comment when nothing parts them.
const PAIRS: [&str; 26] = [
    "::", "->", "<-", "=>", "==", "!=", "<=", ">=", "&&", "||", "<<", ">>", "+=", "-=", "*=", "/=",
    "%=", "^=", "&=", "|=", "..", ".=", "//", "/*", "##", "#!",
];

/// Writes `tokens`, and reads the text back to be sure that it gives the same tokens.
pub fn write(writer: &mut Writer, tokens: &[Token]) -> Result<()> {
    let start = writer.printed.text.len();
    let tokens = needless::without_needless(tokens);
    for (previous, token) in with_previous(&tokens) {
        if previous.is_some_and(Token::is_line_comment) {
            writer.write("\n");
        } else if previous.is_some_and(|previous| needs_gap(previous, token)) {
            writer.write(if writer.column > LINE_LENGTH && !token.verbatim { "\n" } else { " " });
        }
        writer.write_token(token);
    }
    match lex(&writer.printed.text[start..], FileId::default()) {
        Ok(read) if read.code.iter().map(|it| it.text).eq(tokens.iter().map(|it| it.text)) => {
            Ok(())
        }
        _ => Err(Error::machine("minifying would change the code, which is a fault in cpkit")
            .help("leave out --minify")),
    }
}

fn needs_gap(previous: &Token, next: &Token) -> bool {
    if next.lead.is_empty() {
        return !next.lead_after(Some(previous)).is_empty();
    }
    let last = previous.text.chars().next_back().unwrap_or(' ');
    let first = next.text.chars().next().unwrap_or(' ');
    let is_wordlike = |kind| matches!(kind, Kind::Word | Kind::Lifetime | Kind::Literal);
    let is_number = previous.text.starts_with(|it: char| it.is_ascii_digit());
    match (previous.kind, next.kind) {
        _ if next.verbatim => true,
        // `r #` would start a raw string or a raw name, and `1 .` would become the number `1.`.
        (left, Kind::Punct) if is_wordlike(left) => first == '#' || (is_number && first == '.'),
        // `# "a"` would be a guarded string, which 2024 reserves, and `0. 1` a single number.
        (Kind::Punct, Kind::Literal) => last == '#' || last == '.',
        (Kind::Punct, Kind::Punct | Kind::Doc) => {
            PAIRS.iter().any(|pair| pair.chars().eq([last, first]))
        }
        (left, right) => is_wordlike(left) && is_wordlike(right),
    }
}
