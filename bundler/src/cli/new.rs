//! `cpkit new`.

use std::path::Path;
use std::process::ExitCode;

use super::terminal;
use crate::contest::Destination;
use crate::project::Project;
use crate::support::error::Result;
use crate::support::inputs::Inputs;
use crate::support::paths::shown;

/// Start a solution from the template, with a folder for its cases
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cpkit new boj_1000\n  $EDITOR $(cpkit new round_a round_b)")]
pub struct Arguments {
    /// ASCII letters, digits, `_` and `-`
    #[arg(value_name = "NAME", required = true)]
    names: Vec<String>,

    /// The package to put it in [default: the one that holds the solutions]
    #[arg(short, long, value_name = "NAME")]
    package: Option<String>,
}

pub fn run(arguments: &Arguments, manifest: Option<&Path>) -> Result<ExitCode> {
    let project = Project::open(manifest, &Inputs::default())?;
    let destination = Destination::of(&project, manifest, arguments.package.as_deref())?;
    arguments.names.iter().try_for_each(|name| destination.check_name(name))?;
    for name in &arguments.names {
        terminal::product(&format!("{}\n", shown(&destination.create(name, &[])?).display()))?;
        terminal::note(&format!("put 1.in, 1.out and so on in {}", destination.cases(name)));
        destination.warning_if_overlooked(name).inspect(terminal::warning);
    }
    Ok(ExitCode::SUCCESS)
}
