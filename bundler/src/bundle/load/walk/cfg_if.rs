//! Takes a library's call of `cfg_if!` as the items that it stands for.
//!
//! ```text
//! cfg_if! {
//!     if #[cfg(test)] { mod mock; }
//!     else if #[cfg(unix)] { mod a; use a::*; }   =>   #[cfg(unix)] mod a { … } #[cfg(unix)] use a::*;
//!     else { mod b; }                                  #[cfg(not(unix))] mod b { … }
//! }
//! ```
//!
//! Crates such as libc put whole trees of modules into such calls. As a macro's input, they could
//! only be kept or dropped together, with the code for every platform.

use std::ops::Range;

use super::mount::starts_item;
use super::{Cursor, Surroundings, Walk};
use crate::bundle::syntax::{Code, MacroCall, Token, attribute_at};
use crate::support::error::Result;

struct Branch {
    /// The last `else` has none.
    predicate: Option<Range<usize>>,
    items: Range<usize>,
}

impl<'a> Walk<'_, 'a> {
    /// Gives the index after `call`, or `None` if it is no such call and nothing was written.
    pub(super) fn cfg_if(
        &mut self,
        cursor: Cursor<'_, 'a>,
        call: &MacroCall<'a>,
    ) -> Result<Option<usize>> {
        let code = &cursor.file.lexed.code;
        let is_taken = call.path.last() == Some("cfg_if")
            && !self.is_solution
            && cursor.within == Surroundings::Items
            && starts_item(code, call);
        let Some(branches) = is_taken.then(|| branches(code, call.open)).flatten() else {
            return Ok(None);
        };
        // The call's own attributes, and then one for each earlier branch that the judge may take.
        let mut shared = self.output.take_trailing_attributes();
        for Branch { predicate, items } in branches {
            let decide = |it: &Range<usize>| self.unit.config.decide(code, it.clone());
            match (predicate.as_ref().map_or(Some(true), decide), predicate) {
                (Some(false), _) => {}
                (None, Some(predicate)) => {
                    let own = self.wrapped(code, ["\n#[cfg(", ")]"], predicate.clone());
                    self.items_under(cursor, items, &[shared.clone(), own].concat())?;
                    shared.extend(self.wrapped(code, ["\n#[cfg(not(", "))]"], predicate));
                }
                _ => {
                    self.items_under(cursor, items, &shared)?;
                    break;
                }
            }
        }
        let end = code.after(call.open);
        Ok(Some(end + usize::from(code.text(end) == ";")))
    }

    fn wrapped(&self, code: &Code<'a>, around: [&str; 2], inner: Range<usize>) -> Vec<Token<'a>> {
        let [before, after] = around.map(|text| self.sources.glue(text, code[inner.start].origin));
        [before, self.unit.config.settle(code, inner), after].concat()
    }
}

/// The branches in the bracket at `open`, if it holds just what `cfg_if!` takes.
fn branches(code: &Code, open: usize) -> Option<Vec<Branch>> {
    let (mut branches, mut at) = (Vec::new(), open + 1);
    loop {
        let mut predicate = None;
        if code.spells(at, &["if", "#", "[", "cfg", "("]) {
            let [only] = &code.comma_separated(code.inside(at + 4))[..] else { return None };
            (predicate, at) = (Some(only.clone()), attribute_at(code, at + 1)?.range.end);
        }
        if code.text(at) != "{" {
            return None;
        }
        branches.push(Branch { predicate, items: code.inside(at) });
        at = code.after(at);
        if code.text(at) != "else" {
            return (at == code.inside(open).end).then_some(branches);
        }
        at += 1;
    }
}
