//! The local judge: compiles bundles, runs them under limits and gives verdicts.
//!
//! `Builder` makes programs, `run` and `interact` run them, and `Referee` judges one input with
//! them. `stress` and `score` are built on that.

pub mod builder;
pub mod cases;
pub mod compare;
mod diagnose;
mod helper;
mod interact;
pub mod limits;
pub mod outcome;
pub mod problem;
pub mod process;
mod pump;
pub mod referee;
mod run;
pub mod score;
pub mod stress;
mod testlib;
mod transcript;
mod trial;
