//! Reads live code for the names that it uses.

use std::ops::Range;

use super::conditions::{Implemented, implemented};
use super::{CallSite, Shaker, Work};
use crate::bundle::resolve::{Meaning, ModuleId, NodeId, Scope};
use crate::bundle::syntax::words::is_plain_macro;
use crate::bundle::syntax::{
    Code, ImplHeader, ItemKind, Kind, Leaf, MacroCall, Path, PathRoot, format_captures, header_end,
    item_at, macro_call_at, macro_rules_at, path_at, rules, string_value, use_leaves,
};

/// How far a name may be from meaning what it seems to.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
enum Doubt {
    None,
    /// In a macro's input, it may become a method's or a macro's name.
    AnyRole,
    /// It may also become part of some other path.
    AnyModule,
}

#[derive(Clone, Copy)]
pub struct Text<'a> {
    code: &'a Code<'a>,
    scope: Scope,
    site: CallSite,
    doubt: Doubt,
    /// Under `local_inner_macros`, `name!` means `$crate::name!`.
    calls_own_crate: bool,
    /// Whether these are the rules of a macro that leaves its names as they are at the call.
    is_plain_rules: bool,
}

impl<'a> Shaker<'a> {
    /// Reads `range`, which is all or part of `node`.
    pub(super) fn scan_node(&mut self, node: NodeId, range: Range<usize>) {
        let (code, item) = (self.index.code_of(node), &self.index.nodes[node].item);
        let site = CallSite {
            module: self.index.nodes[node].module,
            file: code[item.keyword].origin.file,
        };
        let mut text = self.text_of(node, site);
        text.scope.may_be_nested = code.has(range.clone(), "mod");
        let name = item.keyword + 1;
        if item.name.is_none() || code.name(name) != item.name {
            return self.scan(text, range);
        }
        // A trait and its impls keep a method together, even where it is not their own name that kept it.
        let parent = self.index.nodes[node].parent.unwrap_or(node);
        if self.conditions.may_implement_bundled_trait(parent)
            || self.index.kind(parent) == ItemKind::Trait
        {
            self.use_method(item.name.unwrap_or_default());
        }
        self.scan(text, range.start..item.keyword);
        self.scan(text, name + 1..range.end);
    }

    /// Reads a macro's rules, or a call that defines a macro, as if they were written at `site`.
    pub(super) fn read_rules(&mut self, node: NodeId, site: CallSite) {
        let (code, item) = (self.index.code_of(node), &self.index.nodes[node].item);
        let mut text = self.text_of(node, site);
        text.scope.may_be_nested = code.has(item.range.clone(), "mod");
        text.is_plain_rules = item.kind == ItemKind::MacroRules
            && !text.scope.may_be_nested
            && !code.has(item.range.clone(), "use");
        text.calls_own_crate = code.has(item.attributes(), "local_inner_macros");
        self.scan(text, item.keyword..item.range.end);
        if let Some(call) = macro_call_at(code, item.keyword) {
            let home = Text { scope: self.index.scope_at(node), ..text };
            self.call_macro(home, &call.path);
        }
    }

