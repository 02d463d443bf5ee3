//! Reads effects off a stretch of tokens, in one pass and without looking into the macros called.
//!
//! A rule's body need not be valid Rust until it is expanded, so this looks for keywords and does
//! not parse. It notes where each function, `impl` and trait ends, because the items inside one are
//! not the module's.
//!
//! ```text
//! struct $name;                        items: some that the input names, and `area`
//! fn area() { const PI: f64 = 3.0; }   (`PI` is inside a function, and does not count)
//! helper!(Circle);                     calls: `helper`, at module level; input: `Circle`
//! ```

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::effects::{Call, DefinedNames, InputName, Level, MacroEffects, NestedImpl};
use crate::bundle::syntax::words::{is_plain_macro, is_primitive, is_symbol_attribute};
use crate::bundle::syntax::{Code, ImplHeader, Kind, Leaf, MacroCall, Rule, use_at};
use crate::bundle::syntax::{header_end, is_metavariable, macro_call_at, macro_rules_at, rules};
use crate::project::CrateId;

/// The effects of the tokens in `range` of `code`, which `krate` has written.
pub fn read_effects<'a>(code: &Code<'a>, krate: CrateId, range: Range<usize>) -> MacroEffects<'a> {
    let (effects, new_types, ends) = Default::default();
    let mut reader = EffectsReader { code, krate, limit: range.end, effects, new_types, ends };
    let mut at = range.start;
    while at < range.end {
        at = reader.read_at(at);
    }
    // In `struct $name; impl Drop for $name {}`, the `impl` matters only once the type is named,
    // and naming the type keeps the whole call. Such an `impl` needs no record.
    let EffectsReader { mut effects, new_types, .. } = reader;
    effects.impls.retain(|it| !new_types.contains(&spelling(&it.code, it.header.self_type.start)));
    effects
}

/// The effects of all the rules of the `macro_rules!` whose braces open at `open`.
pub fn read_rules<'a>(code: &Code<'a>, krate: CrateId, open: usize) -> MacroEffects<'a> {
    let mut effects = MacroEffects::default();
    for rule in rules(code, open) {
        effects.merge(&read_effects(code, krate, rule.body.clone()), Level::Module);
        effects.quotes_input |= quotes_input(code, &rule);
        for at in rule.matcher {
            // The `::` of `$($part:ident)::+` takes a path of any length.
            let is_separator = code.back(at, 1) == ")" && matches!(code.text(at + 1), "*" | "+");
            effects.matches_paths |= code.text(at) == "::" && !is_separator;
            effects.matches_pub_crate |= code.spells(at, &["(", "crate", ")"]);
        }
    }
    effects
}

/// Whether `rule` passes a metavariable to `stringify!`, where the program would notice a change of
/// spacing or of a path. One that holds a single token has neither, and does not count.
fn quotes_input(code: &Code, rule: &Rule) -> bool {
    let is_one_token = |name| {
        let mut declared = rule.matcher.clone().filter(|&at| code.spells(at, &["$", name, ":"]));
        declared.any(|at| matches!(code.text(at + 3), "ident" | "literal" | "lifetime"))
    };
    let calls = rule.body.clone().filter(|&at| code.spells(at, &["stringify", "!"]));
    let dollars = calls.flat_map(|at| code.inside(at + 2)).filter(|&at| code.text(at) == "$");
    dollars.map(|at| code.text(at + 1)).any(|name| name != "(" && !is_one_token(name))
}

struct EffectsReader<'r, 'a> {
    code: &'r Code<'a>,
    krate: CrateId,
    limit: usize,
    effects: MacroEffects<'a>,
    /// The `spelling` of each type that is sure to be new, as `$name` is in `struct $name`.
    new_types: FxHashSet<[&'a str; 2]>,
    ends: Ends,
}

/// Where the constructs end that the reader has entered. It is inside one until it gets there.
#[derive(Default)]
struct Ends {
    fn_or_impl: usize,
    trait_body: usize,
    module: usize,
    /// The input of the outermost macro call.
    input: usize,
    /// The same, if that call is at module level.
    module_level_input: usize,
}

impl<'a> EffectsReader<'_, 'a> {
    /// Reads what starts at `at`, and returns the position to go on from.
    fn read_at(&mut self, at: usize) -> usize {
        let code = self.code;
        if let Some(open) = macro_rules_at(code, at) {
            if self.level(at) == Level::Module {
                add_name(&mut self.effects.macros, code, at + 2);
            }
            // The inner macro may put a name from the outer one's input into a path.
            self.effects.builds_paths |= code.inside(open).any(|at| code.spells(at, &["::", "$"]));
            return code.after(open);
        }
        // The name of a metavariable means nothing, even that of `$type` or `$impl`.
        if is_metavariable(code, at.wrapping_sub(1)) {
            return at + 1;
        }
        if let Some(name) = code.name(at).filter(|_| at < self.ends.input) {
            let is_alone = code.back(at, 1) != "::" && code.text(at + 1) != "::";
            let may_be_item = is_alone && at < self.ends.module_level_input && !is_primitive(name);
            self.effects.input.push(InputName { name, may_be_item });
        }
        if let Some(call) = macro_call_at(code, at) {
            self.read_call(&call, self.level(at));
            return call.open;
        }
        self.read_token(at);
        at + 1
    }

