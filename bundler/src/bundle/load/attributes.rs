//! Applies a run of attributes: decides `cfg` and `cfg_attr`, and drops what a bundle cannot use.
//!
//! ```text
//! #[cfg_attr(feature = "on", inline)] #[must_use] fn f()    =>    #[inline] fn f()
//! ```

use std::ops::Range;

use super::cfg::Config;
use super::writer::TokenWriter;
use crate::bundle::syntax::words::is_only_a_warning;
use crate::bundle::syntax::{Attribute, Code, string_value};

/// Reads the attributes of one item, statement or field.
pub struct AttributeFilter<'r, 'a> {
    pub code: &'r Code<'a>,
    pub config: &'r Config,
    pub is_solution: bool,
}

/// A `#[path]` that only some targets have.
pub struct PathChoice {
    pub predicate: Range<usize>,
    pub path: String,
}

/// What some attributes mean for the code that they are on.
#[derive(Default)]
pub struct Effects {
    pub is_off: bool,
    /// Whether it is left to the judge to switch it on or off.
    pub is_conditional: bool,
    pub path: Option<String>,
    pub path_choices: Vec<PathChoice>,
}

impl<'a> AttributeFilter<'_, 'a> {
    pub fn effects(&self, attributes: &[Attribute]) -> Effects {
        let mut effects = Effects::default();
        for meta in attributes.iter().flat_map(|attribute| self.expand(attribute.meta.clone())) {
            match self.code.text(meta.start) {
                "test" | "bench" if meta.len() == 1 => effects.is_off = true,
                "cfg" => match self.verdict(&meta) {
                    Some(is_on) => effects.is_off |= !is_on,
                    None => effects.is_conditional = true,
                },
                "path" => effects.path = effects.path.or(self.path_in(&meta)),
                "cfg_attr" => {
                    let parts = self.parts(&meta);
                    if let Some(path) = parts.iter().skip(1).find_map(|part| self.path_in(part)) {
                        effects.path_choices.push(PathChoice { predicate: parts[0].clone(), path });
                    }
                }
                _ => {}
            }
        }
        effects
    }

    pub fn write(&self, attribute: &Attribute, output: &mut TokenWriter<'a>) {
        let code = self.code;
        let first = &code[attribute.range.start];
        if attribute.meta.is_empty() {
            return if self.is_solution { output.push(*first) } else { output.skip(first) };
        }
        let metas = self.expand(attribute.meta.clone());
        let kept: Vec<_> = metas.into_iter().filter(|meta| self.is_kept(meta)).collect();
        if kept.is_empty() {
            output.skip(first);
        }
        for (count, meta) in kept.into_iter().enumerate() {
            output.push(if count == 0 { *first } else { first.with_lead(" ") });
            output.extend(code[attribute.range.start + 1..attribute.meta.start].iter().copied());
            self.write_meta(meta, output);
            output.push(code[attribute.meta.end]);
        }
    }

    fn write_meta(&self, meta: Range<usize>, output: &mut TokenWriter<'a>) {
        let code = self.code;
        let name = code[meta.start];
        output.push(if code.back(meta.start, 1) == "[" { name } else { name.with_lead("") });
        match name.text {
            "cfg" => output.extend(self.config.settle(code, meta.start + 1..meta.end)),
            "cfg_attr" if !code.has(meta.clone(), "$") => {
                let parts = self.parts(&meta);
                output.extend(self.config.settle(code, meta.start + 1..parts[0].end));
                let inner = parts[1..].iter().flat_map(|part| self.expand(part.clone()));
                for part in inner.filter(|part| self.is_kept(part)) {
                    output.glue(",", &name.with_lead(""));
                    output.carry(" ");
                    self.write_meta(part, output);
                }
                output.push(code[meta.end - 1]);
            }
            _ => output.extend(code[meta.start + 1..meta.end].iter().copied()),
        }
    }

    /// What `meta` stands for, once every `cfg_attr` that can be decided is.
    fn expand(&self, meta: Range<usize>) -> Vec<Range<usize>> {
        let parts =
            if self.code.text(meta.start) == "cfg_attr" { self.parts(&meta) } else { Vec::new() };
        match parts.first().and_then(|predicate| self.config.decide(self.code, predicate.clone())) {
            Some(true) if !self.code.has(meta.clone(), "$") => {
                parts[1..].iter().flat_map(|part| self.expand(part.clone())).collect()
            }
            Some(false) => Vec::new(),
            _ => Vec::from_iter((!meta.is_empty()).then_some(meta)),
        }
    }

    fn is_kept(&self, meta: &Range<usize>) -> bool {
        let code = self.code;
        match code.text(meta.start) {
            "cfg" => self.verdict(meta) != Some(true),
            "cfg_attr" if code.text(meta.start + 1) == "$" => true,
            "cfg_attr" => self.parts(meta).iter().skip(1).any(|part| self.is_kept(part)),
            "path" if code.text(meta.start + 1) == "=" => false,
            // Documentation from a file or a variable could not be found on the judge.
            "doc" if self.is_solution => !code.has(meta.clone(), "!"),
            _ if self.is_solution => true,
            // The library's module allows every warning, but not the lints that are errors.
            "allow" | "expect" => {
                self.parts(meta).iter().any(|lint| !is_only_a_warning(code.text(lint.start)))
            }
            "doc"
            | "warn"
            | "deny"
            | "forbid"
            | "must_use"
            | "deprecated"
            | "rustfmt"
            | "clippy"
            | "diagnostic"
            | "non_exhaustive"
            | "no_std"
            | "crate_name"
            | "crate_type"
            | "debugger_visualizer" => false,
            _ => true,
        }
    }

    fn verdict(&self, cfg: &Range<usize>) -> Option<bool> {
        let has_predicate = self.code.text(cfg.start + 1) == "(";
        has_predicate
            .then(|| self.config.decide(self.code, self.code.inside(cfg.start + 1)))
            .flatten()
    }

    fn parts(&self, meta: &Range<usize>) -> Vec<Range<usize>> {
        let has_list = self.code.text(meta.start + 1) == "(";
        if has_list {
            self.code.comma_separated(self.code.inside(meta.start + 1))
        } else {
            Vec::new()
        }
    }

    fn path_in(&self, meta: &Range<usize>) -> Option<String> {
        let is_path = self.code.spells(meta.start, &["path", "="]);
        is_path.then(|| string_value(self.code.text(meta.start + 2))).flatten().map(Into::into)
    }
}