    fn text_of(&mut self, node: NodeId, site: CallSite) -> Text<'a> {
        self.note_code_in(site.module);
        let scope = Scope { module: site.module, ..self.index.scope_at(node) };
        Text {
            code: self.index.code_of(node),
            scope,
            site,
            doubt: Doubt::None,
            calls_own_crate: false,
            is_plain_rules: false,
        }
    }

    pub(super) fn scan(&mut self, text: Text<'a>, range: Range<usize>) {
        let mut index = range.start;
        while index < range.end {
            index = self.scan_at(text, index, range.end).max(index + 1);
        }
    }

    fn scan_at(&mut self, text: Text<'a>, index: usize, limit: usize) -> usize {
        let (code, module) = (text.code, text.scope.module);
        if let Some(open) = macro_rules_at(code, index) {
            for rule in rules(code, open) {
                self.scan(text, rule.body);
            }
            return code.after(open);
        }
        if let Some((leaves, end)) = use_leaves(code, index, limit) {
            for leaf in &leaves {
                self.import_locally(text, leaf);
            }
            return end;
        }
        match (code[index].kind, code.text(index)) {
            (Kind::Literal, literal) if literal.contains(['{', '\\']) => {
                let format = string_value(literal).unwrap_or_default();
                for name in
                    format_captures(&format).filter(|name| self.index.is_bound_anywhere(name))
                {
                    self.use_path(text, &Path::single(self.index.program.sources.intern(name)));
                }
            }
            (_, "impl") if text.is_plain_rules && text.doubt == Doubt::None => {
                return self.scan_impl(text, index..limit);
            }
            // These are in a block or a macro, and may be a trait's members.
            (_, "fn" | "const") => {
                code.name(index + 1).into_iter().for_each(|name| self.use_method(name));
            }
            (_, "extern") if code.text(index + 1) == "crate" => {
                let target = self.index.extern_crate(self.index.modules[module].krate, code, index);
                target
                    .and_then(|it| self.index.meaning_of_extern(it).node())
                    .into_iter()
                    .for_each(|root| self.keep(root));
                return index + 2;
            }
            (_, ".") if text.doubt == Doubt::None && code.name(index + 1).is_some() => {
                if matches!(code.text(index + 2), "(" | "::" | "$") {
                    self.call_method(module, code.name(index + 1).unwrap_or_default());
                }
                return index + 2;
            }
            (Kind::Word, _) | (_, "$" | "::") => return self.scan_path(text, index),
            _ => {}
        }
        index
    }

    /// Reads an `impl` in a macro's rules. Its methods wait for their names, as any others do.
    fn scan_impl(&mut self, text: Text<'a>, range: Range<usize>) -> usize {
        let code = text.code;
        let starts_item = matches!(code.back(range.start, 1), "{" | "}" | ";" | "]" | "unsafe")
            || code.back(range.start, 2) == "$";
        let open =
            header_end(code, range.clone()).filter(|&open| starts_item && code.text(open) == "{");
        let Some(open) = open.filter(|&open| {
            !code.has(range.start + 1..open, "impl") && !code.has(range.start..open, "fn")
        }) else {
            return range.start;
        };
        let kind =
            implemented(self.index, code, text.scope, &ImplHeader::read(code, range.start, open));
        if kind == Some(Implemented::Unsure) {
            return range.start;
        }
        // A repetition needs its metavariables, so a member in one must not take the last with it.
        let is_repeated = is_in_repetition(code, range.start);
        let is_in_header =
            |at: usize| (range.start..open).any(|it| code.spells(it, &["$", code.text(at + 1)]));
        let can_go = |mut member: Range<usize>| {
            !is_repeated
                || member.all(|at| {
                    code.text(at) != "$" || code.text(at + 1) == "crate" || is_in_header(at)
                })
        };
        self.scan(text, range.start + 1..open);
        let mut rest = code.inside(open);
        while let Some(member) = item_at(code, rest.start, rest.end).filter(|_| !rest.is_empty()) {
            rest.start = member.range.end;
            let is_method = matches!(member.kind, ItemKind::Function | ItemKind::Constant);
            let body = member.keyword + 2..member.range.end;
            match member.name.filter(|_| is_method && !code.has(body.clone(), "impl")) {
                Some(_) if kind == Some(Implemented::Outside) => self.scan(text, body),
                Some(name) if self.is_method_idle(name) && can_go(member.range.clone()) => {
                    self.idle_members.entry(name).or_default().push(Work::Scan(text, body));
                    self.idle_in_rules.push((name, text.scope.author, member.range));
                }
                _ => self.scan(text, member.range),
            }
        }
        self.scan(text, rest);
        code.after(open)
    }

    fn scan_path(&mut self, text: Text<'a>, index: usize) -> usize {
        let code = text.code;
        let Some(path) = path_at(code, index) else { return index };
        let Some(call) = MacroCall::after(code, &path) else {
            let meanings = self.use_path(text, &path);
            if meanings.iter().any(|it| matches!(it, Meaning::ProcMacro(_)))
                && is_attribute_or_derive(code, index)
            {
                self.refuse_proc_macros(text, &path, &meanings);
            }
            return path.range.end;
        };
        let is_bundled = self.call_macro(text, &path);
        if matches!(path.last(), Some("write" | "writeln")) {
            self.call_method(text.scope.module, "write_fmt");
        }
        let survey = self.index.macros.effects_of(path.last().unwrap_or_default());
        let doubt = match call.standard_name() {
            Some(name)
                if is_plain_macro(name) && !is_bundled && !self.index.macros.defines(name) =>
            {
                Doubt::None
            }
            _ if survey.builds_paths || path.root == PathRoot::Unknown => Doubt::AnyModule,
            _ => Doubt::AnyRole,
        };
        let scope =
            Scope { may_be_nested: text.scope.may_be_nested || survey.has_modules, ..text.scope };
        self.scan(Text { doubt: doubt.max(text.doubt), scope, ..text }, code.inside(call.open));
        code.after(call.open)
    }

    fn use_path(&mut self, text: Text<'a>, path: &Path<'a>) -> Vec<Meaning> {
        let module = text.scope.module;
        let mut steps = Vec::new();
        let meanings = self.index.follow(path, text.scope, false, &mut steps);
        self.take_steps(module, steps);
        if text.doubt == Doubt::None {
            return meanings;
        }
        for &name in &path.segments {
            self.call_method(module, name);
            if text.doubt == Doubt::AnyModule {
                self.look_up_anywhere(name);
            }
        }
        // It may be a crate, or a macro for the called one to call.
        let mut steps = Vec::new();
        if path.lone_name().is_some() && text.doubt == Doubt::AnyModule {
            self.index.follow(path, text.scope, true, &mut steps);
            self.take_steps(module, steps);
        }
        self.expand_macros(text, path);
        meanings
    }

    fn import_locally(&mut self, text: Text<'a>, leaf: &Leaf<'a>) {
        let mut steps = Vec::new();
        let targets = self.index.follow(&leaf.path, text.scope, true, &mut steps);
        self.take_steps(text.scope.module, steps);
        for &target in &targets {
            if let Some(source) = self.index.module_of(target).filter(|_| leaf.is_glob) {
                self.add_glob(text.scope.module, source);
            } else if let Some(node) = target.node().filter(|&it| self.index.is_macro(it)) {
                self.expand(node, text.site);
            }
        }
        if text.doubt != Doubt::None {
            leaf.path.segments.iter().for_each(|name| self.look_up_anywhere(name));
        }
        if leaf.is_glob && targets.iter().all(|it| *it == Meaning::Member) {
            self.add_glob_by_name(text.scope.module, leaf.path.last());
        }
    }

    /// A glob that starts at another import of its block could be of any module with the right
    /// name, and one that ends in a metavariable, of any module at all.
    fn add_glob_by_name(&mut self, module: ModuleId, name: Option<&'a str>) {
        let index = self.index;
        let renames = name.and_then(|name| index.macros.renames.get(name));
        let is_meant = |it: &str| {
            name.is_none_or(|name| name == it) || renames.is_some_and(|all| all.contains(&it))
        };
        for (source, candidate) in index.modules.iter_enumerated() {
            let own_name = if candidate.parent.is_some() {
                candidate.name
            } else {
                &index.program.krate(candidate.krate).name
            };
            if is_meant(own_name) {
                self.add_glob(module, source);
            }
        }
    }

    /// Follows the call of a macro. Says whether it may be a bundled one.
    fn call_macro(&mut self, text: Text<'a>, path: &Path<'a>) -> bool {
        let mut path = path.clone();
        if text.calls_own_crate && path.lone_name().is_some() {
            path.root = PathRoot::MacroCrate;
        }
        let mut steps = Vec::new();
        self.index.follow(&path, text.scope, false, &mut steps);
        self.take_steps(text.scope.module, steps);
        let meanings = self.expand_macros(text, &path);
        self.refuse_proc_macros(text, &path, &meanings);
        meanings.iter().filter_map(|it| it.node()).any(|node| self.index.is_macro(node))
    }

    /// Expands every macro that `path` could mean, and returns all its meanings.
    fn expand_macros(&mut self, text: Text<'a>, path: &Path<'a>) -> Vec<Meaning> {
        let (index, module) = (self.index, text.scope.module);
        let mut meanings = index.follow(path, text.scope, false, &mut Vec::new());
        if let Some(name) = path.lone_name() {
            let home = index.modules[module].krate;
            let is_imported =
                meanings.iter().filter_map(|it| it.node()).any(|node| self.index.is_macro(node));
            meanings.extend(index.textual_macros_in(module, name).map(Meaning::Node));
            meanings.extend(
                self.globs_added_to(module)
                    .into_iter()
                    .flat_map(|source| index.meanings(source, name)),
            );
            for &exporter in index.crates[home].macro_use.iter().filter(|_| !is_imported) {
                let root = index.crates[exporter].root;
                let exported = index.meanings(root, name).into_iter();
                for meaning in exported
                    .filter(|it| it.node().is_none_or(|node| self.index.is_macro(node)))
                    .collect::<Vec<_>>()
                {
                    if meaning.node().is_some() {
                        self.look_up(root, name);
                        self.reach.prelude_macros.insert((module, name), meaning);
                    }
                    meanings.push(meaning);
                }
            }
        } else if let Some(name) =
            path.last().filter(|_| meanings.iter().all(|it| *it == Meaning::Member))
        {
            let everywhere =
                index.crates.indices().flat_map(|krate| index.textual_macros(krate, name));
            meanings.extend(
                everywhere.filter(|_| text.code.text(path.range.end) == "!").map(Meaning::Node),
            );
        }
        for node in meanings.iter().filter_map(|it| it.node()) {
            if self.index.is_macro(node) {
                self.expand(node, text.site);
            }
        }
        meanings
    }

    fn refuse_proc_macros(&mut self, text: Text<'a>, path: &Path<'a>, meanings: &[Meaning]) {
        let program = self.index.program;
        for meaning in meanings {
            if let (Meaning::ProcMacro(krate), None) = (meaning, &self.refusal) {
                let (name, krate) = (path.last().unwrap_or_default(), &program.krate(*krate).name);
                let message = format!(
                    "`{name}` is a procedural macro, from `{krate}`, and cannot be bundled"
                );
                let help = "write out what it generates, or use --judge with a judge that provides the crate";
                self.refusal = Some(
                    crate::support::error::Error::refusal(message)
                        .at(program.sources.place(text.code[path.range.start].origin))
                        .help(help),
                );
            }
        }
    }
}

fn is_attribute_or_derive(code: &Code, path: usize) -> bool {
    let is_in_list = |&at: &usize| code.is(at, Kind::Word) || matches!(code.text(at), "," | "::");
    let open = (0..path).rev().find(|at| !is_in_list(at)).unwrap_or(0);
    matches!((code.back(open, 1), code.text(open)), ("#", "[") | ("derive", "("))
}

/// Whether a `$(…)` of the rule that `index` is in encloses it.
fn is_in_repetition(code: &Code, index: usize) -> bool {
    let around =
        (0..index).rev().filter(|&open| code.is(open, Kind::Open) && code.after(open) > index);
    around.take_while(|&open| code.back(open, 1) != "=>").any(|open| code.back(open, 1) == "$")
}
