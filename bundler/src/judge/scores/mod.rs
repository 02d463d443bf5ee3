//! The scores of a run, the runs that are kept, and how two of them compare.
//!
//! A failed case is the worst result. Where scores count up from 0, that is 0. A cost has no worst
//! value, and any number put in its place could flatter the mean, so such a run has no mean.

mod comparison;
mod history;
mod keeper;
mod noise;
mod run;
mod summary;

pub use comparison::Comparison;
pub use history::History;
pub use keeper::Keeper;
pub use run::{Run, RunName};
pub use summary::{Scores, Summary};
