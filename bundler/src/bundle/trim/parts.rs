//! The parts of the libraries that may be cut, and which of them are kept.
//!
//! ```text
//! #[derive(Debug)]                  a derive
//! struct Pos(i32);                  no part: shaking keeps it for as long as kept code names it
//! impl Shape for Pos {              an impl
//!     fn area(&self) { … }          a method, which goes if its impl does
//! }
//! ```
//!
//! At first a part is kept if it is instantiated, or is plainly needed by one that is.

use std::ops::Range;

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::probe::TokenSet;
use crate::bundle::resolve::{Index, NodeId};
use crate::bundle::shake::Liveness;
use crate::bundle::syntax::{Cuts, ImplHeader, ItemKind, attributes_in};
use crate::project::{CrateId, SOLUTION};

/// A type that keeps the first of these std traits keeps the second: as its supertrait, because std
/// takes a faster way if it is there, or because an older rustc needs `Eq` for a constant pattern.
const COMPANIONS: [(&str, &str); 12] = [
    ("Copy", "Clone"),
    ("DerefMut", "Deref"),
    ("DoubleEndedIterator", "Iterator"),
    ("Eq", "PartialEq"),
    ("Error", "Debug"),
    ("Error", "Display"),
    ("ExactSizeIterator", "Iterator"),
    ("IndexMut", "Index"),
    ("Iterator", "FusedIterator"),
    ("Ord", "PartialOrd"),
    ("PartialEq", "Eq"),
    ("PartialOrd", "PartialEq"),
];

/// Without one of these a program can still compile, and do something else.
const ALWAYS_KEPT: [&str; 2] = ["Copy", "Drop"];

/// The judge's std may call `size_hint` where this one does not. The others have no default.
const ITERATOR_METHODS: [&str; 3] = ["next", "next_back", "size_hint"];

index_vec::define_index_type! {
    pub struct PartId = u32;
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum PartKind {
    /// An `impl` of a trait.
    Impl,
    Derive,
    /// A function of an `impl`, with that `impl` if it is a part.
    Method(Option<PartId>),
    /// A function of a trait.
    Declaration {
        has_default: bool,
    },
}

#[derive(Clone)]
pub struct Part<'a> {
    pub kind: PartKind,
    /// The function's, or for an impl or a derive, the trait's.
    pub name: &'a str,
    pub trait_name: Option<&'a str>,
    /// The name of the type that it is for; `None` if that is a type parameter, or has no name.
    pub self_type: Option<&'a str>,
    /// The other names in its `impl`'s header, such as `u8` in `Add<u8> for Pos`.
    pub arguments: Vec<&'a str>,
    /// The names among its `impl`'s parameters and in its `where`.
    pub bounds: Vec<&'a str>,
    /// The node that it is, or for a derive, the type's.
    pub node: NodeId,
    pub krate: CrateId,
    pub tokens: Range<usize>,
    is_kept: bool,
}

pub struct Parts<'a> {
    index: &'a Index<'a>,
    pub all: IndexVec<PartId, Part<'a>>,
    by_name: FxHashMap<&'a str, Vec<PartId>>,
    /// The names of the libraries' own traits, structs and enums.
    bundled: FxHashMap<&'a str, ItemKind>,
}

impl<'a> Parts<'a> {
    pub fn new(index: &'a Index<'a>, liveness: &Liveness, instantiated: &TokenSet) -> Self {
        let is_live = |id: NodeId| liveness.is_live[id] && index.nodes[id].krate != SOLUTION;
        let live = || index.nodes.indices().filter(|&id| is_live(id));
        let is_type =
            |id| matches!(index.kind(id), ItemKind::Trait | ItemKind::Struct | ItemKind::Enum);
        let bundled = live()
            .filter(|&id| is_type(id))
            .filter_map(|id| Some((index.nodes[id].item.name?, index.kind(id))))
            .collect();
        let mut parts =
            Self { index, all: IndexVec::new(), by_name: FxHashMap::default(), bundled };
        let mut needed = Vec::new();
        for id in live() {
            match index.kind(id) {
                ItemKind::Struct | ItemKind::Enum => parts.add_derives(id),
                ItemKind::Trait | ItemKind::Impl => {
                    needed.extend(parts.add_container(id, &is_live));
                }
                _ => {}
            }
        }
        needed.extend(parts.all.iter_enumerated().filter_map(|(id, part)| {
            let is_always_kept = !part.is_function() && ALWAYS_KEPT.contains(&part.name);
            (is_always_kept || instantiated.has_any(part.krate, part.tokens.clone())).then_some(id)
        }));
        parts.keep(needed);
        parts
    }

