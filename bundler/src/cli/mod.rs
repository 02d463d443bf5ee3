//! Arguments, and all that is written to the terminal.

mod bundle;
mod clipboard;
mod completions;
mod init;
mod listen;
mod new;
pub mod render;
mod snippet;
mod stress;
mod terminal;
mod test;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Bundle, test and stress competitive-programming solutions.
#[derive(Parser)]
#[command(
    name = "cpkit",
    version,
    after_help = "Example:\n  cpkit test 12100 && cpkit bundle 12100 --copy"
)]
struct Cli {
    /// The project's Cargo.toml [default: the nearest one]
    #[arg(long, global = true, value_name = "PATH")]
    manifest_path: Option<PathBuf>,

    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Bundle(bundle::Arguments),
    Snippet(snippet::Arguments),
    Test(test::Arguments),
    Stress(stress::Arguments),
    New(new::Arguments),
    Listen(listen::Arguments),
    Init(init::Arguments),
    Completions(completions::Arguments),
}

pub fn run() -> ExitCode {
    let cli = Cli::parse();
    let manifest = cli.manifest_path.as_deref();
    let outcome = match cli.command {
        Command::Bundle(arguments) => bundle::run(&arguments, manifest),
        Command::Snippet(arguments) => snippet::run(&arguments, manifest),
        Command::Test(arguments) => test::run(&arguments, manifest),
        Command::Stress(arguments) => stress::run(&arguments, manifest),
        Command::New(arguments) => new::run(&arguments, manifest),
        Command::Listen(arguments) => listen::run(&arguments, manifest),
        Command::Init(arguments) => init::run(&arguments),
        Command::Completions(arguments) => completions::run(&arguments),
    };
    outcome.unwrap_or_else(|error| {
        terminal::error(&error);
        ExitCode::FAILURE
    })
}
