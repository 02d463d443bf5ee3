//! Walks the live code, and hands each form that depends on its crate to the rule for it.

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use crate::support::error::Result;

use super::Linker;
use crate::bundle::resolve::{Detail, NodeId, Survey};
use crate::bundle::shake::Site;
use crate::bundle::syntax::{
    Code, ItemKind, Kind, MacroCall, attribute_at, item_at, macro_rules_at, path_at, rules,
    use_leaves,
};
use crate::project::edition::Edition;
use crate::project::{CrateId, SOLUTION};

/// A stretch of live code.
#[derive(Clone)]
pub struct Passage<'a> {
    pub node: NodeId,
    pub krate: CrateId,
    pub code: &'a Code<'a>,
    /// Where it is read: where it stands, or for a macro's rules, wherever that is called.
    pub sites: Vec<Site>,
    pub is_in_rules: bool,
    /// The macros whose input this is, but for standard ones that take plain code, outermost first.
    pub callees: Vec<(&'a str, Rc<Survey<'a>>)>,
    /// Whether the program can see its text, through `stringify!`.
    pub is_quoted: bool,
}

impl Passage<'_> {
    pub fn is_input_to(&self, kind: impl Fn(&Survey) -> bool) -> bool {
        self.callees.iter().any(|(_, survey)| kind(survey))
    }
}

