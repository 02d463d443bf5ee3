//! `cpkit update`.

use std::path::Path;
use std::process::ExitCode;

use super::{report, terminal};
use crate::contest::{Action, Update};
use crate::support::error::{Error, OrFail, Result};
use crate::support::paths::shown;

/// Bring a workspace's library and test runner up to date, and keep your edits to them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cpkit update")]
pub struct Arguments {
    /// Update in spite of conflicts, and leave both versions between markers, as git does
    #[arg(long)]
    markers: bool,
}

pub fn run(arguments: &Arguments, manifest: Option<&Path>) -> Result<ExitCode> {
    let start = std::path::absolute(manifest.unwrap_or(Path::new(".")));
    let mut update = Update::plan(&start.or_fail("cannot read the working directory")?)?;
    let conflicts = report::counted(update.conflicts.len(), "conflict");
    if !update.conflicts.is_empty() && !arguments.markers {
        let error = Error::input(format!("nothing was changed, because of {conflicts}"))
            .help("undo those edits, or run `cpkit update --markers` and choose in your editor");
        return Err(Error { causes: std::mem::take(&mut update.conflicts), ..error });
    }
    update.apply()?;
    for change in &update.changes {
        let (verb, remark) = match change.action {
            Action::Added => ("added", ""),
            Action::Updated => ("updated", ""),
            Action::Merged => ("merged", ", with your edits"),
            Action::Marked => ("marked", ": choose between the versions at each <<<<<<<"),
            Action::Removed => ("removed", ""),
            Action::LeftOut => ("left out", ", which you have deleted"),
        };
        terminal::message(format!("{verb:>8} {}{remark}", shown(&change.path).display()));
    }
    if update.moves_runner {
        terminal::note(
            "`cargo test` now builds no other solution, and `cargo run` needs `-p solutions`",
        );
    }
    if !update.conflicts.is_empty() {
        return Err(Error::input(format!("the workspace is updated, with {conflicts} to resolve")));
    }
    terminal::message("The workspace is up to date.");
    Ok(ExitCode::SUCCESS)
}
