//! Lists the methods that each type of a library has, and the other types in their signatures.
//!
//! ```text
//! mod io {
//!     pub struct Input;
//!     impl Input { pub fn line(&mut self) -> String }        in its own module; names no type
//! }
//! impl io::Input { pub fn grid(&mut self) -> Grid }          elsewhere; names `Grid`
//! impl Counter for io::Input { … }                           a trait; names what `Counter` does
//! ```

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::signatures::{fields_of, has_private_field, is_public_field};
use super::signatures::{named_by, signature_of, types_in};
use crate::bundle::resolve::{Index, NodeId, Scope};
use crate::bundle::syntax::{Code, ImplHeader, ItemKind};

/// A public member of an inherent `impl`, or a public trait of the library with all its members.
pub struct Method {
    pub node: NodeId,
    pub source: Source,
    /// The library's types and traits in its signature.
    pub named: Vec<NodeId>,
    /// Those that it returns.
    pub returned: Vec<NodeId>,
    /// Whether it makes a value of its own type without being given one.
    pub is_constructor: bool,
}

/// Where a type gets a method from.
#[derive(Clone, Copy, Eq, PartialEq)]
pub enum Source {
    /// The module that defines the type.
    OwnModule,
    /// A module inside that one.
    Submodule,
    Elsewhere,
    Trait,
}

/// How a user comes by a value of a type.
#[derive(Clone, Copy, Eq, PartialEq)]
pub enum Sort {
    /// A struct with a constructor or with only public fields. It is of use by itself, as `Grid` is.
    Standalone,
    Enum,
    /// It serves other items: a struct that only they can make, a trait, or an alias.
    Auxiliary,
}

#[derive(Default)]
pub struct Types {
    methods: BTreeMap<NodeId, Vec<Method>>,
    constructible: BTreeSet<NodeId>,
    iterators: BTreeSet<NodeId>,
    /// For each type, those in its public fields, in its variants, and in its `impl`s of traits.
    shown: BTreeMap<NodeId, Vec<NodeId>>,
    /// For each trait, the types that it is implemented for. `None` is one from outside the library.
    implementors: BTreeMap<NodeId, Vec<Option<NodeId>>>,
}

impl Types {
    pub fn new(index: &Index) -> Self {
        let mut types = Self::default();
        for (id, node) in index.nodes.iter_enumerated() {
            if node.item.kind == ItemKind::Impl {
                let (code, scope) = (index.code_of(id), index.scope_at(id));
                let header = ImplHeader::of(code, &node.item);
                for owner in types.add_header(index, code, scope, &header) {
                    types.add_members(index, owner, id, &header);
                }
            }
            if matches!(node.item.kind, ItemKind::Struct | ItemKind::Enum) {
                let (code, scope) = (index.code_of(id), index.scope_at(id));
                let is_shown = |it: &Range<usize>| {
                    node.item.kind == ItemKind::Enum || is_public_field(code, it)
                };
                let fields = fields_of(code, &node.item).into_iter().filter(is_shown);
                types
                    .shown
                    .entry(id)
                    .or_default()
                    .extend(fields.flat_map(|it| types_in(index, code, scope, it)));
            }
            for nested in node.effects().iter().flat_map(|it| &it.impls) {
                let scope = Scope { author: nested.author, ..index.scope_at(id) };
                types.add_header(index, &nested.code, scope, &nested.header);
            }
        }
        types
    }

    pub fn methods_of(&self, owner: NodeId) -> &[Method] {
        self.methods.get(&owner).map_or(&[], Vec::as_slice)
    }

    /// Each method that gives a `made` without needing one, with the type that has the method.
    pub fn makers_of(&self, made: NodeId) -> impl Iterator<Item = (NodeId, &Method)> {
        let all =
            self.methods.iter().flat_map(|(&owner, all)| all.iter().map(move |it| (owner, it)));
        all.filter(
            move |&(owner, it)| {
                if owner == made { it.is_constructor } else { it.returned.contains(&made) }
            },
        )
    }

    /// The types that the user of an `owner` can meet without calling its own methods.
    pub fn shown_by(&self, owner: NodeId) -> &[NodeId] {
        self.shown.get(&owner).map_or(&[], Vec::as_slice)
    }

