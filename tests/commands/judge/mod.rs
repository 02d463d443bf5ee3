//! `cpkit run`, `cpkit test`, `cpkit stress` and `cpkit show`, run on the small programs in `programs/`.

mod case_files;
mod checkers;
mod choice;
mod cleanup;
pub mod contest;
mod conventions;
mod debug;
mod downloaded;
mod frames;
mod interactive;
mod jobs;
mod limits;
mod machine;
mod scores;
mod stress;
mod verdicts;
