//! Brings in the other files that a file names: modules and includes.

use std::ops::Range;
use std::path::Path;

use rustc_hash::FxHashSet;

use super::{Cursor, Surroundings, Walk};
use crate::bundle::load::attributes::Effects;
use crate::bundle::load::constant::Evaluator;
use crate::bundle::load::expand::{as_own_code, expand};
use crate::bundle::load::file::LexedFile;
use crate::bundle::load::module_file::Folder;
use crate::bundle::syntax::{
    Attribute, Code, Grammar, Item, ItemKind, Kind, MacroCall, Token, item_at, items_in,
};
use crate::support::error::{Error, Result};
use crate::support::paths::{canonical, shown};

/// The most files that may lie between the crate root and a module or an include.
const MOST_NESTED_FILES: usize = 200;

impl<'a> Walk<'_, 'a> {
    pub(super) fn module(
        &mut self,
        cursor: Cursor<'_, 'a>,
        item: &Item<'a>,
        attributes: &[Attribute],
        effects: &Effects,
    ) -> Result<()> {
        let code = &cursor.file.lexed.code;
        let name = item.name.unwrap_or_default();
        let header = item.visibility.start..item.keyword + 2;
        let within =
            if cursor.within == Surroundings::Nested { Surroundings::Items } else { cursor.within };
        let inner = Cursor { within, ..cursor };
        if let Some(open) = item.body {
            self.write_attributes(cursor, attributes);
            self.copy(code, header);
            return self.group(
                Cursor { folder: &cursor.folder.inside(name, effects.path.as_deref()), ..inner },
                open,
            );
        }

        // One copy for each `#[cfg_attr(…, path = …)]`, and one for when none of them applies.
        let choices = effects.path_choices.iter().map(|choice| Some(choice.path.as_str()));
        for (number, path) in choices.chain([effects.path.as_deref()]).enumerate() {
            self.write_choice(code, effects, number, &code[item.range.start]);
            self.write_attributes(cursor, attributes);
            self.copy(code, header.clone());
            let semicolon = &code[header.end];
            let may_be_absent = effects.is_conditional
                || cursor.is_conditional
                || !effects.path_choices.is_empty()
                || within != Surroundings::Items;
            match cursor.folder.find(name, path, &self.reader.inputs) {
                // Where a macro's module has its file depends on where the macro is called.
                Ok((path, folder)) if within != Surroundings::MacroBody => {
                    let file = self
                        .open(&path)
                        .map_err(|it| it.at(self.sources.place(semicolon.origin)))?;
                    file.check(self.sources, self.krate, Grammar::Items)?;
                    self.output.glue(" {", semicolon);
                    self.output.carry("\n");
                    self.whole(Cursor {
                        file: &file,
                        folder: &folder,
                        within: Surroundings::Items,
                        ..inner
                    })?;
                    let indent = code[item.range.start]
                        .lead
                        .rsplit_once('\n')
                        .map_or("", |(_, indent)| indent);
                    self.output.glue(
                        "}",
                        &semicolon.with_lead(self.sources.intern(&format!("\n{indent}"))),
                    );
                    self.open_files.pop();
                }
                Err(message) if !may_be_absent => {
                    return Err(Error::compile(message).at(self.sources.place(semicolon.origin)));
                }
                _ => self.output.push(*semicolon),
            }
        }
        Ok(())
    }

    /// Writes the `cfg` under which the path with this number is the first that applies.
    fn write_choice(
        &mut self,
        code: &Code<'a>,
        effects: &Effects,
        number: usize,
        first: &Token<'a>,
    ) {
        if effects.path_choices.is_empty() {
            return;
        }
        let tight = first.with_lead("");
        self.output.glue("\n#[cfg(all(", first);
        for (earlier, choice) in effects.path_choices.iter().take(number + 1).enumerate() {
            self.output.glue(if earlier < number { "not(" } else { "all(" }, &tight);
            self.output.extend(self.unit.config.settle(code, choice.predicate.clone()));
            self.output.glue("),", &tight);
        }
        self.output.glue("))]", &tight);
    }

    pub(super) fn include(
        &mut self,
        cursor: Cursor<'_, 'a>,
        call: &MacroCall<'a>,
    ) -> Result<usize> {
        let code = &cursor.file.lexed.code;
        let (first, end) = (&code[call.path.range.start], code.after(call.open));
        let environment = &self.unit.environment;
        let path = Evaluator {
            sources: self.sources,
            reader: self.reader,
            code,
            environment,
            file: cursor.file.path.clone(),
        }
        .included_path(call)?;
        let file = self.open(&path).map_err(|it| it.at(self.sources.place(first.origin)))?;
        let included = &file.lexed.code;

        let holds_items = (cursor.within == Surroundings::Items && starts_item(code, call))
            || included.is_empty()
            || item_at(included, 0, included.len())
                .is_some_and(|it| it.kind != ItemKind::MacroCall);
        file.check(
            self.sources,
            self.krate,
            if holds_items { Grammar::Items } else { Grammar::Expression },
        )?;
        let cursor = Cursor { file: &file, folder: &Folder::beside(&path), ..cursor };
        if holds_items {
            // Attributes on the call are on every item of the file; they are repeated for each.
            self.output.carry(first.lead);
            self.included_items(cursor)?;
        } else if included.after(0) == included.len() {
            self.output.carry(first.lead);
            self.whole(cursor)?;
        } else {
            self.output.glue("(", first);
            self.whole(cursor)?;
            self.output.glue("\n)", first);
        }
        if file.lexed.tail.contains("//")
            || included.last().is_some_and(|last| last.kind == Kind::Doc)
        {
            self.output.carry("\n");
        }
        self.open_files.pop();
        Ok(end + usize::from(holds_items && code.text(end) == ";"))
    }

    fn included_items(&mut self, cursor: Cursor<'_, 'a>) -> Result<()> {
        let attributes = self.output.take_trailing_attributes();
        self.items_under(cursor, 0..cursor.file.lexed.code.len(), &attributes)?;
        self.output.carry(cursor.file.lexed.tail);
        Ok(())
    }

    /// Walks the items in `range`, and puts `attributes` on each item that comes of them.
    pub(super) fn items_under(
        &mut self,
        cursor: Cursor<'_, 'a>,
        range: Range<usize>,
        attributes: &[Token<'a>],
    ) -> Result<()> {
        let before = self.output.tokens.len();
        let is_conditional = cursor.is_conditional || attributes.iter().any(|it| it.text == "cfg");
        self.walk(Cursor { within: Surroundings::Items, is_conditional, ..cursor }, range)?;
        if !attributes.is_empty() {
            let (written, mut copied) = (Code::new(self.output.tokens.split_off(before)), 0);
            for item in items_in(&written, 0..written.len()) {
                self.output.tokens.extend(&written[copied..item.range.start]);
                self.output.tokens.extend(attributes);
                copied = item.range.start;
            }
            self.output.tokens.extend(&written[copied..]);
        }
        Ok(())
    }

    pub(super) fn open(&mut self, path: &Path) -> Result<LexedFile<'a>> {
        let identity = canonical(path);
        if let Some(start) = self.open_files.iter().position(|open| *open == identity) {
            let cycle = self.open_files[start..].iter().chain([&identity]);
            let names: Vec<_> = cycle.map(|file| shown(file).display().to_string()).collect();
            return Err(Error::compile(format!(
                "these files contain each other in a cycle: {}",
                names.join(" -> ")
            )));
        }
        if self.open_files.len() >= MOST_NESTED_FILES {
            return Err(Error::refusal(format!(
                "modules and includes nest more than {MOST_NESTED_FILES} files deep"
            )));
        }
        let text = self.reader.text(path)?;
        self.open_files.push(identity);
        let file = LexedFile::new(self.sources, self.reader, path, &text)?;
        let (code, fixed) = (&file.lexed.code, self.fixes.by_token(&file, &text));
        let expanded =
            self.others.procedural.as_ref().and_then(|expander| expander.expand_file(code));
        if expanded.is_none() && fixed.is_empty() {
            return Ok(file);
        }
        let mut tokens: Vec<Token> = expanded.unwrap_or_else(|| code.to_vec());
        let written: FxHashSet<_> = code.iter().map(|it| it.text.as_ptr()).collect();
        // A token that a macro has made can have the origin of one that it has passed through.
        for token in tokens.iter_mut().filter(|it| written.contains(&it.text.as_ptr())) {
            token.text = fixed.get(&token.origin).map_or(token.text, String::as_str);
        }
        LexedFile::of_tokens(file.id, self.sources, self.reader, &tokens, file.lexed.tail)
    }

    /// Takes the call of a macro that declares or imports modules as the items that it stands for, if it can.
    pub(super) fn declare_modules(
        &mut self,
        cursor: Cursor<'_, 'a>,
        call: &MacroCall<'a>,
    ) -> Result<Option<usize>> {
        let code = &cursor.file.lexed.code;
        let (first, end) = (&code[call.path.range.start], code.after(call.open));
        let definition = match call.path.lone_name().and_then(|name| self.module_macros.get(name)) {
            Some(own) => own.as_ref(),
            None => call.path.last().and_then(|name| self.others.module_macros.get(name).copied()),
        };
        let definition =
            definition.filter(|_| cursor.within == Surroundings::Items && starts_item(code, call));
        let Some(tokens) = definition.and_then(|it| expand(it, &code[code.inside(call.open)]))
        else {
            return Ok(None);
        };
        let here = |error: Error| error.at(self.sources.place(first.origin));
        if self.open_files.len() >= MOST_NESTED_FILES {
            return Err(here(Error::refusal(format!(
                "this macro calls itself more than {MOST_NESTED_FILES} deep"
            ))));
        }
        self.reader.charge(tokens.len()).map_err(here)?;
        let mut tokens = as_own_code(tokens);
        for token in &mut tokens {
            token.origin = first.origin;
        }
        let file = LexedFile::of_tokens(cursor.file.id, self.sources, self.reader, &tokens, "")?;
        self.open_files.push(canonical(&cursor.file.path));
        self.output.skip(first);
        self.included_items(Cursor { file: &file, ..cursor })?;
        self.open_files.pop();
        Ok(Some(end + usize::from(code.text(end) == ";")))
    }
}

pub(super) fn starts_item(code: &Code, call: &MacroCall) -> bool {
    matches!(code.back(call.path.range.start, 1), "" | ";" | "{" | "}" | "]")
        || code.is(call.path.range.start - 1, Kind::Doc)
}
