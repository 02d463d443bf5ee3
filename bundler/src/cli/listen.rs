//! `cpkit listen`.

use std::collections::HashMap;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;

use super::terminal;
use crate::contest::companion::{self, Event, Problem};
use crate::contest::{self, Home, Receipt};
use crate::project::Project;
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
    let home = Home::of(&project, manifest, arguments.package.as_deref())?;
    let listener = companion::listen(arguments.port)?;
    terminal::message(&format!(
        "Listening on 127.0.0.1:{}. Click Competitive Companion's + on a problem or a contest; \
         Ctrl-C stops.",
        listener.port
    ));

    let mut arrivals = HashMap::new();
    let mut status = ExitCode::SUCCESS;
    for event in listener.events {
        let problem = match event {
            Event::Received(problem) => problem,
            Event::Refused(reason) => {
                terminal::warning(&format!("refused a request: {reason}"));
                continue;
            }
        };
        let place =
            *arrivals.entry(problem.batch.id.clone()).and_modify(|it| *it += 1).or_insert(1);
        match contest::receive(&home, &problem) {
            Ok(receipt) => report(&problem, &receipt, place)?,
            Err(error) => {
                terminal::error(&error.context(format!("cannot save {}", problem.title)));
                status = ExitCode::FAILURE;
            }
        }
        if place >= problem.batch.size {
            arrivals.remove(&problem.batch.id);
            if arguments.once {
                break;
            }
        }
    }
    Ok(status)
}

fn report(problem: &Problem, receipt: &Receipt, place: usize) -> Result<()> {
    let Receipt { name, source, is_new, cases_added, warnings } = receipt;
    let plural = if *cases_added == 1 { "" } else { "s" };
    let facts = [
        (!is_new).then(|| "kept your solution".to_owned()),
        Some(format!("{cases_added} new case{plural}")),
        problem.seconds.map(|seconds| format!("{seconds} s")),
        problem.megabytes.map(|megabytes| format!("{megabytes} MB")),
        problem.interactive.then(|| "interactive".to_owned()),
    ];
    let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let size = problem.batch.size;
    let progress = if size > 1 { format!("[{place}/{size}] ") } else { String::new() };
    terminal::message(&format!("{progress}{name} ({}): {facts}", problem.title));
    for warning in warnings {
        terminal::warning(warning);
    }
    terminal::product(&format!("{}\n", shown(source).display()))
}
