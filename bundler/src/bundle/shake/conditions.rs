//! When the items that nothing names must live: `impl`s, and whatever hides one.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::bundle::resolve::{HiddenImpl, Index, MacroEffects, Meaning, NodeId, Scope};
use crate::bundle::syntax::words::is_root_attribute;
use crate::bundle::syntax::{Code, ImplHeader, ItemKind, Path, PathRoot, past_generics, path_at};

/// Met when any of these nodes lives.
type Clause = Vec<NodeId>;

/// How many aliases in a row are followed.
const DEEPEST_ALIAS: usize = 16;

/// Traits whose argument can be inferred from the one `impl` there is, and never be named.
const INFERRED_FROM_IMPL: [&str; 6] = ["AsMut", "AsRef", "Borrow", "BorrowMut", "Into", "TryInto"];

#[derive(Clone, Copy, Eq, PartialEq)]
pub enum Implemented {
    /// A bundled trait, which drops the same methods as its `impl`s.
    Bundled,
    Outside,
    Unsure,
}

#[derive(Default)]
pub struct Conditions {
    /// A node, and how many of the clauses that let it live are not met yet.
    waits: Vec<(NodeId, usize)>,
    /// Each clause's wait, until it is met.
    clauses: Vec<Option<usize>>,
    watchers: FxHashMap<NodeId, Vec<usize>>,
    trait_impls: FxHashMap<NodeId, Implemented>,
}

impl Conditions {
    pub fn new(index: &Index) -> Self {
        let mut conditions = Self::default();
        for (id, node) in index.nodes.iter_enumerated() {
            let (code, item) = (index.code_of(id), &node.item);
            let reader = Reader { index, code, scope: index.scope_at(id), generics: 0..0 };
            if item.attributes().any(|at| is_root_attribute(code.text(at))) {
                conditions.wait(index, id, Vec::new());
            }
            match (item.kind, node.effects()) {
                (ItemKind::Impl, _) => {
                    let header =
                        ImplHeader::read(code, item.keyword, item.body.unwrap_or(item.range.end));
                    conditions.trait_impls.extend(reader.implemented(&header).map(|it| (id, it)));
                    conditions.wait(index, id, reader.header(&header));
                }
                (ItemKind::Function | ItemKind::Constant, _) => {
                    let body = item
                        .body
                        .map_or(item.keyword + 2..item.range.end, |open| code.inside(open));
                    if code.has(body.clone(), "impl")
                        || code.has(body.clone(), "!")
                        || code.has(body.clone(), "#")
                    {
                        conditions.wait_for_hidden(
                            index,
                            id,
                            &index.macros.survey(code, node.krate, body, None),
                            true,
                        );
                    }
                }
                (_, Some(survey))
                    if node.parent.is_some_and(|it| index.kind(it) == ItemKind::Module) =>
                {
                    conditions.wait_for_hidden(index, id, survey, false);
                }
                _ => {}
            }
        }
        conditions
    }

    /// The nodes whose conditions are met now that `node` lives.
    pub fn note_live(&mut self, node: NodeId) -> Vec<NodeId> {
        let mut ready = Vec::new();
        for clause in self.watchers.remove(&node).unwrap_or_default() {
            if let Some(wait) = self.clauses[clause].take() {
                self.waits[wait].1 -= 1;
                ready.extend((self.waits[wait].1 == 0).then_some(self.waits[wait].0));
            }
        }
        ready
    }

    pub fn implements_trait(&self, node: NodeId) -> bool {
        self.trait_impls.contains_key(&node)
    }

    pub fn may_implement_bundled_trait(&self, node: NodeId) -> bool {
        self.trait_impls.get(&node).is_some_and(|&it| it != Implemented::Outside)
    }

    /// Whether `node` is an `impl` whose members code outside the bundle may call.
    pub fn is_whole(&self, node: NodeId) -> bool {
        self.trait_impls.get(&node).is_some_and(|&it| it != Implemented::Bundled)
    }

    /// Lets `node` live once all `clauses` are met. Nothing lives in a crate that is not used.
    fn wait(&mut self, index: &Index, node: NodeId, mut clauses: Vec<Clause>) {
        clauses.push(vec![index.modules[index.crates[index.nodes[node].krate].root].node]);
        self.waits.push((node, clauses.len()));
        for clause in clauses {
            for watched in clause {
                self.watchers.entry(watched).or_default().push(self.clauses.len());
            }
            self.clauses.push(Some(self.waits.len() - 1));
        }
    }

