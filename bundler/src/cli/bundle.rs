//! `cpkit bundle`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::terminal;
use crate::bundle::rustc::Compiler;
use crate::bundle::{Bundle, Options, bundle};
use crate::cli::clipboard;
use crate::project::Project;
use crate::project::settings::Settings;
use crate::support::files;

/// Print a solution and what it uses as one judge-ready file
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cpkit bundle 12100 --copy\n  cpkit bundle 28489 --judge boj -o main.rs"
)]
#[expect(clippy::struct_excessive_bools, reason = "they are flags")]
pub struct Arguments {
    /// A binary's name, the last part of one, or the path of its source [default: the only one]
    solution: Option<String>,

    /// Write the bundle to FILE instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Put the bundle on the clipboard instead of standard output
    #[arg(long)]
    copy: bool,

    /// Shrink the library part; the solution stays as it was written
    #[arg(long)]
    minify: bool,

    /// Use this judge's edition, flags, size limit and crates [default: as cpkit.toml says]
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,

    /// Do not have rustc check the bundle
    #[arg(long)]
    no_check: bool,

    /// Keep the library's unused items
    #[arg(long)]
    no_shake: bool,
}

pub fn run(arguments: &Arguments, manifest: Option<&Path>) -> Result<ExitCode> {
    let project = Project::open(manifest)?;
    let solution = project.solution(arguments.solution.as_deref())?;
    let compiler =
        Compiler::new(Settings::load(project.root())?.judge(arguments.judge.as_deref())?)?;
    let options = Options {
        minify: arguments.minify,
        shake: !arguments.no_shake,
        check: !arguments.no_check,
    };
    let bundle = bundle(&project, &solution, &compiler, options)?;
    bundle.warnings.iter().for_each(|warning| terminal::warning(warning));
    if let Some(note) = compiler.version_note().filter(|_| options.check) {
        terminal::note(&note);
    }

    if let Some(path) = &arguments.output {
        write(path, &project, &bundle)?;
    }
    if arguments.copy {
        terminal::note(&clipboard::copy(&bundle.text)?.to_string());
    } else if arguments.output.is_none() {
        terminal::product(&bundle.text)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn write(path: &Path, project: &Project, bundle: &Bundle) -> Result<()> {
    ensure!(
        !project.is_source(path, &bundle.sources),
        "{} is one of the project's sources, and would be lost\nhelp: give -o another file",
        path.display()
    );
    Ok(files::write_atomically(path, &bundle.text)?)
}
