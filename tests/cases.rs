//! A test for each case in `tests/cases`, named `SOLUTION::CASE`, that `cpkit test` judges.
//!
//! The workspace that `cpkit init` makes has a twin of this file, written on std alone.

#[path = "harness/mod.rs"]
#[expect(dead_code, unused_imports, reason = "tests/commands uses the rest")]
mod harness;

use std::process::ExitCode;

use harness::{cpkit_in_repository, repository};
use libtest_mimic::{Arguments, Failed, Trial};

fn main() -> ExitCode {
    libtest_mimic::run(&Arguments::from_args(), trials()).exit_code()
}

fn trials() -> Vec<Trial> {
    // One game stands for a scored problem here; `cpkit test` plays them all.
    let listing = match cpkit_test(&["--list", "--runs", "1"]) {
        Ok(listing) => listing,
        Err(failure) => return vec![Trial::test("cases_are_listed", || Err(failure))],
    };
    let rows: Vec<Vec<String>> =
        listing.lines().map(|row| row.splitn(2, '\t').map(str::to_owned).collect()).collect();
    let solutions: Vec<String> = rows.iter().map(|row| row[0].clone()).collect();
    let mut trials: Vec<Trial> = rows.into_iter().map(trial).collect();
    trials.push(Trial::test("every_folder_has_a_solution", move || all_claimed(&solutions)));
    trials
}

/// A row with no case is for the solution as a whole: it has no case, or a pass score to reach.
fn trial(row: Vec<String>) -> Trial {
    let name = format!("{}::{}", row[0], row.get(1).map_or("as_a_whole", String::as_str));
    Trial::test(name, move || {
        let case = row.get(1).map(|case| format!("--case={case}"));
        let arguments: Vec<&str> = [&row[0]].into_iter().chain(&case).map(String::as_str).collect();
        cpkit_test(&arguments).map(drop)
    })
}

/// Cases in a misnamed folder would never run.
fn all_claimed(solutions: &[String]) -> Result<(), Failed> {
    for entry in repository().join("tests/cases").read_dir()? {
        let (path, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
        if path.is_dir() && !solutions.iter().any(|solution| name == **solution) {
            return Err(format!("no solution is called {}", name.display()).into());
        }
    }
    Ok(())
}

fn cpkit_test(arguments: &[&str]) -> Result<String, Failed> {
    let run = cpkit_in_repository(&[&["test"], arguments].concat());
    if run.status == Some(0) { Ok(run.stdout) } else { Err((run.stdout + &run.stderr).into()) }
}
