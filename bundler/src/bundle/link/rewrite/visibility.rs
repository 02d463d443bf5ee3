//! Keeps a library's `pub(crate)` to that library.
//!
//! In a bundle `pub(crate)` would reach the solution too. That can change what the solution means:
//! a method that it could not see before now hides the one that it reached through `Deref`.
//!
//! ```text
//! pub(crate) fn f() {}                        pub(self) fn f() {}
//! mod a { pub(crate) fn f() {} }              mod a { pub(super) fn f() {} }
//! mod a { mod b { pub(crate) fn f() {} } }    … pub(in crate::lib) fn f() {} …
//! ```

use super::context::Context;
use crate::bundle::link::linker::Linker;
use crate::bundle::link::refusal::Refusal;
use crate::bundle::resolve::Node;
use crate::bundle::syntax::{ItemKind, Kind};
use crate::project::SOLUTION;
use crate::support::error::Result;

/// Rewrites the word `crate` at `at`, of a `pub(crate)`.
pub fn narrow(linker: &mut Linker, context: &Context, at: usize) -> Result<()> {
    let is_seen_by_macro = context.is_quoted || context.is_input_to(|it| it.matches_pub_crate);
    let library = match Vec::from_iter(context.site_crates())[..] {
        [SOLUTION] => return Ok(()),
        [library] if !is_seen_by_macro => library,
        // The text must stay: a macro looks at it, or several crates expand it.
        _ => return check_exposed_member(linker, context, at),
    };
    let is_depth_known =
        !context.is_in_macro() && !context.code.has(context.item.keyword.min(at)..at, "mod");
    let scope = match context.index.module_path(context.index.nodes[context.node].module).len() {
        0 if is_depth_known => "self".to_owned(),
        1 if is_depth_known => "super".to_owned(),
        _ => format!("in {}", linker.root_path(library)),
    };
    linker.edits[context.krate].replace(at..at + 1, &scope);
    Ok(())
}

/// A `pub(crate)` that stays shows its member to the other crates. That does harm only if one of
/// them uses the member's name, and could mean another member by it, through `Deref` or a trait.
fn check_exposed_member(linker: &Linker, context: &Context, at: usize) -> Result<()> {
    let (index, code) = (context.index, context.code);
    let mut words = (at + 2..code.len()).take_while(|&at| code.is(at, Kind::Word));
    let Some(name) = words.find_map(|at| code.name(at)) else { return Ok(()) };
    let live = || index.nodes.iter().zip(&linker.liveness.is_live).filter(|(_, is_live)| **is_live);
    let uses_name = |node: &Node| {
        let code = index.program.code(node.krate);
        let is_member = |at| matches!(code.back(at, 1), "." | "::") && code.name(at) == Some(name);
        node.krate != context.krate && node.is_innermost() && node.item.range.clone().any(is_member)
    };
    let offers_another = |node: &Node| {
        let (code, tokens) = (index.program.code(node.krate), || node.item.range.clone());
        let is_trait_with_it =
            || code.has(tokens(), "trait") && tokens().any(|at| code.spells(at, &["fn", name]));
        node.item.kind != ItemKind::Module && (code.has(tokens(), "Deref") || is_trait_with_it())
    };
    if live().any(|(node, _)| uses_name(node)) && live().any(|(node, _)| offers_another(node)) {
        return Err(context.refuse(at, Refusal::ExposedMember { name }));
    }
    Ok(())
}