    pub fn implementors_of(&self, of_trait: NodeId) -> &[Option<NodeId>] {
        self.implementors.get(&of_trait).map_or(&[], Vec::as_slice)
    }

    pub fn sort_of(&self, index: &Index, id: NodeId) -> Sort {
        match index.kind(id) {
            ItemKind::Enum => Sort::Enum,
            ItemKind::Trait | ItemKind::Alias => Sort::Auxiliary,
            ItemKind::Struct
                if !self.constructible.contains(&id) && has_private_field(index, id) =>
            {
                Sort::Auxiliary
            }
            _ => Sort::Standalone,
        }
    }

    /// Whether `id` is an iterator that other items return, and that nobody has to name.
    pub fn is_iterator(&self, index: &Index, id: NodeId) -> bool {
        self.iterators.contains(&id) && self.sort_of(index, id) == Sort::Auxiliary
    }

    /// Takes note of the trait in `header`, and returns the types that the `impl` is for.
    fn add_header<'a>(
        &mut self,
        index: &Index<'a>,
        code: &Code<'a>,
        scope: Scope,
        header: &ImplHeader,
    ) -> Vec<NodeId> {
        let named = |range: Range<usize>| types_in(index, code, scope, code.before_generics(range));
        let mut owners = named(header.self_type.clone());
        let traits = named(header.implemented.clone().unwrap_or_default());
        for id in traits.into_iter().filter(|&id| index.nodes[id].visible_in.is_none()) {
            let implementors = self.implementors.entry(id).or_default();
            implementors.extend(owners.iter().copied().map(Some));
            if owners.is_empty() {
                implementors.push(None);
                // `impl<T: Shape> Area for T` gives its methods to whatever has the trait `Shape`.
                let after = header.self_type.end;
                let end = code.outermost(after..code.len()).find(|&at| code.text(at) == "{");
                let bounds = [header.generics.clone(), after..end.unwrap_or(code.len())];
                let is_blanket =
                    code.name(after - 1).is_some_and(|it| code.has(bounds[0].clone(), it));
                let named =
                    bounds.into_iter().flat_map(|range| types_in(index, code, scope, range));
                owners.extend(named.filter(|&it| is_blanket && index.kind(it) == ItemKind::Trait));
            }
            for &owner in &owners {
                self.methods.entry(owner).or_default().push(Method {
                    node: id,
                    source: Source::Trait,
                    named: named_by(index, id),
                    returned: Vec::new(),
                    is_constructor: false,
                });
            }
        }
        owners.retain(|&it| header.implemented.is_none() || index.kind(it) != ItemKind::Trait);
        owners
    }

    fn add_members(&mut self, index: &Index, owner: NodeId, id: NodeId, header: &ImplHeader) {
        let (code, scope) = (index.code_of(id), index.scope_at(id));
        let source = match index.nodes[owner].module {
            home if home == scope.module => Source::OwnModule,
            home if index.is_within(scope.module, home) && index.modules[home].parent.is_some() => {
                Source::Submodule
            }
            _ => Source::Elsewhere,
        };
        let is_inherent = header.implemented.is_none();
        for &node in index.nodes[id].members() {
            let member = &index.nodes[node];
            if is_inherent && member.visible_in.is_some() && member.effects().is_none() {
                continue;
            }
            let signature = signature_of(index, node);
            let gives = if member.item.kind == ItemKind::Constant { ":" } else { "->" };
            let arrow = code.outermost(signature.clone()).find(|&at| code.text(at) == gives);
            let result = arrow.unwrap_or(signature.end)..signature.end;
            let returned = types_in(index, code, scope, result.clone());
            let is_constructor = !code.has(signature.clone(), "self")
                && (code.has(result, "Self") || returned.contains(&owner));
            self.constructible.extend(is_constructor.then_some(owner));
            let is_next =
                member.item.name.is_some_and(|it| it == "next" || it.starts_with("next_"));
            self.iterators.extend(is_next.then_some(owner));
            let mut named = types_in(index, code, scope, signature);
            if is_inherent {
                named.extend(types_in(index, code, scope, header.self_type.clone()));
                let method = Method { node, source, named, returned, is_constructor };
                self.methods.entry(owner).or_default().push(method);
            } else {
                self.shown.entry(owner).or_default().extend(named);
            }
        }
    }
}
