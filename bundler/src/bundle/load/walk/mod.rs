//! Walks a crate's files, and copies out the code that is switched on.
//!
//! Most tokens are copied as they are. The walk stops at attributes, which can switch off what
//! follows them, and at what brings in another file: `mod name;` and `include!`.

mod cfg_if;
mod mount;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::PathBuf;

use super::attributes::AttributeFilter;
use super::expand::{ProceduralExpander, as_own_code, shapes_modules};
use super::file::LexedFile;
use super::fixes::Fixes;
use super::module_file::Folder;
use super::program::{Program, Unit};
use super::reader::FileReader;
use super::sources::Sources;
use super::writer::TokenWriter;
use crate::bundle::syntax::words::{can_be_raw, is_plain_macro};
use crate::bundle::syntax::{
    Attribute, Code, Grammar, Item, ItemKind, Kind, MacroCall, Token, attribute_at, attributes_in,
    item_at, macro_call_at, macro_rules_at, rules,
};
use crate::project::{Crate, CrateId, SOLUTION};
use crate::support::error::Result;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
enum Surroundings {
    /// Directly in a module.
    Items,
    /// In an item.
    Nested,
    /// In the rules of a macro that only this crate can call.
    MacroBody,
    /// In the input of a macro that may look at any of it.
    MacroInput,
}

/// Where in the crate the walk is.
#[derive(Clone, Copy)]
struct Cursor<'p, 'a> {
    file: &'p LexedFile<'a>,
    folder: &'p Folder,
    within: Surroundings,
    /// Whether the judge may switch it off, by a `cfg` that is not written on the item itself.
    is_conditional: bool,
}

/// What it takes to expand the calls of other crates' macros. The first load of a crate has none.
#[derive(Default)]
pub struct OtherCrates<'o, 'a> {
    pub procedural: Option<ProceduralExpander<'o, 'a>>,
    /// The rules of each exported macro that declares or imports modules.
    pub module_macros: BTreeMap<&'a str, &'o Code<'a>>,
}

/// The walk through one crate.
struct Walk<'w, 'a> {
    sources: &'a Sources<'a>,
    reader: &'w FileReader,
    krate: &'w Crate,
    unit: &'w Unit<'a>,
    fixes: &'w Fixes,
    others: &'w OtherCrates<'w, 'a>,
    is_solution: bool,
    output: TokenWriter<'a>,
    /// The files from the crate root down to the one that is being read.
    open_files: Vec<PathBuf>,
    /// Copies of the macros that functions export, for the end of the crate root.
    hoisted: Vec<Token<'a>>,
    /// The rules of the latest macro of each name, if it declares or imports modules.
    module_macros: BTreeMap<&'a str, Option<Code<'a>>>,
}

/// `unit`, which has its settings, with the code of the crate `id`.
pub fn load_crate<'a>(
    program: &Program<'a>,
    id: CrateId,
    unit: &Unit<'a>,
    fixes: &Fixes,
    others: &OtherCrates<'_, 'a>,
) -> Result<Unit<'a>> {
    let (sources, krate) = (program.sources, program.krate(id));
    let mut walk = Walk::new(program, id, unit, fixes, others);
    let file = walk.open(&krate.root)?;
    file.check(sources, krate, Grammar::Items)?;
    let folder = &Folder::beside(&krate.root);
    let within = Surroundings::Items;
    walk.whole(Cursor { file: &file, folder, within, is_conditional: false })?;
    walk.output.extend(walk.hoisted);
    let (mut tokens, tail) = walk.output.finish();
    // To the later stages, the `trait` of `$trait` must not look like a keyword.
    for at in 1..tokens.len() {
        if tokens[at - 1].text == "$" && tokens[at].lead.is_empty() && can_be_raw(tokens[at].text) {
            tokens[at].text = sources.intern(&format!("r#{}", tokens[at].text));
        }
    }
    let may_have_lost_hygiene = others.procedural.as_ref().is_some_and(|it| it.may_clash.get());
    Ok(Unit {
        code: Code::new(tokens),
        tail,
        root_file: file.id,
        may_have_lost_hygiene,
        ..unit.clone()
    })
}

