//! Makes a library of each snippet's module that was pasted into the solution, so that it is printed
//! as any library is: below the solution, without comments, and minified if that is asked for.
//!
//! ```text
//! // cpkit:begin v1 f                       use self::lib::f;
//! use self::lib::f;                         fn main() { f() }
//! pub mod lib {
//!     /// Does nothing.                     pub mod lib {
//!     pub fn f() {}                             pub fn f() {}
//! }                                         }
//! // cpkit:end 0123456789abcdef
//! fn main() { f() }
//! ```

use super::{LibraryModule, Linked};
use crate::bundle::load::{Sources, TokenWriter};
use crate::bundle::syntax::pasted::{BEGIN, END, pasted_items};
use crate::bundle::syntax::{Code, Item, Kind, Token};
use crate::project::SOLUTION;

pub fn move_to_libraries<'a>(linked: &mut Linked<'a>, sources: &'a Sources<'a>) {
    let code = Code::new(linked.solution.clone());
    let (mut solution, mut copied) = (TokenWriter::new(sources), 0);
    for module in pasted_items(&code).iter().filter(|it| code.has(it.attributes(), "warnings")) {
        let Some(name) = module.name else { continue };
        solution.extend(code[copied..module.range.start].iter().copied());
        solution.carry(code[module.range.start].lead.trim_end());
        copied = module.range.end;
        let tokens = without_documentation(&code, module, sources);
        linked.libraries.push(LibraryModule { krate: SOLUTION, name: name.to_owned(), tokens });
    }
    solution.extend(code[copied..].iter().copied());
    let (mut tokens, carried) = solution.finish();
    // What is left is no longer a block that `snippet --into` could keep.
    for token in tokens.iter_mut().filter(|it| it.lead.contains("cpkit:")) {
        token.lead = sources.intern(&without_markers(token.lead));
    }
    (linked.solution, linked.tail) = (tokens, without_markers(&(carried + &linked.tail)));
}

/// The tokens of `module`, with only those comments that a macro may read.
fn without_documentation<'a>(
    code: &Code<'a>,
    module: &Item,
    sources: &'a Sources<'a>,
) -> Vec<Token<'a>> {
    let mut output = TokenWriter::new(sources);
    let is_in_macro = |at| {
        code.brackets_around(at)
            .any(|open| code.is_macro_input(open) || code.back(open, 3) == "macro_rules")
    };
    for at in module.range.clone() {
        if code.is(at, Kind::Doc) && !is_in_macro(at) {
            output.skip(&code[at]);
        } else {
            output.push(code[at]);
        }
    }
    let (mut tokens, _) = output.finish();
    tokens[0].lead = "";
    tokens
}

fn without_markers(comments: &str) -> String {
    let is_marker = |line: &str| {
        let first =
            line.trim_start().strip_prefix("//").and_then(|it| it.split_whitespace().next());
        matches!(first, Some(BEGIN | END))
    };
    comments.split_inclusive('\n').filter(|line| !is_marker(line)).collect()
}