    fn level(&self, at: usize) -> Level {
        let is_nested = at < self.ends.fn_or_impl.max(self.ends.trait_body);
        if is_nested { Level::Nested } else { Level::Module }
    }

    fn read_call(&mut self, call: &MacroCall<'a>, level: Level) {
        let (code, name) = (self.code, call.path.last());
        if let Some(name) = name {
            self.effects.calls.push(Call { name, level });
        } else {
            self.effects.calls_input = true;
            self.effects.calls_input_at_module_level |= level == Level::Module;
        }
        if !name.is_some_and(is_plain_macro) && call.path.range.start >= self.ends.input {
            self.ends.input = code.after(call.open);
            self.ends.module_level_input = if level == Level::Module { self.ends.input } else { 0 };
        }
        self.effects.builds_cfgs |= name == Some("cfg") && code.has(code.inside(call.open), "$");
    }

    fn read_token(&mut self, at: usize) {
        let code = self.code;
        match (code.back(at, 1), code.text(at), code.text(at + 1)) {
            (_, "impl", _) if !is_type_position(code, at) => self.read_impl(at),
            (_, keyword, _) if defines_name(keyword) => self.read_definition(at),
            (_, "use", _) | ("extern", "crate", _) => self.read_import(at),
            // These are `shapes::$name` and `$($part)::+`.
            (_, "::", "$") | (")", "::", _) => self.effects.builds_paths = true,
            (_, "cfg" | "cfg_attr", "(") => {
                self.effects.builds_cfgs |= code.has(code.inside(at + 1), "$");
            }
            (_, "macro_export", _) => self.effects.exports_macros = true,
            // These are `#[no_mangle]` and `#[unsafe(no_mangle)]`.
            (_, word, _) if is_symbol_attribute(word) => {
                self.effects.is_incomplete |= matches!(code.back(at, 2), "#" | "unsafe");
            }
            _ => {}
        }
    }

    fn read_import(&mut self, keyword: usize) {
        let code = self.code;
        self.effects.builds_paths = true;
        let Some(import) =
            use_at(code, keyword, self.limit).filter(|_| is_real_item(code, keyword))
        else {
            self.effects.has_imports |= self.level(keyword) == Level::Module;
            return;
        };
        let names = import.leaves.iter().filter_map(Leaf::name).filter(|&name| name != "_");
        let has_no_attribute_or_pub = matches!(code.back(keyword, 1), "" | ";" | "}");
        if has_no_attribute_or_pub && names.clone().next().is_none() {
            let texts = (keyword..import.semicolon).map(|at| code.text(at));
            self.effects.repeatable_imports.push((self.krate, texts.collect()));
        } else {
            self.effects.has_imports = true;
            self.effects
                .public_items
                .known
                .extend(names.clone().filter(|_| is_public(code, keyword)));
            self.effects.items.known.extend(names);
        }
    }

    fn read_impl(&mut self, keyword: usize) {
        let (code, rest) = (self.code, keyword..self.limit);
        // A header with no `{` or `;` runs to the bracket that encloses it.
        let close = || code.outermost(rest.clone()).find(|&at| code.is(at, Kind::Close));
        let end = header_end(code, rest.clone()).or_else(close).unwrap_or(self.limit);
        let has_body = end < self.limit && code.text(end) == "{";
        let is_valid = has_body && !code.has_any(keyword..end, &["struct", "=>"]);
        let is_shorthand = keyword < self.ends.input && !is_valid;
        let code = Code::new(code[keyword..end].to_vec());
        let (author, header) = (self.krate, ImplHeader::read(&code, 0, code.len()));
        self.effects.impls.push(Rc::new(NestedImpl { author, code, header, is_shorthand }));
        self.ends.fn_or_impl = self.ends.fn_or_impl.max(self.body_end(keyword));
    }

