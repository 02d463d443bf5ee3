//! End-to-end tests of cpkit's commands, run as a user runs them.

mod bundle;
mod compatibility;
mod contest;
mod files;
mod generated;
#[path = "../harness/mod.rs"]
#[expect(dead_code, reason = "tests/fixtures reads a fixture's expectations")]
mod harness;
mod judge;
mod solutions;
