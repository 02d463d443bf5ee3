//! Bounds how deep a parser could recurse on some tokens, before one is let loose on them.

use super::lex::SyntaxError;
use super::token::{Code, Kind};

const MOST_BRACKETS: usize = 1_000;
/// The most tokens in an unbroken chain such as `a + b + …` or `&&&…`, with those around it.
const LONGEST_CHAIN: usize = 20_000;

/// What is known of one bracket's contents so far.
#[derive(Clone, Default)]
struct Level {
    /// The chain that leads to this bracket.
    around: usize,
    chain: usize,
    /// The chain's length at each open `<` or `|`, inside which a comma does not end it.
    lists: Vec<(char, usize)>,
    /// A macro's input is not parsed.
    in_macro: bool,
}

pub fn check_nesting(code: &Code) -> Result<(), SyntaxError> {
    let mut outer: Vec<Level> = Vec::new();
    let mut level = Level::default();
    for (index, token) in code.iter().enumerate() {
        if token.kind == Kind::Open {
            let is_call = code.back(index, 1) == "!" && code.name(index.wrapping_sub(2)).is_some();
            let in_macro = level.in_macro || is_call || code.back(index, 3) == "macro_rules";
            // An attribute is no link of the chain.
            let is_attribute = code.back(index, 1) == "#" || code.back(index, 2) == "#";
            level.chain =
                if is_attribute { level.chain.saturating_sub(1) } else { level.chain + 1 };
            let inner = Level { around: level.around + level.chain, in_macro, ..Level::default() };
            outer.push(std::mem::replace(&mut level, inner));
        } else if token.kind == Kind::Close {
            level = outer.pop().unwrap_or_default();
            let next = code.text(index + 1);
            let starts_anew =
                code.is(index + 1, Kind::Word) && !matches!(next, "else" | "as" | "in");
            if token.text == "}" && (starts_anew || next == "#" || code.is(index + 1, Kind::Doc)) {
                level.chain = 0;
            }
        } else if !level.in_macro && token.kind != Kind::Doc {
            level.step(code, index);
        }
        let message = if outer.len() > MOST_BRACKETS {
            format!("brackets nest more than {MOST_BRACKETS} deep")
        } else if level.around + level.chain > LONGEST_CHAIN {
            format!("an expression or type nests or chains more than {LONGEST_CHAIN} tokens")
        } else {
            continue;
        };
        return Err(SyntaxError {
            line: token.origin.line,
            column: token.origin.column,
            message,
            is_limit: true,
        });
    }
    Ok(())
}

impl Level {
    fn step(&mut self, code: &Code, index: usize) {
        self.chain += 1;
        let previous = index.wrapping_sub(1);
        let follows_value = code.name(previous).is_some()
            || code.is(previous, Kind::Literal)
            || code.is(previous, Kind::Close);
        let innermost = self.lists.last().map(|&(bracket, _)| bracket);
        match code.text(index) {
            ";" | "=>" => (self.chain, self.lists) = (0, Vec::new()),
            "," => self.chain = self.lists.last().map_or(0, |&(_, chain)| chain),
            "<" if code.text(previous) != "<" && !matches!(code.text(index + 1), "<" | "=") => {
                self.lists.push(('<', self.chain));
            }
            ">" if innermost == Some('<') => drop(self.lists.pop()),
            "|" if innermost == Some('|') => drop(self.lists.pop()),
            "|" if !follows_value => self.lists.push(('|', self.chain)),
            _ => {}
        }
    }
}
