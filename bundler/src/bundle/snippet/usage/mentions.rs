//! Reads which names a user's file takes from outside itself. It knows nothing of the library.
//!
//! ```text
//! use std::io::Read;                  the path `std::io::Read`, which binds `Read`
//! fn solve(grid: &Grid<u8>) {         the path `Grid`; `solve` is the file's own
//!     let product = grid.sum();       the method `sum`; `product` and `grid` are variables
//! }
//! ```
//!
//! When in doubt, a name counts. That costs only bytes, since what the file uses is imported through
//! a glob, which gives way to the file's own items and variables.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::bundle::syntax::words::is_plain_macro;
use crate::bundle::syntax::{Code, ItemKind, Kind, Path, PathRoot};
use crate::bundle::syntax::{format_captures, item_at, macro_call_at, macro_rules_at, path_at};
use crate::bundle::syntax::{string_value, use_at};

/// A path that does not start at one of the file's own items.
#[derive(Eq, Ord, PartialEq, PartialOrd)]
pub struct Mention<'a> {
    /// Without a leading `crate`, `self` or `super`, and with the file's imports followed.
    pub segments: Vec<&'a str>,
    pub role: Role,
}

#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
pub enum Role {
    Item,
    Macro,
    /// In a `use`, where it may be either.
    Import,
    Glob,
}

#[derive(Default)]
pub struct Mentions<'a> {
    pub paths: BTreeSet<Mention<'a>>,
    /// Every name that may be a member's.
    pub members: BTreeSet<&'a str>,
    /// The members of the file's own traits.
    pub own_trait_members: BTreeSet<&'a str>,
    /// The names that the file defines or imports outside its functions.
    pub taken: BTreeSet<&'a str>,
}

/// An item or an import of the file.
struct Definition<'a> {
    /// The tokens that can see it. Those of a module count everywhere, as a glob may pass them on.
    scope: Range<usize>,
    /// What an import stands for.
    target: Option<Vec<&'a str>>,
    is_macro: bool,
}

struct Reader<'c, 'a> {
    code: &'c Code<'a>,
    definitions: BTreeMap<&'a str, Vec<Definition<'a>>>,
    variables: BTreeSet<&'a str>,
    /// The braces of modules, `impl`s, traits and enums, with the kind of each.
    bodies: BTreeMap<usize, ItemKind>,
    /// The variants of each enum.
    variants: BTreeMap<&'a str, Vec<&'a str>>,
    /// Each path with its position, before it is known what the file defines.
    written: Vec<(usize, Mention<'a>)>,
    found: Mentions<'a>,
}

/// `intern` keeps a name that is not among the tokens.
pub fn mentions_in<'a>(code: &Code<'a>, intern: impl Fn(&str) -> &'a str) -> Mentions<'a> {
    let (definitions, variables, bodies, variants, written, found) = Default::default();
    let mut reader = Reader { code, definitions, variables, bodies, variants, written, found };
    let (mut at, mut input_end) = (0, 0);
    while at < code.len() {
        // A macro may use a word of its input as a method.
        reader.found.members.extend(code.name(at).filter(|_| at < input_end));
        if let Some(call) = macro_call_at(code, at) {
            let name = call.path.last().unwrap_or_default();
            reader.found.members.extend(name.starts_with("write").then_some("write_fmt"));
            input_end = input_end.max(if is_plain_macro(name) { 0 } else { code.after(call.open) });
        }
        if code.is(at, Kind::Literal) {
            for name in format_captures(&string_value(code.text(at)).unwrap_or_default()) {
                reader
                    .written
                    .push((at, Mention { segments: vec![intern(name)], role: Role::Item }));
            }
        }
        at = reader.read_at(at).max(at + 1);
    }
    reader.finish()
}

impl<'a> Reader<'_, 'a> {
    /// Reads what starts at `at`, and returns where to go on from.
    fn read_at(&mut self, at: usize) -> usize {
        let code = self.code;
        if let Some(import) = use_at(code, at, code.len()) {
            for leaf in import.leaves {
                let segments = without_start(&leaf.path);
                // `use super::Grid;` only passes on a name that the file has from elsewhere.
                if let Some(name) = leaf.name().filter(|&name| segments != [name]) {
                    self.define(at, name, Some(segments.clone()));
                }
                let role = if leaf.is_glob { Role::Glob } else { Role::Import };
                self.written.push((at, Mention { segments, role }));
            }
            return import.semicolon;
        }
        if let Some(open) = macro_rules_at(code, at) {
            self.define(at, code.text(open - 1), None);
            return open;
        }
        match code.text(at) {
            "fn" | "const" | "static" | "struct" | "union" | "enum" | "type" | "trait" | "mod"
            | "impl" => self.read_item(at),
            "let" | "for" => {
                let is_end = |&at: &usize| matches!(code.text(at), "=" | "in" | ";" | "{" | "}");
                let end = code.outermost(at..code.len()).find(is_end).unwrap_or(code.len());
                self.variables.extend(code.names(at..end));
                at
            }
            "." | "$" => {
                let is_call = matches!(code.text(at + 2), "(" | "::" | "$");
                self.found.members.extend(code.name(at + 1).filter(|_| is_call));
                at + 1 + usize::from(code.name(at + 1).is_some())
            }
            _ => path_at(code, at).map_or(at, |path| self.read_path(&path)),
        }
    }

