//! rustc's migration lints, which find the code that an edition treats differently.

use crate::project::edition::Edition::{self, E2018, E2021, E2024};

#[derive(Debug)]
pub struct Lint {
    pub name: &'static str,
    /// The edition that brought the change.
    pub edition: Edition,
    /// What to do, for code that compiles on both sides of the change but acts differently.
    pub silent_change: Option<&'static str>,
}

const fn loud(name: &'static str, edition: Edition) -> Lint {
    Lint { name, edition, silent_change: None }
}

const fn silent(name: &'static str, edition: Edition, help: &'static str) -> Lint {
    Lint { name, edition, silent_change: Some(help) }
}

/// 2015's paths and 2024's `expr` fragments are missing: `link` rewrites those, in macros too.
const ALL: &[Lint] = &[
    loud("keyword_idents_2018", E2018),
    loud("anonymous_parameters", E2018),
    loud("bare_trait_objects", E2021),
    loud("ellipsis_inclusive_range_patterns", E2021),
    loud("rust_2021_prefixes_incompatible_syntax", E2021),
    loud("rust_2021_prelude_collisions", E2021),
    silent("array_into_iter", E2021, "write `.iter()` or `IntoIterator::into_iter(…)`"),
    silent("non_fmt_panics", E2021, "write `panic!(\"{}\", …)`"),
    silent(
        "rust_2021_incompatible_closure_captures",
        E2021,
        "bind the field with `let`, and capture that",
    ),
    silent("rust_2021_incompatible_or_patterns", E2021, "write `pat_param`"),
    loud("keyword_idents_2024", E2024),
    loud("deprecated_safe_2024", E2024),
    loud("impl_trait_overcaptures", E2024),
    loud("missing_unsafe_on_extern", E2024),
    loud("rust_2024_guarded_string_incompatible_syntax", E2024),
    loud("rust_2024_incompatible_pat", E2024),
    loud("rust_2024_prelude_collisions", E2024),
    loud("unsafe_attr_outside_unsafe", E2024),
    silent("boxed_slice_into_iter", E2024, "write `.iter()` or `.into_vec().into_iter()`"),
    silent("dependency_on_unit_never_type_fallback", E2024, "name the type"),
    silent("never_type_fallback_flowing_into_unsafe", E2024, "name the type"),
    silent("if_let_rescope", E2024, "write a `match`, or bind the value with `let` first"),
    silent(
        "tail_expr_drop_order",
        E2024,
        "bind the block's last expression with `let`, and end with that name",
    ),
];

/// The lints for the changes after `older`, up to and including `newer`.
pub fn between(older: Edition, newer: Edition) -> impl Iterator<Item = &'static Lint> {
    ALL.iter().filter(move |lint| older < lint.edition && lint.edition <= newer)
}

pub fn named(name: &str) -> Option<&'static Lint> {
    ALL.iter().find(|lint| lint.name == name)
}

/// The flags that turn on `lints`, whatever the code's own attributes and `--cap-lints` say.
pub fn flags(lints: impl Iterator<Item = &'static Lint>) -> impl Iterator<Item = String> {
    lints.map(|lint| format!("--force-warn={}", lint.name))
}