impl<'a> Program<'a> {
    /// The items that a macro of the crate `id` has made there, as if they stood in its files.
    pub fn load_expansion(&self, id: CrateId, tokens: Vec<Token<'a>>) -> Result<Vec<Token<'a>>> {
        let (unit, fixes, others) = (&self.units[id], Fixes::default(), OtherCrates::default());
        let file = LexedFile::of_tokens(
            unit.root_file,
            self.sources,
            &self.reader,
            &as_own_code(tokens),
            "",
        )?;
        let (mut walk, folder) =
            (Walk::new(self, id, unit, &fixes, &others), &Folder::beside(&file.path));
        walk.whole(Cursor {
            file: &file,
            folder,
            within: Surroundings::Items,
            is_conditional: false,
        })?;
        Ok(walk.output.tokens)
    }
}

impl<'w, 'a> Walk<'w, 'a> {
    fn new(
        program: &'w Program<'a>,
        id: CrateId,
        unit: &'w Unit<'a>,
        fixes: &'w Fixes,
        others: &'w OtherCrates<'w, 'a>,
    ) -> Self {
        Self {
            sources: program.sources,
            reader: &program.reader,
            krate: program.krate(id),
            unit,
            fixes,
            others,
            is_solution: id == SOLUTION,
            output: TokenWriter::new(program.sources),
            open_files: Vec::new(),
            hoisted: Vec::new(),
            module_macros: BTreeMap::new(),
        }
    }

    fn whole(&mut self, cursor: Cursor<'_, 'a>) -> Result<()> {
        self.walk(cursor, 0..cursor.file.lexed.code.len())?;
        self.output.carry(cursor.file.lexed.tail);
        Ok(())
    }

    fn walk(&mut self, cursor: Cursor<'_, 'a>, range: Range<usize>) -> Result<()> {
        let code = &cursor.file.lexed.code;
        let mut index = range.start;
        while index < range.end {
            index = if attribute_at(code, index).is_some()
                || matches!(code.text(index), "pub" | "mod")
            {
                self.attributed(cursor, index..range.end)?
            } else {
                self.plain(cursor, index)?
            };
        }
        Ok(())
    }

    /// Takes the attributes at the start of `range`, and what they are on if they decide its fate.
    fn attributed(&mut self, cursor: Cursor<'_, 'a>, range: Range<usize>) -> Result<usize> {
        let code = &cursor.file.lexed.code;
        let is_inner = attribute_at(code, range.start).is_some_and(|first| first.is_inner);
        let attributes: Vec<_> =
            attributes_in(code, range.clone()).take_while(|it| it.is_inner == is_inner).collect();
        let after = attributes.last().map_or(range.start, |last| last.range.end);
        let effects = self.attributes(code).effects(&attributes);
        let item = (!is_inner).then(|| item_at(code, range.start, range.end)).flatten();

        if effects.is_off {
            let end = match (&item, cursor.within) {
                (_, Surroundings::MacroInput) => None,
                _ if is_inner => Some(range.end),
                // In a macro's rules, only a keyword tells an item from the start of something else.
                (Some(item), _) if !code.has(item.range.start..item.keyword + 1, "$") => {
                    Some(item.range.end)
                }
                (_, Surroundings::MacroBody) => None,
                _ => cursor.file.end_of_part(range.start),
            };
            if let Some(end) = end {
                self.leave_out(code, range.start..end, after);
                return Ok(end);
            }
        }
        match item {
            Some(item)
                if item.kind == ItemKind::Module && item.name.is_some() && !effects.is_off =>
            {
                self.module(cursor, &item, &attributes, &effects)?;
                Ok(item.range.end)
            }
            Some(item)
                if item.kind == ItemKind::MacroRules
                    && code.has(item.attributes(), "macro_export") =>
            {
                self.exported_macro(cursor, &item, &attributes);
                Ok(item.range.end)
            }
            _ if attributes.is_empty() => self.plain(cursor, range.start),
            _ => {
                self.write_attributes(cursor, &attributes);
                Ok(after)
            }
        }
    }

    /// Takes the token, group, macro call or macro definition at `index`.
    fn plain(&mut self, cursor: Cursor<'_, 'a>, index: usize) -> Result<usize> {
        let code = &cursor.file.lexed.code;
        if let Some(open) = macro_rules_at(code, index) {
            self.note_macro(code, open);
            let within = if cursor.within == Surroundings::MacroInput {
                cursor.within
            } else {
                Surroundings::MacroBody
            };
            // A macro's own macros may be exported, and are then decided by their callers.
            let is_exported = code.back(index, 1) == "]"
                && code.has(index.saturating_sub(6)..index, "macro_export");
            let mut copied = index;
            for rule in rules(code, open).into_iter().filter(|_| !is_exported) {
                self.copy(code, copied..rule.body.start);
                self.walk(Cursor { within, ..cursor }, rule.body.clone())?;
                copied = rule.body.end;
            }
            self.copy(code, copied..code.after(open));
            return Ok(code.after(open));
        }
        if let Some(call) = macro_call_at(code, index) {
            return self.call(cursor, &call);
        }
        if cursor.within == Surroundings::MacroBody && code.spells(index, &["$", "("]) {
            self.output.push(code[index]);
            self.repetition(cursor, index + 1)?;
            return Ok(code.after(index + 1));
        }
        if code.is(index, Kind::Open) {
            let within = if cursor.within == Surroundings::Items {
                Surroundings::Nested
            } else {
                cursor.within
            };
            self.group(Cursor { within, ..cursor }, index)?;
        } else {
            self.output.push(code[index]);
        }
        Ok(code.after(index))
    }

