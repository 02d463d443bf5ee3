//! Input, boards and search for competitive programming.
//!
//! `use cpkit::prelude::*` brings the everyday names.

#![warn(missing_docs, clippy::return_self_not_must_use)]
// The tool sets `cfg(cpkit_show)` and `cfg(cpkit_bundle)`, and rustc 1.70 does not know the lint
// that would object.
#![allow(unknown_lints, unexpected_cfgs)]

pub mod board;
#[cfg(cpkit_show)]
#[doc(hidden)]
pub mod frames;
pub mod game2048;
pub mod hash;
pub mod heuristic;
pub mod io;
pub mod prelude;
pub mod random;
pub mod search;
#[cfg(not(cpkit_show))]
mod show;
pub mod union_find;
