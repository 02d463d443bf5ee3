//! Expands the macro calls that a bundle cannot keep. All other calls stay as they were written.
//!
//! | A call of | is expanded, because | by |
//! |---|---|---|
//! | a procedural macro | a judge compiles only one crate | `procedural` |
//! | a `macro_rules!` that leads to one | each such call gives that macro other input | `procedural` |
//! | a `macro_rules!` with `mod $name;` or `use $name::*;` | only its input tells the file or the module | `walk` |
//! | a library's `cfg_if!` | it may hold whole modules, for many platforms | `walk` |
//!
//! `rules` runs a `macro_rules!`, and `logged` reads what a procedural macro gave in cargo's build.
//! `callers` tells which crates need that build at all.
//!
//! An expansion is plain text, so it loses a macro's hygiene. `hygiene` tells where that could matter,
//! and the proof then allows no difference at all.

mod callers;
mod groups;
mod hygiene;
mod leftovers;
mod logged;
mod procedural;
mod rules;
#[cfg(test)]
mod tests;

pub use callers::Callers;
pub use groups::is_group_bracket;
pub use hygiene::may_clash;
pub use leftovers::unexpanded_calls;
pub use procedural::ProceduralExpander;
pub use rules::{as_own_code, expand, exported_module_macros, shapes_modules};
