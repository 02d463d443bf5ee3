//! Tells the snippets that were pasted into a solution from its author's own code.
//!
//! Each item of a snippet starts with two attributes that nobody else writes together:
//!
//! ```text
//! #[allow(unused_imports)] #[rustfmt::skip] use self::lib_gcd::gcd;
//! #[rustfmt::skip] #[allow(warnings)] pub mod lib_gcd { … }
//! ```

use super::item::{Item, ItemKind, items_in};
use super::token::Code;

/// The first words of the comments around the block that `snippet --into` keeps.
pub const BEGIN: &str = "cpkit:begin";
pub const END: &str = "cpkit:end";

/// The items at the top of `solution` that are snippets'.
pub fn pasted_items<'a>(solution: &Code<'a>) -> Vec<Item<'a>> {
    let items = items_in(solution, 0..solution.len()).into_iter();
    items.filter(|item| is_pasted(solution, item)).collect()
}

fn is_pasted(code: &Code, item: &Item) -> bool {
    let has = |words: &[&str]| item.attributes().any(|at| code.spells(at, words));
    matches!(item.kind, ItemKind::Module | ItemKind::Use)
        && has(&["rustfmt", "::", "skip"])
        && (has(&["allow", "(", "warnings"]) || has(&["allow", "(", "unused_imports"]))
}
