//! `cpkit bundle`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::target_flags::TargetFlags;
use super::{clipboard, pick, terminal};
use crate::bundle::{Bundle, Compiler, Options, Proof, Style, bundle};
use crate::judge::{CaseFolder, open_project};
use crate::support::error::Result;
use crate::support::inputs::Inputs;
use crate::support::progress::Task;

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

    #[command(flatten)]
    target: TargetFlags,

    /// Do not prove that the bundle is the program that cargo builds
    #[arg(long)]
    no_check: bool,

    /// Keep the library's unused items
    #[arg(long)]
    no_shake: bool,
}

pub fn run(arguments: &Arguments, manifest: Option<&Path>) -> Result<ExitCode> {
    let project = open_project(arguments.solution.as_deref(), manifest, &Inputs::default())?;
    let solution = pick::named(&project, arguments.solution.as_deref())?;
    arguments.target.check(&project, std::slice::from_ref(&solution))?;
    let folder = CaseFolder::of(&project, &solution);
    let (solution, judge) = arguments.target.apply(&project, &solution, &folder)?;
    let compiler = Compiler::new(judge)?;
    let style = if arguments.minify { Style::Minified } else { Style::Readable };
    let options = Options { style, shake: !arguments.no_shake, prove: !arguments.no_check };
    let task = Task::start(format!("bundling {}", solution.name));
    let bundle = bundle(&project, &solution, &compiler, options, None)?;
    drop(task);
    bundle.warnings.iter().for_each(terminal::warning);

    if let Some(path) = &arguments.output {
        project.write_bundle(path, &bundle.text)?;
    }
    if arguments.copy {
        terminal::note(clipboard::copy(&bundle.text)?);
    } else if arguments.output.is_none() {
        terminal::product(&bundle.text)?;
    }
    summary(&solution.name, &compiler, &bundle).inspect(|line| terminal::message(line.as_str()));
    Ok(ExitCode::SUCCESS)
}

/// `a for boj: edition 2021, 1234 bytes, proved`. Without a proof there is nothing to say.
fn summary(solution: &str, compiler: &Compiler, bundle: &Bundle) -> Option<String> {
    let judge = compiler.judge().map_or("any judge", |judge| &judge.name);
    let proof = match &bundle.proof {
        Proof::Proved => "proved".to_owned(),
        Proof::Impossible(reason) => format!("not proved: {reason}"),
        Proof::Skipped => return None,
    };
    Some(format!(
        "{solution} for {judge}: edition {}, {} bytes, {proof}",
        bundle.edition,
        bundle.text.len()
    ))
}
