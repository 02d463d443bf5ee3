//! Gives macros, inside one crate, the scopes that they had across several.

use std::collections::BTreeSet;

use crate::support::error::Result;

use super::Linker;
use super::rewrite::Passage;
use crate::bundle::resolve::{ModuleId, NodeId};
use crate::bundle::syntax::words::{escaped, is_plain_macro};
use crate::bundle::syntax::{ItemKind, Path, Token, attributes_in, use_leaves};
use crate::project::SOLUTION;
use crate::project::edition::Edition;

impl<'a> Linker<'_, 'a> {
    /// `#[macro_export]` would put a macro in the solution's root. Instead, an empty module beside
    /// the definition imports it, and nothing else of its name, and is passed up to the library's root.
    pub(super) fn export_macros(&mut self) {
        let index = self.index;
        let through_prelude =
            self.reach.prelude_macros.iter().filter_map(|(&(_, name), meaning)| {
                meaning.node().map(|node| (node, index.nodes[node].item.name.unwrap_or(name)))
            });
        let exports: BTreeSet<_> =
            self.reach.exports.iter().copied().chain(through_prelude).collect();
        for (id, plain_name) in
            exports.into_iter().filter(|&(id, _)| index.nodes[id].krate != SOLUTION)
        {
            let node = &index.nodes[id];
            let (root, holder, name) =
                (index.crates[node.krate].root, self.holder(plain_name), escaped(plain_name));
            let mut cfgs = self.cfgs_of(id);
            if index.program.edition == Edition::E2015 {
                self.export_in_2015(id, plain_name, &cfgs);
                continue;
            }
            let indent = self.indent_of(id);
            let line = self.line(
                id,
                &cfgs,
                indent,
                &format!("pub(crate) mod {holder} {{ pub(crate) use {name}; }}"),
            );
            self.edits[node.krate].insert_tokens(node.item.range.end, line);
            for module in index.lineage(node.module).into_iter().rev().map(|it| &index.modules[it])
            {
                cfgs.extend(self.cfgs_of(module.node));
                let text = format!("pub(crate) use self::{}::{holder};", escaped(module.name));
                self.append(module.parent.unwrap_or(root), &cfgs, &text);
            }
            self.append(root, &cfgs, &format!("pub(crate) use self::{holder}::{name};"));
        }
    }

    /// In 2015 only an exported macro can be imported, so it does go to the solution's root.
    fn export_in_2015(&mut self, id: NodeId, name: &str, cfgs: &[Token<'a>]) {
        let node = &self.index.nodes[id];
        let (exported, name) = (self.name_in_2015(id, name), escaped(name));
        if node.item.kind == ItemKind::MacroRules {
            let keyword = node.item.keyword;
            self.edits[node.krate]
                .replace(keyword..keyword + 3, &format!("#[macro_export] macro_rules! {exported}"));
        }
        if exported != name {
            let forwarder = format!(
                "macro_rules! {name} {{ ($($input:tt)*) => {{ crate::{exported}! {{ $($input)* }} }} }}"
            );
            let line = self.line(id, cfgs, self.indent_of(id), &forwarder);
            self.edits[node.krate].insert_tokens(node.item.range.end, line);
        }
        let cfgs: Vec<_> = cfgs
            .iter()
            .copied()
            .chain(
                self.index
                    .lineage(node.module)
                    .into_iter()
                    .flat_map(|it| self.cfgs_of(self.index.modules[it].node)),
            )
            .collect();
        self.append(
            self.index.crates[node.krate].root,
            &cfgs,
            &format!("pub use crate::{exported} as {name};"),
        );
    }

    /// The macro's own name, unless that means something else in the solution's root.
    fn name_in_2015(&self, id: NodeId, name: &str) -> String {
        let (index, krate) = (self.index, self.index.nodes[id].krate);
        let mut others = index.crates.indices().filter(|&other| other != krate);
        let is_taken = is_plain_macro(name)
            || !index.lookup(index.crates[SOLUTION].root, name).is_empty()
            || others.any(|other| index.textual(other, name).any(|it| self.reach.is_live[it]));
        if is_taken && index.kind(id) == ItemKind::MacroRules {
            format!("{}{}", self.holder(name), krate.index())
        } else {
            escaped(name)
        }
    }

    /// Stands in for `#[macro_use] extern crate`, with an import in each module that needs one.
    pub(super) fn import_prelude_macros(&mut self) {
        let index = self.index;
        for &(module, name) in self.reach.prelude_macros.keys() {
            let Some(import) = self.prelude_import(module, name) else { continue };
            let is_in_root_already = module == index.crates[SOLUTION].root
                && import.ends_with(&format!("use crate::{name};"));
            if !is_in_root_already {
                self.append(module, &[], &import);
            }
        }
    }

    /// The same for a module in a block or a macro, whose brace is at `open`.
    pub(super) fn import_prelude_macros_within(&mut self, passage: &Passage<'a>, open: usize) {
        let code = passage.code;
        let leaves = code
            .outermost(code.inside(open))
            .filter_map(|at| use_leaves(code, at, code.after(open)));
        let own: Vec<_> =
            leaves.flat_map(|(leaves, _)| leaves).filter_map(|leaf| leaf.name()).collect();
        let used = self.reach.prelude_macros.keys().filter(|(module, name)| {
            !own.contains(name) && passage.sites.iter().any(|it| it.module == *module)
        });
        let imports: BTreeSet<_> =
            used.filter_map(|&(module, name)| self.prelude_import(module, name)).collect();
        for import in imports {
            self.edits[passage.krate].insert(code.after(open) - 1, &format!(" {import}"));
        }
    }

    fn prelude_import(&self, module: ModuleId, name: &'a str) -> Option<String> {
        let index = self.index;
        let id = self.reach.prelude_macros[&(module, name)].node()?;
        let defined = index.nodes[id].item.name.unwrap_or(name);
        let path = match index.program.edition {
            Edition::E2015 => format!("crate::{}", self.name_in_2015(id, defined)),
            _ => format!(
                "{}::{}::{}",
                self.root_path(index.nodes[id].krate),
                self.holder(defined),
                escaped(defined)
            ),
        };
        let alias = if path.rsplit("::").next() == Some(name) {
            String::new()
        } else {
            format!(" as {}", escaped(name))
        };
        let is_hidden = self.is_in_textual_scope(module, name, index.modules[module].body.start);
        (!is_hidden).then(|| format!("#[allow(unused_imports)] use {path}{alias};"))
    }

    /// A macro's name that is passed to another macro cannot be given a path.
    pub(super) fn check_callback(&self, passage: &Passage<'a>, path: &Path<'a>) -> Result<()> {
        let is_captured = |name: &&str| {
            passage.is_input_to(|it| it.calls_input)
                && !self.homes(passage).contains(&SOLUTION)
                && self.index.textual_in(self.index.crates[SOLUTION].root, name).next().is_some()
                && passage
                    .sites
                    .iter()
                    .any(|site| self.index.textual_in(site.module, name).next().is_none())
        };
        path.lone_name().filter(is_captured).map_or(Ok(()), |name| {
            let message = format!("in a bundle this would call the solution's `{name}!`");
            Err(self.refuse(
                passage,
                path.first,
                &message,
                "give the solution's macro another name, or define it inside a function",
            ))
        })
    }

    /// The libraries come after the solution, and so would see its macros. A call that one of
    /// those would capture gets a path.
    pub(super) fn avoid_capture(&mut self, passage: &Passage<'a>, path: &Path<'a>) -> Result<()> {
        let (index, at) = (self.index, path.first);
        let Some(name) =
            path.lone_name().filter(|name| index.textual(SOLUTION, name).next().is_some())
        else {
            return Ok(());
        };
        let item = &index.nodes[passage.node].item;
        if item.range.clone().any(|at| passage.code.spells(at, &["macro_rules", "!", name])) {
            return Ok(());
        }
        let prefixes = passage.sites.iter().map(|site| {
            let module = &index.modules[site.module];
            let position = if passage.is_in_rules { module.body.end.saturating_sub(1) } else { at };
            let is_imported = index
                .meanings(site.module, name)
                .iter()
                .any(|it| it.node().is_none_or(|it| index.is_macro(it)));
            if module.krate == SOLUTION || self.is_in_textual_scope(site.module, name, position) {
                None
            } else if is_imported || self.reach.prelude_macros.contains_key(&(site.module, name)) {
                Some("self::")
            } else {
                Some("::std::")
            }
        });
        if let Some(prefix) = self.agreed(passage, at, prefixes)?.flatten() {
            self.edits[passage.krate].prefix(at, prefix);
        }
        Ok(())
    }

    fn is_in_textual_scope(&self, module: ModuleId, name: &str, position: usize) -> bool {
        self.in_textual_scope(module, name, position).next().is_some()
    }

    /// The `macro_rules! name` of `module`'s own crate that reach the token at `position`, in order.
    pub(super) fn in_textual_scope(
        &self,
        module: ModuleId,
        name: &str,
        position: usize,
    ) -> impl Iterator<Item = NodeId> {
        let index = self.index;
        index.textual(index.modules[module].krate, name).filter(move |&id| {
            let scope = &index.modules[index.textual_scope(id)];
            (index.nodes[id].item.range.end..scope.body.end).contains(&position)
        })
    }

    fn holder(&self, name: &str) -> String {
        let mut holder = format!("__{name}");
        while self.index.is_bound_anywhere(&holder) {
            holder.push('_');
        }
        holder
    }

    fn cfgs_of(&self, id: NodeId) -> Vec<Token<'a>> {
        let code = self.index.code_of(id);
        let cfgs = attributes_in(code, self.index.nodes[id].item.attributes())
            .filter(|it| it.name(code) == "cfg");
        cfgs.flat_map(|it| &code[it.range])
            .map(|token| token.with_lead(if token.lead.is_empty() { "" } else { " " }))
            .collect()
    }

    fn indent_of(&self, id: NodeId) -> &'a str {
        let lead = self.index.code_of(id)[self.index.nodes[id].item.range.start].lead;
        lead.rsplit_once('\n')
            .map(|(_, indent)| indent)
            .filter(|it| it.trim().is_empty())
            .unwrap_or_default()
    }

    /// `text` on a line of its own, under `cfgs`, as if it stood beside `neighbour`.
    fn line(
        &self,
        neighbour: NodeId,
        cfgs: &[Token<'a>],
        indent: &str,
        text: &str,
    ) -> Vec<Token<'a>> {
        let node = &self.index.nodes[neighbour];
        let mut tokens = cfgs.to_vec();
        tokens.extend(self.edits[node.krate].glue(&format!(" {text}"), node.item.range.start));
        tokens[0].lead = self.index.program.sources.intern(&format!("\n{indent}"));
        tokens
    }

    pub(super) fn append(&mut self, module: ModuleId, cfgs: &[Token<'a>], text: &str) {
        let module = &self.index.modules[module];
        if let Some(&last) = module.children.last() {
            let line = self.line(last, cfgs, self.indent_of(last), text);
            self.edits[module.krate].insert_tokens(module.body.end, line);
        }
    }
}
