//! Says when an item must live although no code names it.
//!
//! Most items live because live code names them. No code names an `impl`, and yet dropping one can
//! change what the program does. So before the search starts, each such item gets a condition, and
//! it lives as soon as the condition is met.
//!
//! ```text
//! item                                       lives when its crate does, and
//! 1. #[global_allocator] static A: …         (nothing more)
//! 2. impl Area for Square { … }              `Area` lives, and `Square` lives
//! 3. impl_drop!(Square, Circle);             `Square` lives, or `Circle` lives
//! 4. fn f() { impl Drop for Square { … } }   `Square` lives
//! ```
//!
//! In 3 and 4 the `impl` is nested in a macro or a function, and has no node of its own. The whole
//! macro call or function then lives for its sake.
//!
//! A condition that is met too early only makes the bundle larger, while one that is met too late
//! loses code that is needed. So wherever something is uncertain, a clause is left out or widened.
//!
//! This file only states the conditions; `waiting` notices when they are met. A new reason for an
//! unnamed item to live is one more rule in `conditions_of`.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::impl_header::{AnyOf, HeaderReader};
use crate::bundle::resolve::{Index, MacroEffects, NestedImpl, NodeId, Scope};
use crate::bundle::syntax::words::is_symbol_attribute;
use crate::bundle::syntax::{Code, ImplHeader, ItemKind};

/// A condition is met when all of its clauses are, and a clause is met when any of its nodes lives.
/// That of example 2 is `[[Square], [Area]]`, and that of example 3 is `[[Square, Circle]]`.
pub type Condition = Vec<AnyOf>;

/// With no clause to meet, the item lives whenever its crate is in the bundle.
const ALWAYS: Condition = Vec::new();

/// The conditions of the node `id`, any one of which makes it live. Most nodes have none.
pub fn conditions_of(index: &Index, id: NodeId) -> Vec<Condition> {
    let (code, node) = (index.code_of(id), &index.nodes[id]);
    let is_in_module = node.parent.is_some_and(|parent| index.kind(parent) == ItemKind::Module);
    let mut conditions = Vec::new();
    // Rule 1: an allocator or a `#[no_mangle]` function is used from outside the Rust code.
    if has_symbol_attribute(code, node.item.attributes()) {
        conditions.push(ALWAYS);
    }
    match (node.item.kind, node.effects()) {
        // Rule 2: an `impl` can be used only if the types and the trait in its header can be.
        (ItemKind::Impl, _) => {
            conditions.push(HeaderReader::at(index, id).needs(&ImplHeader::of(code, &node.item)));
        }
        (_, Some(effects)) if is_in_module => conditions.extend(of_macro_call(index, id, effects)),
        (ItemKind::Function | ItemKind::Constant, _) => conditions.extend(of_body(index, id)),
        _ => {}
    }
    conditions
}

/// Rule 3: a macro call in a module has one condition for each `impl` that it may expand to.
///
/// The header in the macro's rules gives clauses as in rule 2, so `impl Area for $type` waits for
/// `Area`. But `impl Drop for $type` gives none that way. The orphan rule adds one more clause,
/// which takes the call's input into account.
fn of_macro_call<'a>(index: &Index<'a>, id: NodeId, effects: &MacroEffects<'a>) -> Vec<Condition> {
    // Nothing is known of what an opaque call defines, so it cannot be shown to be of no use.
    if effects.is_opaque {
        return vec![ALWAYS];
    }
    // If the macro has a `use` or a `mod`, then a name in a header may not mean what it does at the
    // call, and the header cannot be relied on.
    let can_resolve_header = !effects.has_imports && !effects.has_modules;
    let input: Vec<_> = effects.input_names().collect();
    let condition_for = |nested: &NestedImpl| {
        let scope = Scope { author: nested.krate, ..index.scope_at(id) };
        let reader = HeaderReader::new(index, index.program.code(nested.krate), scope);
        let mut condition = if can_resolve_header { reader.needs(&nested.header) } else { ALWAYS };
        condition.extend(orphan_clause(index, id, &input, nested));
        condition
    };
    nested_impls(effects).map(condition_for).collect()
}

