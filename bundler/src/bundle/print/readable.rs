//! Writes a library with its author's line breaks and indentation, and without its comments.
//!
//! A module's file now stands inside braces, so its lines move right by a step for each module
//! around it. Several empty lines become one, and none is left just inside a bracket.
//!
//! ```text
//! // a.rs                       pub mod a {
//! fn f() {                          fn f() {
//!                                       g();
//!     g(); // Why.                  }
//! }                             }
//! ```

use super::writer::{Writer, with_previous};
use crate::bundle::load::Sources;
use crate::bundle::syntax::{Kind, Token};

const INDENT: &str = "    ";

/// Writes `tokens`, which are the whole `mod` of a library.
pub fn write(writer: &mut Writer, tokens: &[Token], sources: &Sources) {
    let body = tokens.iter().position(|token| token.text == "{").unwrap_or(0) + 1..tokens.len() - 1;
    let mut indent = String::new();
    // A closing bracket that starts a line is indented as the line of its opening bracket was.
    let mut bracket_indents: Vec<String> = Vec::new();
    for (at, (previous, token)) in with_previous(tokens).enumerate() {
        let bracket_indent = if token.kind == Kind::Close { bracket_indents.pop() } else { None };
        if token.lead.contains('\n') || previous.is_some_and(Token::is_line_comment) {
            let mut lines = token.lead.split('\n');
            lines.next();
            let own_line = lines.next_back().unwrap_or_default();
            let is_beside_bracket =
                token.kind == Kind::Close || previous.is_some_and(|it| it.kind == Kind::Open);
            let has_empty_line = lines.any(|line| line.trim().is_empty()) && !is_beside_bracket;
            let depth = if body.contains(&at) { sources.depth(token.origin.file) } else { 0 };
            let own_indent = &own_line[..own_line.len() - own_line.trim_start().len()];
            indent = bracket_indent.unwrap_or_else(|| INDENT.repeat(depth) + own_indent);
            writer.write(if has_empty_line { "\n\n" } else { "\n" });
            writer.write(&indent);
        } else {
            writer.write(if token.lead_after(previous).is_empty() { "" } else { " " });
        }
        if token.kind == Kind::Open {
            bracket_indents.push(indent.clone());
        }
        writer.write_token(token);
    }
}
