//! A contestant's own workspace, with a copy of the library.

use std::collections::BTreeSet;
use std::path::Path;

use super::template::KIT_SOLUTION;
use super::update::shipped;
use crate::project::settings::{Profile, Settings};
use crate::support::error::{Error, Result};
use crate::support::files;

/// The user's own from the start: no update touches these.
const STARTERS: [(&str, &str); 5] = [
    ("Cargo.toml", include_str!("templates/workspace.toml")),
    ("template.rs", KIT_SOLUTION),
    ("solutions/src/bin/example.rs", include_str!("templates/example.rs")),
    ("tests/cases/example/sample-1.in", "3\n10 20 30\n"),
    ("tests/cases/example/sample-1.out", "60\n"),
];

/// A new repository may have its own.
const OPTIONAL: [(&str, &str); 2] =
    [(".gitignore", "target/\n"), ("README.md", include_str!("templates/readme.md"))];

/// What the user is to be told of a new workspace.
pub struct Made {
    /// The optional files that were there already.
    pub kept: Vec<&'static str>,
    /// How many of the judge's crates the solutions' manifest offers.
    pub crates: usize,
}

/// Makes the workspace in `folder`, for `judge` by default.
pub fn init(folder: &Path, judge: Option<&str>) -> Result<Made> {
    let judge = Settings::default().judge(judge)?;
    let mut settings = include_str!("templates/settings.toml").to_owned();
    if let Some(judge) = &judge {
        settings = settings.replace("# judge = \"boj\"", &format!("judge = \"{}\"", judge.name));
    }
    let (shipped, manifest) = (shipped::current(), solutions_manifest(judge.as_ref()));
    let record = shipped::packed(&shipped)?;
    let texts = shipped.iter().map(|(path, text)| (path.as_str(), text.as_str())).chain(STARTERS);
    let texts = texts.chain([("cpkit.toml", &*settings), ("solutions/Cargo.toml", &manifest)]);
    let essential = texts.map(|(path, text)| (path, text.as_bytes()));
    let essential: Vec<_> = essential.chain([(shipped::RECORD, &record[..])]).collect();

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
    Ok(Made { kept, crates: judge.map_or(0, |judge| judge.crates.len()) })
}

/// It has the judge's edition. The judge's crates are comments, so that the workspace needs no
/// network until one is wanted.
fn solutions_manifest(judge: Option<&Profile>) -> String {
    let mut lines = vec![include_str!("templates/solutions.toml").trim_end().to_owned()];
    let Some(judge) = judge else { return lines.remove(0) + "\n" };
    if let Some(edition) = judge.editions.first() {
        lines[0] = lines[0].replace("\"2021\"", &format!("\"{edition}\""));
    }
    let heading = format!("\n# {} provides these. Remove the `#` from those you want.", judge.name);
    lines.extend((!judge.crates.is_empty()).then_some(heading));
    for entry in &judge.crates {
        let (name, version) = entry.split_once('@').unwrap_or((entry, "*"));
        let version =
            if version.split('.').count() == 3 { &format!("={version}") } else { version };
        lines.push(match judge.crate_features.get(name) {
            Some(features) => {
                format!("# {name} = {{ version = {version:?}, features = {features:?} }}")
            }
            None => format!("# {name} = {version:?}"),
        });
    }
    lines.join("\n") + "\n"
}
