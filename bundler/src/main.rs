//! The `cpkit` command: bundles solutions, cuts snippets and judges locally.
//!
//! Each folder imports only those that are listed after it. `docs/architecture.md` is the map.

mod cli;

mod contest;

mod judge;

mod bundle;

mod project;

mod support;

#[cfg(test)]
mod tests;

fn main() -> std::process::ExitCode {
    judge::run_if_supervisor();
    judge::run_if_tested();
    project::run_if_wrapper().unwrap_or_else(cli::run)
}
