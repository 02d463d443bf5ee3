//! Goes through the tokens of live code, and reports every name that they use.
//!
//! The scan does not parse expressions, as it must also work inside macros. It takes a path for a
//! use, even the name of a local variable, which at worst keeps an item of the same name. Only in
//! the solution does it tell variables from functions.
//!
//! ```text
//! let side = Square::new().side;     the paths `side` and `Square::new`; a field is no use
//! shape.area();                      the path `shape`, and the method `area`
//! println!("{LIMIT}");               the macro `println`, and the path `LIMIT`
//! apply!(shape, area);               the macro `apply`; `shape` and `area` as paths, as methods
//!                                    and as macros, since `apply` may use them in any way
//! ```

use std::ops::Range;

use super::impl_header::ImplKind;
use super::macro_impls::MacroImpl;
use super::variables::is_variable;
use super::{Ambiguity, CallSite, Context, Shaker};
use crate::bundle::resolve::{Meaning, ModuleId, NodeId, Scope};
use crate::bundle::syntax::words::is_plain_macro;
use crate::bundle::syntax::{ItemKind, Kind, Leaf, MacroCall, Path, PathRoot};
use crate::bundle::syntax::{format_captures, item_at, path_at, string_value, use_at};
use crate::bundle::syntax::{macro_call_at, macro_rules_at, rules};
use crate::project::SOLUTION;

