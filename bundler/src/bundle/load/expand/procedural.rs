//! Puts the output of each call of a procedural macro in the place of the call.
//!
//! The outputs come from a log of cargo's build. A call in the code is matched with one in the log
//! by its place and its input, so it does not matter how the macro was imported.
//!
//! ```text
//! #[derive(Clone, Show)]                  #[derive(Clone)]
//! struct P(#[show(hex)] u8);       =>     struct P(u8);
//!                                         impl Show for P { … }
//! ```
//!
//! A call in the rules of a `macro_rules!` has another input each time. So the calls of that
//! `macro_rules!` are expanded first, and nothing calls it any more.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::path::PathBuf;

use rustc_hash::FxHashMap;

use super::callers::Callers;
use super::groups::{grouped, is_group_bracket, text_for_syn, without_groups};
use super::hygiene::may_clash;
use super::logged::tokens_of;
use super::rules;
use crate::bundle::load::sources::Sources;
use crate::bundle::syntax::{
    Code, Cuts, FileId, Kind, MacroCall, Origin, Token, attribute_at, item_at, macro_call_at,
    macro_rules_at,
};
use crate::project::macros::{Call, Logged, MacroKind, Position};
use crate::project::{Crate, CrateId};
use crate::support::paths::canonical;

/// How deep calls of `macro_rules!` are followed. This is rustc's own limit, unless it is raised.
const DEEPEST: usize = 128;
/// How many tokens those may give in one crate. It bounds a macro whose calls multiply.
const MOST_TOKENS: usize = 1 << 21;

/// A canonical path, a line and a column.
type Site = (PathBuf, u32, u32);

/// Expands the calls in one crate.
pub struct ProceduralExpander<'e, 'a> {
    sources: &'e Sources<'a>,
    krate: &'e Crate,
    callers: &'e Callers<'a>,
    /// Each call, under the place of its first character and under that of its last.
    calls: FxHashMap<Site, Vec<&'e Call>>,
    paths: RefCell<FxHashMap<FileId, PathBuf>>,
    /// The calls whose output is being expanded. That output has their places, and is no new call.
    active: RefCell<Vec<Call>>,
    replaced: Cell<usize>,
    /// Whether an expansion may have mixed up two variables of one name.
    pub may_clash: Cell<bool>,
    tokens_left: Cell<usize>,
}

impl<'e, 'a> ProceduralExpander<'e, 'a> {
    pub fn new(
        sources: &'e Sources<'a>,
        krate: &'e Crate,
        callers: &'e Callers<'a>,
        log: &'e [Call],
    ) -> Self {
        let mut calls = FxHashMap::<_, Vec<_>>::default();
        for call in log {
            let (start, end) = call.site;
            for position in [start, Position(end.0, end.1, end.2.saturating_sub(1))] {
                calls.entry(site_in(call, position)).or_default().push(call);
            }
        }
        let (paths, active, replaced, may_clash) = Default::default();
        let tokens_left = Cell::new(MOST_TOKENS);
        Self { sources, krate, callers, calls, paths, active, replaced, may_clash, tokens_left }
    }

