//! Has rustc say how to bring an older crate to the bundle's edition, as `cargo fix --edition` does.
//!
//! ```text
//! 2018   [1, 2].into_iter()      =>   2021   [1, 2].iter()
//! ```

use std::path::PathBuf;

use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticSpan};
use serde::{Deserialize, Serialize};

use super::lints;
use crate::bundle::load::{Fix, Fixes};
use crate::project::diagnostics::{self, code_of, with_callers};
use crate::project::edition::Edition;
use crate::project::{CargoCheck, CrateId};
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
    edition: Edition,
    inputs: &Inputs,
) -> Result<Migration> {
    cargo.cache.get_or_make(&("migration", cargo.key(id)?, edition), inputs, |inputs| {
        let lints = lints::between(cargo.graph.crates[id].edition, edition);
        let (stderr, own_files) = cargo.check_alone(id, lints::flags(lints), &[], inputs)?;
        let mut migration = Migration::default();
        for finding in &diagnostics::parse(&stderr) {
            migration.add(finding, &own_files);
        }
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
