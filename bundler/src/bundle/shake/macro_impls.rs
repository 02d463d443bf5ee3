//! Finds the methods in a macro's rules that can be dropped, although they have no nodes.
//!
//! Libraries often write one `impl` for all the integer types in a macro. Its methods wait for
//! their names to be used as any others do, and the linker cuts the dead ones out of the rules.
//!
//! ```text
//! ($($t:ty)*) => { $(impl Bits for $t {
//!     fn low(self) -> $t { … }                 `low` is used, and stays
//!     fn high(self) -> $t { … }                `high` is not, and goes
//! })* }
//! ```

use std::ops::Range;

use super::Context;
use super::impl_header::{HeaderReader, ImplKind};
use crate::bundle::resolve::Index;
use crate::bundle::syntax::{Code, ImplHeader, Item, header_end};

/// An `impl` in a macro's rules that is plain enough to be taken apart.
pub struct MacroImpl {
    pub kind: ImplKind,
    /// From the `impl` up to the brace that opens its body.
    pub header: Range<usize>,
    is_repeated: bool,
}

impl MacroImpl {
    /// Reads the `impl` that `range` starts with. It is `None` if that may be the `impl` of a type
    /// such as `impl Fn()`, if its body is a metavariable, or if its trait is unknown.
    pub fn read<'a>(index: &Index<'a>, context: Context<'a>, range: Range<usize>) -> Option<Self> {
        let (code, keyword) = (context.code, range.start);
        // An item starts after another, after an attribute, or first thing in a `$(…)`.
        let starts_item = matches!(code.back(keyword, 1), "{" | "}" | ";" | "]" | "unsafe")
            || code.back(keyword, 2) == "$";
        let open = header_end(code, range).filter(|&end| starts_item && code.text(end) == "{")?;
        if code.has_any(keyword + 1..open, &["impl", "fn"]) {
            return None;
        }
        let header = ImplHeader::read(code, keyword, open);
        let kind = HeaderReader::new(index, code, context.scope).kind(&header);
        let is_repeated = is_in_repetition(code, keyword);
        (kind != ImplKind::UnknownTrait).then_some(Self {
            kind,
            header: keyword..open,
            is_repeated,
        })
    }

    /// Whether the rule is still valid without `method`. A `$(…)*` must contain a metavariable that
    /// repeats, so a method in one may go only if the header has all the method's metavariables.
    pub fn can_lose(&self, code: &Code, method: &Item) -> bool {
        let is_in_header = |name| self.header.clone().any(|at| code.spells(at, &["$", name]));
        let dollars = method.range.clone().filter(|&at| code.text(at) == "$");
        let mut names = dollars.map(|at| code.text(at + 1));
        !self.is_repeated || names.all(|name| name == "crate" || is_in_header(name))
    }
}

/// Whether a `$(…)` of the rule that `at` is in encloses it.
fn is_in_repetition(code: &Code, at: usize) -> bool {
    let mut around = code.brackets_around(at).take_while(|&open| code.back(open, 1) != "=>");
    around.any(|open| code.back(open, 1) == "$")
}