    /// Keeps each of `wanted`, and what plainly goes with it. Tells whether any was not kept yet.
    pub fn keep(&mut self, mut wanted: Vec<PartId>) -> bool {
        let mut has_changed = false;
        while let Some(id) = wanted.pop() {
            if !std::mem::replace(&mut self.all[id].is_kept, true) {
                has_changed = true;
                wanted.extend(self.companions_of(&self.all[id]));
            }
        }
        has_changed
    }

    /// Whether it is cut, by itself or with its `impl`.
    pub fn is_cut(&self, id: PartId) -> bool {
        self.with_owner(id).any(|it| !self.all[it].is_kept)
    }

    /// It, and the `impl` that it is in if that is a part.
    pub fn with_owner(&self, id: PartId) -> impl Iterator<Item = PartId> + use<> {
        let owner = if let PartKind::Method(owner) = self.all[id].kind { owner } else { None };
        owner.into_iter().chain([id])
    }

    /// Whether a library has a trait, a struct or an enum of this name.
    pub fn is_bundled(&self, name: &str) -> bool {
        self.bundled.contains_key(name)
    }

    /// Whether a library has a struct or an enum of this name.
    pub fn is_own_type(&self, name: &str) -> bool {
        self.bundled.get(name).is_some_and(|&kind| kind != ItemKind::Trait)
    }

