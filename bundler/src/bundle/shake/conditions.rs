//! Says when an item must live although no code names it.
//!
//! Most items live because live code names them. No code names an `impl`, and yet dropping one can
//! change what the program does. So before the search starts, each such item gets conditions, and
//! it lives as soon as one of them is met. There are four cases:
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
//! unnamed item to live is one more case in `conditions_of`.

use std::collections::BTreeSet;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::impl_header::HeaderReader;
use super::own_types::{OwnTypes, TypeName};
use crate::bundle::resolve::{Index, MacroEffects, NestedImpl, NodeId, Scope};
use crate::bundle::syntax::words::is_symbol_attribute;
use crate::bundle::syntax::{Code, ImplHeader, ItemKind};
use crate::project::CrateId;

/// Something that can come to life.
#[derive(Clone, Copy, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub enum Awaited<'a> {
    Node(NodeId),
    /// Any type that this name may stand for.
    Type(TypeName<'a>),
}

/// A clause is met when any one of its entries lives.
pub type Clause<'a> = BTreeSet<Awaited<'a>>;

/// A condition is met when all of its clauses are, so the default one is met from the start. That
/// of case 2 has the clauses `{Square}` and `{Area}`.
#[derive(Default, Eq, Ord, PartialEq, PartialOrd)]
pub struct Condition<'a> {
    pub clauses: Vec<Clause<'a>>,
}

/// The conditions of the node `id`, any one of which makes it live. Most nodes have none, and live
/// only if they are named.
pub fn conditions_of<'a>(
    index: &Index<'a>,
    types: &OwnTypes<'_, 'a>,
    id: NodeId,
) -> BTreeSet<Condition<'a>> {
    let (code, node) = (index.code_of(id), &index.nodes[id]);
    let is_in_module = node.parent.is_some_and(|parent| index.kind(parent) == ItemKind::Module);
    // Case 1: an allocator or a `#[no_mangle]` function is used from outside the Rust code.
    if has_symbol_attribute(code, node.item.attributes()) {
        return always();
    }
    match (node.item.kind, node.effects()) {
        // Case 2: an `impl` can be used only if the types and the trait in its header can be.
        (ItemKind::Impl, _) => {
            [of_header(&HeaderReader::at(index, id), &ImplHeader::of(code, &node.item))].into()
        }
        (_, Some(effects)) if is_in_module => of_macro_call(index, types, id, effects),
        // A macro call among the members of an `impl` or a trait may write functions.
        (_, Some(effects)) => of_impls_in_bodies(types, node.krate, effects),
        (ItemKind::Function | ItemKind::Constant, _) => of_body(index, types, id),
        _ => BTreeSet::new(),
    }
}

/// The conditions of an item that lives whenever its crate is in the bundle.
fn always<'a>() -> BTreeSet<Condition<'a>> {
    [Condition::default()].into()
}

fn of_header<'a>(reader: &HeaderReader, header: &ImplHeader) -> Condition<'a> {
    let needs = reader.needs(header).into_iter();
    Condition {
        clauses: needs.map(|nodes| nodes.into_iter().map(Awaited::Node).collect()).collect(),
    }
}

/// Case 3: a macro call in a module has one condition for each `impl` that it may expand to.
///
/// The header gives clauses as in case 2. If the call could not be expanded, the header is that in
/// the macro's rules: `impl Area for $type` waits for `Area`, but `impl Drop for $type` for nothing.
/// So the own-type clause is added, which takes the call's input into account.
fn of_macro_call<'a>(
    index: &Index<'a>,
    types: &OwnTypes<'_, 'a>,
    id: NodeId,
    effects: &MacroEffects<'a>,
) -> BTreeSet<Condition<'a>> {
    // The call leads to a macro whose rules are not in the program, or to an attribute as in case 1.
    // It may do anything, so it cannot be shown to be of no use.
    if effects.is_incomplete {
        return always();
    }
    // If the macro has a `use` or a `mod`, then a name in a header may not mean what it does at the
    // call, and the header cannot be relied on.
    let can_resolve_header = !effects.has_imports && !effects.has_modules;
    let own_types = OwnTypeClauses::new(types, index.nodes[id].krate, effects);
    let condition_for = |nested: &NestedImpl<'a>| {
        let scope = Scope { author: nested.author, ..index.scope_at(id) };
        let mut condition = Condition::default();
        if can_resolve_header {
            condition = of_header(&HeaderReader::new(index, &nested.code, scope), &nested.header);
        }
        // With no own-type clause, the header names a type that the index does not know. That type
        // may be in use, so nothing more is waited for.
        condition.clauses.extend(own_types.clause_for(nested));
        condition
    };
    nested_impls(effects).map(condition_for).collect()
}

/// Case 4: a function or a constant has one condition for each `impl` in its body, written there or
/// made by a macro. Such an `impl` takes effect everywhere, even if the function is never called.
fn of_body<'a>(index: &Index<'a>, types: &OwnTypes<'_, 'a>, id: NodeId) -> BTreeSet<Condition<'a>> {
    let (code, node) = (index.code_of(id), &index.nodes[id]);
    let body = node.item.body.map_or(node.item.after_name(), |open| code.inside(open));
    let may_have_symbol = code.has(body.clone(), "#") && has_symbol_attribute(code, body.clone());
    if !may_have_symbol && !index.macros.may_hold_impl(code, body.clone()) {
        return BTreeSet::new();
    }
    let effects = index.macros.effects_in(code, node.krate, body);
    // This is case 1, for an item inside the body.
    if may_have_symbol && effects.is_incomplete {
        return always();
    }
    of_impls_in_bodies(types, node.krate, &effects)
}