    /// By the orphan rule, an `impl` names a type or a trait of the crate that it is expanded in,
    /// in its header or through a macro's input. It can matter only when one of those lives.
    fn wait_for_hidden<'a>(
        &mut self,
        index: &Index<'a>,
        id: NodeId,
        survey: &MacroEffects<'a>,
        is_block: bool,
    ) {
        let node = &index.nodes[id];
        let code = index.code_of(id);
        let has_root_attribute =
            || node.item.range.clone().any(|at| is_root_attribute(code.text(at)));
        if survey.is_root && (!is_block || has_root_attribute()) {
            return self.wait(index, id, Vec::new());
        }
        let is_blocks_own =
            |name: &&str| is_block && !survey.items.from_input && survey.items.known.contains(name);
        let has_real_impls = survey.impls.iter().any(|it| !it.is_sketch);
        for HiddenImpl { krate, header, .. } in
            survey.impls.iter().filter(|it| !it.is_sketch || !has_real_impls)
        {
            let code = index.program.code(*krate);
            let span = header.generics.end..header.self_type.end;
            let heads = header
                .implemented
                .iter()
                .chain([&header.self_type])
                .filter_map(|it| code.name(it.start));
            if heads.clone().any(|name| is_blocks_own(&name)) {
                continue;
            }
            let input =
                survey.input.iter().map(|(name, _)| *name).filter(|_| code.has(span.clone(), "$"));
            let written: Vec<_> = span.clone().filter_map(|at| code.name(at)).collect();
            let mut local = local_types(index, id, input.collect());
            // Unless the input can name the trait or a trait object, a trait in it is only a bound.
            let is_trait_given = header.implemented.as_ref().is_some_and(|it| {
                it.clone().take_while(|&at| code.text(at) != "<").any(|at| code.text(at) == "$")
            });
            if !is_trait_given
                && !written.contains(&"dyn")
                && survey.input.iter().all(|(name, _)| *name != "dyn")
            {
                local.retain(|&it| index.kind(it) != ItemKind::Trait);
            }
            local.extend(local_types(index, id, written));
            if local.is_empty() && is_block {
                continue;
            }
            // An import or a module around the header changes what its names mean.
            let reader = Reader {
                index,
                code,
                scope: Scope { author: *krate, ..index.scope_at(id) },
                generics: 0..0,
            };
            let mut clauses = if survey.has_imports || survey.has_modules || is_block {
                Vec::new()
            } else {
                reader.header(header)
            };
            clauses.extend((!local.is_empty()).then_some(local));
            self.wait(index, id, clauses);
        }
    }
}

/// Whose trait the `impl` with this header is of; `None` for an inherent one.
pub fn implemented<'a>(
    index: &Index<'a>,
    code: &Code<'a>,
    scope: Scope,
    header: &ImplHeader,
) -> Option<Implemented> {
    Reader { index, code, scope, generics: 0..0 }.implemented(header)
}

/// The types and traits of `user`'s crate that `names` could stand for, in whatever module.
fn local_types<'a>(index: &Index<'a>, user: NodeId, mut names: Vec<&'a str>) -> Clause {
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    while let Some(name) = names.pop() {
        if !seen.insert(name) {
            continue;
        }
        names.extend(index.macros.renames.get(name).into_iter().flatten());
        for id in index.bound_in_crate(index.nodes[user].krate, name) {
            let node = &index.nodes[id];
            if node.is_type() || node.effects().is_some_and(|it| it.has_types || it.is_root) {
                found.push(id);
            }
            let may_rename =
                node.effects().is_some_and(|it| it.has_aliases || it.has_imports || it.is_root);
            let is_alias = node.item.kind == ItemKind::Alias || (may_rename && id != user);
            names.extend(
                node.item
                    .range
                    .clone()
                    .filter(|_| is_alias)
                    .filter_map(|at| index.code_of(id).name(at)),
            );
        }
    }
    found
}

#[derive(Clone)]
struct Reader<'r, 'a> {
    index: &'r Index<'a>,
    code: &'r Code<'a>,
    scope: Scope,
    /// The generic parameters in force, which hide types of the same names.
    generics: Range<usize>,
}

