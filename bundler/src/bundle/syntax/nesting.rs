//! Bounds how deep a parser could recurse on some tokens, before syn is given them.
//!
//! A parser recurses at every bracket, and may do so at every token of a chain such as `a + b + …`,
//! `&&&…` or `else if … else if …`. Too much of either would overflow its stack, which no error
//! handling can catch. A chain ends where the parser must have returned: at a `;`, at a `,`, or
//! after the block that ends a statement.

use super::lex::SyntaxError;
use super::token::{Code, Kind, Origin};

const MOST_BRACKETS: usize = 1_000;
/// The most tokens in a chain, together with the chains that lead to the brackets around it.
const LONGEST_CHAIN: usize = 20_000;

/// What is known of one bracket's contents so far.
#[derive(Default)]
struct Bracket {
    /// The length of the chains that lead to this bracket.
    around: usize,
    /// The length of the current chain inside it.
    chain: usize,
    /// Each `<` of generics and `|` of a closure that is still open, with the chain's length there.
    /// A comma in such a list takes the chain back to that length only.
    lists: Vec<(char, usize)>,
    /// Whether it is in a macro's input or rules, where syn parses nothing but the brackets.
    is_in_macro: bool,
}

pub fn check_nesting(code: &Code) -> Result<(), SyntaxError> {
    let (mut outer, mut bracket) = (Vec::new(), Bracket::default());
    for (at, token) in code.iter().enumerate() {
        if token.kind == Kind::Open {
            let inner = bracket.open(code, at);
            outer.push(std::mem::replace(&mut bracket, inner));
        } else if token.kind == Kind::Close {
            bracket = outer.pop().unwrap_or_default();
            if token.text == "}" && starts_statement(code, at + 1) {
                bracket.chain = 0;
            }
        } else if !bracket.is_in_macro && token.kind != Kind::Doc {
            bracket.extend_chain(code, at);
        }
        let message = if outer.len() > MOST_BRACKETS {
            format!("brackets nest more than {MOST_BRACKETS} deep")
        } else if bracket.around + bracket.chain > LONGEST_CHAIN {
            format!("an expression or type nests or chains more than {LONGEST_CHAIN} tokens")
        } else {
            continue;
        };
        let Origin { line, column, .. } = token.origin;
        return Err(SyntaxError { line, column, message, is_limit: true });
    }
    Ok(())
}

/// Whether the token at `at`, which follows a `}`, starts a new statement or item.
fn starts_statement(code: &Code, at: usize) -> bool {
    let is_new_word = code.is(at, Kind::Word) && !matches!(code.text(at), "else" | "as" | "in");
    is_new_word || code.text(at) == "#" || code.is(at, Kind::Doc)
}

impl Bracket {
    /// Counts the bracket that opens at `at` inside this one, and returns its state.
    fn open(&mut self, code: &Code, at: usize) -> Self {
        let is_macro = code.is_macro_input(at) || code.back(at, 3) == "macro_rules";
        // Attributes stand in a flat list, so the `#` that was just counted is taken back.
        let is_attribute = code.back(at, 1) == "#" || code.back(at, 2) == "#";
        self.chain = if is_attribute { self.chain.saturating_sub(1) } else { self.chain + 1 };
        let is_in_macro = self.is_in_macro || is_macro;
        Self { around: self.around + self.chain, is_in_macro, ..Self::default() }
    }

    fn extend_chain(&mut self, code: &Code, at: usize) {
        self.chain += 1;
        // After a value, a `|` is an operator. Anywhere else it opens a closure's parameters.
        let ends_value =
            |at| code.name(at).is_some() || code.is(at, Kind::Literal) || code.is(at, Kind::Close);
        let innermost = self.lists.last().map(|&(opener, _)| opener);
        match code.text(at) {
            ";" | "=>" => (self.chain, self.lists) = (0, Vec::new()),
            "," => self.chain = self.lists.last().map_or(0, |&(_, chain)| chain),
            "<" if code.back(at, 1) != "<" && !matches!(code.text(at + 1), "<" | "=") => {
                self.lists.push(('<', self.chain));
            }
            ">" if innermost == Some('<') => drop(self.lists.pop()),
            "|" if innermost == Some('|') => drop(self.lists.pop()),
            "|" if !ends_value(at.wrapping_sub(1)) => self.lists.push(('|', self.chain)),
            _ => {}
        }
    }
}
