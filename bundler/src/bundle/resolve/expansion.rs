//! Runs a macro's rules on one call, so that the call's effects can be read off real items.
//!
//! ```text
//! macro_rules! area  { ($t:ty) => { impl Area for $t {} } }
//! macro_rules! areas { ($($t:ty),*) => { $(area!($t);)* } }
//! areas!(Square, u8);      =>      impl Area for Square {}  impl Area for u8 {}
//! ```
//!
//! The expansion is only read: the bundle keeps the call. A call stays as it is if it is not
//! certain which rules it means, or if it is inside an item. `macros` then estimates its effects.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Index, MacroEffects, ModuleId};
use crate::bundle::load::{expand, is_group_bracket};
use crate::bundle::syntax::{Code, Item, ItemKind, MacroCall, Token, macro_call_at};
use crate::project::CrateId;

/// The most calls within calls that are followed. It is rustc's own limit.
const DEEPEST: usize = 128;
/// The most tokens that the rules may write for one call and all those that it leads to.
const MOST_TOKENS: usize = 1 << 17;

/// Where the rules of a `macro_rules!` are: its crate, and the bracket that opens them.
pub type Definition = (CrateId, usize);

/// The rules that have been run so far, each as a `Code` of its own, which is what `expand` takes.
pub type RulesCache<'a> = RefCell<FxHashMap<Definition, Rc<Code<'a>>>>;

impl<'a> Index<'a> {
    /// The effects of the macro call `item` in `module`, if it can be expanded.
    pub(super) fn expanded_effects(
        &self,
        item: &Item,
        module: ModuleId,
    ) -> Option<MacroEffects<'a>> {
        let code = self.program.code(self.modules[module].krate);
        let call = macro_call_at(code, item.keyword)?;
        let (author, _) = self.definition_called_by(&call, module)?;
        let mut expansion =
            Expansion { index: self, module, author, tokens: Vec::new(), tokens_left: MOST_TOKENS };
        expansion.add(&Code::new(code[item.keyword..item.range.end].to_vec()), 0)?;
        let code = Code::new(expansion.tokens);
        Some(self.macros.effects_in(&code, author, 0..code.len()))
    }

    /// The definition that `call` means in `module`, if that is certain. It is when the latest macro
    /// of that name is in textual scope and has no `cfg`, or when the program has only one.
    fn definition_called_by(&self, call: &MacroCall, module: ModuleId) -> Option<Definition> {
        let krate = self.modules[module].krate;
        let latest = call.path.lone_name().and_then(|name| self.textual_macros(krate, name).last());
        let certain = latest.filter(|&id| {
            let is_plain = self.kind(id) == ItemKind::MacroRules && !self.nodes[id].is_conditional;
            is_plain && self.is_within(module, self.textual_scope(id))
        });
        match certain {
            Some(id) => Some((krate, self.nodes[id].item.body?)),
            None => self.macros.only_definition(call.path.last()?),
        }
    }
}

struct Expansion<'r, 'a> {
    index: &'r Index<'a>,
    module: ModuleId,
    /// The one crate whose rules are run, so that every `$crate` in the result means the same.
    author: CrateId,
    tokens: Vec<Token<'a>>,
    tokens_left: usize,
}

impl<'a> Expansion<'_, 'a> {
    /// Adds the items of `code`, with the calls among them expanded. It is `None` if the whole
    /// expansion must be given up.
    fn add(&mut self, code: &Code<'a>, depth: usize) -> Option<()> {
        let mut at = 0;
        while at < code.len() {
            let starts_item = matches!(code.back(at, 1), "" | ";" | "}" | "]");
            let call = macro_call_at(code, at).filter(|_| starts_item);
            if let Some(call) = call
                && let Some(rules) = self.rules_called_by(&call)
            {
                let output = Code::new(expand(&rules, &code[code.inside(call.open)])?);
                self.tokens_left = self.tokens_left.checked_sub(output.len())?;
                if depth == DEEPEST || defines_macro(&output) {
                    return None;
                }
                self.add(&output, depth + 1)?;
                at = code.after(call.open);
            } else {
                let tree = &code[at..code.after(at)];
                self.tokens.extend(tree.iter().filter(|token| !is_group_bracket(token)));
                at += tree.len();
            }
        }
        Some(())
    }

    fn rules_called_by(&self, call: &MacroCall) -> Option<Rc<Code<'a>>> {
        let found = self.index.definition_called_by(call, self.module);
        let definition @ (krate, open) = found.filter(|&(krate, _)| krate == self.author)?;
        let code = self.index.program.code(krate);
        let copy = || Rc::new(Code::new(code[open..code.after(open)].to_vec()));
        Some(Rc::clone(self.index.macros.rules.borrow_mut().entry(definition).or_insert_with(copy)))
    }
}

/// Whether `code` has a `macro_rules!`, or a metavariable for one. That could change which rules
/// the calls after it mean.
fn defines_macro(code: &Code) -> bool {
    let is_variable = |at| code.text(at) == "$" && code.text(at + 1) != "crate";
    (0..code.len()).any(|at| code.text(at) == "macro_rules" || is_variable(at))
}
