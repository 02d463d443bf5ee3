//! Writes in what the standard macros and `cfg` would learn from the build, which a judge lacks.

use std::ops::Range;
use std::path::Path;

use crate::support::error::Result;

use super::Linker;
use super::rewrite::Passage;
use crate::bundle::load::Evaluator;
use crate::bundle::shake::Site;
use crate::bundle::syntax::{ItemKind, MacroCall, bytes_literal, string_literal};

impl<'a> Linker<'_, 'a> {
    /// Replaces the call of the standard macro `name` with its value. Says whether it did.
    pub(super) fn builtin(
        &mut self,
        passage: &Passage<'a>,
        call: &MacroCall<'a>,
        name: &str,
    ) -> Result<bool> {
        let reads_build = matches!(
            name,
            "env" | "option_env" | "include" | "include_str" | "include_bytes" | "module_path"
        );
        if !reads_build || !self.is_ever_read(passage) {
            return Ok(false);
        }
        let range = call.path.range.start..passage.code.after(call.open);
        let values = passage
            .sites
            .iter()
            .map(|&site| self.value(passage, call, name, site))
            .collect::<Result<Vec<_>>>()?;
        let value = match self.agreed(passage, call.path.first, values) {
            // Called from several modules, it is a source location like any other.
            Err(_) if name == "module_path" => return Ok(false),
            agreed => agreed?.flatten(),
        };
        let edits = &mut self.edits[passage.krate];
        let at = range.start;
        let tokens = match value.map(|literal| edits.literal(&literal, at)) {
            Some(literal) if name != "option_env" => vec![literal],
            Some(literal) => {
                [edits.glue("::std::option::Option::Some(", at), vec![literal], edits.glue(")", at)]
                    .concat()
            }
            None => edits.glue("::std::option::Option::None::<&str>", at),
        };
        edits.replace_with(range, tokens);
        Ok(true)
    }

    /// The literal that `call` gives at `site`; `None` for a variable that is not set.
    fn value(
        &self,
        passage: &Passage<'a>,
        call: &MacroCall<'a>,
        name: &str,
        site: Site,
    ) -> Result<Option<String>> {
        let (index, code) = (self.index, passage.code);
        let (program, home) = (index.program, index.modules[site.module].krate);
        let is_elsewhere = passage.is_in_rules && index.kind(passage.node) != ItemKind::Function;
        let file = program.sources.path(if is_elsewhere {
            site.file
        } else {
            code[call.open].origin.file
        });
        let evaluator = Evaluator {
            sources: program.sources,
            reader: &program.reader,
            code,
            environment: &program.units[home].environment,
            file,
        };
        let text = match name {
            "include" => {
                return Err(evaluator.refuse(
                    call,
                    "cannot follow `include!` in a macro's rules",
                    "call it outside the macro",
                ));
            }
            "include_bytes" => {
                let bytes = program.reader.bytes(&evaluator.included_path(call)?);
                return Ok(Some(bytes_literal(
                    &bytes.map_err(|error| error.at(evaluator.place(call)))?,
                )));
            }
            "include_str" => Some(evaluator.included_text(call)?),
            "env" => Some(evaluator.variable(call)?),
            "option_env" => evaluator.lookup(&evaluator.argument(call)?),
            _ => {
                let item = &index.nodes[passage.node].item;
                let around = |&at: &usize| code.text(at) == "mod" && code.after(at + 2) > call.open;
                let inline =
                    (item.keyword..call.open).filter(around).filter_map(|at| code.name(at + 1));
                let modules =
                    index.lineage(site.module).into_iter().map(|it| index.modules[it].name);
                Some(
                    [program.krate(home).name.as_str()]
                        .into_iter()
                        .chain(modules)
                        .chain(inline)
                        .collect::<Vec<_>>()
                        .join("::"),
                )
            }
        };
        let is_local_path = |value: &String| {
            std::env::split_paths(value)
                .any(|it| it.is_absolute() && it != Path::new("/") && it.exists())
        };
        if name.ends_with("env") && text.as_ref().is_some_and(is_local_path) {
            let message = format!(
                "`{}` is a path on this machine, which the judge does not have",
                evaluator.argument(call)?
            );
            return Err(evaluator.refuse(
                call,
                &message,
                "take the file in with `include_str!`, or put this code under `#[cfg(test)]`",
            ));
        }
        Ok(text.map(|text| string_literal(&text)))
    }

    /// Decides the switches in `range` for the crates that call the macro, as rustc does.
    pub(super) fn settle_cfg(&mut self, passage: &Passage<'a>, range: Range<usize>) -> Result<()> {
        let code = passage.code;
        let configs: Vec<_> = self
            .homes(passage)
            .into_iter()
            .map(|home| &self.index.program.units[home].config)
            .collect();
        for at in range {
            if code.spells(at + 1, &["=", "$"])
                && configs.iter().any(|config| config.has_any_on(code.text(at)))
            {
                let help = "pass the whole predicate to the macro, as `$predicate:meta`";
                return Err(self.refuse(
                    passage,
                    at,
                    "cannot decide a `cfg` whose value is a macro's argument",
                    help,
                ));
            }
            if let Some(end) = self
                .agreed(passage, at, configs.iter().map(|config| config.switch_at(code, at)))?
                .flatten()
            {
                self.edits[passage.krate].replace(at..end, "all()");
            }
        }
        Ok(())
    }
}