    fn read_definition(&mut self, at: usize) {
        let (code, keyword) = (self.code, self.code.text(at));
        // Neither `*const T` nor `<const N: usize>` defines an item, but `$(…)* const N` does.
        let is_pointer = code.back(at, 1) == "*" && code.back(at, 2) != ")";
        if is_pointer || (keyword == "const" && code.back(at, 1) == "<") {
            return;
        }
        // `static ref NAME` is the notation of `lazy_static!`.
        let name = at + 1 + usize::from(matches!(code.text(at + 1), "mut" | "ref"));
        if at < self.ends.trait_body {
            add_name(&mut self.effects.methods, code, name);
        } else if at >= self.ends.fn_or_impl {
            add_name(&mut self.effects.items, code, name);
            if is_public(code, at) && at >= self.ends.module {
                add_name(&mut self.effects.public_items, code, name);
            }
            self.effects.has_types |= defines_type(keyword);
            if keyword == "type" {
                let ends = |&at: &usize| code.text(at) == ";" || code.is(at, Kind::Close);
                let end = code.outermost(at..self.limit).find(ends).unwrap_or(self.limit);
                self.effects.has_aliases = true;
                self.effects.aliased.extend(code.names(name + 1..end));
            }
        }
        let is_nested = at < self.ends.fn_or_impl.max(self.ends.input);
        match (keyword, code.text(name)) {
            // This is the type of a function pointer, which has no body.
            ("fn", "(") => {}
            ("fn", _) => self.ends.fn_or_impl = self.ends.fn_or_impl.max(self.body_end(at)),
            ("trait", _) => {
                self.ends.trait_body = self.ends.trait_body.max(self.body_end(at));
                // A trait's members may come from a metavariable or from another macro.
                self.effects.methods.has_input_names = true;
            }
            ("struct" | "enum" | "union", first)
                if (first == "$" || is_real_item(code, at))
                    && !is_nested
                    && !self.effects.has_modules =>
            {
                self.new_types.insert(spelling(code, name));
            }
            ("mod", _) => {
                (self.effects.has_modules, self.effects.builds_paths) = (true, true);
                self.ends.module = self.ends.module.max(self.body_end(at));
            }
            _ => {}
        }
    }

    /// Where the braces of the item at `keyword` end. It is 0 if the next braces could be another
    /// item's, as they are in `fn f() $body struct Next {}`.
    fn body_end(&self, keyword: usize) -> usize {
        let code = self.code;
        let Some(open) = header_end(code, keyword..self.limit) else { return 0 };
        let may_start = |word| matches!(word, "#" | "!" | "impl" | "use") || defines_name(word);
        let starts_item = |at| may_start(code.text(at)) && !is_type_position(code, at);
        // A `const` may be a generic parameter of this item.
        let mut header = code.outermost(keyword + 1..open).filter(|&at| code.text(at) != "const");
        if header.any(starts_item) { 0 } else { code.after(open) }
    }
}

/// Whether the item with this keyword is at the top of an expansion, and so is surely the module's.
/// One in a macro's rules or input, or in a block, has brackets around it.
fn is_real_item(code: &Code, keyword: usize) -> bool {
    code.brackets_around(keyword).next().is_none()
}

/// Whether the item with this keyword has a plain `pub`, or a metavariable that may be one.
fn is_public(code: &Code, keyword: usize) -> bool {
    let is_qualifier = |&at: &usize| {
        code.is(at, Kind::Literal)
            || matches!(code.text(at), "async" | "const" | "extern" | "unsafe")
    };
    let before = (0..keyword).rev().find(|at| !is_qualifier(at));
    before.is_some_and(|at| code.text(at) == "pub" || code.back(at, 1) == "$")
}

/// The name or the metavariable at `at`: `["Square", ""]` or `["$", "name"]`.
fn spelling<'a>(code: &Code<'a>, at: usize) -> [&'a str; 2] {
    [code.text(at), if code.text(at) == "$" { code.text(at + 1) } else { "" }]
}

fn defines_name(keyword: &str) -> bool {
    defines_type(keyword) || matches!(keyword, "fn" | "const" | "static" | "mod")
}

fn defines_type(keyword: &str) -> bool {
    matches!(keyword, "type" | "struct" | "union" | "enum" | "trait")
}

/// Adds the `name` or the `$name` at `at`.
fn add_name<'a>(names: &mut DefinedNames<'a>, code: &Code<'a>, at: usize) {
    names.known.extend(code.name(at));
    names.has_input_names |= code.text(at) == "$";
}

/// Whether a type must start at `at`, so that an `impl` or a `fn` there starts no item.
fn is_type_position(code: &Code, at: usize) -> bool {
    matches!(code.back(at, 1), "->" | ":" | "&" | "mut" | "<" | "=")
        || code.is(at.wrapping_sub(1), Kind::Lifetime)
}
