//! Protects what a macro can see of its input: the spacing, and the documentation comments.
//!
//! Elsewhere a library loses its documentation, and minifying takes out its spaces. But a macro
//! can print its input with `stringify!`, and to its rules a `///` is an attribute to match.
//!
//! ```text
//! show!(1 + 2)                  show!(1 + 2)          even when minified
//! m! { /// A point.             m! { ///
//!      struct P; }                   struct P; }
//! ```

use super::context::{Callee, Context};
use super::{callee, cfgs, macro_editions};
use crate::bundle::link::linker::Linker;
use crate::bundle::resolve::Index;
use crate::bundle::shake::Liveness;
use crate::bundle::syntax::{Kind, MacroCall, PathRoot, Token, macro_rules_at, rules};
use crate::project::SOLUTION;
use crate::support::error::Result;

/// What must be kept in the input of every macro, because some live macro may get to see it.
#[derive(Clone, Copy, Default)]
pub struct Observable {
    /// `stringify` is renamed or passed on somewhere, so any macro may turn out to print its input.
    spacing: bool,
    /// Some matcher takes an attribute apart, as `#[doc = $text:expr]` does.
    documentation: bool,
}

impl Observable {
    pub fn in_program(index: &Index, liveness: &Liveness) -> Self {
        let mut found = Self::default();
        let live = index.nodes.iter_enumerated().filter(|&(id, _)| liveness.is_live[id]);
        for (id, node) in live.filter(|(_, node)| node.is_innermost()) {
            let (code, tokens) = (index.code_of(id), || node.item.range.clone());
            found.spacing |=
                tokens().any(|at| code.text(at) == "stringify" && code.text(at + 1) != "!");
            let definitions = tokens().filter_map(|at| macro_rules_at(code, at));
            for at in definitions.flat_map(|open| rules(code, open)).flat_map(|rule| rule.matcher) {
                found.documentation |= code.text(at) == "[" && code.has(code.inside(at), "=");
            }
        }
        found
    }
}

/// Prepares the input of `call`, whose macro is not a standard one, and gives the context in it.
pub fn enter<'a>(
    linker: &mut Linker,
    context: &Context<'a>,
    call: &MacroCall<'a>,
    observable: Observable,
) -> Result<Context<'a>> {
    let (name, input) = (call.path.last().unwrap_or_default(), context.code.inside(call.open));
    let effects = context.index.macros.effects_of(name);
    if effects.builds_cfgs {
        cfgs::decide(linker, context, input.clone())?;
    }
    // A macro that the input or a variable names, as in `$callback!(…)`, may be `stringify` itself.
    let calls_unknown_macro = effects.calls_input || call.path.root == PathRoot::Unknown;
    if effects.quotes_input || calls_unknown_macro || observable.spacing {
        linker.edits[context.krate].keep_spacing(input.clone());
    }
    macro_editions::check_newer_fragments(context, name, input)?;
    let mut inner = context.clone();
    inner.is_quoted |= effects.quotes_input && callee::may_quote(linker, context, call);
    inner.callees.push(Callee { name, effects });
    Ok(inner)
}

/// Removes a library's documentation comment at `at`. In a macro's input only its text can go.
pub fn strip_documentation(
    linker: &mut Linker,
    context: &Context,
    at: usize,
    observable: Observable,
) {
    let (token, edits) = (context.code[at], &mut linker.edits[context.krate]);
    if context.krate == SOLUTION || context.is_quoted {
        return;
    }
    if context.callees.is_empty() {
        edits.remove(at..at + 1);
    } else if !observable.documentation {
        let empty = if token.text[2..].starts_with('!') { "//!" } else { "///" };
        edits.replace_with(at..at + 1, vec![Token::new(Kind::Doc, empty, "", token.origin)]);
    }
}