    pub fn named(&self, name: &str) -> impl Iterator<Item = PartId> + use<'_> {
        self.by_name.get(name).into_iter().flatten().copied()
    }

    pub fn cuts(&self) -> IndexVec<CrateId, Cuts> {
        let units = &self.index.program.units;
        let mut cuts: IndexVec<CrateId, Cuts> = units.iter().map(|_| Cuts::default()).collect();
        for part in self.all.iter().filter(|part| !part.is_kept) {
            let (code, cuts) = (&units[part.krate].code, &mut cuts[part.krate]);
            if part.kind == PartKind::Derive {
                cuts.cut_entries(code, self.index.nodes[part.node].item.range.clone(), |entry| {
                    let is_marker = part.name == "Default" && code.text(entry.start) == "default";
                    is_marker || entry == part.tokens
                });
            } else {
                cuts.cut(part.tokens.clone());
            }
        }
        cuts
    }

    /// A trait and its `impl`s must agree on their functions, and some traits need others.
    fn companions_of(&self, part: &Part<'a>) -> Vec<PartId> {
        let namesakes = self
            .named(part.name)
            .filter(|&it| self.all[it].is_function() && self.all[it].trait_name == part.trait_name);
        match part.kind {
            PartKind::Method(_) => {
                let is_declared =
                    |it: PartId| matches!(self.all[it].kind, PartKind::Declaration { .. });
                // A trait's method may pass the call on to an inherent one. Without that, it would
                // call itself.
                let code = self.index.code_of(part.node);
                let calls_namesake =
                    code.names(part.tokens.clone()).filter(|&it| it == part.name).count() > 1;
                let inherent = self.named(part.name).filter(|&it| {
                    let Part { kind, self_type, .. } = self.all[it];
                    calls_namesake && kind == PartKind::Method(None) && self_type == part.self_type
                });
                namesakes.filter(|&it| is_declared(it)).chain(inherent).collect()
            }
            PartKind::Declaration { .. } => namesakes.collect(),
            PartKind::Impl | PartKind::Derive => {
                let traits = COMPANIONS.iter().filter(|(first, _)| *first == part.name);
                let module = |part: &Part| self.index.nodes[part.node].module;
                let is_its_own = |other: &Part<'a>| {
                    (other.self_type, module(other)) == (part.self_type, module(part))
                        && other.arguments.iter().all(|it| part.arguments.contains(it))
                        // A type may have many indices, and each `IndexMut` needs just its own.
                        && (part.name != "IndexMut" || self.after_trait(other).eq(self.after_trait(part)))
                };
                let others = traits.flat_map(|(_, second)| self.named(second));
                others.filter(|&it| is_its_own(&self.all[it])).collect()
            }
        }
    }

    /// The rest of an `impl`'s header: `<Pos> for Grid` in `impl Index<Pos> for Grid`.
    fn after_trait(&self, part: &Part<'a>) -> impl Iterator<Item = &'a str> {
        let (code, item) = (self.index.code_of(part.node), &self.index.nodes[part.node].item);
        let header = (item.keyword..item.header_end()).map(|at| code.text(at));
        header.skip_while(|&text| text != part.name).skip(1)
    }

    fn add(&mut self, part: Part<'a>) -> PartId {
        self.by_name.entry(part.name).or_default().push(self.all.next_idx());
        self.all.push(part)
    }

    fn add_derives(&mut self, id: NodeId) {
        let (code, item) = (self.index.code_of(id), &self.index.nodes[id].item);
        let derives = attributes_in(code, item.attributes()).filter(|it| it.name(code) == "derive");
        for tokens in derives.flat_map(|it| code.comma_separated(code.inside(it.meta.start + 1))) {
            let name = code.text(tokens.end - 1);
            let (trait_name, self_type) = (Some(name), item.name);
            self.add(Part {
                name,
                trait_name,
                self_type,
                tokens,
                ..self.part_of(id, PartKind::Derive)
            });
        }
    }

    /// Adds the trait or the `impl` at `id` with its functions, and gives those that must be kept.
    fn add_container(&mut self, id: NodeId, is_live: &dyn Fn(NodeId) -> bool) -> Vec<PartId> {
        let (index, header, mut needed) = (self.index, self.header_of(id), Vec::new());
        let members = || index.nodes[id].members().iter().copied().filter(|&it| is_live(it));
        let functions = || members().filter(|&it| index.kind(it) == ItemKind::Function);
        let is_impl = index.kind(id) == ItemKind::Impl;
        let owner =
            header.trait_name.filter(|_| is_impl).map(|name| Part { name, ..header.clone() });
        let owner = owner.map(|part| self.add(part));
        // Neither a macro's functions nor a trait's own tell which `impl` they were made for.
        let is_blanket = header.self_type.is_none() && functions().next().is_none();
        if is_blanket || members().any(|it| index.kind(it) == ItemKind::MacroCall) {
            needed.extend(owner);
        }
        let is_outside = header.trait_name.is_some_and(|name| !self.is_bundled(name));
        let first = functions().next().and_then(|it| index.nodes[it].item.name);
        for node in functions() {
            let item = &index.nodes[node].item;
            let (name, tokens) = (item.name.unwrap_or_default(), item.range.clone());
            let declaration = PartKind::Declaration { has_default: item.body.is_some() };
            let kind = if is_impl { PartKind::Method(owner) } else { declaration };
            let part = self.add(Part { kind, name, node, tokens, ..header.clone() });
            // Most of std's traits need one function, and people write that one first.
            needed.extend(
                (is_outside && (item.name == first || ITERATOR_METHODS.contains(&name)))
                    .then_some(part),
            );
        }
        needed
    }

    /// What the parts of the trait or the `impl` at `id` have in common.
    fn header_of(&self, id: NodeId) -> Part<'a> {
        let (code, item) = (self.index.code_of(id), &self.index.nodes[id].item);
        let part = self.part_of(id, PartKind::Impl);
        if item.kind == ItemKind::Trait {
            return Part { trait_name: item.name, ..part };
        }
        let ImplHeader { generics, implemented, self_type } = ImplHeader::of(code, item);
        let bounds = code
            .names(generics.clone())
            .chain(code.names(self_type.end..item.header_end()))
            .collect();
        let declared = generics.filter(|&at| matches!(code.back(at, 1), "<" | "," | "const"));
        let parameters: Vec<_> = declared.filter_map(|at| code.name(at)).collect();
        let last_name = |range| code.names(code.before_generics(range)).last();
        let start = implemented.as_ref().map_or(self_type.start, |it| it.start);
        let names = (start..self_type.end).filter(|&at| code.text(at + 1) != "::");
        let trait_name = implemented.and_then(last_name);
        let self_type = last_name(self_type).filter(|name| !parameters.contains(name));
        let mut arguments: Vec<_> = names.filter_map(|at| code.name(at)).collect();
        arguments
            .retain(|it| !parameters.contains(it) && ![trait_name, self_type].contains(&Some(it)));
        Part { trait_name, self_type, arguments, bounds, ..part }
    }

    fn part_of(&self, node: NodeId, kind: PartKind) -> Part<'a> {
        let (krate, tokens) =
            (self.index.nodes[node].krate, self.index.nodes[node].item.range.clone());
        let (trait_name, self_type, arguments, bounds) = Default::default();
        Part {
            kind,
            name: "",
            trait_name,
            self_type,
            arguments,
            bounds,
            node,
            krate,
            tokens,
            is_kept: false,
        }
    }
}

impl Part<'_> {
    pub fn is_function(&self) -> bool {
        !matches!(self.kind, PartKind::Impl | PartKind::Derive)
    }
}