impl<'a> Reader<'_, 'a> {
    fn implemented(&self, header: &ImplHeader) -> Option<Implemented> {
        let path = path_at(self.code, header.implemented.as_ref()?.start);
        let meanings = path.map(|path| self.meanings(&path)).unwrap_or_default();
        let is_trait =
            |it: &Meaning| it.node().is_some_and(|node| self.index.kind(node) == ItemKind::Trait);
        Some(match &meanings[..] {
            [Meaning::Outside] => Implemented::Outside,
            [_, ..] if meanings.iter().all(is_trait) => Implemented::Bundled,
            _ => Implemented::Unsure,
        })
    }

    fn header(&self, header: &ImplHeader) -> Vec<Clause> {
        let reader = Self { generics: header.generics.clone(), ..self.clone() };
        let mut clauses = reader.needed_by(header.self_type.clone(), 0);
        if let Some(implemented) = &header.implemented
            && !INFERRED_FROM_IMPL.iter().any(|name| self.code.has(implemented.clone(), name))
        {
            clauses.extend(reader.needed_by(implemented.clone(), 0));
        }
        clauses
    }

    /// What must live for the type in `range` to exist. The arguments of a bundled type do not
    /// count, as `Wrapper::new()` can infer them without naming them.
    fn needed_by(&self, range: Range<usize>, depth: usize) -> Vec<Clause> {
        let code = self.code;
        if depth > DEEPEST_ALIAS || ["as", "!", "{"].iter().any(|it| code.has(range.clone(), it)) {
            return Vec::new();
        }
        let mut clauses = Vec::new();
        let mut at = range.start;
        while at < range.end {
            let Some(path) = path_at(code, at) else {
                at += 1;
                continue;
            };
            at = path.range.end.max(at + 1);
            let meanings = self.meanings(&path);
            let nodes: Vec<_> = meanings.iter().filter_map(|it| it.node()).collect();
            if meanings != [Meaning::Outside] && code.text(at) == "<" {
                at = past_generics(code, at..range.end);
            }
            let is_alias = |&node: &NodeId| self.index.kind(node) == ItemKind::Alias;
            let is_definition =
                |node: &NodeId| self.index.nodes[*node].is_type() && !is_alias(node);
            match nodes[..] {
                _ if nodes.is_empty() || nodes.len() < meanings.len() || code.text(at) == "=" => {}
                [alias] if is_alias(&alias) => clauses.extend(self.needed_by_alias(alias, depth)),
                _ if nodes
                    .iter()
                    .all(|node| is_definition(node) || self.surely_defines(*node, &path)) =>
                {
                    clauses.push(nodes);
                }
                _ => {}
            }
        }
        clauses
    }

    /// Whether the macro call at `node` makes a new type, and not another name for an old one.
    fn surely_defines(&self, node: NodeId, path: &Path) -> bool {
        self.index.nodes[node]
            .effects()
            .is_some_and(|it| !it.has_imports && !it.has_aliases && !it.is_root)
            && path.last().is_some_and(|name| name.starts_with(char::is_uppercase))
    }

    fn needed_by_alias(&self, alias: NodeId, depth: usize) -> Vec<Clause> {
        let (code, item) = (self.index.code_of(alias), &self.index.nodes[alias].item);
        let equals = past_generics(code, item.keyword + 2..item.range.end);
        let reader = Self {
            index: self.index,
            code,
            scope: self.index.scope_at(alias),
            generics: item.keyword + 2..equals,
        };
        if code.text(equals) == "=" {
            reader.needed_by(equals + 1..item.range.end, depth + 1)
        } else {
            Vec::new()
        }
    }

    fn meanings(&self, path: &Path<'a>) -> Vec<Meaning> {
        let declares = |at| {
            matches!(self.code.back(at, 1), "<" | "," | "const")
                && self.code.name(at) == path.segments.first().copied()
        };
        if path.root == PathRoot::Relative && self.generics.clone().any(declares) {
            return Vec::new();
        }
        let mut meanings = self.index.follow(path, self.scope, false, &mut Vec::new());
        if meanings.is_empty()
            && path.root == PathRoot::Relative
            && self.index.view(self.scope.module).is_open
        {
            meanings.push(Meaning::Outside);
        }
        // A function or a macro may share a type's name.
        meanings.retain(|it| {
            it.node().is_none_or(|node| {
                !matches!(self.index.kind(node), ItemKind::Function | ItemKind::MacroRules)
            })
        });
        meanings
    }
}
