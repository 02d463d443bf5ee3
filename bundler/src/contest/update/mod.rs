//! Brings a workspace's library and test runner up to date, and keeps the user's edits.
//!
//! Each file has three versions: the *base* that cpkit handed over, the user's, and this cpkit's.
//! All merges are made in memory before anything is written. The new base is recorded last, so an
//! update that is cut short can simply be run again.

mod manifests;
mod merge;
pub mod shipped;

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::support::error::{Error, OrFail, Place, Result};
use crate::support::inputs::Inputs;
use crate::support::paths::shown;
use crate::support::{files, text};
use merge::{Merged, merge};
use shipped::{Files, RECORD, RUNNER, RUNNER_MANIFEST};

/// What an update does to one file.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Action {
    Added,
    Updated,
    /// The user's edits are kept.
    Merged,
    /// It has markers around each conflict.
    Marked,
    Removed,
    /// The kit has changed it, and the user has deleted it.
    LeftOut,
}

pub struct Change {
    pub path: PathBuf,
    pub action: Action,
    old: Option<Vec<u8>>,
    new: String,
}

/// An update that is worked out, and not yet made.
pub struct Update {
    root: PathBuf,
    pub changes: Vec<Change>,
    pub conflicts: Vec<Error>,
    /// Whether the test runner becomes the package that cargo takes by default.
    pub moves_runner: bool,
    /// The files to record as the base, unless they are that already.
    new_base: Option<Files>,
}

impl Update {
    /// For the workspace that `start` lies in. Cargo is not asked, so a broken one can be updated.
    pub fn plan(start: &Path) -> Result<Self> {
        let inputs = Inputs::default();
        let root = start.ancestors().find(|it| is_workspace(it, &inputs)).ok_or_else(|| {
            Error::input("this folder is in no workspace that `cpkit init` has made")
        })?;
        let ((base, is_recorded), new) = (shipped::base(root, &inputs)?, shipped::current());
        let (changes, conflicts, moves_runner, new_base) = Default::default();
        let mut update = Self { root: root.to_owned(), changes, conflicts, moves_runner, new_base };
        let has_runner = inputs.is_file(&root.join(RUNNER));
        let mut paths: BTreeSet<_> = base.keys().chain(new.keys()).collect();
        for from in base.keys().filter(|path| !new.contains_key(*path)) {
            let twin = twin_of(from);
            let to = new.get_key_value(&twin).filter(|_| !base.contains_key(&twin));
            if let Some((to, text)) = to
                .filter(|_| inputs.is_file(&root.join(from)) && !inputs.is_file(&root.join(&twin)))
            {
                update.plan_move([from, to].map(|it| root.join(it)), &base[from], text)?;
                paths.retain(|path| *path != from && *path != to);
            }
        }
        for path in paths {
            if base.get(path) != new.get(path) && (has_runner || path != RUNNER_MANIFEST) {
                update.plan_file(root.join(path), base.get(path), new.get(path))?;
            }
        }
        update.moves_runner = has_runner && !base.contains_key(RUNNER_MANIFEST);
        if update.moves_runner {
            update.plan_edit("solutions/Cargo.toml", manifests::without_runner)?;
            update.plan_edit("Cargo.toml", manifests::with_runner_package)?;
        }
        Ok(Self { new_base: (!is_recorded || base != new).then_some(new), ..update })
    }

    fn plan_file(
        &mut self,
        path: PathBuf,
        base: Option<&String>,
        new: Option<&String>,
    ) -> Result<()> {
        let (old, yours) = read(&path)?.unzip();
        let (action, text) = match (base, yours.as_ref(), new) {
            (_, yours, new) if yours == new => return Ok(()),
            (None, None, Some(new)) => (Action::Added, new.clone()),
            (_, None, _) => (Action::LeftOut, String::new()),
            (base, Some(yours), new) => {
                let [base, new] = [base, new].map(|it| it.map_or("", String::as_str));
                let Merged { text, conflicts } = merge(&path, base, yours, new);
                let conflict = |&line: &usize| {
                    let place =
                        Place::between(&path, yours.as_str(), (line, 1), (line, usize::MAX));
                    Error::input("you and cpkit have both changed this").at(place)
                };
                self.conflicts.extend(conflicts.iter().map(conflict));
                let action = match &text {
                    _ if !conflicts.is_empty() => Action::Marked,
                    text if text == yours => return Ok(()),
                    text if text.trim().is_empty() && new.is_empty() => Action::Removed,
                    text if text == new => Action::Updated,
                    _ => Action::Merged,
                };
                (action, text)
            }
        };
        self.changes.push(Change { path, action, old, new: text });
        Ok(())
    }

