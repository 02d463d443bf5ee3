//! Reads the files and the variables that live code takes from its build, which a judge lacks.
//!
//! ```text
//! include_str!("words.txt")         "ant\nbee\n"
//! env!("CARGO_PKG_VERSION")         "0.1.0"
//! ```
//!
//! The loader cannot do this, because dead code may name a file that is missing or a variable that
//! is not set. So the linker asks for each value as it meets the call, and writes in the answer.

#[cfg(test)]
mod tests;

use std::path::Path;

use crate::bundle::link::BuildCall;
use crate::bundle::load::{Evaluator, Program};
use crate::bundle::syntax::{bytes_literal, string_literal};
use crate::support::error::Result;
use crate::support::inputs::{Entry, Inputs};

/// The value of a call as a literal, or `None` if `option_env!` finds no variable.
pub fn evaluate(program: &Program, request: &BuildCall) -> Result<Option<String>> {
    let &BuildCall { call, author, caller, file } = request;
    let evaluator = Evaluator {
        sources: program.sources,
        reader: &program.reader,
        code: program.code(author),
        environment: &program.units[caller].environment,
        file: program.sources.path(file),
    };
    let variable = match call.path.last() {
        Some("include_bytes") => {
            let bytes = program.reader.bytes(&evaluator.included_path(call)?);
            return Ok(Some(bytes_literal(
                &bytes.map_err(|error| error.at(evaluator.place(call)))?,
            )));
        }
        Some("include_str") => return Ok(Some(string_literal(&evaluator.included_text(call)?))),
        Some("env") => Some(evaluator.variable(call)?),
        _ => evaluator.lookup(&evaluator.argument(call)?),
    };
    if variable.as_ref().is_some_and(|value| has_local_path(&program.reader.inputs, value)) {
        let name = evaluator.argument(call)?;
        let message = format!("`{name}` is a path on this machine, which the judge does not have");
        let help = "take the file in with `include_str!`, or put this code under `#[cfg(test)]`";
        return Err(evaluator.refuse(call, &message, help));
    }
    Ok(variable.as_deref().map(string_literal))
}

/// Whether `value`, taken as a list like `PATH`, names a file or a folder of this machine.
fn has_local_path(inputs: &Inputs, value: &str) -> bool {
    std::env::split_paths(value)
        .any(|it| it.is_absolute() && it != Path::new("/") && inputs.entry(&it) != Entry::Missing)
}
