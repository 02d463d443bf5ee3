//! Runs rustc's migration lints on a whole bundle.

use serde::{Deserialize, Serialize};

use super::lints;
use crate::bundle::output::Bundle;
use crate::bundle::print::source_map::Position;
use crate::bundle::rustc::{command_in, explain, start_of};
use crate::project::CargoCheck;
use crate::project::diagnostics::{self, code_of, with_callers};
use crate::project::edition::Edition;
use crate::project::toolchain::Rustc;
use crate::support::error::{Kind, Result};
use crate::support::inputs::Inputs;

/// Code that compiles in two editions, but acts differently.
#[derive(Deserialize, Serialize)]
pub struct Finding {
    pub lint: String,
    pub message: String,
    pub position: Position,
    /// Whether that is in the rules of one of the bundle's macros.
    pub is_in_macro: bool,
}

/// The findings between the bundle's edition and `other`. Lints look only forward, so this
/// compiles at the older of the two, and with the local rustc, as the judge's may not know them.
pub fn between(
    bundle: &Bundle,
    other: Edition,
    cargo: &CargoCheck,
    inputs: &Inputs,
) -> Result<Vec<Finding>> {
    let (older, newer, rustc) =
        (other.min(bundle.edition), other.max(bundle.edition), Rustc::local()?);
    let key =
        ("edition findings", &bundle.text, bundle.edition, other, rustc, bundle.provided.key());
    cargo.cache.get_or_make(&key, inputs, |inputs| {
        let folder = cargo.cache.temp_folder()?;
        let mut command = command_in(folder.path(), rustc, bundle)?;
        command.args(["-O", "--emit=metadata", "--cap-lints=allow", "--error-format=json"]);
        command.arg(format!("--edition={older}"));
        command.args(lints::flags(lints::between(older, newer).filter(|it| it.silent_change.is_some())));
        let output = cargo.run_rustc(&command, &bundle.provided.dependencies, inputs)?;

        // In an edition that is not its own, the bundle need not compile. The lints that rustc
        // came to still count, unless the machine is what failed.
        let message = format!("the bundle, which has code of edition {newer}, does not compile in edition {older}");
        let failure = (!output.status.success()).then(|| explain(message, bundle, &output.stderr, inputs));
        if let Some(error) = failure.filter(|it| older == bundle.edition || it.kind == Kind::Machine) {
            let captures_lifetime = error.causes.iter().any(|it| it.code.as_deref() == Some("E0700"));
            let help = "`impl Trait + '_` means the same in both editions, and an old rustc has no `use<…>`";
            return Err(if captures_lifetime { error.help(help) } else { error });
        }
        let mut findings = Vec::new();
        for found in diagnostics::parse(&String::from_utf8_lossy(&output.stderr)) {
            // One finding is for a whole chain of `else if let`, and has a span in each link.
            let is_chain = code_of(&found) == "if_let_rescope";
            for span in found.spans.iter().filter(|span| span.is_primary || is_chain) {
                let mut positions = with_callers(span).filter_map(start_of);
                let Some(position) = positions.next() else { continue };
                let (lint, message) = (code_of(&found).to_owned(), found.message.clone());
                findings.push(Finding { lint, message, position, is_in_macro: positions.next().is_some() });
            }
        }
        Ok(findings)
    })
}
