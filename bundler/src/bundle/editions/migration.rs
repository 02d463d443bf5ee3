//! Has rustc say how to bring an older crate to the bundle's edition, as `cargo fix --edition` does.
//!
//! ```text
//! 2018   [1, 2].into_iter()      =>   2021   [1, 2].iter()
//! ```

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticSpan};
use serde::{Deserialize, Serialize};

use super::lints;
use crate::bundle::load::{Fix, Fixes};
use crate::project::diagnostics::{self, code_of, with_callers};
use crate::project::edition::Edition;
use crate::project::toolchain::Rustc;
use crate::project::{CargoCheck, CrateId, CrateSettings, SOLUTION};
use crate::support::error::Result;
use crate::support::inputs::Inputs;
use crate::support::paths::canonical;

#[derive(Debug, Default, Deserialize, Serialize)]
pub struct Migration {
    pub fixes: Fixes,
    pub hazards: Vec<Hazard>,
}

/// A line that would change its meaning and has no fix. It matters only if it is bundled.
#[derive(Debug, Deserialize, Serialize)]
pub struct Hazard {
    pub file: PathBuf,
    pub line: usize,
    pub lint: String,
    pub message: String,
}

pub fn find(
    cargo: &CargoCheck,
    id: CrateId,
    settings: &CrateSettings,
    edition: Edition,
    inputs: &Inputs,
) -> Result<Migration> {
    let (krate, rustc) = (&cargo.graph.crates[id], Rustc::local()?);
    // The dependencies count too: a type that gains a destructor changes its users' lints.
    let crates = [krate].into_iter().chain(cargo.graph.needed_by(&krate.dependencies));
    let crates = Vec::from_iter(crates.map(|it| (&it.name, &it.root, it.edition, &it.features)));
    cargo.cache.get_or_make(&("migration", crates, settings, edition, rustc), inputs, |inputs| {
        let folder = cargo.cache.temp_folder()?;
        let features = krate.features.iter().map(|feature| format!("feature={feature:?}"));
        let mut command = rustc.command();
        command.arg(&krate.root).args([
            "--crate-name",
            &krate.name,
            &format!("--edition={}", krate.edition),
        ]);
        command.arg(if id == SOLUTION { "--crate-type=bin" } else { "--crate-type=lib" });
        command.args(["-O", "--emit=metadata,dep-info=files.d"]).current_dir(&folder);
        command.args(features.chain(settings.cfgs.clone()).map(|cfg| format!("--cfg={cfg}")));
        command
            .args(lints::flags(lints::between(krate.edition, edition)))
            .envs(&settings.variables);

        let started = SystemTime::now();
        let output = cargo.run_rustc(&command, &krate.dependencies, inputs)?;
        let own_files = cargo.note_dep_info(&folder.path().join("files.d"), started, inputs);
        let stderr = String::from_utf8_lossy(&output.stderr);
        if !output.status.success() {
            let locate = diagnostics::in_files(Path::new(""), inputs);
            return Err(diagnostics::explain(
                format!("`{}` does not compile", krate.name),
                &stderr,
                &locate,
            ));
        }
        let mut migration = Migration::default();
        diagnostics::parse(&stderr).iter().for_each(|finding| migration.add(finding, &own_files));
        Ok(migration)
    })
}

impl Migration {
    /// Takes rustc's fix for `finding` if that edits only `own_files`, and not another crate's
    /// macro. Without a fix, a change that the compiler would not catch becomes a hazard.
    fn add(&mut self, finding: &Diagnostic, own_files: &[PathBuf]) {
        let Some(lint) = lints::named(code_of(finding)) else { return };
        let surest_first = [Applicability::MachineApplicable, Applicability::MaybeIncorrect];
        let mut suggestions = surest_first
            .iter()
            .flat_map(|level| finding.children.iter().map(move |it| fixes_in(it, level)));
        let fixes = suggestions.find(|fixes| !fixes.is_empty());
        let fixes = fixes.filter(|fixes| fixes.iter().all(|fix| own_files.contains(&fix.file)));
        if fixes.is_some_and(|fixes| self.fixes.add(fixes)) || lint.silent_change.is_none() {
            return;
        }
        let spans = finding.spans.iter().filter(|span| span.is_primary).flat_map(with_callers);
        let lines = spans.map(|span| (canonical(span.file_name.as_ref()), span.line_start));
        if let Some((file, line)) = lines.filter(|(file, _)| own_files.contains(file)).last() {
            self.hazards.push(Hazard {
                file,
                line,
                lint: lint.name.into(),
                message: finding.message.clone(),
            });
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