    /// The tokens of a file with its calls expanded, if it has any.
    pub fn expand_file(&self, code: &Code<'a>) -> Option<Vec<Token<'a>>> {
        let before = self.replaced.get();
        let tokens = self.expand(code, 0);
        (self.replaced.get() > before).then(|| self.without_dollar_crate(without_groups(tokens)))
    }

    /// `depth` is the number of `macro_rules!` that were expanded to get `code`.
    fn expand(&self, code: &Code<'a>, depth: usize) -> Vec<Token<'a>> {
        let (mut output, mut at) = (Vec::new(), 0);
        while at < code.len() {
            let expanded = match macro_call_at(code, at) {
                Some(call) => self.expand_call(code, &call, depth),
                None => self.expand_attributes(code, at, depth),
            };
            let copied = || {
                let end = macro_rules_at(code, at).map_or(at + 1, |open| code.after(open));
                (code[at..end].to_vec(), end)
            };
            let (mut tokens, end) = expanded.unwrap_or_else(copied);
            if let Some(first) = tokens.first_mut().filter(|it| it.lead != code[at].lead) {
                first.lead =
                    self.sources.intern(&[code[at].lead, first.lead.trim_start()].concat());
            }
            output.extend(tokens);
            at = end;
        }
        output
    }

    /// What stands for the `name!(…)` of `call`, and where that call ends.
    fn expand_call(
        &self,
        code: &Code<'a>,
        call: &MacroCall,
        depth: usize,
    ) -> Option<(Vec<Token<'a>>, usize)> {
        let whole = call.path.range.start..code.after(call.open);
        let mut found =
            [whole.start, whole.end - 1].into_iter().flat_map(|at| self.calls_at(code[at]));
        let logged = found.find(|it| {
            it.entry_point.kind == MacroKind::FunctionLike
                && self.logged_letters(&it.input) == letters(code, code.inside(call.open))
        });
        let output = match logged {
            Some(logged) => self.output_of(logged, code, whole.clone(), depth),
            None => self.expand_rules(code, call, depth)?,
        };
        // Items take no `;` after them, and an expression must stay in one piece.
        let text = text_for_syn(&output).0;
        let is_complete = text.trim_end().ends_with(';') || syn::parse_file(&text).is_ok();
        let end = whole.end + usize::from(is_complete && code.text(whole.end) == ";");
        Some((if is_complete { output } else { grouped(&output) }, end))
    }

    /// The expansion of a call of a `macro_rules!`, if that leads to a procedural macro.
    fn expand_rules(
        &self,
        code: &Code<'a>,
        call: &MacroCall,
        depth: usize,
    ) -> Option<Vec<Token<'a>>> {
        let input = code.inside(call.open);
        // What an attribute or a derive gives might not match the rules, as its item does.
        let has_attribute =
            |at| attribute_at(code, at).is_some_and(|it| self.callers.may_call(code, it.meta));
        let may_lead_to_call = self.callers.may_call(code, call.path.range.clone())
            || input.clone().any(has_attribute);
        let mut definitions = self.callers.rules_of(call.path.last()?).iter().rev();
        (may_lead_to_call && depth < DEEPEST).then_some(())?;
        definitions.find_map(|definition| {
            let tokens = rules::expand(definition, &code[input.clone()])?;
            self.tokens_left.set(self.tokens_left.get().checked_sub(tokens.len())?);
            let before = self.replaced.get();
            let tokens = self.expand(&Code::new(tokens), depth + 1);
            // A `let` in the rules also reaches the code after the call.
            let block = code.brackets_around(call.open).next().map(|open| code.after(open));
            let reach = input.start..block.unwrap_or(input.end);
            let is_taken = self.replaced.get() > before;
            self.may_clash.update(|it| it || (is_taken && may_clash(definition, code, reach)));
            is_taken.then_some(tokens)
        })
    }

    /// What stands for the item at `start`, if a macro is among its attributes, and where it ends.
    fn expand_attributes(
        &self,
        code: &Code<'a>,
        start: usize,
        depth: usize,
    ) -> Option<(Vec<Token<'a>>, usize)> {
        attribute_at(code, start).filter(|it| !it.is_inner)?;
        let item = item_at(code, start, code.len())?;
        let (at, call) = item.attributes().find_map(|at| {
            let is_derived = code.brackets_around(at).any(|open| code.back(open, 1) == "derive");
            let kind = if is_derived { MacroKind::Derive } else { MacroKind::Attribute };
            // The macro saw the item after its `cfg`s were decided, so parts of it may be missing.
            let fits = |call: &&Call| {
                let attributes = text_for_syn(&code[item.attributes()]).0;
                call.entry_point.kind == kind
                    && is_subsequence(&self.logged_letters(&call.arguments), &attributes)
                    && is_subsequence(
                        &self.logged_letters(&call.input),
                        &letters(code, item.range.clone()),
                    )
            };
            let fitting = self.calls_at(code[at]).into_iter().filter(fits);
            let size =
                |it: &&Call| [&it.input, &it.arguments].map(|it| self.logged_letters(it).len());
            Some((at, fitting.max_by_key(size)?))
        })?;
        let mut output = self.output_of(call, code, item.range.clone(), depth);
        if call.entry_point.kind == MacroKind::Derive {
            let is_its_name = |entry: Range<usize>| entry.contains(&at) && !code.has(entry, "(");
            let rest = Code::new(without_entries(code, item.range.clone(), is_its_name));
            let (rest, helpers) = (Code::new(self.expand(&rest, depth)), &call.entry_point.helpers);
            let is_helper =
                |entry: Range<usize>| helpers.iter().any(|it| it == rest.text(entry.start));
            if let Some(first) = output.first_mut() {
                first.lead = self.sources.intern(&format!("\n{}", indent_at(code, start)));
            }
            output.splice(0..0, without_entries(&rest, 0..rest.len(), is_helper));
        }
        Some((output, item.range.end))
    }

    /// The output of `call`, itself expanded. `written` is the call, with its item if it has one.
    fn output_of(
        &self,
        call: &Call,
        code: &Code<'a>,
        written: Range<usize>,
        depth: usize,
    ) -> Vec<Token<'a>> {
        // The comments above the call stay there, wherever its first token ends up.
        let token = |at: usize| if at == written.start { code[at].with_lead("") } else { code[at] };
        let real = written.clone().filter(|&at| !is_group_bracket(&code[at]));
        let by_site: FxHashMap<_, _> =
            real.rev().map(|at| (self.site_of(code[at].origin), at)).collect();
        let source = |position| by_site.get(&site_in(call, position)).map(|&at| (at, token(at)));
        let site = source(call.site.0).map_or(code[written.start].origin, |(_, it)| it.origin);
        let tokens =
            tokens_of(self.sources, &call.output, source, site, indent_at(code, written.start));

        self.replaced.update(|count| count + 1);
        self.active.borrow_mut().push(call.clone());
        let tokens = self.expand(&Code::new(tokens), depth);
        self.active.borrow_mut().pop();
        tokens
    }

