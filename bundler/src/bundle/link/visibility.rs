//! Keeps `pub(crate)` to its library. A wider one could hide a name or a method elsewhere.

use crate::support::error::Result;

use super::Linker;
use super::rewrite::Passage;
use crate::bundle::resolve::Node;
use crate::bundle::syntax::{ItemKind, Kind};
use crate::project::SOLUTION;

impl<'a> Linker<'_, 'a> {
    /// Rewrites the `crate` at `word`, of a `pub(crate)`.
    pub(super) fn narrow(&mut self, passage: &Passage<'a>, word: usize) -> Result<()> {
        let homes = Vec::from_iter(self.homes(passage));
        let home = match homes[..] {
            [SOLUTION] => return Ok(()),
            [home] if !passage.is_quoted && !passage.is_input_to(|it| it.matches_pub_crate) => home,
            _ => return self.leave_wide(passage, word),
        };
        let node = &self.index.nodes[passage.node];
        let is_placed = !passage.is_in_rules
            && passage.callees.is_empty()
            && !passage.code.has(node.item.keyword.min(word)..word, "mod");
        let scope = match self.index.lineage(node.module).len() {
            0 if is_placed => "self".to_owned(),
            1 if is_placed => "super".to_owned(),
            _ => format!("in {}", self.root_path(home)),
        };
        self.edits[passage.krate].replace(word..word + 1, &scope);
        Ok(())
    }

    /// Where the text must stay, the member shows outside its crate. That does harm only if some
    /// other crate uses its name, and gets to another member through `Deref` or a trait.
    fn leave_wide(&self, passage: &Passage<'a>, word: usize) -> Result<()> {
        let (index, code) = (self.index, passage.code);
        let mut words = (word + 2..code.len()).take_while(|&at| code.is(at, Kind::Word));
        let Some(name) = words.find_map(|at| code.name(at)) else { return Ok(()) };
        let live = || {
            index
                .nodes
                .iter_enumerated()
                .filter(|(id, _)| self.reach.is_live[*id])
                .map(|(_, node)| node)
        };
        let uses_it = |node: &Node| {
            let code = index.program.code(node.krate);
            node.item
                .range
                .clone()
                .any(|at| matches!(code.back(at, 1), "." | "::") && code.name(at) == Some(name))
        };
        let offers_another = |node: &Node| {
            let (code, range) = (index.program.code(node.krate), node.item.range.clone());
            let declares = || range.clone().any(|at| code.spells(at, &["fn", name]));
            node.item.kind != ItemKind::Module
                && (code.has(range.clone(), "Deref")
                    || (code.has(range.clone(), "trait") && declares()))
        };
        if live().any(|node| node.krate != passage.krate && node.is_innermost() && uses_it(node))
            && live().any(offers_another)
        {
            let message = format!(
                "`{name}` cannot be kept private to its crate here, and could hide another member of that name"
            );
            return Err(self.refuse(
                passage,
                word,
                &message,
                "make it `pub` or private, or give it a name of its own",
            ));
        }
        Ok(())
    }
}
