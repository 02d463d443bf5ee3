//! `cpkit new`.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail};

use super::terminal;
use crate::contest::{Home, check_name};
use crate::project::Project;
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
    let home = Home::of(&project, manifest, arguments.package.as_deref())?;
    for name in &arguments.names {
        check_name(name)?;
        if let Some(source) = home.existing(name) {
            bail!("`{name}` exists already, as {}; nothing was written", shown(&source).display());
        }
    }
    for name in &arguments.names {
        terminal::product(&format!("{}\n", shown(&home.create(name, &[])?).display()))?;
        let cases = home.cases(name);
        terminal::note(&format!("put 1.in, 1.out and so on in {}", shown(&cases).display()));
        if let Some(warning) = home.overlooked(name) {
            terminal::warning(&warning);
        }
    }
    Ok(ExitCode::SUCCESS)
}
