//! Search for scored problems, where a good answer in time counts and the best is out of reach.
//!
//! [`beam`] builds an answer turn by turn, and [`anneal`] improves a whole one by small changes.
//! Both look for a high score, and stop at a [`Deadline`], which is a time or a count of steps.

mod annealing;
mod beam_search;
mod deadline;

pub use annealing::{Annealer, Gain, anneal};
pub use beam_search::beam;
pub use deadline::Deadline;
