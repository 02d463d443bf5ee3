//! This pass walks the live code, and rewrites each form whose meaning depends on its crate.
//!
//! The walk goes token by token, into macros' rules and input too. `Walker::step` recognises each
//! form and hands it to a rule, with a `Context` that says where the form stands. These are the
//! forms, what each becomes, and the file that has its rule:
//!
//! ```text
//! crate::f()                   crate::lib::f()              paths, path_starts
//! extern crate other;          use crate::other as other;   imports
//! pub(crate) fn f()            pub(super) fn f()            visibility
//! cfg!(feature = "on")         cfg!(all())                  cfgs
//! env!("CARGO_PKG_NAME")       "lib"                        build_macros
//! vec![1]                      ::std::vec![1]               macro_scopes
//! m! { /// Text.               m! { ///                     macro_input
//! ($p:pat) => …                ($p:pat_param) => …          macro_editions
//! ```

mod build_macros;
mod callee;
mod cfgs;
mod context;
mod imports;
mod macro_editions;
mod macro_input;
mod macro_scopes;
mod path_starts;
mod paths;
mod visibility;

use std::ops::Range;

use super::linker::Linker;
use super::refusal::Refusal;
use super::{Evaluate, macro_use};
use crate::bundle::syntax::{
    Kind, MacroCall, after_module_name, is_file_module, macro_rules_at, path_at, rules, use_at,
};
use crate::project::SOLUTION;
use crate::support::error::Result;
use context::Context;
use macro_input::Observable;

pub fn rewrite_live_code(linker: &mut Linker, evaluate: Evaluate) -> Result<()> {
    let (index, liveness) = (linker.index, linker.liveness);
    let mut walker =
        Walker { observable: Observable::in_program(index, liveness), linker, evaluate };
    let mut last_item = None;
    for (id, node) in index.nodes.iter_enumerated().filter(|(_, node)| node.parent.is_some()) {
        let item = &node.item;
        // All the leaves of one `use` have the same item, which is walked once.
        let this_item = (node.krate, item.keyword);
        if walker.linker.keeps(id) && last_item.replace(this_item) != Some(this_item) {
            // The members of a module, an `impl` or a trait are nodes, and get their own turn.
            let end = item.body.filter(|_| !node.is_innermost()).unwrap_or(item.range.end);
            walker.walk(&Context::of(index, liveness, id), item.range.start..end)?;
        }
    }
    Ok(())
}

struct Walker<'w, 'l, 'a> {
    linker: &'w mut Linker<'l, 'a>,
    evaluate: Evaluate,
    observable: Observable,
}

impl<'a> Walker<'_, '_, 'a> {
    fn walk(&mut self, context: &Context<'a>, range: Range<usize>) -> Result<()> {
        let mut at = range.start;
        while at < range.end {
            at = self.step(context, at, range.end)?.max(at + 1);
        }
        Ok(())
    }

    /// Hands the form that starts at `at`, if any does, to its rule. Returns where to go on.
    fn step(&mut self, context: &Context<'a>, at: usize, limit: usize) -> Result<usize> {
        let (linker, code, krate) = (&mut *self.linker, context.code, context.krate);
        // A method in a macro's rules is no node, so `prune` could not drop it if it is dead.
        if let Some(&end) = linker.liveness.dead_in_rules.get(&(krate, at)) {
            linker.edits[krate].drop_item(at..end);
            return Ok(end);
        }
        if let Some(open) = macro_rules_at(code, at) {
            macro_editions::keep_older_fragments(linker, context, open);
            let inner = Context { is_in_rules: true, ..context.clone() };
            rules(code, open).into_iter().try_for_each(|rule| self.walk(&inner, rule.body))?;
            return Ok(code.after(open));
        }
        if let Some(declaration) = use_at(code, at, limit) {
            imports::rewrite_use(linker, context, at, &declaration)?;
            return Ok(declaration.semicolon);
        }
        match (code[at].kind, code.text(at)) {
            (Kind::Doc, _) => {
                macro_input::strip_documentation(linker, context, at, self.observable);
            }
            (_, "#") => return Ok(macro_scopes::remove_attribute(linker, context, at, limit)),
            (_, "macro_export") if code.back(at, 1) == "," && krate != SOLUTION => {
                // This one is in a `cfg_attr`, which must be left with some attribute.
                linker.edits[krate].replace(at..at + 1, "doc(hidden)");
            }
            (_, "pub") if code.spells(at + 1, &["(", "crate", ")"]) => {
                visibility::narrow(linker, context, at + 2)?;
                return Ok(at + 4);
            }
            (_, "extern") if code.text(at + 1) == "crate" => {
                imports::rewrite_extern_crate(linker, context, at);
                return Ok(at + 3);
            }
            // Outside macros, the loader has decided these attributes.
            (_, "cfg" | "cfg_attr") if code.text(at + 1) == "(" && context.is_in_macro() => {
                let predicate = code.comma_separated(code.inside(at + 1)).into_iter().next();
                cfgs::decide(linker, context, predicate.unwrap_or_default())?;
            }
            (_, "mod")
                if is_file_module(code, at) && context.is_in_rules && context.is_expanded =>
            {
                return Err(context.refuse(at, Refusal::ModuleFileInRules));
            }
            (_, "mod") => {
                // The brace of a module that is a node lies at `limit`, and is left to `macro_use`.
                let open = after_module_name(code, at);
                if code.text(open) == "{" && open < limit {
                    macro_use::import_into_inner_module(linker, krate, open, &context.sites);
                }
            }
            // The name of a field or a method starts no path.
            (_, ".") if code.name(at + 1).is_some() => return Ok(at + 2),
            (Kind::Word, _) | (_, "$" | "::") => return self.step_over_path(context, at),
            _ => {}
        }
        Ok(at)
    }

    fn step_over_path(&mut self, context: &Context<'a>, at: usize) -> Result<usize> {
        let Some(path) = path_at(context.code, at) else { return Ok(at) };
        if let Some(call) = MacroCall::after(context.code, &path) {
            self.walk_macro_call(context, &call)?;
            return Ok(context.code.after(call.open));
        }
        macro_scopes::check_callback(context, &path)?;
        paths::rewrite(self.linker, context, &path)?;
        Ok(path.range.end)
    }

    fn walk_macro_call(&mut self, context: &Context<'a>, call: &MacroCall<'a>) -> Result<()> {
        let (linker, input) = (&mut *self.linker, context.code.inside(call.open));
        let standard = callee::standard_macro(context, call);
        if let Some(name) = standard
            && let Some(value) = build_macros::value(linker, context, call, name, self.evaluate)?
        {
            linker.edits[context.krate].replace_with(call.path.range.start..input.end + 1, value);
            return Ok(());
        }
        macro_scopes::rewrite_callee(linker, context, &call.path)?;
        match standard {
            Some("stringify") => linker.edits[context.krate].keep_spacing(input),
            Some("cfg") => cfgs::decide(linker, context, input)?,
            Some(name) => {
                macro_editions::keep_panic_message(linker, context, name, input.clone());
                self.walk(context, input)?;
            }
            None => {
                let inner = macro_input::enter(linker, context, call, self.observable)?;
                self.walk(&inner, input)?;
            }
        }
        Ok(())
    }
}