    fn group(&mut self, cursor: Cursor<'_, 'a>, open: usize) -> Result<()> {
        let code = &cursor.file.lexed.code;
        self.output.push(code[open]);
        self.walk(cursor, code.inside(open))?;
        self.output.push(code[code.after(open) - 1]);
        Ok(())
    }

    /// Takes the `(…)` of a `$(…)*` in a macro's rules. Its metavariables decide how often it repeats,
    /// so if leaving out code would lose one of them, nothing is left out.
    fn repetition(&mut self, cursor: Cursor<'_, 'a>, open: usize) -> Result<()> {
        let variables = |tokens: &[Token<'a>]| -> BTreeSet<&str> {
            tokens.windows(2).filter(|it| it[0].text == "$").map(|it| it[1].text).collect()
        };
        let (code, start) = (&cursor.file.lexed.code, self.output.tokens.len());
        self.group(cursor, open)?;
        if variables(&self.output.tokens[start..]) != variables(&code[code.inside(open)]) {
            self.output.tokens.truncate(start);
            self.group(Cursor { within: Surroundings::MacroInput, ..cursor }, open)?;
        }
        Ok(())
    }

    fn call(&mut self, cursor: Cursor<'_, 'a>, call: &MacroCall<'a>) -> Result<usize> {
        let code = &cursor.file.lexed.code;
        let (start, end) = (call.path.range.start, code.after(call.open));
        if let Some(end) = self.declare_modules(cursor, call)? {
            return Ok(end);
        }
        if let Some(end) = self.cfg_if(cursor, call)? {
            return Ok(end);
        }
        match call.standard_name() {
            Some("include") if cursor.within != Surroundings::MacroBody => {
                return self.include(cursor, call);
            }
            Some("stringify") => self.copy(code, start..end),
            Some("cfg") => {
                self.copy(code, start..call.open);
                self.output.extend(self.unit.config.settle(code, call.open..end));
            }
            name => {
                let within = match cursor.within {
                    Surroundings::Items if name.is_some_and(is_plain_macro) => Surroundings::Nested,
                    within if name.is_some_and(is_plain_macro) => within,
                    _ => Surroundings::MacroInput,
                };
                self.copy(code, start..call.open);
                self.group(Cursor { within, ..cursor }, call.open)?;
            }
        }
        Ok(end)
    }

    /// Its rules are copied as they are: `cfg` in them is decided for the crate that calls it.
    fn exported_macro(
        &mut self,
        cursor: Cursor<'_, 'a>,
        item: &Item<'a>,
        attributes: &[Attribute],
    ) {
        let code = &cursor.file.lexed.code;
        let start = self.output.tokens.len();
        item.body.into_iter().for_each(|open| self.note_macro(code, open));
        self.write_attributes(cursor, attributes);
        self.copy(code, item.keyword..item.range.end);
        if cursor.within == Surroundings::Nested && !self.is_solution {
            self.hoisted.extend_from_slice(&self.output.tokens[start..]);
        }
    }

    fn note_macro(&mut self, code: &Code<'a>, open: usize) {
        let name = code.name(open - 1).unwrap_or_default();
        let rules = || Code::new(code[open..code.after(open)].to_vec());
        self.module_macros.insert(name, shapes_modules(code, open).then(rules));
    }

    /// Drops code that is switched off. The solution keeps it as written, where the judge will
    /// switch it off too.
    fn leave_out(&mut self, code: &Code<'a>, range: Range<usize>, attributes_end: usize) {
        let is_off_anywhere = (range.start..attributes_end)
            .all(|index| self.unit.config.switch_at(code, index).is_none());
        if self.is_solution && is_off_anywhere {
            code[range]
                .iter()
                .flat_map(|token| [token.lead, token.text])
                .for_each(|text| self.output.carry(text));
        } else {
            self.output.skip(&code[range.start]);
        }
    }

    fn write_attributes(&mut self, cursor: Cursor<'_, 'a>, attributes: &[Attribute]) {
        let code = &cursor.file.lexed.code;
        for attribute in attributes {
            if cursor.within != Surroundings::MacroInput {
                self.attributes(code).write(attribute, &mut self.output);
            } else if matches!(attribute.name(code), "cfg" | "cfg_attr") {
                self.output.extend(self.unit.config.settle(code, attribute.range.clone()));
            } else {
                self.copy(code, attribute.range.clone());
            }
        }
    }

    fn attributes<'r>(&self, code: &'r Code<'a>) -> AttributeFilter<'r, 'a>
    where
        'w: 'r,
    {
        AttributeFilter { code, config: &self.unit.config, is_solution: self.is_solution }
    }

    fn copy(&mut self, code: &Code<'a>, range: Range<usize>) {
        self.output.extend(code[range].iter().copied());
    }
}
