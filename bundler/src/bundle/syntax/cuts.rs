//! Takes stretches out of some code, and keeps its layout.
//!
//! ```text
//! #[derive(Clone, Debug)] struct A;      cut the entry `Clone`      #[derive(Debug)] struct A;
//! ```

use std::collections::BTreeSet;
use std::ops::Range;

use super::attribute::attribute_at;
use super::token::{Code, Kind, Token, glue};

/// Which tokens of one `Code` are cut.
#[derive(Clone, Default, serde::Deserialize, serde::Serialize)]
pub struct Cuts {
    tokens: BTreeSet<usize>,
    /// Where those cuts start that are the inside of a function's body.
    bodies: BTreeSet<usize>,
}

impl Cuts {
    pub fn cut(&mut self, range: Range<usize>) {
        self.tokens.extend(range);
    }

    /// Cuts the inside of a function's body, which becomes `unreachable!()`.
    pub fn cut_body(&mut self, range: Range<usize>) {
        self.bodies.insert(range.start);
        self.cut(range);
    }

    /// Cuts the entries of the attributes in `range` that `is_unwanted` picks. An entry is all that
    /// an attribute holds, or one element of the list in a `derive` or a `cfg_attr`. An attribute
    /// that is left with an empty `derive` goes too.
    pub fn cut_entries(
        &mut self,
        code: &Code,
        range: Range<usize>,
        is_unwanted: impl Fn(Range<usize>) -> bool,
    ) {
        for attribute in range.filter_map(|at| attribute_at(code, at)) {
            for open in attribute.meta.clone().filter(|&at| code.text(at) == "(") {
                let (name, list) = (code.back(open, 1), code.inside(open));
                // A `cfg_attr` starts with its predicate, and needs the comma after that.
                let entries = code
                    .comma_separated(list.clone())
                    .into_iter()
                    .skip(usize::from(name == "cfg_attr"));
                for entry in entries
                    .filter(|it| matches!(name, "derive" | "cfg_attr") && is_unwanted(it.clone()))
                {
                    self.cut(entry.start..entry.end + usize::from(code.text(entry.end) == ","));
                    let left =
                        list.clone().rfind(|&at| name == "derive" && !self.tokens.contains(&at));
                    self.tokens.extend(left.filter(|&at| code.text(at) == ","));
                }
            }
            let left = attribute
                .meta
                .clone()
                .filter(|&at| !self.tokens.contains(&at))
                .map(|at| code.text(at));
            if left.eq(["derive", "(", ")"])
                || (!attribute.meta.is_empty() && is_unwanted(attribute.meta))
            {
                self.cut(attribute.range);
            }
        }
    }

    /// The tokens that are left. What follows a cut moves into its place.
    pub fn apply<'a>(&self, code: &Code<'a>) -> Vec<Token<'a>> {
        let (mut kept, mut lead) = (Vec::new(), None);
        for (at, token) in code.iter().enumerate() {
            if self.tokens.contains(&at) {
                // A function may have been cut whole since its body was.
                if self.bodies.contains(&at) && !self.tokens.contains(&(at - 1)) {
                    let body = glue("unreachable!()", token.origin);
                    kept.push(body[0].with_lead(token.lead));
                    kept.extend(&body[1..]);
                }
                lead.get_or_insert(token.lead);
            } else {
                let lead = lead
                    .take()
                    .filter(|_| token.kind != Kind::Close && token.lead.trim().is_empty());
                kept.push(token.with_lead(lead.unwrap_or(token.lead)));
            }
        }
        kept
    }
}
