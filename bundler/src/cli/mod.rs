//! Arguments, and all that is written to the terminal.
//!
//! Each command has a file with its `Arguments` and a `run` that calls the folders below and prints
//! what they return. All printing goes through `terminal`, and every error through `render`.
//!
//! ```text
//! terminal::product(&bundle.text)?;                  // standard output, byte for byte
//! terminal::report([paint(BOLD, name) + ": AC"])?;   // standard output, with `name` escaped
//! terminal::warning(&error);                         // standard error
//! ```

mod add;
mod bundle;
mod clipboard;
mod completions;
mod evidence;
mod init;
mod json;
mod judge_flags;
mod line;
mod listen;
mod new;
mod page;
mod pick;
mod render;
mod report;
mod run;
mod scores;
mod show;
mod snippet;
mod stress;
mod target_flags;
mod terminal;
mod test;
mod update;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::project::toolchain;
use crate::support::error::Kind;
use crate::support::{interrupt, progress};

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
    Run(run::Arguments),
    Add(add::Arguments),
    Test(test::Arguments),
    Stress(stress::Arguments),
    Show(show::Arguments),
    New(new::Arguments),
    Listen(listen::Arguments),
    Init(init::Arguments),
    Update(update::Arguments),
    Completions(completions::Arguments),
}

pub fn run() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|mistake| {
        // clap quotes a wrong argument as it is, so its message is made from escaped arguments.
        let escaped = std::env::args_os().map(|it| render::printable(&it.to_string_lossy()));
        Cli::try_parse_from(escaped).err().unwrap_or(mistake).exit()
    });
    let manifest = cli.manifest_path.as_deref();
    manifest.inspect(|it| toolchain::choose_beside(it));
    progress::watch(terminal::status, terminal::clear_status);
    let outcome = match cli.command {
        Command::Bundle(arguments) => bundle::run(&arguments, manifest),
        Command::Snippet(arguments) => snippet::run(&arguments, manifest),
        Command::Run(arguments) => run::run(&arguments, manifest),
        Command::Add(arguments) => add::run(&arguments, manifest),
        Command::Test(arguments) => test::run(&arguments, manifest),
        Command::Stress(arguments) => stress::run(&arguments, manifest),
        Command::Show(arguments) => show::run(&arguments, manifest),
        Command::New(arguments) => new::run(&arguments, manifest),
        Command::Listen(arguments) => listen::run(&arguments, manifest),
        Command::Init(arguments) => init::run(&arguments),
        Command::Update(arguments) => update::run(&arguments, manifest),
        Command::Completions(arguments) => completions::run(&arguments),
    };
    terminal::clear_status();
    if interrupt::requested() {
        return interrupt::EXIT_STATUS.into();
    }
    outcome.unwrap_or_else(|error| {
        if error.kind != Kind::Cancelled {
            terminal::error(&error);
        }
        ExitCode::FAILURE
    })
}
