//! Invisible groups, in which a macro passes on an expression, a type or a pattern as one piece.
//!
//! While calls are being expanded, the brackets `«` and `»` stand for such a group. Text has no way
//! to write one, so in the end it becomes parentheses, or nothing where that means the same.
//!
//! ```text
//! «1 + 2» * «x»      =>      (1 + 2) * x
//! ```

use syn::Expr;

use crate::bundle::syntax::{Code, Kind, Token};

pub const OPEN: &str = "«";
pub const CLOSE: &str = "»";

pub fn is_group_bracket(token: &Token) -> bool {
    token.text == OPEN || token.text == CLOSE
}

/// `tokens` in a group, which takes over the spacing before them.
pub fn grouped<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let [first, rest @ ..] = tokens else { return Vec::new() };
    let open = Token::new(Kind::Open, OPEN, first.lead, first.origin);
    let close = Token::new(Kind::Close, CLOSE, "", first.origin);
    [&[open, first.with_lead("")], rest, &[close]].concat()
}

/// `tokens` as text that syn can parse, and the byte at which each token starts in that text.
pub fn text_for_syn(tokens: &[Token]) -> (String, Vec<usize>) {
    let (mut text, mut offsets) = (String::new(), Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        let is_dollar_of_crate = tokens.get(at + 1).is_some_and(|it| it.text == "crate");
        text.extend((!token.lead.is_empty() || token.kind != Kind::Punct).then_some(' '));
        // A token that is left out starts where the next one does.
        offsets.push(text.len());
        text += match token.text {
            OPEN => "",
            "$" if is_dollar_of_crate => "",
            _ if token.text == CLOSE || token.kind == Kind::Doc => " ",
            text => text,
        };
    }
    let is_left_out = |at: usize| tokens[at].text == OPEN || tokens[at].text == "$";
    for at in (1..tokens.len()).rev().filter(|&at| is_left_out(at - 1)) {
        offsets[at - 1] = offsets[at];
    }
    (text, offsets)
}

pub fn without_groups(tokens: Vec<Token<'_>>) -> Vec<Token<'_>> {
    let (code, mut plain) = (Code::new(tokens), Vec::new());
    let (mut has_parentheses, mut lead) = (Vec::new(), None);
    for (at, &token) in code.iter().enumerate() {
        let mut token = token;
        if token.text == OPEN {
            has_parentheses.push(needs_parentheses(&code, at));
            token.text = "(";
            if has_parentheses.last() == Some(&false) {
                lead.get_or_insert(token.lead);
                continue;
            }
        } else if token.text == CLOSE {
            token.text = ")";
            if has_parentheses.pop() == Some(false) {
                continue;
            }
        }
        plain.push(token.with_lead(lead.take().unwrap_or(token.lead)));
    }
    plain
}

/// Whether a neighbour of the group at `open` could bind more tightly than an operator inside it.
fn needs_parentheses(code: &Code, open: usize) -> bool {
    // After `as u8`, a `<` would start the type's arguments.
    if code.back(open, 1) == "as" && code.text(code.after(open)) == "<" {
        return true;
    }
    let is_operator_assignment = code.is(open.wrapping_sub(2), Kind::Punct);
    let starts_alone = match code.back(open, 1) {
        "" | "(" | "[" | "{" | "}" | "," | ";" | ":" | "=>" | "->" | OPEN => true,
        "=" => !is_operator_assignment,
        _ => false,
    };
    let ends_alone =
        matches!(code.text(code.after(open)), "" | ")" | "]" | "}" | "," | ";" | CLOSE);
    if starts_alone && ends_alone {
        return false;
    }
    syn::parse_str(&text_for_syn(&code[code.inside(open)]).0).is_ok_and(|expression| {
        let is_statement = matches!(expression, Expr::Block(_)) && starts_alone;
        !is_statement
            && !matches!(
                expression,
                Expr::Array(_)
                    | Expr::Call(_)
                    | Expr::Field(_)
                    | Expr::Index(_)
                    | Expr::Infer(_)
                    | Expr::Lit(_)
                    | Expr::Macro(_)
                    | Expr::MethodCall(_)
                    | Expr::Paren(_)
                    | Expr::Path(_)
                    | Expr::Repeat(_)
                    | Expr::Try(_)
                    | Expr::Tuple(_)
            )
    })
}
