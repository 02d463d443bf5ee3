//! Where the walk stands, which decides what a token means.
//!
//! Ordinary code has its meaning in the module where it is written. A macro's rules get theirs at
//! each *site* where the macro is expanded, which may be in another crate. The bundle has only one
//! text of the rules, so a rewrite must be right for all the sites at once:
//!
//! ```text
//! macro_rules! m { () => { crate::f() } }
//!
//! called only by the library       crate::lib::f()
//! called only by the solution      crate::f()
//! called by both                   refused
//! ```

use std::collections::BTreeSet;
use std::rc::Rc;

use crate::bundle::link::refusal::Refusal;
use crate::bundle::resolve::{Index, MacroEffects, NodeId};
use crate::bundle::shake::{CallSite, Liveness};
use crate::bundle::syntax::{Code, Item, ItemKind};
use crate::project::CrateId;
use crate::support::error::{Error, Result};

#[derive(Clone)]
pub struct Context<'a> {
    pub index: &'a Index<'a>,
    /// The node that is being walked, with its item, and the crate and the code that have it.
    pub node: NodeId,
    pub item: &'a Item<'a>,
    pub krate: CrateId,
    pub code: &'a Code<'a>,
    /// The position of each `mod`, `use` and `macro_rules` in the item, in order.
    pub declarations: Rc<[usize]>,
    /// The places where the code gets its meaning. There is at least one.
    pub sites: Vec<CallSite>,
    /// False for a `macro_rules!` that nothing calls. rustc never looks into such rules, so they
    /// may name files and variables that do not exist. Its one site is its own definition.
    pub is_expanded: bool,
    pub is_in_rules: bool,
    /// The macros whose input this is, outermost first. Standard ones like `vec!` do not count.
    pub callees: Vec<Callee<'a>>,
    /// Whether one of those macros can print this code, through `stringify!`.
    pub is_quoted: bool,
}

#[derive(Clone)]
pub struct Callee<'a> {
    pub name: &'a str,
    pub effects: Rc<MacroEffects<'a>>,
}

impl<'a> Context<'a> {
    /// The context at the start of the item of `node`.
    pub fn of(index: &'a Index<'a>, liveness: &Liveness, node: NodeId) -> Self {
        let (written, code) = (&index.nodes[node], index.code_of(node));
        let (item, expansions) = (&written.item, liveness.sites.get(&node));
        let mut sites = expansions.cloned().unwrap_or_default();
        if item.kind != ItemKind::MacroRules || sites.is_empty() {
            sites.insert(CallSite { module: written.module, file: code[item.keyword].origin.file });
        }
        let is_declaration = |&at: &usize| matches!(code.text(at), "mod" | "use" | "macro_rules");
        // The members of a module, an `impl` or a trait get contexts of their own.
        let end = if written.is_innermost() { item.range.end } else { item.header_end() };
        Self {
            declarations: (item.range.start..end).filter(is_declaration).collect(),
            index,
            node,
            item,
            krate: written.krate,
            code,
            sites: sites.into_iter().collect(),
            is_expanded: item.kind != ItemKind::MacroRules || expansions.is_some(),
            is_in_rules: false,
            callees: Vec::new(),
            is_quoted: false,
        }
    }

    /// Whether this is in a macro's rules or in a macro's input.
    pub fn is_in_macro(&self) -> bool {
        self.is_in_rules || !self.callees.is_empty()
    }

    /// Whether this is in the input of a macro that has some `effect`.
    pub fn is_input_to(&self, effect: impl Fn(&MacroEffects) -> bool) -> bool {
        self.callees.iter().any(|callee| effect(&callee.effects))
    }

    /// Whether this may end up in a module that a block or a macro makes, and that is not indexed.
    pub fn may_be_nested(&self) -> bool {
        self.is_input_to(|it| it.has_modules)
            || self.declarations.iter().any(|&at| self.code.text(at) == "mod")
    }

    /// Whether the item has a `macro_rules! name` anywhere in it.
    pub fn item_defines_macro(&self, name: &str) -> bool {
        self.declarations.iter().any(|&at| self.code.spells(at, &["macro_rules", "!", name]))
    }

    /// The opening brackets of the item that enclose the token at `at`, innermost first.
    pub fn brackets_around(&self, at: usize) -> impl Iterator<Item = usize> {
        self.code.brackets_around(at).take_while(|&open| open >= self.item.keyword)
    }

    /// Each `mod`, `use` and `macro_rules` that stands directly in a bracket around `at`.
    pub fn declarations_around(&self, at: usize) -> impl Iterator<Item = usize> {
        let encloses = move |open| (open..self.code.after(open)).contains(&at);
        let all = self.declarations.iter().copied();
        all.filter(move |&it| self.brackets_around(it).next().is_some_and(encloses))
    }

    /// The crates that the sites are in.
    pub fn site_crates(&self) -> BTreeSet<CrateId> {
        self.sites.iter().map(|site| self.index.modules[site.module].krate).collect()
    }

    /// The rewrite of the token at `at` that all sites want, given what each of them `wants`. If
    /// they differ, the token is refused.
    pub fn common_rewrite<T: PartialEq>(
        &self,
        at: usize,
        wants: impl IntoIterator<Item = Option<T>>,
    ) -> Result<Option<T>> {
        let mut wants = wants.into_iter();
        let first = wants.next().flatten();
        if wants.any(|other| other != first) {
            return Err(self.refuse(at, Refusal::DiffersAmongCallers { word: self.code.text(at) }));
        }
        Ok(first)
    }

    /// The error for `refusal`, with the token at `at` as its place.
    pub fn refuse(&self, at: usize, refusal: Refusal) -> Error {
        refusal.error().at(self.index.program.sources.place(self.code[at].origin))
    }
}
