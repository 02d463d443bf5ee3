//! Finds where an item ends, and where its name, its visibility and its body are.

use std::ops::Range;

use super::attribute::{attribute_at, attributes_in};
use super::macros::{macro_call_at, macro_rules_at};
use super::path::binds_lifetimes;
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
    /// The position of `fn`, `struct`, …, or of a macro call's path.
    pub keyword: usize,
    /// The bracket that opens its body, or a macro's input.
    pub body: Option<usize>,
}

impl Item<'_> {
    /// An item of which nothing is known but its kind and its tokens.
    pub fn bare(kind: ItemKind, range: Range<usize>) -> Self {
        let keyword = range.start;
        Self { kind, name: None, range, visibility: keyword..keyword, keyword, body: None }
    }

    pub fn attributes(&self) -> Range<usize> {
        self.range.start..self.visibility.start
    }

    /// The position of its body, or its end if it has none.
    pub fn header_end(&self) -> usize {
        self.body.unwrap_or(self.range.end)
    }

    /// All that follows the `fn name` or the `const NAME`.
    pub fn after_name(&self) -> Range<usize> {
        self.keyword + 2..self.range.end
    }

    pub fn is_function_or_constant(&self) -> bool {
        matches!(self.kind, ItemKind::Function | ItemKind::Constant)
    }
}

/// The items in `body`, the inside of a module, a trait or an `impl`. Syntax that is too new to be
/// read counts as a macro call with no body, which runs to the next `;` or `{…}`.
pub fn items_in<'a>(code: &Code<'a>, body: Range<usize>) -> Vec<Item<'a>> {
    let (mut items, mut start) = (Vec::new(), body.start);
    while start < body.end {
        if let Some(inner) = attribute_at(code, start).filter(|it| it.is_inner) {
            start = inner.range.end;
            continue;
        }
        let item = item_at(code, start, body.end).unwrap_or_else(|| {
            let last =
                code.outermost(start..body.end).find(|&at| matches!(code.text(at), ";" | "{"));
            Item::bare(ItemKind::MacroCall, start..last.map_or(body.end, |last| code.after(last)))
        });
        start = item.range.end;
        items.push(item);
    }
    items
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
    // Without a name, these are `fn(u8)`, `const { … }`, `static || …` or a variable `union`.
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
            code.outermost(keyword..limit).find(|&at| code.text(at) == ";")?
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

/// Skips words such as `unsafe`, `const` and `extern "C"` that come before an item's keyword.
fn past_qualifiers(code: &Code, mut at: usize) -> usize {
    loop {
        let next = code.text(at + 1);
        let abi = usize::from(code.is(at + 1, Kind::Literal));
        at += match code.text(at) {
            "async" | "auto" | "default" | "safe" | "unsafe" if code.is(at + 1, Kind::Word) => 1,
            "const" if matches!(next, "fn" | "unsafe" | "async" | "extern") => 1,
            "extern" if code.text(at + 1 + abi) == "fn" => 1 + abi,
            _ => return at,
        };
    }
}

/// The `macro_rules!` or the macro call after `visibility`, unless the call is part of an
/// expression.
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
    let is_body = |at| code.text(at) == "{" && !code.is_macro_input(at);
    outside_angles(code, range).find(|&at| code.text(at) == ";" || is_body(at))
}

/// The positions in `range` that are in no brackets, counting `<…>` as brackets.
fn outside_angles(code: &Code, range: Range<usize>) -> impl Iterator<Item = usize> {
    let mut depth = 0_usize;
    code.outermost(range).take_while(|&at| !code.is(at, Kind::Close)).filter(move |&at| {
        let was_outside = depth == 0;
        match code.text(at) {
            "<" => depth += 1,
            ">" => depth = depth.saturating_sub(1),
            _ => {}
        }
        was_outside
    })
}

/// The position after the `<…>` at the start of `range`, or its start when there is none.
pub fn past_generics(code: &Code, range: Range<usize>) -> usize {
    let skip = usize::from(code.text(range.start) == "<");
    outside_angles(code, range.clone()).nth(skip).unwrap_or(range.end)
}

/// `impl<GENERICS> TRAIT for TYPE`.
#[derive(Clone, Debug)]
pub struct ImplHeader {
    pub generics: Range<usize>,
    /// The trait; `None` for an inherent `impl`.
    pub implemented: Option<Range<usize>>,
    pub self_type: Range<usize>,
}

impl ImplHeader {
    /// The header of `item`, which is an `impl`.
    pub fn of(code: &Code, item: &Item) -> Self {
        Self::read(code, item.keyword, item.header_end())
    }

    /// Reads the header that runs from the `impl` at `keyword` up to `end`.
    pub fn read(code: &Code, keyword: usize, end: usize) -> Self {
        let start = past_generics(code, keyword + 1..end);
        let end =
            outside_angles(code, start..end).find(|&at| code.text(at) == "where").unwrap_or(end);
        let is_split = |&at: &usize| code.text(at) == "for" && !binds_lifetimes(code, at);
        let split = outside_angles(code, start..end).find(is_split);
        Self {
            generics: keyword + 1..start,
            implemented: split.map(|split| start..split),
            self_type: split.map_or(start, |split| split + 1)..end,
        }
    }
}
