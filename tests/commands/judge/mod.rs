//! `cpkit run`, `cpkit test` and `cpkit stress`, run on the small programs in `programs/`.

mod case_files;
mod checkers;
mod choice;
mod cleanup;
pub mod contest;
mod conventions;
mod debug;
mod downloaded;
mod interactive;
mod jobs;
mod limits;
mod machine;
mod stress;
mod verdicts;
