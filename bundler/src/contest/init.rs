//! A contestant's own workspace, with a copy of the library.

use std::collections::BTreeSet;
use std::path::Path;

use super::destination::KIT_TEMPLATE;
use crate::project::embedded::LIBRARY;
use crate::project::settings::Settings;
use crate::support::error::{Error, Result};
use crate::support::files;

/// The workspace needs each of these as it is written here.
const ESSENTIAL: [(&str, &str); 8] = [
    ("Cargo.toml", include_str!("templates/workspace.toml")),
    ("template.rs", KIT_TEMPLATE),
    ("lib/Cargo.toml", include_str!("templates/library.toml")),
    ("solutions/Cargo.toml", include_str!("templates/solutions.toml")),
    ("solutions/src/bin/example.rs", include_str!("templates/example.rs")),
    ("tests/cases.rs", include_str!("templates/cases.rs")),
    ("tests/cases/example/sample-1.in", "3\n10 20 30\n"),
    ("tests/cases/example/sample-1.out", "60\n"),
];

/// A new repository may have its own.
const OPTIONAL: [(&str, &str); 2] =
    [(".gitignore", "target/\n"), ("README.md", include_str!("templates/readme.md"))];

/// Makes the workspace in `folder`, for `judge` by default. Gives the optional files it left alone.
pub fn init(folder: &Path, judge: Option<&str>) -> Result<Vec<&'static str>> {
    let mut settings = include_str!("templates/settings.toml").to_owned();
    if let Some(judge) = Settings::default().judge(judge)? {
        settings = settings.replace("# judge = \"boj\"", &format!("judge = \"{}\"", judge.name));
    }
    let library = LIBRARY.iter().map(|&(path, text)| (format!("lib/src/{path}"), text));
    let others = ESSENTIAL.into_iter().chain([("cpkit.toml", settings.as_str())]);
    let essential: Vec<_> = library.chain(others.map(|(path, text)| (path.into(), text))).collect();

    let name = folder.display();
    if folder.exists() && !folder.is_dir() {
        return Err(Error::input(format!("{name} is not a folder")));
    }
    let tops: BTreeSet<_> =
        essential.iter().filter_map(|(path, _)| path.split('/').next()).collect();
    let taken: Vec<_> =
        tops.into_iter().filter(|top| folder.join(top).symlink_metadata().is_ok()).collect();
    if !taken.is_empty() {
        let message = format!("{name} has {} already, so nothing was written", taken.join(", "));
        return Err(Error::input(message).help("give a new or an empty folder"));
    }

    for (path, text) in essential.iter().map(|(path, text)| (folder.join(path), text)) {
        if !files::create(&path, text)? {
            return Err(Error::input(format!("{} exists already", path.display())));
        }
    }
    let mut kept = Vec::new();
    for (path, text) in OPTIONAL {
        if !files::create(&folder.join(path), text)? {
            kept.push(path);
        }
    }
    Ok(kept)
}
