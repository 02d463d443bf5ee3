//! Has rustc say how to bring a crate to a newer edition, as `cargo fix --edition` does.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticSpan};
use serde::{Deserialize, Serialize};

use super::lints;
use crate::bundle::prepare::{Prepared, Preparer};
use crate::bundle::rustc::diagnostics::{self, code_of, is_error, with_callers};
use crate::project::toolchain::Rustc;
use crate::project::{CrateId, Role, SOLUTION};
use crate::support::old_cache::{Slot, digest, scratch};

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Migration {
    fixes: Vec<Fix>,
    pub hazards: Vec<Hazard>,
    /// The files that rustc read, with their hashes.
    files: Vec<(PathBuf, String)>,
}

#[derive(Clone, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize)]
struct Fix {
    file: PathBuf,
    start: usize,
    end: usize,
    text: String,
}

/// A line that would change its meaning and has no fix. It matters only if it is bundled.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Hazard {
    pub file: PathBuf,
    pub line: u32,
    pub lint: String,
    pub message: String,
}

impl Migration {
    /// `text`, the whole of `file`, with its fixes. Every line keeps its number.
    pub fn apply(&self, file: &Path, mut text: String) -> String {
        let file = if self.fixes.is_empty() { return text } else { canonical(file) };
        for fix in self.fixes.iter().rev().filter(|fix| fix.file == file) {
            let Some(old) = text.get(fix.start..fix.end) else { continue };
            let lines = |text: &str| text.matches('\n').count();
            let new = match lines(old).checked_sub(lines(&fix.text)) {
                Some(lost) => fix.text.clone() + &"\n".repeat(lost),
                None if old.is_empty() => fix.text.replace('\n', " "),
                None => fix.text.clone(),
            };
            text.replace_range(fix.start..fix.end, &new);
        }
        text
    }

    fn add(&mut self, finding: &Diagnostic) {
        let Some(lint) = lints::named(code_of(finding)) else { return };
        let surest_first =
            [Applicability::MachineApplicable, Applicability::MaybeIncorrect].into_iter();
        let suggestions = surest_first
            .flat_map(|level| finding.children.iter().map(move |it| fixes_in(it, &level)));
        let mut suggestions = suggestions.filter(|fixes| !fixes.is_empty());
        let clashes = |new: &Fix| {
            let overlaps =
                |old: &Fix| old.file == new.file && old.start < new.end && new.start < old.end;
            self.fixes.iter().any(|old| old != new && overlaps(old))
        };
        let is_own = |fix: &Fix| self.files.iter().any(|(file, _)| *file == fix.file);
        if let Some(fixes) =
            suggestions.next().filter(|it| it.iter().all(|fix| is_own(fix) && !clashes(fix)))
        {
            self.fixes.extend(fixes);
        } else if lint.silent_change.is_some() {
            let places = finding.spans.iter().filter(|span| span.is_primary).flat_map(with_callers);
            let places = places.map(|span| (canonical(span.file_name.as_ref()), span.line_start));
            let own =
                places.filter(|(place, _)| self.files.iter().any(|(file, _)| file == place)).last();
            self.hazards.extend(own.map(|(file, line)| Hazard {
                file,
                line: u32::try_from(line).unwrap_or(u32::MAX),
                lint: lint.name.to_owned(),
                message: finding.message.clone(),
            }));
        }
    }
}

/// The edits of one suggestion, if rustc is that sure of it.
fn fixes_in(suggestion: &Diagnostic, level: &Applicability) -> Vec<Fix> {
    let fix = |span: &DiagnosticSpan| {
        let text = span
            .suggested_replacement
            .clone()
            .filter(|_| span.suggestion_applicability.as_ref() == Some(level))?;
        let file = canonical(span.file_name.as_ref());
        Some(Fix { file, start: span.byte_start as usize, end: span.byte_end as usize, text })
    };
    suggestion.spans.iter().filter_map(fix).collect()
}

