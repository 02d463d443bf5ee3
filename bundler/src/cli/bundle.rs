//! `cpkit bundle`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::{clipboard, terminal};
use crate::bundle::{Bundle, Check, Compiler, Options, Style, bundle};
use crate::project::Project;
use crate::support::error::Result;
use crate::support::inputs::Inputs;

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
    let project = Project::open(manifest, &Inputs::default())?;
    let solution = project.solution(arguments.solution.as_deref())?;
    let compiler = Compiler::new(project.settings()?.judge(arguments.judge.as_deref())?)?;
    let style = if arguments.minify { Style::Minified } else { Style::Readable };
    let options = Options { style, shake: !arguments.no_shake };
    let run = |bundle: &Bundle| compiler.check(bundle, &project.cache, &project.inputs);
    let check = (!arguments.no_check).then_some(Check { flags: &[], run: &run });
    let bundle = bundle(&project, &solution, &compiler, options, check)?;
    bundle.warnings.iter().for_each(terminal::warning);
    if let Some(note) = compiler.version_note().filter(|_| check.is_some()) {
        terminal::note(&note);
    }

    if let Some(path) = &arguments.output {
        project.write_bundle(path, &bundle.text)?;
    }
    if arguments.copy {
        terminal::note(clipboard::copy(&bundle.text)?);
    } else if arguments.output.is_none() {
        terminal::product(&bundle.text)?;
    }
    Ok(ExitCode::SUCCESS)
}