    /// The user's edits go with a module to its new file.
    fn plan_move(&mut self, [from, to]: [PathBuf; 2], base: &String, new: &String) -> Result<()> {
        let ((old, yours), before) = (read(&from)?.unzip(), self.changes.len());
        self.plan_file(from.clone(), Some(base), Some(new))?;
        let unchanged = (Action::Added, yours.unwrap_or_default());
        let (action, new) =
            self.changes.drain(before..).next().map_or(unchanged, |it| (it.action, it.new));
        self.changes.push(Change { path: to, action, old: None, new });
        self.changes.push(Change { path: from, action: Action::Removed, old, new: String::new() });
        Ok(())
    }

    /// `edit` gives `None` for a manifest that lacks the part to change.
    fn plan_edit(&mut self, file: &str, edit: fn(&str) -> Option<String>) -> Result<()> {
        let path = self.root.join(file);
        let Some((old, yours)) = read(&path)? else { return Ok(()) };
        text::parse_toml::<toml::Table>(&path, &yours)?;
        let change = |new| Change { path, action: Action::Updated, old: Some(old), new };
        self.changes.extend(edit(&yours).filter(|new| *new != yours).map(change));
        Ok(())
    }

    /// Makes the changes, with markers where there are conflicts.
    pub fn apply(&self) -> Result<()> {
        let is_read_only =
            |it: &&Change| it.path.metadata().is_ok_and(|it| it.permissions().readonly());
        if let Some(Change { path, .. }) = self.changes.iter().find(is_read_only) {
            let path = shown(path).display();
            return Err(Error::input(format!("{path} is read-only, so nothing was changed")));
        }
        self.changes.iter().try_for_each(Change::apply)?;
        let Some(base) = &self.new_base else { return Ok(()) };
        files::write_atomically(&self.root.join(RECORD), shipped::packed(base)?)
    }
}

impl Change {
    fn apply(&self) -> Result<()> {
        let Self { path, old, new, .. } = self;
        let name = shown(path).display();
        let is_done = match (self.action, old) {
            (Action::LeftOut, _) => true,
            (Action::Removed, _) => std::fs::remove_file(path)
                .or_fail(format!("cannot remove {name}"))
                .map(|()| true)?,
            (_, None) => files::create(path, new)?,
            (_, Some(old)) => {
                let has_crlf = old.windows(2).any(|pair| pair == b"\r\n");
                let text = if has_crlf { &new.replace('\n', "\r\n") } else { new };
                files::write_unless_changed(path, Some(old), text)?
            }
        };
        let saved = Error::input(format!("{name} was saved during the update"));
        is_done.then_some(()).ok_or(saved.help("run `cpkit update` again"))
    }
}

/// The other place where the module in `path` can be: `a/mod.rs` for `a.rs`, and the reverse.
fn twin_of(path: &str) -> String {
    match path.strip_suffix("/mod.rs") {
        Some(module) => format!("{module}.rs"),
        None => format!("{}/mod.rs", path.trim_end_matches(".rs")),
    }
}

/// The file's bytes and its text, if it is there.
fn read(path: &Path) -> Result<Option<(Vec<u8>, String)>> {
    let bytes = match Inputs::default().read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        bytes => bytes.or_fail(text::cannot_read(path))?,
    };
    text::decode(path, &bytes).map(|text| Some((bytes, text)))
}

/// One with no record is known by its library. The kit's own repository has the tool beside that.
fn is_workspace(folder: &Path, inputs: &Inputs) -> bool {
    let library = text::read_table(inputs, &folder.join("lib/Cargo.toml"));
    let value = |key: &str| library.get("package")?.get(key)?.as_str();
    let is_copy =
        value("name") == Some("cpkit") && !inputs.is_file(&folder.join("bundler/Cargo.toml"));
    inputs.is_file(&folder.join(RECORD)) || is_copy
}