impl<'a> Shaker<'_, 'a> {
    /// Scans `range`, which is the whole of the node `id`, or its header.
    pub fn scan_node(&mut self, id: NodeId, range: Range<usize>) {
        let (node, item) = (&self.index.nodes[id], &self.index.nodes[id].item);
        let context = self.enter(id, range.clone(), self.site_of(id));
        match item.name.filter(|&name| context.code.name(item.keyword + 1) == Some(name)) {
            // Defining a name is no use of it, so the item's own name is skipped.
            Some(name) => {
                self.note_live_member(node, name);
                self.scan(context, range.start..item.keyword);
                self.scan(context, item.keyword + 2..range.end);
            }
            None => self.scan(context, range),
        }
    }

    /// Scans a macro's rules, or a call that defines a macro, as if they were written at `site`.
    pub fn scan_rules(&mut self, id: NodeId, site: CallSite) {
        let (code, item) = (self.index.code_of(id), &self.index.nodes[id].item);
        let mut context = self.enter(id, item.range.clone(), site);
        context.has_local_inner_macros = code.has(item.attributes(), "local_inner_macros");
        let changes_scope = code.has_any(item.range.clone(), &["mod", "use"]);
        context.is_in_simple_rules = item.kind == ItemKind::MacroRules && !changes_scope;
        self.scan(context, item.keyword..item.range.end);
        // The rules of the macro that `maker!(square)` defines are within those of `maker`. So
        // `maker`, found from where that call is written, counts as called at `site` too.
        if let Some(call) = macro_call_at(code, item.keyword) {
            self.call_macro(Context { scope: self.index.scope_at(id), ..context }, &call.path);
        }
    }

    /// Takes note that the tokens `range` of `node` are live at `site`, and returns their context.
    fn enter(&mut self, node: NodeId, range: Range<usize>, site: CallSite) -> Context<'a> {
        self.note_live_code(site.module);
        let (code, author) = (self.index.code_of(node), self.index.nodes[node].krate);
        let is_plain_solution = author == SOLUTION && !code.has(range.clone(), "macro_rules");
        let scope = Scope { module: site.module, author, may_be_nested: code.has(range, "mod") };
        let (ambiguity, has_local_inner_macros, is_in_simple_rules) =
            (Ambiguity::None, false, false);
        Context {
            code,
            scope,
            site,
            ambiguity,
            has_local_inner_macros,
            is_in_simple_rules,
            is_plain_solution,
        }
    }

    pub fn scan(&mut self, context: Context<'a>, range: Range<usize>) {
        let mut at = range.start;
        while at < range.end {
            at = self.scan_at(context, at, range.end).unwrap_or(at).max(at + 1);
        }
    }

    /// Scans what starts at `at`. If that is more than one token, it returns where to go on from.
    fn scan_at(&mut self, context: Context<'a>, at: usize, limit: usize) -> Option<usize> {
        let (index, code, module) = (self.index, context.code, context.scope.module);
        if let Some(open) = macro_rules_at(code, at) {
            for rule in rules(code, open) {
                self.scan(context, rule.body);
            }
            return Some(code.after(open));
        }
        if let Some(declaration) = use_at(code, at, limit) {
            declaration.leaves.iter().for_each(|leaf| self.use_local_import(context, leaf));
            return Some(declaration.semicolon);
        }
        let is_unambiguous = context.ambiguity == Ambiguity::None;
        match (code[at].kind, code.text(at)) {
            (Kind::Literal, literal) => self.scan_literal(context, literal),
            (_, "impl") if context.is_in_simple_rules && is_unambiguous => {
                return Some(self.scan_impl(context, &MacroImpl::read(index, context, at..limit)?));
            }
            // A definition inside a function or a macro may implement a member of a bundled trait,
            // and the trait must then keep that member.
            (_, "fn" | "const") => self.use_member_name(code.name(at + 1)?),
            (_, "extern") if code.text(at + 1) == "crate" => {
                self.require(module, index.resolve_extern(index.modules[module].krate, code, at));
                return Some(at + 2);
            }
            (_, ".") if is_unambiguous => {
                let name = code.name(at + 1)?;
                // It is a field, unless arguments follow, or a metavariable that may hold them.
                if matches!(code.text(at + 2), "(" | "::" | "$") {
                    self.use_method(module, name);
                }
                return Some(at + 2);
            }
            (Kind::Word, _) | (_, "$" | "::") => return self.scan_path(context, at),
            _ => {}
        }
        None
    }

    /// Any string may be a format string, in which `{LIMIT}` uses the name `LIMIT`.
    fn scan_literal(&mut self, context: Context<'a>, literal: &str) {
        // A brace may also be written as an escape.
        if literal.contains(['{', '\\']) {
            let (index, format) = (self.index, string_value(literal).unwrap_or_default());
            for name in format_captures(&format).filter(|name| index.is_bound_anywhere(name)) {
                let path = &Path::single(index.program.sources.intern(name));
                // A function cannot be formatted.
                if !self.can_only_be_function(context, path) {
                    self.use_path(context, path);
                }
            }
        }
    }

    /// Scans an `impl` in a macro's rules, but for the methods that may yet turn out to be dead.
    /// Returns the position after it.
    fn scan_impl(&mut self, context: Context<'a>, found: &MacroImpl) -> usize {
        let (code, open) = (context.code, found.header.end);
        self.scan(context, found.header.start + 1..open);
        // The solution stays as it was written, so all of it must compile.
        let is_own = self.index.is_solutions_own(context.scope.author, open);
        let mut rest = code.inside(open);
        while let Some(member) = item_at(code, rest.start, rest.end).filter(|_| !rest.is_empty()) {
            rest.start = member.range.end;
            let body = member.after_name();
            // A method with an `impl` inside may be needed for that alone, and is never put off.
            let is_plain = member.is_function_or_constant()
                && !self.index.macros.may_hold_impl(code, body.clone());
            match member.name.filter(|_| is_plain) {
                // A method of an outside trait must stay. Its name is skipped, because defining
                // std's `fmt` is no use of any bundled method called `fmt`.
                Some(_) if found.kind == ImplKind::OutsideTrait => self.scan(context, body),
                Some(name)
                    if !is_own && self.members.can_defer(name) && found.can_lose(code, &member) =>
                {
                    self.members.defer_in_rules(context, name, &member);
                }
                _ => self.scan(context, member.range),
            }
        }
        self.scan(context, rest);
        code.after(open)
    }

    /// Scans the path or the macro call at `start`, if any, and returns the position after it.
    fn scan_path(&mut self, context: Context<'a>, start: usize) -> Option<usize> {
        let path = &path_at(context.code, start)?;
        if let Some(call) = MacroCall::after(context.code, path) {
            self.scan_macro_call(context, &call);
            return Some(context.code.after(call.open));
        }
        if !(self.can_only_be_function(context, path) && is_variable(context.code, start)) {
            self.use_path(context, path);
        }
        Some(path.range.end)
    }

    /// Whether `path` is a lone name in the solution's ordinary code, and every item that it can
    /// mean is a library's function. A variable may hide those, but not a constant.
    fn can_only_be_function(&self, context: Context<'a>, path: &Path<'a>) -> bool {
        let index = self.index;
        let is_function = |meaning: &Meaning| {
            meaning.node().is_some_and(|id| {
                index.kind(id) == ItemKind::Function && index.nodes[id].krate != SOLUTION
            })
        };
        let is_candidate = context.is_plain_solution
            && context.ambiguity == Ambiguity::None
            && path.lone_name().is_some();
        is_candidate && {
            let meanings = index.resolve(path, context.scope).meanings;
            !meanings.is_empty() && meanings.iter().all(is_function)
        }
    }

    fn scan_macro_call(&mut self, mut context: Context<'a>, call: &MacroCall<'a>) {
        let (index, name) = (self.index, call.path.last().unwrap_or_default());
        let meanings = self.call_macro(context, &call.path);
        // std's `write!` calls this method on its first argument, which may be of a bundled type.
        if matches!(name, "write" | "writeln") {
            self.use_method(context.scope.module, "write_fmt");
        }
        let is_bundled = index.macros_among(&meanings).count() > 0 || index.macros.defines(name);
        let effects = index.macros.effects_of(name);
        let ambiguity = if call.standard_name().is_some_and(is_plain_macro) && !is_bundled {
            Ambiguity::None
        } else if effects.builds_paths || call.path.root == PathRoot::Unknown {
            Ambiguity::AnyModule
        } else {
            Ambiguity::AnyRole
        };
        context.ambiguity = context.ambiguity.max(ambiguity);
        context.scope.may_be_nested |= effects.has_modules;
        self.scan(context, context.code.inside(call.open));
    }

    /// Marks all that `path` needs, in any role that a macro may give it.
    fn use_path(&mut self, context: Context<'a>, path: &Path<'a>) {
        let (index, module) = (self.index, context.scope.module);
        let mut meanings = self.require(module, index.resolve(path, context.scope));
        if context.ambiguity == Ambiguity::None {
            return;
        }
        for &name in &path.segments {
            self.use_method(module, name);
            if context.ambiguity == Ambiguity::AnyModule {
                self.use_name_anywhere(module, name);
            }
        }
        // At the start of a path that the macro builds, a lone name may be a crate's.
        if path.lone_name().is_some() && context.ambiguity == Ambiguity::AnyModule {
            self.require(module, index.resolve_use(path, context.scope));
        }
        self.use_as_macro(context, path, &mut meanings);
    }

    /// Marks what one leaf needs of a `use` inside a function or a macro, where it has no node.
    fn use_local_import(&mut self, context: Context<'a>, leaf: &Leaf<'a>) {
        let (index, module) = (self.index, context.scope.module);
        let targets = self.require(module, index.resolve_use(&leaf.path, context.scope));
        self.fixed_names.extend(&leaf.path.segments);
        for &target in &targets {
            match index.module_of(target) {
                Some(source) if leaf.is_glob => self.add_local_glob(module, source),
                // A later call cannot be traced through this import to its macro, so importing
                // a macro counts as calling it.
                _ => self.mark_called(&[target], context.site),
            }
        }
        if context.ambiguity != Ambiguity::None {
            leaf.path.segments.iter().for_each(|name| self.use_name_anywhere(module, name));
        }
        if leaf.is_glob && targets.iter().all(|it| *it == Meaning::Member) {
            self.add_unresolved_glob(module, leaf.path.last());
        }
    }

    /// Takes note of a local glob whose path leads nowhere. After `use a::b;` in the same function,
    /// `use b::*` could be of any module called `b`. With no `name`, as in `use $module::*`, it
    /// could be of any module at all.
    fn add_unresolved_glob(&mut self, module: ModuleId, name: Option<&'a str>) {
        let index = self.index;
        for (id, source) in index.modules.iter_enumerated() {
            let crate_name = index.program.krate(source.krate).name.as_str();
            let own = if source.parent.is_some() { source.name } else { crate_name };
            if name.is_none_or(|it| it == own || index.macros.original_names(it).contains(&own)) {
                self.add_local_glob(module, id);
            }
        }
    }
}