    fn read_item(&mut self, at: usize) -> usize {
        let code = self.code;
        // In `<const N: usize>` and `&impl Trait`, no item starts.
        let is_in_type = matches!(code.back(at, 1), "<" | "," | "*" | ":" | "&" | "->");
        let item = item_at(code, at, code.len()).filter(|it| it.keyword == at && !is_in_type);
        let Some(item) = item else { return at };
        if let Some(open) = item.body.filter(|_| item.kind != ItemKind::Function) {
            self.bodies.insert(open, item.kind);
        }
        let Some(name) = item.name else { return at };
        match self.kind_around(at) {
            // The library's trait must keep a member that the file implements.
            Some(ItemKind::Impl) => self.found.members.extend([name]),
            Some(ItemKind::Trait) => self.found.own_trait_members.extend([name]),
            _ => self.define(at, name, None),
        }
        at + 2
    }

    fn read_path(&mut self, path: &Path<'a>) -> usize {
        let (code, Range { start, end }) = (self.code, path.range.clone());
        let (before, after) = (code.back(start, 1), code.text(end));
        if path.root != PathRoot::Relative {
            self.found.members.extend(&path.segments);
            return end;
        }
        self.found.members.extend(path.segments.iter().skip(1));
        match path.lone_name() {
            Some(name) if after == ":" || before == "|" || after == "|" => {
                self.variables.insert(name);
            }
            Some(name)
                if self.kind_around(start) == Some(ItemKind::Enum)
                    && matches!(before, "{" | "," | "]") =>
            {
                let owner =
                    code.brackets_around(start).next().map_or("", |open| code.back(open, 1));
                self.variants.entry(owner).or_default().push(name);
                return end;
            }
            _ => {}
        }
        // These are a field or a parameter, and the `Output` of `Add<Output = T>`.
        let is_label = after == ":"
            || (after == "=" && matches!(before, "<" | ",") && code.text(end + 1) != "=");
        if !is_label {
            let is_macro = after == "!" && code.is(end + 1, Kind::Open);
            let role = if is_macro { Role::Macro } else { Role::Item };
            self.written.push((start, Mention { segments: without_start(path), role }));
        }
        end
    }

    /// The kind of the item whose braces directly enclose `at`, unless that is a function.
    fn kind_around(&self, at: usize) -> Option<ItemKind> {
        self.bodies.get(&self.code.brackets_around(at).next()?).copied()
    }

    fn define(&mut self, at: usize, name: &'a str, target: Option<Vec<&'a str>>) {
        let code = self.code;
        let block = code.brackets_around(at).next().filter(|_| self.kind_around(at).is_none());
        // Items in a macro's input, as in `thread_local! { static A … }`, belong outside it.
        let block = block.filter(|&open| !code.is_macro_input(open));
        self.found.taken.extend(block.is_none().then_some(name));
        let scope = block.map_or(0..code.len(), |open| code.inside(open));
        let is_macro = code.text(at) == "macro_rules";
        self.definitions.entry(name).or_default().push(Definition { scope, target, is_macro });
    }

    fn finish(mut self) -> Mentions<'a> {
        let written = std::mem::take(&mut self.written);
        for (at, glob) in written.iter().filter(|(_, it)| it.role == Role::Glob) {
            let variants = glob.segments.last().and_then(|name| self.variants.remove(name));
            variants.into_iter().flatten().for_each(|name| self.define(*at, name, None));
        }
        let outside = written.into_iter().filter_map(|(at, it)| self.outside(at, it));
        Mentions { paths: outside.collect(), ..self.found }
    }

    /// `mention`, which stands at `at`, with imports followed. It is `None` if it is the file's own.
    fn outside(&self, at: usize, mut mention: Mention<'a>) -> Option<Mention<'a>> {
        let is_called = matches!(self.code.text(at + 1), "(" | "::" | "!");
        if let [name] = mention.segments[..]
            && mention.role == Role::Item
            && name.starts_with(char::is_lowercase)
            && self.variables.contains(name)
            && !is_called
        {
            return None;
        }
        let mut followed = Vec::new();
        loop {
            let first = *mention.segments.first()?;
            let is_macro = mention.role == Role::Macro && mention.segments.len() == 1;
            let fits = |it: &&Definition| {
                it.scope.contains(&at) && (it.target.is_some() || it.is_macro == is_macro)
            };
            let definition = self.definitions.get(first).and_then(|all| all.iter().rfind(fits));
            let Some(definition) = definition.filter(|_| !followed.contains(&first)) else {
                return Some(mention);
            };
            followed.push(first);
            mention.segments.splice(..1, definition.target.clone()?);
        }
    }
}

/// The segments of `path` after any `crate`, `self` and `super`.
fn without_start<'a>(path: &Path<'a>) -> Vec<&'a str> {
    let segments = path.segments.iter().copied();
    segments.skip_while(|it| matches!(*it, "crate" | "self" | "super")).collect()
}
