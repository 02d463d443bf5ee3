//! Where an item's parts are.

use std::ops::Range;

use super::attribute::attributes_in;
use super::macros::{macro_call_at, macro_rules_at};
use super::token::{Code, Kind};

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum ItemKind {
    Module,
    Use,
    ExternCrate,
    Function,
    /// A `const` or a `static`.
    Constant,
    /// A `struct` or a `union`.
    Struct,
    Enum,
    Alias,
    Trait,
    Impl,
    ExternBlock,
    MacroRules,
    MacroCall,
}

#[derive(Clone, Debug)]
pub struct Item<'a> {
    pub kind: ItemKind,
    pub name: Option<&'a str>,
    /// All of it, from its first attribute.
    pub range: Range<usize>,
    pub visibility: Range<usize>,
    /// The index of `fn`, `struct`, …, or of a macro call's path.
    pub keyword: usize,
    /// The bracket that opens its body, or a macro's input.
    pub body: Option<usize>,
}

impl Item<'_> {
    pub fn attributes(&self) -> Range<usize> {
        self.range.start..self.visibility.start
    }
}

/// The item that starts at `start`, if one does and ends before `limit`.
pub fn item_at<'a>(code: &Code<'a>, start: usize, limit: usize) -> Option<Item<'a>> {
    let first = attributes_in(code, start..limit).last().map_or(start, |last| last.range.end);
    let visibility = match (code.text(first), code.text(first + 1)) {
        ("pub", "(") => first..code.after(first + 1),
        ("pub", _) => first..first + 1,
        _ => first..first,
    };
    let keyword = past_qualifiers(code, visibility.end);
    let named = code.is(keyword + 1, Kind::Word) || code.text(keyword + 1) == "$";
    let kind = match code.text(keyword) {
        "mod" => ItemKind::Module,
        "use" => ItemKind::Use,
        "extern" if code.text(keyword + 1) == "crate" => ItemKind::ExternCrate,
        "extern" => ItemKind::ExternBlock,
        "fn" if named => ItemKind::Function,
        "const" | "static" if named => ItemKind::Constant,
        "struct" | "union" if named => ItemKind::Struct,
        "enum" => ItemKind::Enum,
        "type" => ItemKind::Alias,
        "trait" => ItemKind::Trait,
        "impl" => ItemKind::Impl,
        _ => return macro_item(code, start, visibility),
    };
    let last = match kind {
        ItemKind::Use | ItemKind::Constant | ItemKind::Alias => {
            code.outermost(keyword..limit).find(|&index| code.text(index) == ";")?
        }
        _ => header_end(code, keyword..limit)?,
    };
    let name = match kind {
        ItemKind::Use | ItemKind::Impl | ItemKind::ExternBlock => None,
        ItemKind::ExternCrate => code.name(last - 1),
        _ => code.name(keyword + 1 + usize::from(code.text(keyword + 1) == "mut")),
    };
    let body = (code.text(last) == "{").then_some(last);
    Some(Item { kind, name, range: start..code.after(last), visibility, keyword, body })
}

fn past_qualifiers(code: &Code, mut index: usize) -> usize {
    loop {
        let next = code.text(index + 1);
        let abi = usize::from(code.is(index + 1, Kind::Literal));
        index += match code.text(index) {
            "async" | "auto" | "default" | "safe" | "unsafe" if code.is(index + 1, Kind::Word) => 1,
            "const" if matches!(next, "fn" | "unsafe" | "async" | "extern") => 1,
            "extern" if code.text(index + 1 + abi) == "fn" => 1 + abi,
            _ => return index,
        };
    }
}

fn macro_item<'a>(code: &Code<'a>, start: usize, visibility: Range<usize>) -> Option<Item<'a>> {
    let keyword = visibility.end;
    let (kind, name, open) = match macro_rules_at(code, keyword) {
        Some(open) => (ItemKind::MacroRules, code.name(keyword + 2), open),
        None => (ItemKind::MacroCall, None, macro_call_at(code, keyword)?.open),
    };
    let end = match code.text(code.after(open)) {
        ";" => code.after(open) + 1,
        "." | "?" => return None,
        _ if code.text(open) == "{" => code.after(open),
        _ => return None,
    };
    Some(Item { kind, name, range: start..end, visibility, keyword, body: Some(open) })
}

/// The position of the `;` or `{` that follows the `mod name` or `mod $name` at `keyword`.
pub fn after_module_name(code: &Code, keyword: usize) -> usize {
    keyword + 2 + usize::from(code.text(keyword + 1) == "$")
}

/// Whether `mod name;` or `mod $name;`, whose items are in another file, starts at `at`.
pub fn is_file_module(code: &Code, at: usize) -> bool {
    code.text(at) == "mod" && code.text(after_module_name(code, at)) == ";"
}

/// The `{` or `;` that ends the header at the start of `range`.
pub fn header_end(code: &Code, range: Range<usize>) -> Option<usize> {
    outside_angles(code, range).find(|&index| {
        let is_macro_input =
            code.back(index, 1) == "!" && code.name(index.wrapping_sub(2)).is_some();
        code.text(index) == ";" || (code.text(index) == "{" && !is_macro_input)
    })
}

/// The indexes in `range` that are in no brackets, counting `<…>` as brackets.
fn outside_angles(code: &Code, range: Range<usize>) -> impl Iterator<Item = usize> {
    let mut depth = 0_usize;
    code.outermost(range).take_while(|&index| !code.is(index, Kind::Close)).filter(move |&index| {
        let was_outside = depth == 0;
        match code.text(index) {
            "<" => depth += 1,
            ">" => depth = depth.saturating_sub(1),
            _ => {}
        }
        was_outside
    })
}

/// The index after the `<…>` at the start of `range`, or its start when there is none.
pub fn past_generics(code: &Code, range: Range<usize>) -> usize {
    let skip = usize::from(code.text(range.start) == "<");
    outside_angles(code, range.clone()).nth(skip).unwrap_or(range.end)
}

/// `impl<GENERICS> TRAIT for TYPE`.
#[derive(Clone, Debug)]
pub struct ImplHeader {
    pub generics: Range<usize>,
    pub implemented: Option<Range<usize>>,
    pub self_type: Range<usize>,
}

impl ImplHeader {
    /// Reads the header that runs from the `impl` at `keyword` up to `end`.
    pub fn read(code: &Code, keyword: usize, end: usize) -> Self {
        let start = past_generics(code, keyword + 1..end);
        let find = |wanted: &dyn Fn(usize) -> bool| {
            outside_angles(code, start..end).find(|&it| wanted(it))
        };
        let end = find(&|index| code.text(index) == "where").unwrap_or(end);
        let binds_lifetime =
            |index| code.text(index + 1) == "<" && code.is(index + 2, Kind::Lifetime);
        let split =
            find(&|index| index < end && code.text(index) == "for" && !binds_lifetime(index));
        Self {
            generics: keyword + 1..start,
            implemented: split.map(|split| start..split),
            self_type: split.map_or(start, |split| split + 1)..end,
        }
    }
}