    /// The logged calls that start or end at `token`, but for those that are being expanded.
    fn calls_at(&self, token: Token) -> Vec<&'e Call> {
        let calls = self.calls.get(&self.site_of(token.origin)).into_iter().flatten().copied();
        calls.filter(|call| !self.active.borrow().contains(call)).collect()
    }

    fn site_of(&self, Origin { file, line, column }: Origin) -> Site {
        let mut paths = self.paths.borrow_mut();
        (
            paths.entry(file).or_insert_with(|| canonical(&self.sources.path(file))).clone(),
            line,
            column,
        )
    }

    fn logged_letters(&self, logged: &[Logged]) -> String {
        let code = Code::new(tokens_of(self.sources, logged, |_| None, Origin::default(), ""));
        letters(&code, 0..code.len())
    }

    /// Outside a macro's rules, `$crate` must become the name by which this crate knows that one.
    fn without_dollar_crate(&self, tokens: Vec<Token<'a>>) -> Vec<Token<'a>> {
        let (code, mut output, mut at) = (Code::new(tokens), Vec::new(), 0);
        while at < code.len() {
            let mut end = macro_rules_at(&code, at).map_or(at + 1, |open| code.after(open));
            if code.spells(at, &["$", "crate"]) {
                let path = self.path_to(self.callers.author_of(code[at].origin.file));
                output.push(Token::new(Kind::Word, path, code[at].lead, code[at].origin));
                end += 1;
            } else {
                output.extend(&code[at..end]);
            }
            at = end;
        }
        output
    }

    fn path_to(&self, author: Option<CrateId>) -> &'a str {
        let dependency = self.krate.dependencies.iter().find(|(_, id)| Some(*id) == author);
        dependency.map_or("crate", |(name, _)| self.sources.intern(&format!("::{name}")))
    }
}

fn site_in(call: &Call, Position(file, line, column): Position) -> Site {
    (call.files[file].clone(), line, column)
}

/// The text of `range` with no spacing and no attributes, as rustc changes those on the way.
fn letters(code: &Code, range: Range<usize>) -> String {
    let (mut text, mut at) = (String::new(), range.start);
    while at < range.end {
        let attribute = attribute_at(code, at);
        text.extend((attribute.is_none() && !is_group_bracket(&code[at])).then(|| code.text(at)));
        at = attribute.map_or(at + 1, |it| it.range.end);
    }
    text
}

fn is_subsequence(part: &str, whole: &str) -> bool {
    let mut rest = whole.chars();
    part.chars().all(|wanted| rest.any(|letter| letter == wanted))
}

/// The indentation of the line that the token at `at` is on.
fn indent_at<'a>(code: &Code<'a>, at: usize) -> &'a str {
    let line = code[..=at].iter().rev().find_map(|token| token.lead.rsplit_once('\n'));
    line.map_or("", |(_, it)| &it[..it.len() - it.trim_start().len()])
}

/// The tokens of `range` without the entries of attributes that `is_unwanted` picks.
fn without_entries<'a>(
    code: &Code<'a>,
    range: Range<usize>,
    is_unwanted: impl Fn(Range<usize>) -> bool,
) -> Vec<Token<'a>> {
    let (part, start) = (Code::new(code[range.clone()].to_vec()), range.start);
    let mut cuts = Cuts::default();
    cuts.cut_entries(&part, 0..part.len(), |entry| {
        is_unwanted(entry.start + start..entry.end + start)
    });
    cuts.apply(&part)
}
