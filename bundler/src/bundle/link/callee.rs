//! Which of several macros of one name a call means.

use super::Linker;
use super::rewrite::Passage;
use crate::bundle::resolve::Meaning;
use crate::bundle::syntax::{ItemKind, MacroCall, use_leaves};
use crate::project::CrateId;

impl<'a> Linker<'_, 'a> {
    /// Some macro of this name quotes its input. Says whether the one that `call` means could be it.
    pub(super) fn may_quote(&self, passage: &Passage<'a>, call: &MacroCall<'a>) -> bool {
        let index = self.index;
        self.callees(passage, call).is_none_or(|callees| {
            callees.into_iter().any(|(krate, open)| {
                index.macros.quotes_input(index.program.code(krate), krate, open)
            })
        })
    }

    /// The crate and the opening bracket of each set of rules that `call` can mean, if that is known.
    fn callees(
        &self,
        passage: &Passage<'a>,
        call: &MacroCall<'a>,
    ) -> Option<Vec<(CrateId, usize)>> {
        let (index, code, module) = (self.index, passage.code, passage.sites[0].module);
        let (item, first) = (&index.nodes[passage.node].item, *call.path.segments.first()?);
        let lone = call.path.lone_name();
        let blocks = (item.keyword..call.open).filter(|&open| code.after(open) > call.open);
        let in_blocks: Vec<_> = blocks.flat_map(|open| code.outermost(code.inside(open))).collect();
        let defines_it = |at: usize| {
            at < call.open && code.spells(at, &["macro_rules", "!"]) && code.name(at + 2) == lone
        };
        if let Some(nearest) = in_blocks.iter().copied().filter(|&at| defines_it(at)).max() {
            return Some(vec![(passage.krate, nearest + 3)]);
        }
        let meanings = match lone
            .and_then(|name| self.in_textual_scope(module, name, call.open).last())
        {
            _ if passage.is_in_rules => return None,
            Some(nearest) => {
                vec![Meaning::Node(Some(nearest).filter(|&it| !index.nodes[it].is_conditional)?)]
            }
            None => {
                let mut imports = in_blocks
                    .iter()
                    .filter_map(|&at| use_leaves(code, at, item.range.end))
                    .flat_map(|(leaves, _)| leaves);
                if imports.any(|leaf| leaf.is_glob || leaf.name() == Some(first)) {
                    return None;
                }
                let mut found =
                    index.follow(&call.path, index.scope_at(passage.node), false, &mut Vec::new());
                found.extend(lone.and_then(|name| self.reach.prelude_macros.get(&(module, name))));
                found
            }
        };
        let macros = meanings
            .into_iter()
            .filter_map(Meaning::node)
            .filter(|&it| index.is_macro(it))
            .map(|it| &index.nodes[it]);
        macros
            .map(|it| {
                Some((it.krate, it.item.body.filter(|_| it.item.kind == ItemKind::MacroRules)?))
            })
            .collect()
    }
}
