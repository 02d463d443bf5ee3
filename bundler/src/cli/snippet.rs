//! `cpkit snippet`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::{clipboard, terminal};
use crate::bundle::Style;
use crate::bundle::snippet::export::{Format, export};
use crate::bundle::snippet::{Description, Library, Snippet};
use crate::contest::{FileChange, add_snippets};
use crate::project::{Project, settings_outside_project};
use crate::support::digest::Digest;
use crate::support::error::{Error, Result};
use crate::support::inputs::Inputs;
use crate::support::paths::shown;

/// Print library items with all that they need, to paste into one file
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("what").args(["names", "into", "list", "export"]).required(true).multiple(true),
    after_help = "Examples:
  cpkit snippet --list
  cpkit snippet UnionFind --copy
  cpkit snippet --into a.rs
  cpkit snippet --export vscode > .vscode/cpkit.code-snippets"
)]
pub struct Arguments {
    /// Items or modules of the project's library, or of the kit's outside a project
    #[arg(value_name = "NAME", conflicts_with_all = ["list", "export"])]
    names: Vec<String>,

    /// Keep them, and all that FILE uses, in a marked block of FILE; print nothing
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
    #[arg(long, conflicts_with = "export")]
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
    let settings = match &project {
        Some(project) => project.settings()?,
        None => settings_outside_project(arguments.into.as_deref(), inputs)?,
    };
    let library = Library::open(project.as_ref(), settings.judge(arguments.judge.as_deref())?)?;
    let style = if arguments.minify { Style::Minified } else { Style::Readable };

    let product =
        if arguments.list {
            if library.is_the_kits() {
                let reason = if project.is_some() {
                    "this project has no library"
                } else {
                    "this is no cargo project"
                };
                terminal::note(&format!("these are the kit's own snippets, since {reason}"));
            }
            table(&library.list()?)
        } else if let Some(format) = arguments.export {
            let snippets = library.cut_each(style)?;
            warn_once(snippets.iter().flat_map(|(description, snippet)| {
                warnings_of(&library, &description.name, snippet)
            }));
            export(format, &snippets)
        } else if let Some(path) = &arguments.into {
            fill(path, &library, &arguments.names, style)?
        } else {
            let snippet = library.cut(&arguments.names, style)?;
            warn_once(warnings_of(&library, &snippet.names.join(" "), &snippet));
            snippet.bundle.text
        };
    if arguments.copy {
        terminal::note(clipboard::copy(&product)?);
    } else if arguments.into.is_none() {
        terminal::product(&product)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Fills the block of the file at `path`, says what it has now, and returns the whole file.
fn fill(path: &Path, library: &Library, names: &[String], style: Style) -> Result<String> {
    let (merged, change) = add_snippets(path, library, names, style)?;
    let (file, names) = (shown(path).display(), Vec::from_iter(merged.names).join(", "));
    let too_large = library.size_warning(&file.to_string(), &merged.text);
    let advice =
        format!("submit what `cpkit bundle {file}` prints, which has only what the file uses");
    warn_once(merged.warnings.into_iter().chain(too_large.map(|it| it.help(advice))));
    let edits = if merged.kept_edits { "; your edits in the block are kept" } else { "" };
    terminal::note(&match change {
        FileChange::Created => format!("{file} is new, with {names}"),
        FileChange::Updated if names.is_empty() => {
            format!("{file} now has only what its code needs{edits}")
        }
        FileChange::Updated => format!("{file} now has {names}{edits}"),
        FileChange::Unchanged if names.is_empty() => {
            format!("{file} needs nothing more of the library")
        }
        FileChange::Unchanged => format!("{file} has {names} already"),
    });
    Ok(merged.text)
}

fn warnings_of(library: &Library, names: &str, snippet: &Snippet) -> Vec<Error> {
    let too_large = library.size_warning(&format!("the snippet `{names}`"), &snippet.bundle.text);
    let advice = "write the code first; `cpkit snippet --into FILE` then adds only what it uses";
    snippet.bundle.warnings.iter().cloned().chain(too_large.map(|it| it.help(advice))).collect()
}

/// Shows each of `warnings` once, though several snippets may share it.
fn warn_once(warnings: impl IntoIterator<Item = Error>) {
    let mut seen = BTreeSet::new();
    for warning in warnings.into_iter().filter(|it| seen.insert(Digest::of(it))) {
        terminal::warning(&warning);
    }
}

fn table(descriptions: &[Description]) -> String {
    let width = descriptions.iter().map(|it| it.name.chars().count()).max().unwrap_or(0);
    let rows =
        descriptions.iter().map(|Description { name, signature, summary }| match signature {
            Some(signature) => format!("{name:width$}  {signature}  {summary}\n"),
            None => format!("{name:width$}  {summary}\n"),
        });
    rows.collect::<Vec<_>>().concat()
}
