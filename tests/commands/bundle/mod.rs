//! `cpkit bundle` as a command, and what `cpkit snippet` cuts. `tests/fixtures` has the bundles.

mod cargo;
mod command;
mod judges;
mod limits;
mod lone;
mod proof;
#[cfg(unix)]
mod sabotage;
mod snippets;
mod trimming;
