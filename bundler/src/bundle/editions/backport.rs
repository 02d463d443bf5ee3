//! Rewrites code of edition 2024 so that older editions drop its temporaries at the same moment.
//!
//! Both rewrites put the expression in a `let`, whose temporaries end with it in every edition.

use crate::bundle::load::Sources;
use crate::bundle::syntax::words::is_plain_macro;
use crate::bundle::syntax::{Code, Kind, Token};

/// Text to put before the token at an index.
pub type Insertion = (usize, &'static str);

/// The fix for what `lint` found at the token `at`, where there is one.
pub fn fix(lint: &str, code: &Code, at: usize) -> Option<Vec<Insertion>> {
    match lint {
        "if_let_rescope" => before_else(code, at),
        "tail_expr_drop_order" => before_locals(code, at),
        _ => None,
    }
}

/// `if let … {A} else …` becomes `if let Some(it) = { let it = if let … { Some({A}) } else { None }; it } { it } else …`,
/// all along an `else if` chain, for which rustc reports only the first.
fn before_else(code: &Code, at: usize) -> Option<Vec<Insertion>> {
    let mut keyword = if code.text(at) == "if" { at } else { at.checked_sub(1)? };
    let mut insertions = Vec::new();
    while code.text(keyword) == "if" {
        let ends = |&index: &usize| {
            matches!(code.text(index), "if" | "else" | ";") || code.is(index, Kind::Close)
        };
        let end = code.outermost(keyword + 1..code.len()).find(ends)?;
        let body = code.outermost(keyword..end).last()?;
        if code.text(body) != "{" && code.text(end) == "if" {
            return None;
        } else if code.text(body) != "{" || code.text(end) != "else" {
            break;
        }
        if code.text(keyword + 1) == "let" {
            insertions.extend([
                (keyword, "if let ::core::option::Option::Some(outcome) = { let outcome ="),
                (body, "{ ::core::option::Option::Some("),
                (end, ") } else { ::core::option::Option::None }; outcome } { outcome }"),
            ]);
        }
        keyword = end + 1;
    }
    (!insertions.is_empty()).then_some(insertions)
}

/// `{ …; TAIL }` becomes `{ …; let it = { TAIL }; it }`.
fn before_locals(code: &Code, at: usize) -> Option<Vec<Insertion>> {
    let mut around =
        (0..at).rev().filter(|&open| code.is(open, Kind::Open) && code.after(open) > at);
    // The block may be one that a macro puts around its input.
    let hides_block = |open| {
        code.back(open, 1) == "!" && code.name(open - 2).is_some_and(|it| !is_plain_macro(it))
    };
    let is_literal = |open| matches!(code.text(open + 2), ":" | ",") || code.text(open + 1) == "..";
    let block =
        around.find(|&open| hides_block(open) || (code.text(open) == "{" && !is_literal(open)))?;
    let statements = code.outermost(block + 1..at).filter(|&index| code.text(index) == ";");
    let start = statements.last().unwrap_or(block) + 1;
    (!hides_block(block))
        .then(|| vec![(start, "let outcome = {"), (code.after(block) - 1, "}; outcome")])
}

/// Makes the `insertions`, whose indexes run through all of `parts` as if those were one list.
pub fn apply<'a>(
    parts: &mut [&mut Vec<Token<'a>>],
    mut insertions: Vec<Insertion>,
    sources: &Sources<'a>,
) {
    // Where a block's tail starts with an `if let`, the `let` goes around it.
    insertions.sort_by_key(|&(at, text)| (at, !text.starts_with("let"), text));
    insertions.dedup();
    let mut start: usize = parts.iter().map(|tokens| tokens.len()).sum();
    // From the end, so that no insertion moves the place of another.
    for tokens in parts.iter_mut().rev() {
        start -= tokens.len();
        while let Some((at, text)) = insertions.pop_if(|(at, _)| *at >= start) {
            let at = at - start;
            let mut new = sources.glue(text, tokens[at].origin);
            new[0].lead = std::mem::replace(&mut tokens[at].lead, " ");
            tokens.splice(at..at, new);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bundle::testing::with_program;
    use crate::project::SOLUTION;

    /// `body` with the fix for what `lint` found at the first `word`.
    fn fixed(lint: &str, word: &str, body: &str) -> Option<String> {
        with_program(&[("main.rs", &format!("fn f() {{ {body} }}"))], |program| {
            let code = program.code(SOLUTION);
            let insertions = fix(lint, code, code.iter().position(|it| it.text == word).unwrap())?;
            let mut tokens = code.to_vec();
            apply(&mut [&mut tokens], insertions, program.sources);
            let text: String =
                tokens[5..tokens.len() - 1].iter().flat_map(|it| [it.lead, it.text]).collect();
            Some(text.trim().replace("::core::option::Option::", ""))
        })
    }

    #[test]
    fn a_last_expression_is_bound_before_the_block_ends() {
        let fixed = |body| fixed("tail_expr_drop_order", "B", body);
        assert_eq!(
            fixed("let a = A; g(S { b: B })").unwrap(),
            "let a = A; let outcome = { g(S { b: B }) }; outcome"
        );
        assert_eq!(fixed("let a = A; unknown!(B)"), None);
    }

    #[test]
    fn an_if_let_ends_before_its_else_starts() {
        assert_eq!(
            fixed("if_let_rescope", "if", "if let A = g() { 1 } else { 2 }").unwrap(),
            "if let Some(outcome) = { let outcome = if let A = g() { Some( { 1 } ) } else { None }; outcome } { outcome } else { 2 }"
        );
    }
}
