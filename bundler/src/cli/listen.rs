//! `cpkit listen`.

use std::path::Path;
use std::process::ExitCode;

use super::{report, terminal};
use crate::contest::{Destination, Imported, Listener, Task, import};
use crate::judge::MB;
use crate::project::Project;
use crate::support::error::Result;
use crate::support::inputs::Inputs;
use crate::support::paths::shown;

/// Take problems and contests from the Competitive Companion browser extension
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cpkit listen\n  $EDITOR $(cpkit listen --once)")]
pub struct Arguments {
    /// The port to listen on [default: the first free one that the extension sends to]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Stop after one problem, or one whole contest
    #[arg(long)]
    once: bool,

    /// The package to put solutions in [default: the one that holds the solutions]
    #[arg(short, long, value_name = "NAME")]
    package: Option<String>,
}

pub fn run(arguments: &Arguments, manifest: Option<&Path>) -> Result<ExitCode> {
    let project = Project::open(manifest, &Inputs::default())?;
    let destination = Destination::of(&project, manifest, arguments.package.as_deref())?;
    let listener = Listener::start(arguments.port)?;
    let advice = "Click Competitive Companion's + on a problem or a contest; Ctrl-C stops.";
    terminal::message(format!("Listening on 127.0.0.1:{}. {advice}", listener.port));

    let mut status = ExitCode::SUCCESS;
    for request in listener {
        let Ok(task) = request.inspect_err(terminal::warning) else { continue };
        match import(&destination, &task) {
            Ok(imported) => report_import(&task, &imported)?,
            Err(error) => {
                terminal::error(&error.prefixed(&format!("cannot save {}", task.title)));
                status = ExitCode::FAILURE;
            }
        }
        if arguments.once && task.batch.received >= task.batch.size {
            break;
        }
    }
    Ok(status)
}

fn report_import(task: &Task, imported: &Imported) -> Result<()> {
    let facts = [
        (!imported.is_new).then(|| "kept your solution".to_owned()),
        Some(report::counted(imported.cases_added, "new case")),
        task.time_limit.map(|it| format!("{} s", it.0)),
        task.memory_limit.map(|it| format!("{} MB", it.0 / MB)),
        task.input_file.as_ref().map(|it| format!("reads {}", it.0)),
        task.output_file.as_ref().map(|it| format!("writes {}", it.0)),
        task.interactive.then(|| "interactive".to_owned()),
    ];
    let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let (received, size) = (task.batch.received, task.batch.size);
    let progress = if size > 1 { format!("[{received}/{size}] ") } else { String::new() };
    terminal::message(format!("{progress}{} ({}): {facts}", imported.name, task.title));
    imported.warnings.iter().for_each(terminal::warning);
    terminal::product(&format!("{}\n", shown(&imported.source).display()))
}
