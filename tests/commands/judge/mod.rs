//! `cpkit test` and `cpkit stress`, run on the small programs in `programs/`.

mod case_files;
mod checkers;
mod cleanup;
pub mod contest;
mod interactive;
mod limits;
mod machine;
mod stress;
mod verdicts;
