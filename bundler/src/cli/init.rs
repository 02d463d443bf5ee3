//! `cpkit init`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::{report, terminal};
use crate::contest;
use crate::support::error::Result;

/// Make a workspace of your own, with a copy of the library to edit
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cpkit init contests --judge codeforces")]
pub struct Arguments {
    /// Where to make it: a new folder, or one that holds no project
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    folder: PathBuf,

    /// The judge to bundle and test for by default, whose edition and crates to use
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    let made = contest::init(&arguments.folder, arguments.judge.as_deref())?;
    for kept in made.kept {
        terminal::note(&format!("kept your {kept}"));
    }
    terminal::message(format!("Made a workspace in {}. From there:", arguments.folder.display()));
    terminal::message("  cpkit test example    judges a solution");
    terminal::message("  cpkit listen          takes problems from the browser");
    terminal::message("  cpkit new NAME        starts one by hand");
    if made.crates > 0 {
        let crates = report::counted(made.crates, "crate");
        terminal::message(format!(
            "The judge has {crates}; switch them on in solutions/Cargo.toml."
        ));
    }
    Ok(ExitCode::SUCCESS)
}
