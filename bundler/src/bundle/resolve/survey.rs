//! What some tokens could define, read off them without expanding any macro.

use std::ops::Range;

use crate::bundle::syntax::words::{is_plain_macro, is_primitive, is_root_attribute};
use crate::bundle::syntax::{Code, ImplHeader, Kind, header_end, macro_call_at, macro_rules_at};
use crate::project::CrateId;

/// An `impl` in a macro or a function.
#[derive(Clone, Debug)]
pub struct HiddenImpl {
    pub krate: CrateId,
    pub header: ImplHeader,
    /// Whether it is in a macro's input and is no valid `impl`, only an instruction to make one.
    pub is_sketch: bool,
}

#[derive(Clone, Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent findings")]
pub struct MacroEffects<'a> {
    pub items: Names<'a>,
    pub macros: Names<'a>,
    /// The members of the traits among the items.
    pub methods: Names<'a>,
    /// What the macros that it calls inside an item define there.
    pub inner_items: Vec<&'a str>,
    pub impls: Vec<HiddenImpl>,
    /// The macros that it calls, each with whether the call could define a module's item.
    pub calls: Vec<(&'a str, bool)>,
    /// The names in those calls' input, each with whether it could become the name of a module's item.
    pub input: Vec<(&'a str, bool)>,
    /// Whether it calls, at the top, a macro that its input names.
    pub calls_back: bool,
    pub exports_macros: bool,
    pub has_imports: bool,
    pub has_modules: bool,
    pub has_types: bool,
    pub has_aliases: bool,
    /// Whether it has an effect that no name leads to, or calls a macro that is not known.
    pub is_root: bool,
    /// Whether a name from its input could end up in the middle of a path.
    pub builds_paths: bool,
    /// Whether its input could end up in a `cfg`.
    pub builds_cfgs: bool,
    /// Whether its input could end up in `stringify!`.
    pub quotes_input: bool,
    /// Whether it calls, anywhere, a macro that its input names.
    pub calls_input: bool,
    /// Whether a matcher counts the segments of a path.
    pub matches_paths: bool,
    pub matches_pub_crate: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Names<'a> {
    pub known: Vec<&'a str>,
    /// Whether there are more, which a macro's input gives.
    pub from_input: bool,
}

impl<'a> Names<'a> {
    fn add(&mut self, code: &Code<'a>, index: usize) {
        self.known.extend(code.name(index));
        self.from_input |= code.text(index) == "$";
    }

    fn merge(&mut self, other: &Self) {
        self.known.extend(&other.known);
        self.from_input |= other.from_input;
    }
}

impl<'a> MacroEffects<'a> {
    pub fn of(code: &Code<'a>, krate: CrateId, range: Range<usize>) -> Self {
        let mut reader = Reader {
            code,
            krate,
            end: range.end,
            survey: Self::default(),
            own_types: Vec::new(),
            private_until: 0,
            trait_until: 0,
            input_until: 0,
            is_input_public: false,
        };
        let mut index = range.start;
        while index < range.end {
            index = reader.step(index);
        }
        // An `impl` for a type that is made beside it matters only once that type is named.
        let Reader { mut survey, own_types, .. } = reader;
        survey.impls.retain(|it| {
            !own_types.iter().any(|name| code.spells(it.header.self_type.start, &["$", name]))
        });
        survey
    }

    /// Adds what `other` finds. Expanded in an `impl`, a trait or a function, it gives the module nothing.
    pub fn merge(&mut self, other: &Self, is_public: bool) {
        if is_public {
            self.items.merge(&other.items);
            self.macros.merge(&other.macros);
            self.calls.extend(&other.calls);
            self.has_imports |= other.has_imports;
            self.has_types |= other.has_types;
            self.has_aliases |= other.has_aliases;
            self.is_root |= other.is_root;
            self.calls_back |= other.calls_back;
        }
        self.inner_items.extend(
            other.inner_items.iter().chain(other.items.known.iter().filter(|_| !is_public)),
        );
        self.methods.merge(&other.methods);
        self.impls.extend_from_slice(&other.impls);
        self.input.extend(
            other.input.iter().map(|&(name, may_be_defined)| (name, may_be_defined && is_public)),
        );
        self.exports_macros |= other.exports_macros;
        self.has_modules |= other.has_modules;
        self.builds_paths |= other.builds_paths;
        self.builds_cfgs |= other.builds_cfgs;
        self.quotes_input |= other.quotes_input;
        self.calls_input |= other.calls_input;
        self.matches_paths |= other.matches_paths;
        self.matches_pub_crate |= other.matches_pub_crate;
    }
}

struct Reader<'r, 'a> {
    code: &'r Code<'a>,
    krate: CrateId,
    end: usize,
    survey: MacroEffects<'a>,
    /// The metavariables that name the structures and enums being defined.
    own_types: Vec<&'a str>,
    /// The end of the function or `impl` being read, whose items no module gets.
    private_until: usize,
    trait_until: usize,
    /// The end of the outermost macro input being read, and whether that call is at a module's top.
    input_until: usize,
    is_input_public: bool,
}

impl Reader<'_, '_> {
    fn step(&mut self, index: usize) -> usize {
        let code = self.code;
        let is_public = index >= self.private_until.max(self.trait_until);
        if let Some(open) = macro_rules_at(code, index) {
            if is_public {
                self.survey.macros.add(code, index + 2);
            }
            return code.after(open);
        }
        // With a space, it may be a `$` that is being passed on, and then a name.
        if code.back(index, 1) == "$" && code.is(index, Kind::Word) && code[index].lead.is_empty() {
            return index + 1;
        }
        if let Some(name) = code.name(index).filter(|_| index < self.input_until) {
            let is_alone = code.back(index, 1) != "::" && code.text(index + 1) != "::";
            self.survey.input.push((name, is_alone && self.is_input_public && !is_primitive(name)));
        }
        if let Some(call) = macro_call_at(code, index) {
            let name = call.path.last().unwrap_or_default();
            self.survey.calls.extend((!name.is_empty()).then_some((name, is_public)));
            self.survey.calls_input |= name.is_empty();
            self.survey.calls_back |= name.is_empty() && is_public;
            if !is_plain_macro(name) && index >= self.input_until {
                (self.input_until, self.is_input_public) = (code.after(call.open), is_public);
            }
            self.survey.builds_cfgs |= name == "cfg" && code.has(code.inside(call.open), "$");
            return call.open;
        }
        match code.text(index) {
            "impl" if !is_type_position(code, index) => self.implementation(index),
            "fn" | "const" | "static" | "type" | "struct" | "union" | "enum" | "trait" | "mod" => {
                self.definition(index);
            }
            "use" | "crate" if code.text(index) == "use" || code.back(index, 1) == "extern" => {
                self.survey.has_imports |= is_public;
                self.survey.builds_paths = true;
            }
            "::" => {
                self.survey.builds_paths |=
                    code.text(index + 1) == "$" || code.back(index, 1) == ")";
            }
            "cfg" | "cfg_attr" if code.text(index + 1) == "(" => {
                self.survey.builds_cfgs |= code.has(code.inside(index + 1), "$");
            }
            "macro_export" => self.survey.exports_macros = true,
            word => {
                self.survey.is_root |= is_root_attribute(word)
                    && (code.back(index, 2) == "#" || code.back(index, 2) == "unsafe");
            }
        }
        index + 1
    }

    fn implementation(&mut self, keyword: usize) {
        let code = self.code;
        let is_close = |&index: &usize| code.is(index, Kind::Close);
        let end = header_end(code, keyword..self.end)
            .or_else(|| code.outermost(keyword..self.end).find(is_close));
        let header = ImplHeader::read(code, keyword, end.unwrap_or(self.end));
        let is_valid = end.is_some_and(|end| {
            code.text(end) == "{"
                && !code.has(keyword..end, "struct")
                && !code.has(keyword..end, "=>")
        });
        self.survey.impls.push(HiddenImpl {
            krate: self.krate,
            header,
            is_sketch: keyword < self.input_until && !is_valid,
        });
        self.private_until = self.private_until.max(self.body_end(keyword));
    }

    fn definition(&mut self, keyword: usize) {
        let code = self.code;
        let is_pointer = code.back(keyword, 1) == "*" && code.back(keyword, 2) != ")";
        if is_pointer || (code.text(keyword) == "const" && code.back(keyword, 1) == "<") {
            return;
        }
        let name = keyword + 1 + usize::from(matches!(code.text(keyword + 1), "mut" | "ref"));
        if keyword < self.trait_until {
            self.survey.methods.add(code, name);
        } else if keyword >= self.private_until {
            self.survey.items.add(code, name);
            self.survey.has_types |=
                !matches!(code.text(keyword), "fn" | "const" | "static" | "mod");
            self.survey.has_aliases |= code.text(keyword) == "type";
        }
        match code.text(keyword) {
            "fn" if code.text(name) != "(" => {
                self.private_until = self.private_until.max(self.body_end(keyword));
            }
            "trait" => {
                self.trait_until = self.trait_until.max(self.body_end(keyword));
                // Its body may be a metavariable or call a macro.
                self.survey.methods.from_input = true;
            }
            "struct" | "enum" | "union"
                if code.text(name) == "$"
                    && keyword >= self.private_until.max(self.input_until)
                    && !self.survey.has_modules =>
            {
                self.own_types.push(code.text(name + 1));
            }
            "mod" => (self.survey.has_modules, self.survey.builds_paths) = (true, true),
            _ => {}
        }
    }

    /// Where the braces of the item at `keyword` end; 0 if they could be another item's, as they
    /// could after `fn f() $body`.
    fn body_end(&self, keyword: usize) -> usize {
        let code = self.code;
        let Some(open) = header_end(code, keyword..self.end) else { return 0 };
        let starts_another = |index| {
            matches!(
                code.text(index),
                "#" | "!"
                    | "impl"
                    | "fn"
                    | "struct"
                    | "enum"
                    | "union"
                    | "trait"
                    | "mod"
                    | "use"
                    | "static"
                    | "type"
            ) && !is_type_position(code, index)
        };
        if code.outermost(keyword + 1..open).any(starts_another) { 0 } else { code.after(open) }
    }
}

fn is_type_position(code: &Code, index: usize) -> bool {
    matches!(code.back(index, 1), "->" | ":" | "&" | "mut" | "<" | "=")
        || code.is(index.wrapping_sub(1), Kind::Lifetime)
}
