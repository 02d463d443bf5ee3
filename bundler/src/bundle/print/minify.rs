//! Writes tokens with as little between them as keeps them the same tokens.

use anyhow::{Result, ensure};

use super::{Page, is_line_comment, least_gap};
use crate::bundle::syntax::{FileId, Kind, Token, lex};

/// A space that is needed anyway ends a line this long, as some editors choke on endless ones.
const LINE_LENGTH: u32 = 200;

/// The pairs of characters that are, or start, one token or a comment when nothing parts them.
const PAIRS: [&str; 26] = [
    "::", "->", "<-", "=>", "==", "!=", "<=", ">=", "&&", "||", "<<", ">>", "+=", "-=", "*=", "/=",
    "%=", "^=", "&=", "|=", "..", ".=", "//", "/*", "##", "#!",
];

pub fn write(page: &mut Page, tokens: &[Token]) -> Result<()> {
    let start = page.text.len();
    let tokens = without_trailing_commas(tokens);
    for (index, token) in tokens.iter().enumerate() {
        match index.checked_sub(1).map(|before| &tokens[before]) {
            Some(previous) if is_line_comment(previous) => page.write("\n"),
            Some(previous) if needs_gap(previous, token) => {
                page.write(if page.column > LINE_LENGTH && !token.verbatim { "\n" } else { " " });
            }
            _ => {}
        }
        page.token(token);
    }
    let again = lex(&page.text[start..], FileId::default());
    let is_same = again
        .is_ok_and(|again| again.code.iter().map(|it| it.text).eq(tokens.iter().map(|it| it.text)));
    ensure!(
        is_same,
        "minifying would change the code, which is a fault in cpkit\nhelp: leave out --minify"
    );
    Ok(())
}

/// A comma before `}` or `]` says nothing, unless a macro is there to see it.
fn without_trailing_commas<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut kept: Vec<Token> = Vec::with_capacity(tokens.len());
    let mut depth_in_macro = 0_usize;
    for (index, token) in tokens.iter().enumerate() {
        let back = |steps: usize| tokens.get(index.wrapping_sub(steps)).map_or("", |it| it.text);
        if token.kind == Kind::Open
            && (depth_in_macro > 0 || back(1) == "!" || back(3) == "macro_rules")
        {
            depth_in_macro += 1;
        } else if token.kind == Kind::Close && depth_in_macro > 0 {
            depth_in_macro -= 1;
        } else if matches!(token.text, "}" | "]") && back(1) == "," {
            kept.pop();
        }
        kept.push(*token);
    }
    kept
}

fn needs_gap(previous: &Token, next: &Token) -> bool {
    if next.lead.is_empty() {
        return !least_gap(Some(previous), next).is_empty();
    }
    if next.verbatim {
        return true;
    }
    let (last, first) =
        (previous.text.chars().next_back().unwrap_or(' '), next.text.chars().next().unwrap_or(' '));
    let is_number =
        previous.kind == Kind::Literal && previous.text.starts_with(|it: char| it.is_ascii_digit());
    match (previous.kind, next.kind) {
        (
            Kind::Word | Kind::Lifetime | Kind::Literal,
            Kind::Word | Kind::Lifetime | Kind::Literal,
        ) => true,
        // A prefix, a raw string's fence, or a decimal point.
        (Kind::Word | Kind::Lifetime | Kind::Literal, Kind::Punct) => {
            first == '#' || (is_number && first == '.')
        }
        (Kind::Punct, Kind::Literal) => last == '#' || last == '.',
        (Kind::Punct, Kind::Punct | Kind::Doc) => {
            PAIRS.iter().any(|pair| pair.chars().eq([last, first]))
        }
        _ => false,
    }
}
