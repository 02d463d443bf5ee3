//! Evaluates the standard macros that read the build's files and environment.
//!
//! ```text
//! concat!(env!("OUT_DIR"), "/table.rs")    =>    "/…/out/table.rs"
//! ```

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::support::error::{Error, Place, Result};
use crate::support::inputs::Inputs;

use super::reader::FileReader;
use super::sources::Sources;
use crate::bundle::syntax::{Code, Kind, MacroCall, macro_call_at, string_value};

/// The variables that cargo sets while it compiles one crate.
#[derive(Clone, Debug, Default)]
pub struct Environment(pub BTreeMap<String, String>);

impl Environment {
    fn get(&self, name: &str, inputs: &Inputs) -> Option<String> {
        // `cargo run` and `cargo test` describe their own package to the tool that they start.
        let is_per_crate =
            name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_BIN_") || name == "OUT_DIR";
        self.0
            .get(name)
            .cloned()
            .or_else(|| if is_per_crate { None } else { inputs.variable(name) })
    }
}

/// A place where such a macro is called.
pub struct Evaluator<'s, 'a> {
    pub sources: &'s Sources<'a>,
    pub reader: &'s FileReader,
    pub code: &'s Code<'a>,
    pub environment: &'s Environment,
    /// The file that relative paths start from.
    pub file: PathBuf,
}

impl Evaluator<'_, '_> {
    /// The string that is `call`'s first argument.
    pub fn argument(&self, call: &MacroCall) -> Result<String> {
        let arguments = self.code.comma_separated(self.code.inside(call.open));
        let value = arguments.into_iter().next().map(|first| self.string(first)).transpose()?;
        value.flatten().ok_or_else(|| {
            let name = call.path.last().unwrap_or_default();
            self.refuse(
                call,
                &format!("cannot work out the argument of `{name}!`"),
                "write it as a string literal, or with `concat!` and `env!`, where it is called",
            )
        })
    }

    /// The file that `call` includes.
    pub fn included_path(&self, call: &MacroCall) -> Result<PathBuf> {
        Ok(self.file.parent().unwrap_or(Path::new("")).join(self.argument(call)?))
    }

    pub fn included_text(&self, call: &MacroCall) -> Result<String> {
        let text = self.reader.text(&self.included_path(call)?);
        text.map_err(|error| error.at(self.place(call)))
    }

    /// The value that `env!` and `option_env!` find for `name`.
    pub fn lookup(&self, name: &str) -> Option<String> {
        self.environment.get(name, &self.reader.inputs)
    }

    pub fn variable(&self, call: &MacroCall) -> Result<String> {
        let name = self.argument(call)?;
        let message = format!("the environment variable `{name}` is not set");
        self.lookup(&name).ok_or_else(|| {
            Error::compile(message).at(self.place(call)).help("set it, as for a build")
        })
    }

    pub fn refuse(&self, call: &MacroCall, message: &str, help: &str) -> Error {
        Error::refusal(message).at(self.place(call)).help(help)
    }

    pub fn place(&self, call: &MacroCall) -> Place {
        self.sources.place(self.code[call.path.range.start].origin)
    }

    fn string(&self, range: Range<usize>) -> Result<Option<String>> {
        let code = self.code;
        if range.len() == 1 && code.is(range.start, Kind::Literal) {
            let text = code.text(range.start);
            let is_plain_number = text.bytes().all(|byte| byte.is_ascii_digit());
            return Ok(string_value(text)
                .map(Into::into)
                .or(is_plain_number.then(|| text.to_owned())));
        }
        let Some(call) = macro_call_at(code, range.start) else { return Ok(None) };
        let input = code.inside(call.open);
        Ok(match call.standard_name() {
            Some("env") => Some(self.variable(&call)?),
            Some("include_str") => Some(self.included_text(&call)?),
            Some("stringify") if input.len() == 1 => Some(code.text(input.start).to_owned()),
            Some("concat") => {
                let parts = code.comma_separated(input).into_iter().map(|part| self.string(part));
                parts.collect::<Result<_>>()?
            }
            _ => None,
        })
    }
}
