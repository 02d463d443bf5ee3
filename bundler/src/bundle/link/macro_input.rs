//! Macro calls: what in their input is code, and what is data that the macro can see.

use crate::support::error::Result;

use super::Linker;
use super::rewrite::Passage;
use crate::bundle::resolve::Index;
use crate::bundle::shake::Reach;
use crate::bundle::syntax::words::is_plain_macro;
use crate::bundle::syntax::{Kind, MacroCall, Root, Token, macro_rules_at, rules};
use crate::project::SOLUTION;

/// What the live macros' matchers look for.
#[derive(Default)]
pub struct Matchers {
    /// Whether `stringify` is renamed or passed on, so that any macro may turn out to quote.
    lose_track_of_quoting: bool,
    /// Whether one takes an attribute apart, and so can read a documentation comment.
    read_documentation: bool,
}

impl Matchers {
    pub fn of(index: &Index, reach: &Reach) -> Self {
        let mut found = Self::default();
        for (id, node) in index
            .nodes
            .iter_enumerated()
            .filter(|(id, node)| reach.is_live[*id] && node.is_innermost())
        {
            let code = index.code_of(id);
            found.lose_track_of_quoting |= node
                .item
                .range
                .clone()
                .any(|at| code.text(at) == "stringify" && code.text(at + 1) != "!");
            let definitions = node.item.range.clone().filter_map(|at| macro_rules_at(code, at));
            for at in definitions.flat_map(|open| rules(code, open)).flat_map(|rule| rule.matcher) {
                found.read_documentation |= code.text(at) == "[" && code.has(code.inside(at), "=");
            }
        }
        found
    }
}

impl<'a> Linker<'_, 'a> {
    pub(super) fn call(&mut self, passage: &Passage<'a>, call: &MacroCall<'a>) -> Result<usize> {
        let (index, code) = (self.index, passage.code);
        let (input, end) = (code.inside(call.open), code.after(call.open));
        let name = call.path.last().unwrap_or_default();
        let is_redefined = |name| {
            let imports = |module| {
                index
                    .meanings(module, name)
                    .iter()
                    .filter_map(|it| it.node())
                    .any(|it| index.is_macro(it))
            };
            let item = &index.nodes[passage.node].item;
            index.macros.defines(name)
                && call.path.lone_name().is_some()
                && (item.range.clone().any(|at| code.spells(at, &["macro_rules", "!", name]))
                    || passage.sites.iter().any(|site| {
                        imports(site.module)
                            || index
                                .textual(index.modules[site.module].krate, name)
                                .next()
                                .is_some()
                    }))
        };
        let standard =
            call.standard_name().filter(|&name| is_plain_macro(name) && !is_redefined(name));
        if let Some(name) = standard
            && self.builtin(passage, call, name)?
        {
            return Ok(end);
        }

        let calls_own_crate = passage.is_in_rules
            && code.has(index.nodes[passage.node].item.attributes(), "local_inner_macros");
        if calls_own_crate && call.path.lone_name().is_some() && passage.krate != SOLUTION {
            let root = self.root_path(passage.krate);
            self.edits[passage.krate].prefix(call.path.first, &format!("{root}::"));
        } else {
            self.path(passage, &call.path, false)?;
            self.avoid_capture(passage, &call.path)?;
        }

        let mut inner = passage.clone();
        match standard {
            Some("stringify") => {
                self.edits[passage.krate].keep_spacing(input);
                return Ok(end);
            }
            Some("cfg") => return self.settle_cfg(passage, input).map(|()| end),
            Some(name) => self.keep_panic_message(passage, name, input.clone()),
            None => {
                let survey = index.macros.called(name);
                if survey.builds_cfgs {
                    self.settle_cfg(passage, input.clone())?;
                }
                if survey.quotes_input
                    || survey.calls_input
                    || call.path.root == Root::Unknown
                    || self.matchers.lose_track_of_quoting
                {
                    self.edits[passage.krate].keep_spacing(input.clone());
                }
                self.check_new_fragments(passage, name, &input)?;
                inner.is_quoted |= survey.quotes_input && self.may_quote(passage, call);
                inner.callees.push((name, survey));
            }
        }
        self.walk(&inner, input)?;
        Ok(end)
    }

    /// In a macro's input a comment is an attribute, which must stay even when its text need not.
    pub(super) fn documentation(&mut self, passage: &Passage<'a>, at: usize) {
        let token = passage.code[at];
        if passage.krate == SOLUTION || passage.is_quoted {
            return;
        }
        if passage.callees.is_empty() {
            self.edits[passage.krate].remove(at..at + 1);
        } else if !self.matchers.read_documentation {
            let text = if token.text[2..].starts_with('!') { "//!" } else { "///" };
            self.edits[passage.krate]
                .replace_with(at..at + 1, vec![Token::new(Kind::Doc, text, "", token.origin)]);
        }
    }
}
