//! Tells which macro a call means, where several have its name. Nothing here edits the code.
//!
//! The index takes all macros of one name together. That is safe for shaking, but here it would
//! write in the value of a macro that is not std's, or refuse a call that does no harm:
//!
//! ```text
//! macro_rules! env { … }        env!("A") is no longer the standard macro.
//!
//! fn a() { macro_rules! show { ($e:expr) => { stringify!($e) } } }
//! fn b() { macro_rules! show { ($e:expr) => { $e } }  show!(crate::X) }      prints no path
//! ```

use super::context::Context;
use crate::bundle::link::linker::Linker;
use crate::bundle::link::scopes::textual_macro_at;
use crate::bundle::resolve::{Meaning, NodeId};
use crate::bundle::syntax::words::is_plain_macro;
use crate::bundle::syntax::{ItemKind, MacroCall, leaves_at};

/// The name of the macro that `call` means, if that is a standard one whose input is plain code.
pub fn standard_macro<'a>(context: &Context, call: &MacroCall<'a>) -> Option<&'a str> {
    let index = context.index;
    let name = call.standard_name().filter(|name| is_plain_macro(name))?;
    let is_redefined_in = |module| {
        index.meanings(module, name).iter().filter_map(|it| it.node()).any(|it| index.is_macro(it))
            || index.textual_macros(index.modules[module].krate, name).next().is_some()
    };
    let is_redefined = index.macros.defines(name)
        && call.path.lone_name().is_some()
        && (context.item_defines_macro(name)
            || context.sites.iter().any(|site| is_redefined_in(site.module)));
    (!is_redefined).then_some(name)
}

/// Given that some macro of its name can print its input, whether `call` may mean such a macro.
pub fn may_quote<'a>(linker: &Linker, context: &Context<'a>, call: &MacroCall<'a>) -> bool {
    let (index, code) = (context.index, context.code);
    let quotes = |krate, open| index.macros.quotes_input(index.program.code(krate), krate, open);
    let in_blocks: Vec<_> = context.declarations_around(call.open).collect();

    // A definition in a block around the call hides all others.
    let name = call.path.lone_name();
    let defines_it = |at| code.spells(at, &["macro_rules", "!"]) && code.name(at + 2) == name;
    let Some(&first) = call.path.segments.first() else { return true };
    if let Some(nearest) = in_blocks.iter().filter(|&&at| at < call.open && defines_it(at)).max() {
        return quotes(context.krate, nearest + 3);
    }
    // The imports of a block are not indexed, so a path that may go through one cannot be followed.
    let mut imports = in_blocks.iter().flat_map(|&at| leaves_at(code, at, context.item.range.end));
    let module = context.sites[0].module;
    let candidates = match name.and_then(|name| textual_macro_at(index, module, name, call.open)) {
        _ if context.is_in_rules => return true,
        Some(nearest) if index.nodes[nearest].is_conditional => return true,
        Some(nearest) => vec![nearest],
        None if imports.any(|leaf| leaf.is_glob || leaf.name() == Some(first)) => return true,
        None => imported_items(linker, context, call),
    };
    let mut macros =
        candidates.into_iter().filter(|&it| index.is_macro(it)).map(|it| &index.nodes[it]);
    // The rules of a macro that another macro defines are not known.
    macros.any(|it| {
        it.item.kind != ItemKind::MacroRules
            || it.item.body.is_none_or(|open| quotes(it.krate, open))
    })
}

/// What the path of `call` leads to, through imports or through `#[macro_use] extern crate`.
fn imported_items<'a>(linker: &Linker, context: &Context<'a>, call: &MacroCall<'a>) -> Vec<NodeId> {
    let (index, module) = (context.index, context.sites[0].module);
    let mut meanings = index.resolve(&call.path, index.scope_at(context.node)).meanings;
    let prelude = &linker.liveness.prelude_macros;
    meanings.extend(call.path.lone_name().and_then(|name| prelude.get(&(module, name))));
    meanings.into_iter().filter_map(Meaning::node).collect()
}