/// Rule 4: a function or a constant has one condition for each `impl` in its body, written there or
/// made by a macro. Such an `impl` takes effect everywhere, even if the function is never called.
fn of_body(index: &Index, id: NodeId) -> Vec<Condition> {
    let (code, node) = (index.code_of(id), &index.nodes[id]);
    let body = node.item.body.map_or(node.item.after_name(), |open| code.inside(open));
    // Most bodies have no `impl`, macro call or attribute, and need no closer look.
    if !code.has_any(body.clone(), &["impl", "!", "#"]) {
        return Vec::new();
    }
    let effects = index.macros.effects_in(code, node.krate, body, None);
    // This is rule 1, for an item inside the body.
    if effects.is_opaque && has_symbol_attribute(code, node.item.range.clone()) {
        return vec![ALWAYS];
    }
    // In `fn f() { struct Guard; impl Drop for Guard {…} }`, only `f` itself can use the `impl`.
    let body_items = if effects.items.from_input { &[][..] } else { &effects.items.known };
    let is_private = |nested: &NestedImpl| {
        let (code, header) = (index.program.code(nested.krate), &nested.header);
        let parts = header.implemented.iter().chain([&header.self_type]);
        parts.filter_map(|part| code.name(part.start)).any(|name| body_items.contains(&name))
    };
    // The header is not resolved as in rule 2, because the body may have imports of its own. If it
    // names none of the crate's types, it must be for a type of the body, and gets no condition.
    let usable = nested_impls(&effects).filter(|nested| !is_private(nested));
    let input: Vec<_> = effects.input_names().collect();
    usable.filter_map(|it| orphan_clause(index, id, &input, it)).map(|it| vec![it]).collect()
}

/// The `impl`s that need a condition. A shorthand such as `forward!(impl Add for Metres)` only
/// tells the macro to write a real `impl`, so shorthands count only if no real one has been found.
fn nested_impls<'e>(effects: &'e MacroEffects) -> impl Iterator<Item = &'e NestedImpl> {
    let has_real_impl = effects.impls.iter().any(|it| !it.is_shorthand);
    effects.impls.iter().filter(move |it| !it.is_shorthand || !has_real_impl)
}

/// The clause "one of the crate's own types or traits that `nested` may name lives", where `nested`
/// is an `impl` inside the node `id`. It is `None` if there is no such type or trait.
///
/// Rust's orphan rule says that the header of every `impl` names a type or a trait of the crate
/// that the `impl` ends up in. While all the candidates are dead, no live code can use the `impl`.
/// They are the names written in the header, and if it has a `$`, the names in the macro's `input`.
fn orphan_clause(index: &Index, id: NodeId, input: &[&str], nested: &NestedImpl) -> Option<AnyOf> {
    let (code, header) = (index.program.code(nested.krate), &nested.header);
    let trait_and_type = header.generics.end..header.self_type.end;
    let mut clause = Vec::new();
    if code.has(trait_and_type.clone(), "$") {
        clause = own_types_named(index, id, input.to_vec());
        // A trait in the input is a candidate if the header can be `impl $trait for …` or
        // `impl … for dyn $trait`. Otherwise it can only be a bound, which does not count.
        let trait_path = code.before_generics(header.implemented.clone().unwrap_or_default());
        let has_dyn = code.has(trait_and_type.clone(), "dyn") || input.contains(&"dyn");
        let may_name_trait = code.has(trait_path, "$") || has_dyn;
        clause.retain(|&node| may_name_trait || index.kind(node) != ItemKind::Trait);
    }
    clause.extend(own_types_named(index, id, code.names(trait_and_type).collect()));
    (!clause.is_empty()).then_some(clause)
}

/// The types and traits that `names` could stand for, in any module of the crate of the node
/// `user`. It sees through `use Square as Tile` and `type Tile = Square`.
fn own_types_named<'n>(index: &'n Index, user: NodeId, mut names: Vec<&'n str>) -> Vec<NodeId> {
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    while let Some(name) = names.pop() {
        if !seen.insert(name) {
            continue;
        }
        names.extend(index.macros.original_names(name));
        for id in index.bound_in_crate(index.nodes[user].krate, name) {
            let node = &index.nodes[id];
            if node.is_type() || node.effects().is_some_and(|it| it.has_types || it.is_opaque) {
                found.push(id);
            }
            // Another macro call may define the name as an alias of anything in its input.
            let may_be_alias = id != user && node.effects().is_some_and(MacroEffects::may_rename);
            if node.item.kind == ItemKind::Alias || may_be_alias {
                names.extend(index.code_of(id).names(node.item.range.clone()));
            }
        }
    }
    found
}

fn has_symbol_attribute(code: &Code, mut range: Range<usize>) -> bool {
    range.any(|at| is_symbol_attribute(code.text(at)))
}
