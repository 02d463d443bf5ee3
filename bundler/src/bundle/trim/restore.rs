//! Finds the part that an error of rustc's misses.
//!
//! An error names what it misses, and for which type. So each part that was cut is ranked by the
//! words that it shares with the error, and the best are put back. The wording is no stable
//! interface, but a wrong guess costs only bytes, or another round.
//!
//! ```text
//! the trait bound `Pos: Add<Dir>` is not satisfied       impl Add<Dir> for Pos     first
//!                                                        impl Add<u8> for Pos      second
//!                                                        impl Add for Dir3         third
//! ```

use cargo_metadata::diagnostic::Diagnostic;
use rustc_hash::FxHashSet;

use super::operators;
use super::parts::{Part, PartId, PartKind, Parts};
use crate::project::diagnostics::code_of;

/// The errors that do not name the trait which they miss.
const UNNAMED_TRAITS: [(&str, &str); 6] = [
    ("E0594", "IndexMut DerefMut"),
    ("E0596", "IndexMut DerefMut"),
    ("E0608", "Index Deref"),
    ("E0609", "Deref"),
    ("E0614", "Deref"),
    ("E0665", "Default"),
];

/// The methods of std's traits that an error can miss without naming the trait.
const STANDARD_METHODS: [(&str, &str); 9] = [
    ("clone", "Clone"),
    ("cmp", "Ord"),
    ("default", "Default"),
    ("eq", "PartialEq"),
    ("hash", "Hash"),
    ("max", "Ord"),
    ("min", "Ord"),
    ("partial_cmp", "PartialOrd"),
    ("to_string", "Display"),
];

/// The errors about a binary operator, an assigning one and a unary one.
const OPERATOR_ERRORS: [&str; 3] = ["E0369", "E0368", "E0600"];

/// How well a part that was cut fits an error, from worst to best.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
enum Fit {
    /// It is an impl or a derive for a type that the error has.
    Type,
    /// The error names it, but has other types.
    Name,
    /// The error names it, and it is for any type.
    NameOfBlanket,
    NameAndType,
    /// The error names it, and a trait declares it that the error does not name.
    NameOfDeclaration,
    /// The error has every name in its header.
    WholeBlanket,
    Whole,
}

/// Puts back the best parts for each of `errors`, and tells whether there were any.
pub fn answer(errors: &[Words], parts: &mut Parts) -> bool {
    let best: Vec<_> = errors.iter().filter_map(|error| best_for(error, parts)).collect();
    // An error that nothing fits well often follows from another, and goes with it.
    let least = best.iter().map(|(fit, _)| *fit.min(&Fit::NameOfBlanket)).max();
    let wanted = best.into_iter().filter(|(fit, _)| Some(*fit) >= least).flat_map(|(_, ids)| ids);
    let wanted = wanted.flat_map(|id| parts.with_owner(id)).collect();
    parts.keep(wanted)
}

/// The parts that fit `error` best among those that are cut, and how well.
fn best_for(error: &Words, parts: &Parts) -> Option<(Fit, Vec<PartId>)> {
    let fitting =
        || parts.all.iter_enumerated().filter_map(|(id, part)| Some((id, part, error.fit(part)?)));
    // An operator may have its `impl`, and then rustc does not say which of its bounds is unmet.
    let kept = fitting()
        .filter(|&(id, _, fit)| error.is_about_operator && fit == Fit::Whole && !parts.is_cut(id));
    let bounds = kept.flat_map(|(_, part, _)| &part.bounds).flat_map(|name| parts.named(name));
    let unmet: Vec<_> =
        bounds.filter(|&id| parts.is_cut(id) && error.fit(&parts.all[id]).is_some()).collect();
    if !unmet.is_empty() {
        return Some((Fit::Whole, unmet));
    }
    let cut = || fitting().filter(|&(id, ..)| parts.is_cut(id));
    let best = cut().map(|(.., fit)| fit).max()?;
    Some((best, cut().filter(|it| it.2 == best).map(|it| it.0).collect()))
}