impl<'a> Linker<'_, 'a> {
    pub(super) fn rewrite(&mut self) -> Result<()> {
        let index = self.index;
        let mut last_use = None;
        for (id, node) in index.nodes.iter_enumerated().filter(|(_, node)| node.parent.is_some()) {
            let item = &node.item;
            if !self.is_printed(id)
                || (node.leaf().is_some()
                    && last_use.replace((node.krate, item.keyword))
                        == Some((node.krate, item.keyword)))
            {
                continue;
            }
            let code = index.code_of(id);
            let own = Site { module: node.module, file: code[item.keyword].origin.file };
            let mut sites: BTreeSet<_> = self.reach.sites.get(&id).cloned().unwrap_or_default();
            if item.kind != ItemKind::MacroRules || sites.is_empty() {
                sites.insert(own);
            }
            let end = match node.detail {
                Detail::Module(_) | Detail::Members(_) => item.body.unwrap_or(item.range.end),
                _ => item.range.end,
            };
            let sites = sites.into_iter().collect();
            let passage = Passage {
                node: id,
                krate: node.krate,
                code,
                sites,
                is_in_rules: false,
                callees: Vec::new(),
                is_quoted: false,
            };
            self.walk(&passage, item.range.start..end)?;
        }
        Ok(())
    }

    pub(super) fn walk(&mut self, passage: &Passage<'a>, range: Range<usize>) -> Result<()> {
        let mut index = range.start;
        while index < range.end {
            index = self.step(passage, index, range.end)?.max(index + 1);
        }
        Ok(())
    }

    fn step(&mut self, passage: &Passage<'a>, index: usize, limit: usize) -> Result<usize> {
        let code = passage.code;
        if let Some(&end) = self.reach.dead_in_rules.get(&(passage.krate, index)) {
            self.edits[passage.krate].drop_item(index..end);
            return Ok(end);
        }
        if let Some(open) = macro_rules_at(code, index) {
            self.keep_fragments(passage, open);
            let inner = Passage { is_in_rules: true, ..passage.clone() };
            rules(code, open).into_iter().try_for_each(|rule| self.walk(&inner, rule.body))?;
            return Ok(code.after(open));
        }
        if let Some((leaves, end)) = use_leaves(code, index, limit) {
            self.import(passage, index, &leaves)?;
            return Ok(end);
        }
        match (code[index].kind, code.text(index)) {
            (Kind::Doc, _) => self.documentation(passage, index),
            (_, "#") => return Ok(self.attribute(passage, index, limit)),
            (_, "pub") if code.spells(index + 1, &["(", "crate", ")"]) => {
                self.narrow(passage, index + 2)?;
                return Ok(index + 4);
            }
            (_, "extern") if code.text(index + 1) == "crate" => {
                return Ok(self.extern_crate(passage, index));
            }
            (_, "cfg" | "cfg_attr")
                if code.text(index + 1) == "("
                    && (passage.is_in_rules || !passage.callees.is_empty()) =>
            {
                let predicate = code.comma_separated(code.inside(index + 1)).into_iter().next();
                predicate.map_or(Ok(()), |predicate| self.settle_cfg(passage, predicate))?;
            }
            (_, "mod")
                if passage.is_in_rules
                    && self.is_ever_read(passage)
                    && code.text(index + 2 + usize::from(code.text(index + 1) == "$")) == ";" =>
            {
                let help = "declare the module outside the macro, or match only `ident`, `vis`, `meta` and `tt` in it";
                return Err(self.refuse(
                    passage,
                    index,
                    "cannot find the file of a module that a macro declares",
                    help,
                ));
            }
            (_, "mod") => {
                let open = index + 2 + usize::from(code.text(index + 1) == "$");
                if code.text(open) == "{" && open < limit {
                    self.import_prelude_macros_within(passage, open);
                }
            }
            (_, "macro_export") if code.back(index, 1) == "," && passage.krate != SOLUTION => {
                // In a `cfg_attr`, which needs some attribute.
                self.edits[passage.krate].replace(index..index + 1, "doc(hidden)");
            }
            (_, ".") if code.name(index + 1).is_some() => return Ok(index + 2),
            (Kind::Word, _) | (_, "$" | "::") => {
                let Some(path) = path_at(code, index) else { return Ok(index) };
                if let Some(call) = MacroCall::after(code, &path) {
                    return self.call(passage, &call);
                }
                self.check_callback(passage, &path)?;
                self.path(passage, &path, false)?;
                return Ok(path.range.end);
            }
            _ => {}
        }
        Ok(index)
    }

    /// Removes the attributes that work only between crates.
    fn attribute(&mut self, passage: &Passage<'a>, index: usize, limit: usize) -> usize {
        let code = passage.code;
        let Some(attribute) = attribute_at(code, index) else { return index };
        let is_obsolete = match attribute.name(code) {
            "macro_export" => {
                passage.krate != SOLUTION
                    && (self.index.program.edition > Edition::E2015 || !passage.is_in_rules)
            }
            "macro_use" => item_at(code, index, limit).is_some_and(|item| {
                item.kind == ItemKind::ExternCrate
                    && (passage.krate != SOLUTION
                        || self.bundled_crate(passage, item.keyword).is_some())
            }),
            _ => false,
        };
        if !is_obsolete {
            return index;
        }
        self.edits[passage.krate].remove(attribute.range.clone());
        attribute.range.end
    }

    /// The rules of a macro that nothing calls are not.
    pub(super) fn is_ever_read(&self, passage: &Passage) -> bool {
        self.index.kind(passage.node) != ItemKind::MacroRules
            || self.reach.sites.contains_key(&passage.node)
    }

    /// Whether `passage` may end up in a module that a block or a macro makes.
    pub(super) fn may_be_nested(&self, passage: &Passage) -> bool {
        passage.is_input_to(|it| it.has_modules)
            || passage.code.has(self.index.nodes[passage.node].item.range.clone(), "mod")
    }

    /// The crates in which `passage` is read.
    pub(super) fn homes(&self, passage: &Passage) -> BTreeSet<CrateId> {
        passage.sites.iter().map(|site| self.index.modules[site.module].krate).collect()
    }

    /// The one value that `values`, one for each place a macro is called from, all have.
    pub(super) fn agreed<T: PartialEq>(
        &self,
        passage: &Passage,
        at: usize,
        values: impl IntoIterator<Item = T>,
    ) -> Result<Option<T>> {
        let mut values = values.into_iter();
        let first = values.next();
        if values.any(|other| Some(other) != first) {
            let message = format!(
                "`{}` in this macro means different things where the macro is called",
                passage.code.text(at)
            );
            let help =
                "start paths with `$crate::` or `::std::`, and decide the rest outside the macro";
            return Err(self.refuse(passage, at, &message, help));
        }
        Ok(first)
    }

    pub(super) fn refuse(
        &self,
        passage: &Passage,
        at: usize,
        message: &str,
        help: &str,
    ) -> crate::support::error::Error {
        let place = self.index.program.sources.place(passage.code[at].origin);
        crate::support::error::Error::refusal(message).at(place).help(help)
    }
}
