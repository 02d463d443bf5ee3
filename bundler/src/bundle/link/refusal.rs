//! Every reason for which the linker refuses a program, with the words that the user sees.
//!
//! A bundle must behave as cargo's build does. Where no edit can ensure that, the linker stops at
//! the token that is to blame, and says what to write instead:
//!
//! ```text
//! macro_rules! load { () => { include!("table.rs") } }
//!                             ^^^^^^^ cannot follow `include!` in a macro's rules
//!                             help: call it outside the macro
//! ```
//!
//! To add a kind of refusal:
//!
//! 1. Add a variant here, with its message and its help.
//! 2. Return `Err(context.refuse(at, Refusal::…))` from the rule in `rewrite/` that meets the code.
//!    If no rule looks at that form yet, add an arm to `Walker::step`. The walk visits only live
//!    code, so dead code is never refused.
//! 3. Add a test beside the others in `tests.rs`, and a row to the table in `docs/supported.md`.

use crate::project::edition::Edition;
use crate::support::error::Error;

#[derive(Clone, Copy)]
pub enum Refusal<'a> {
    /// One text in a macro's rules would need one rewrite for one caller and another for another.
    DiffersAmongCallers { word: &'a str },
    /// A macro that the loader could not expand has a `mod name;` in its rules.
    ModuleFileInRules,
    /// A macro's rules call `include!`.
    IncludeInRules,
    /// A macro's rules have a `cfg(feature = $name)`.
    CfgValueFromInput,
    /// A path that must be rewritten is passed to a macro that can `stringify!` it.
    QuotedPath { callee: &'a str },
    /// A library passes a macro's name to another macro, and the solution has a macro of that name.
    CapturedCallback { name: &'a str },
    /// A `pub(crate)` cannot be narrowed, and so its member could hide one that another crate uses.
    ExposedMember { name: &'a str },
    /// A macro's `pat` or `expr` matches an argument in its own edition, but not in the bundle's.
    NewerFragment { callee: &'a str, edition: Edition },
}

impl Refusal<'_> {
    pub fn error(self) -> Error {
        let (message, help): (&str, _) = match self {
            Self::DiffersAmongCallers { word } => (
                &format!("`{word}` in this macro means different things where the macro is called"),
                "start paths with `$crate::` or `::std::`, and decide the rest outside the macro",
            ),
            Self::ModuleFileInRules => (
                "cannot find the file of a module that a macro declares",
                "declare the module outside the macro, or match only `ident`, `vis`, `meta` and \
                 `tt` in it",
            ),
            Self::IncludeInRules => {
                ("cannot follow `include!` in a macro's rules", "call it outside the macro")
            }
            Self::CfgValueFromInput => (
                "cannot decide a `cfg` whose value is a macro's argument",
                "pass the whole predicate to the macro, as `$predicate:meta`",
            ),
            Self::QuotedPath { callee } => (
                &format!("`{callee}!` may print this path, which changes in a bundle"),
                "import the item with `use`, and pass its bare name",
            ),
            Self::CapturedCallback { name } => (
                &format!("in a bundle this would call the solution's `{name}!`"),
                "give the solution's macro another name, or define it inside a function",
            ),
            Self::ExposedMember { name } => (
                &format!(
                    "`{name}` cannot be kept private to its crate here, and could hide another \
                     member of that name"
                ),
                "make it `pub` or private, or give it a name of its own",
            ),
            Self::NewerFragment { callee, edition } => (
                &format!("`{callee}!` may take another rule for this in edition {edition}"),
                "put the argument in parentheses, or match it with `tt`",
            ),
        };
        Error::refusal(message).help(help)
    }
}
