//! `cpkit snippet`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::{clipboard, terminal};
use crate::bundle::Style;
use crate::bundle::snippet::export::{Format, export};
use crate::bundle::snippet::{Entry, Library};
use crate::contest::{FileChange, add_snippets};
use crate::project::Project;
use crate::support::error::Result;
use crate::support::inputs::Inputs;
use crate::support::paths::shown;

/// Print library items with all that they need, to paste into one file
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("what").args(["names", "list", "export"]).required(true),
    after_help = "Example:
  cpkit snippet --list
  cpkit snippet Input Grid --into main.rs
  cpkit snippet --export vscode > .vscode/cpkit.code-snippets"
)]
pub struct Arguments {
    /// Items or modules of the project's library, or of the kit's outside a project
    #[arg(value_name = "NAME")]
    names: Vec<String>,

    /// Add them to the marked block in FILE, and print nothing
    #[arg(long, value_name = "FILE", conflicts_with_all = ["list", "export"])]
    into: Option<PathBuf>,

    /// Put the result on the clipboard, and print nothing; with --into, the whole file
    #[arg(long, conflicts_with = "list")]
    copy: bool,

    /// Leave out comments and spaces
    #[arg(long, conflicts_with = "list")]
    minify: bool,

    /// The judge that will compile it [default: the one in cpkit.toml]
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,

    /// Show each snippet's name, with a line about it
    #[arg(long)]
    list: bool,

    /// Print a file with every snippet, for an editor
    #[arg(long, value_name = "FORMAT")]
    export: Option<Format>,
}

pub fn run(arguments: &Arguments, manifest: Option<&Path>) -> Result<ExitCode> {
    let inputs = &Inputs::default();
    let project = match (Project::find(manifest, inputs)?, &arguments.into) {
        (None, Some(file)) => Project::around(file, manifest, inputs)?,
        (current, _) => current,
    };
    let settings = project.as_ref().map(Project::settings).transpose()?;
    let judge = settings.unwrap_or_default().judge(arguments.judge.as_deref())?;
    let library = Library::open(project.as_ref(), judge);
    let style = if arguments.minify { Style::Minified } else { Style::Readable };

    let product = if arguments.list {
        table(&library.list()?)
    } else if let Some(format) = arguments.export {
        export(format, &library.cut_each(style)?)
    } else if let Some(path) = &arguments.into {
        let (merged, change) = add_snippets(path, &library, &arguments.names, style)?;
        let (file, names) = (shown(path).display(), merged.names.join(", "));
        let edits = if merged.kept_edits { "; your edits in the block are kept" } else { "" };
        terminal::note(&match change {
            FileChange::Created => format!("{file} is new, with {names}"),
            FileChange::Updated => format!("{file} now has {names}{edits}"),
            FileChange::Unchanged => format!("{file} has {names} already"),
        });
        merged.text
    } else {
        library.cut(&arguments.names, style)?.text
    };
    if arguments.copy {
        terminal::note(clipboard::copy(&product)?);
    } else if arguments.into.is_none() {
        terminal::product(&product)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn table(entries: &[Entry]) -> String {
    let width = entries.iter().map(|entry| entry.name.chars().count()).max().unwrap_or(0);
    let rows = entries.iter().map(|Entry { name, summary }| format!("{name:width$}  {summary}\n"));
    rows.collect::<Vec<_>>().concat()
}