pub fn find(preparer: &Preparer, id: CrateId, inputs: &Prepared) -> Result<Migration> {
    let (graph, rustc) = (preparer.graph, Rustc::local()?);
    let krate = &graph.crates[id];
    let cfgs: Vec<String> = (krate.features.iter().map(|feature| format!("feature={feature:?}")))
        .chain(inputs.cfgs.iter().cloned())
        .collect();
    let settings = format!("{:?}", (&krate.root, krate.edition, preparer.edition, &cfgs));
    let key = [&settings, &dependencies_fingerprint(preparer, id), rustc.identity()];
    let slot = Slot::new(&graph.build.cache_dir, "editions", &key);
    let is_current =
        |known: &Migration| known.files.iter().all(|(file, hash)| hash_of(file) == *hash);
    if let Some(known) = slot.get().filter(is_current) {
        return Ok(known);
    }

    let scratch = scratch(&graph.build.cache_dir)?;
    let mut command = rustc.command();
    command.arg(&krate.root).args([
        "--crate-name",
        &krate.name,
        "--edition",
        &krate.edition.to_string(),
    ]);
    command.arg(if id == SOLUTION { "--crate-type=bin" } else { "--crate-type=lib" });
    command.args(["-O", "--emit=metadata,dep-info", "--out-dir=."]).current_dir(scratch.path());
    command.args(cfgs.iter().map(|cfg| format!("--cfg={cfg}"))).envs(&inputs.variables);
    command.args(lints::flags(lints::between(krate.edition, preparer.edition)));
    preparer.add_externs(&mut command, &krate.dependencies)?;
    let output = command.output().context("cannot run rustc")?;
    let stderr = String::from_utf8_lossy(&output.stderr);
    let findings = diagnostics::parse(&stderr);
    if !output.status.success() {
        let errors: String = findings
            .iter()
            .filter(|it| is_error(it))
            .filter_map(|it| it.rendered.clone())
            .collect();
        bail!(
            "`{}` does not compile\n{}",
            krate.name,
            if errors.is_empty() { stderr.as_ref() } else { &errors }.trim_end()
        );
    }

    let listing = std::fs::read_to_string(scratch.path().join(format!("{}.d", krate.name)))?;
    let files = listing
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.strip_suffix(':'));
    let files = files.map(|file| canonical(file.replace("\\ ", " ").as_ref()));
    let mut migration = Migration {
        files: files.map(|file| (file.clone(), hash_of(&file))).collect(),
        ..Migration::default()
    };
    for finding in &findings {
        migration.add(finding);
    }
    migration.fixes.sort_by(|left, right| {
        (&left.file, left.start, left.end).cmp(&(&right.file, right.start, right.end))
    });
    let mut seen = std::collections::BTreeSet::new();
    migration.fixes.retain(|fix| seen.insert(fix.clone()));
    slot.put(&migration);
    Ok(migration)
}

/// A hash of all that a crate depends on: a type that gains a destructor changes its users' lints.
fn dependencies_fingerprint(preparer: &Preparer, id: CrateId) -> String {
    let parts: Vec<_> = preparer.graph.crates[id]
        .dependencies
        .iter()
        .map(|(_, id)| fingerprint(preparer, *id))
        .collect();
    parts.concat()
}

fn fingerprint(preparer: &Preparer, id: CrateId) -> String {
    if let Some(known) = preparer.fingerprints.borrow().get(&id) {
        return known.clone();
    }
    // cargo refuses a cycle, but only when it builds.
    preparer.fingerprints.borrow_mut().insert(id, String::new());
    let krate = &preparer.graph.crates[id];
    let mut text =
        format!("{:?}", (&krate.root, &krate.features, dependencies_fingerprint(preparer, id)));
    if !krate.is_published() && krate.role == Role::Bundled {
        let entries =
            walkdir::WalkDir::new(krate.root.parent().unwrap_or(&krate.root)).sort_by_file_name();
        let entries = entries.into_iter().filter_entry(|it| {
            it.depth() == 0 || !matches!(it.file_name().to_str(), Some("bin" | "target"))
        });
        for entry in
            entries.flatten().filter(|it| it.path().extension().is_some_and(|it| it == "rs"))
        {
            text += &hash_of(entry.path());
        }
    }
    let hash = digest(&[&text]);
    preparer.fingerprints.borrow_mut().insert(id, hash.clone());
    hash
}

fn hash_of(file: &Path) -> String {
    let bytes = file.is_file().then(|| std::fs::read(file).ok()).flatten();
    bytes.map(|bytes| blake3::hash(&bytes).to_string()).unwrap_or_default()
}

pub fn canonical(file: &Path) -> PathBuf {
    dunce::canonicalize(file).unwrap_or_else(|_| file.to_owned())
}
