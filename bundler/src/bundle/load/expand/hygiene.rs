//! Tells when writing a macro out as text could mix up its variables with its caller's.
//!
//! ```text
//! macro_rules! sum { ($e:expr) => { for i in 0..3 { total += $e } } }
//! sum!(i)          To rustc these are two variables called `i`. In text they are one.
//! ```

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::bundle::syntax::{Code, Kind, format_captures, rules};

/// Whether the rules in `definition` and the tokens in `range` may each have a variable or a label
/// of the same name.
pub fn may_clash(definition: &Code, code: &Code, range: Range<usize>) -> bool {
    let bodies = rules(definition, 0).into_iter().flat_map(|rule| variables(definition, rule.body));
    let own: FxHashSet<_> = bodies.collect();
    let is_own = |at| {
        code.name(at).is_some_and(|name| name.starts_with(char::is_uppercase) && own.contains(name))
    };
    range.clone().any(is_own) || variables(code, range).any(|name| own.contains(&name))
}

/// Every word that could be a variable or a label. Items and fields have no hygiene.
fn variables(code: &Code, range: Range<usize>) -> impl Iterator<Item = String> {
    range.flat_map(|at| {
        let is_lone = !matches!(code.back(at, 1), "$" | "@" | "." | "::" | "fn")
            && !matches!(code.text(at + 1), "::" | "!");
        let is_label = code.is(at, Kind::Lifetime)
            && (matches!(code.back(at, 1), "break" | "continue")
                || matches!(code.text(at + 2), "for" | "loop" | "while" | "{"));
        let is_bound = matches!(code.back(at, 1), "let" | "mut" | "for")
            && matches!(code.text(at + 1), "=" | ":" | "in");
        let is_in_attribute = || code.brackets_around(at).any(|open| code.back(open, 1) == "#");
        let name = code
            .name(at)
            .filter(|name| is_lone && (is_bound || !is_type(name)) && !is_in_attribute());
        let captures = format_captures(if code.is(at, Kind::Literal) { code.text(at) } else { "" });
        name.into_iter().chain(is_label.then(|| code.text(at))).chain(captures).map(str::to_owned)
    })
}

/// A name that `let` or `for` binds is a variable even if this says so, as `N` often is in a contest.
fn is_type(name: &str) -> bool {
    let is_number = |width: &str| {
        width == "size" || width.parse::<u8>().is_ok_and(|bits| bits >= 8 && bits.is_power_of_two())
    };
    name.starts_with(char::is_uppercase)
        || matches!(name, "bool" | "char" | "str")
        || name.strip_prefix(['f', 'i', 'u']).is_some_and(is_number)
}