/// The conditions for the `impl`s among `effects`, which stand in the bodies of functions. Their
/// headers are not resolved as in case 2, because a body may have imports of its own.
fn of_impls_in_bodies<'a>(
    types: &OwnTypes<'_, 'a>,
    krate: CrateId,
    effects: &MacroEffects<'a>,
) -> BTreeSet<Condition<'a>> {
    // In `fn f() { struct Guard; impl Drop for Guard {…} }`, only `f` itself can use the `impl`.
    // But `known` may have names from a macro's input as guesses, and one of those may really be a
    // type of the module. So no name of the input is trusted to be local.
    let input: FxHashSet<_> = effects.input_names().collect();
    let local_items: FxHashSet<_> =
        effects.items.known.iter().filter(|&name| !input.contains(name)).collect();
    let is_local = |NestedImpl { code, header, .. }: &NestedImpl| {
        let parts = header.implemented.iter().chain([&header.self_type]);
        parts.filter_map(|part| code.name(part.start)).any(|name| local_items.contains(&name))
    };
    // With no own-type clause, the header names none of the crate's types. Here that means a type of
    // the body, which no other code can name, so the `impl` is no reason to live.
    let own_types = OwnTypeClauses::new(types, krate, effects);
    let usable = nested_impls(effects).filter(|nested| !is_local(nested));
    usable
        .filter_map(|it| own_types.clause_for(it))
        .map(|it| Condition { clauses: vec![it] })
        .collect()
}

/// The `impl`s that need a condition. A shorthand such as `forward!(impl Add for Metres)` only
/// tells the macro to write a real `impl`, so shorthands count only if no real one has been found.
fn nested_impls<'e, 'a>(effects: &'e MacroEffects<'a>) -> impl Iterator<Item = &'e NestedImpl<'a>> {
    let has_real_impl = effects.impls.iter().any(|it| !it.is_shorthand);
    effects.impls.iter().map(AsRef::as_ref).filter(move |it| !it.is_shorthand || !has_real_impl)
}

/// Makes the *own-type clause* of each `impl` inside one node: "one of the crate's own types or traits
/// that the header may name lives".
///
/// By Rust's orphan rule, the header of every `impl` must name a type or a trait of the crate that the
/// `impl` ends up in. While all the candidates are dead, no live code can use the `impl`. They are
/// the names written in the header, and if it has a `$`, the names in the macro's input.
struct OwnTypeClauses<'r, 'a> {
    types: &'r OwnTypes<'r, 'a>,
    krate: CrateId,
    /// The names in the input that may be the crate's types or traits.
    input: Vec<&'a str>,
    input_has_dyn: bool,
}

impl<'r, 'a> OwnTypeClauses<'r, 'a> {
    fn new(types: &'r OwnTypes<'r, 'a>, krate: CrateId, effects: &MacroEffects<'a>) -> Self {
        let is_own = |&name: &&'a str| types.has(TypeName { krate, name, may_be_trait: true });
        let input = effects.input_names().filter(is_own).collect();
        Self { types, krate, input, input_has_dyn: effects.input_names().any(|it| it == "dyn") }
    }

    /// It is `None` if the header and the input name none of the crate's types or traits. A clause
    /// with no entry could never be met, so the caller must decide what that means.
    fn clause_for(&self, NestedImpl { code, header, .. }: &NestedImpl<'a>) -> Option<Clause<'a>> {
        let trait_and_type = header.generics.end..header.self_type.end;
        let mut clause: Clause =
            self.candidates(code.names(trait_and_type.clone()), true).collect();
        let is_variable = |at| code.text(at) == "$" && code.text(at + 1) != "crate";
        if trait_and_type.clone().any(is_variable) {
            // A trait in the input is a candidate if the header can be `impl $trait for …` or
            // `impl … for dyn $trait`. Otherwise it can only be a bound, which does not count.
            let trait_path = code.before_generics(header.implemented.clone().unwrap_or_default());
            let has_dyn = code.has(trait_and_type, "dyn") || self.input_has_dyn;
            let may_be_trait = code.has(trait_path, "$") || has_dyn;
            clause.extend(self.candidates(self.input.iter().copied(), may_be_trait));
        }
        (!clause.is_empty()).then_some(clause)
    }

    fn candidates(
        &self,
        names: impl Iterator<Item = &'a str>,
        may_be_trait: bool,
    ) -> impl Iterator<Item = Awaited<'a>> {
        let names = names.map(move |name| TypeName { krate: self.krate, name, may_be_trait });
        names.filter(|&name| self.types.has(name)).map(Awaited::Type)
    }
}

fn has_symbol_attribute(code: &Code, mut range: Range<usize>) -> bool {
    range.any(|at| is_symbol_attribute(code.text(at)))
}
