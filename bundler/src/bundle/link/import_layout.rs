//! Lays out a library's `use` declarations anew, as shaking leaves gaps in their lists.
//!
//! ```text
//! use std::{                           use std::{cmp::max, mem};
//!     cmp::{max,},
//!     mem,
//! };
//! ```

use std::ops::Range;

use crate::bundle::syntax::{Code, Kind, Token, macro_rules_at, use_at};

/// A list whose tokens have more characters than this keeps its author's line breaks.
const LONGEST_LINE: usize = 80;

/// `tokens` with each `use` tidied. Those in a macro's rules or input stay as they are.
pub fn tidy_imports(tokens: Vec<Token>) -> Vec<Token> {
    let code = Code::new(tokens);
    let (mut output, mut at) = (Vec::with_capacity(code.len()), 0);
    while at < code.len() {
        let input = (code.back(at, 1) == "!" && code.is(at, Kind::Open)).then_some(at);
        let end = macro_rules_at(&code, at).or(input).map_or(at + 1, |open| code.after(open));
        output.extend(&code[at..end]);
        let declaration = use_at(&code, at, code.len());
        at = declaration.map_or(end, |it| {
            write_tree(&code, end..it.semicolon, &mut output);
            it.semicolon
        });
    }
    output
}

fn write_tree<'a>(code: &Code<'a>, tree: Range<usize>, output: &mut Vec<Token<'a>>) {
    let Some(open) = code.outermost(tree.clone()).find(|&at| code.text(at) == "{") else {
        return output.extend(&code[tree]);
    };
    output.extend(&code[tree.start..open]);
    let write_entry = |entry: &Range<usize>, lead, output: &mut Vec<Token<'a>>| {
        let first = output.len();
        write_tree(code, entry.clone(), output);
        output[first].lead = lead;
    };
    let entries = code.comma_separated(code.inside(open));
    // `a::{self}` may not be written as `a::self`.
    if let [only] = &entries[..]
        && code.text(only.start) != "self"
    {
        return write_entry(only, code[open].lead, output);
    }
    let length: usize = code[code.inside(open)].iter().map(|token| token.text.len()).sum();
    let lead_of = |at: usize, on_one_line| {
        let is_broken = length > LONGEST_LINE && code[at].lead.contains('\n');
        if is_broken { code[at].lead } else { on_one_line }
    };
    output.push(code[open]);
    for (count, entry) in entries.iter().enumerate() {
        write_entry(entry, lead_of(entry.start, if count == 0 { "" } else { " " }), output);
        output.extend((count + 1 < entries.len()).then_some(code[entry.end]));
    }
    let close = code.after(open) - 1;
    output.push(code[close].with_lead(lead_of(close, "")));
}
