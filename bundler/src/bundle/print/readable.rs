//! Writes a library with its author's line breaks, and without its comments.
//!
//! Judges count bytes, so indentation is a tab for each level, and a module is no level. Several
//! empty lines become one, and none is left just inside a bracket or after an attribute.
//!
//! ```text
//! mod a {                       mod a {
//!     fn f() {                  fn f() {
//!                               →   g()
//!         g() // Why.           →   →   .h();
//!             .h();             }
//!     }                         }
//! }
//! ```

use super::writer::{Writer, with_previous};
use crate::bundle::syntax::{Kind, Token};

/// What is known of the lines inside one bracket.
#[derive(Default)]
struct Block {
    /// The indentation of the line that opened it, which its closing bracket gets too.
    outer_tabs: usize,
    inner_tabs: usize,
    /// How far the author indented the first line of the current item or statement.
    statement_width: Option<usize>,
}

impl Block {
    /// The indentation of a line that the author indented by `width`. If that is more than the
    /// statement's first line has, the line continues the statement, and gets one more tab.
    fn tabs_for(&mut self, width: usize) -> usize {
        self.inner_tabs + usize::from(width > *self.statement_width.get_or_insert(width))
    }
}

/// Writes `tokens`, which are the whole `mod` of a library.
pub fn write(writer: &mut Writer, tokens: &[Token]) {
    let (mut block, mut enclosing, mut tabs) = (Block::default(), Vec::new(), 0);
    for (at, (previous, token)) in with_previous(tokens).enumerate() {
        let is_first_inside = previous.is_some_and(|it| it.kind == Kind::Open);
        let is_close = token.kind == Kind::Close;
        if is_first_inside && is_close && !token.verbatim {
            // Brackets that shaking has emptied close at once.
        } else if token.lead.contains('\n') || previous.is_some_and(Token::is_line_comment) {
            let mut lines = token.lead.split('\n').skip(1).collect::<Vec<_>>();
            let own_line = lines.pop().unwrap_or_default();
            let is_attached = previous.is_some_and(|it| it.text == "]" || it.kind == Kind::Doc);
            let follows_end = previous.is_some_and(|it| matches!(it.text, ";" | "}"));
            if (is_attached || follows_end) && token.text != "." {
                block.statement_width = None;
            }
            let width = own_line.len() - own_line.trim_start().len();
            tabs = if is_close { block.outer_tabs } else { block.tabs_for(width) };
            let has_empty_line = lines.iter().any(|line| line.trim().is_empty());
            let keeps_it = has_empty_line && !(is_first_inside || is_close || is_attached);
            writer.write(if keeps_it { "\n\n" } else { "\n" });
            writer.write(&"\t".repeat(tabs));
        } else if !token.lead_after(previous).is_empty() {
            writer.write(" ");
        }
        if token.kind == Kind::Open {
            let is_module = at >= 2 && tokens[at - 2].text == "mod";
            let inner_tabs = tabs + usize::from(!is_module);
            let inner = Block { outer_tabs: tabs, inner_tabs, statement_width: None };
            enclosing.push(std::mem::replace(&mut block, inner));
        } else if is_close {
            tabs = block.outer_tabs;
            block = enclosing.pop().unwrap_or_default();
        }
        writer.write_token(token);
    }
}