pub struct Words<'e> {
    /// Those that the message itself quotes. Only these can be of a missing function.
    pub quoted: FxHashSet<&'e str>,
    /// Those, and the ones of its labels, its notes and the code that it points to.
    pub all: FxHashSet<&'e str>,
    pub is_about_operator: bool,
}

impl<'e> Words<'e> {
    /// `before` has the marks that precede the place of `error`, and `after` the code that follows.
    pub fn of(error: &'e Diagnostic, [before, after]: [&'e str; 2]) -> Self {
        let words = |text: &'e str| text.split(|it: char| it != '_' && !it.is_alphanumeric());
        let in_quotes = |text: &'e str| text.split('`').skip(1).step_by(2).flat_map(words);
        let mut quoted: FxHashSet<_> = in_quotes(&error.message).collect();
        // Without the function, rustc takes `Trait::function` for a path that starts with a type.
        quoted.extend(words(after).next().filter(|_| code_of(error) == "E0782"));
        quoted.extend(error.message.starts_with("cannot write into").then_some("write_fmt"));
        let mut all = quoted.clone();
        // These list what else there is, which is not what is missing.
        let is_alternative = |text: &str| text.contains("other types") || text.contains("similar");
        let notes =
            error.children.iter().map(|it| it.message.as_str()).filter(|it| !is_alternative(it));
        let labels = error.spans.iter().filter_map(|span| span.label.as_deref());
        all.extend(notes.chain(labels).flat_map(in_quotes));
        let code = error.spans.iter().filter(|it| it.is_primary).flat_map(|it| &it.text);
        all.extend(code.clone().flat_map(|line| words(&line.text)));
        let is_about_operator = OPERATOR_ERRORS.contains(&code_of(error));
        let applied =
            code.filter(|_| is_about_operator).flat_map(|it| operators::traits_in(&it.text));
        all.extend(applied.filter(|it| it.ends_with("Assign") == (code_of(error) == "E0368")));
        // If an operator has one `impl` left, rustc expects that one's type after it.
        let marks = if code_of(error) == "E0308" { before } else { "" };
        all.extend(operators::traits_in(marks).chain(marks.ends_with('[').then_some("Index")));
        let by_code = UNNAMED_TRAITS.iter().filter(|(code, _)| *code == code_of(error));
        let by_method = STANDARD_METHODS.iter().filter(|(method, _)| quoted.contains(method));
        all.extend(by_code.chain(by_method).flat_map(|(_, traits)| traits.split(' ')));
        // These are what the types of plain literals come to.
        let literals = [("integer", "i32"), ("float", "f64")];
        all.extend(literals.iter().filter(|it| quoted.contains(it.0)).map(|it| it.1));
        Self { quoted, all, is_about_operator }
    }

    fn fit(&self, part: &Part) -> Option<Fit> {
        let is_named =
            if part.is_function() { &self.quoted } else { &self.all }.contains(part.name);
        let has_type = part.self_type.map(|name| self.all.contains(name));
        let has_arguments = part.arguments.iter().all(|name| self.all.contains(name));
        Some(match (is_named, has_type) {
            (true, _) if matches!(part.kind, PartKind::Declaration { .. }) => {
                let has_trait = part.trait_name.is_some_and(|name| self.all.contains(name));
                if has_trait { Fit::WholeBlanket } else { Fit::NameOfDeclaration }
            }
            (true, Some(true)) if has_arguments => Fit::Whole,
            (true, Some(true)) => Fit::NameAndType,
            (true, None) if has_arguments && !part.is_function() => Fit::WholeBlanket,
            (true, None) => Fit::NameOfBlanket,
            (true, Some(false)) => Fit::Name,
            (false, Some(true)) if !part.is_function() => Fit::Type,
            (false, _) => return None,
        })
    }
}
