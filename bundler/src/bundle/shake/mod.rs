//! The shaker finds the items that a program can reach. They are live, and the bundle has no
//! others.
//!
//! ```text
//! fn main() { Square::new().area(); }     The solution is live.
//!
//! struct Square;                          live: `main` names it
//! impl Square {
//!     fn new() -> Self { … }              live: its type lives, and its name is used
//!     fn area(&self) { … }                live, for the same reason
//!     fn perimeter(&self) { … }           dead: no live code calls any `perimeter`
//! }
//! impl Drop for Square { … }              live: nothing names an `impl`, but its type lives
//! struct Circle;                          dead
//! impl Circle { fn area(&self) { … } }    dead: the name is used, but the type is dead
//! ```
//!
//! It works as the mark phase of a garbage collector does. The roots are marked live, each live
//! node is visited once, and the visit marks what the node needs. When in doubt, a node lives: a
//! bundle that lacks a `Drop` still compiles, and gives a wrong answer.
//!
//! A new case goes in the file that answers its question, with a row in `tests.rs`:
//!
//! | Question | File |
//! |---|---|
//! | Which modules turn out to hold nothing? | `empty_modules` |
//! | Which names does this piece of live code use? | `scan`, with `variables` |
//! | Which macros can this call mean? | `macro_calls` |
//! | Which items, imports and globs does a used name need? | `names`, with `suppliers` |
//! | Which members of an `impl` or a trait live? | `members`, with `objects`; in a macro's rules, `macro_impls` |
//! | When does an item live that no code names? | `conditions`, with `impl_header`, `own_types` and `waiting` |
//!
//! Each of those files calls only on the ones below it in the table.

mod conditions;
mod empty_modules;
mod impl_header;
mod macro_calls;
mod macro_impls;
mod members;
mod names;
mod objects;
mod own_types;
mod scan;
mod suppliers;
#[cfg(test)]
mod tests;
mod variables;
mod waiting;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use index_vec::{IndexVec, index_vec};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::bundle::resolve::{Detail, Index, Meaning, ModuleId, NodeId, Scope};
use crate::bundle::syntax::{Code, FileId, ItemKind};
use crate::project::{CrateId, SOLUTION};

/// What the shaker has found.
#[derive(Default)]
pub struct Liveness<'a> {
    pub is_live: IndexVec<NodeId, bool>,
    /// The dead methods in macros' rules, which have no nodes. The key is a method's crate and the
    /// position of its first token, and the value is the position after its last.
    pub dead_in_rules: FxHashMap<(CrateId, usize), usize>,
    /// For each macro, or call that defines one, the places where it is expanded.
    pub sites: FxHashMap<NodeId, BTreeSet<CallSite>>,
    /// The `#[macro_export]` macros that are reached through their crate's root, with their names.
    pub exports: BTreeSet<(NodeId, &'a str)>,
    /// The macros that a module calls by name, through a `#[macro_use] extern crate`.
    pub prelude_macros: BTreeMap<(ModuleId, &'a str), Meaning>,
}

/// Where a macro is called. Its rules mean what they would if they were written there. When one
/// macro calls another, the site of both is that of the outermost call.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub struct CallSite {
    pub module: ModuleId,
    pub file: FileId,
}

/// What is live from the start, besides the solution. Snippets that were pasted into the solution
/// are no part of it, and are shaken as a library is.
#[derive(Clone, Copy)]
pub enum Roots<'r, 'a> {
    /// Nothing more.
    Solution,
    /// Every item of every crate that is loaded, so that nothing is shaken.
    Everything,
    /// For a snippet: the `wanted` nodes, and each of `names` and `methods` as if code in its module
    /// used it.
    Names {
        names: &'r [(ModuleId, &'a str)],
        methods: &'r [(ModuleId, &'a str)],
        wanted: &'r [NodeId],
        /// These stay dead, whatever seems to use them.
        unneeded: &'r [NodeId],
    },
}

/// Finds all that is live.
pub fn shake<'a>(index: &Index<'a>, roots: Roots<'_, 'a>) -> Liveness<'a> {
    let mut shaker = Shaker {
        index,
        liveness: Liveness { is_live: index_vec![false; index.nodes.len()], ..Liveness::default() },
        tasks: Vec::new(),
        waiting: waiting::Waiting::new(index),
        members: members::Members::new(index, roots),
        suppliers: &suppliers::Suppliers::new(index),
        names: names::UsedNames::new(index),
        fixed_names: FxHashSet::default(),
        unneeded: FxHashSet::default(),
    };
    if let Roots::Names { unneeded, .. } = roots {
        shaker.unneeded.extend(unneeded);
    }
    shaker.mark_roots(roots);
    while let Some(task) = shaker.tasks.pop() {
        match task {
            Task::MarkLive(node) => shaker.mark_live(node),
            Task::Visit(node) => shaker.visit(node),
            Task::Scan(context, range) => shaker.scan(context, range),
            Task::ScanRules(node, site) => shaker.scan_rules(node, site),
        }
    }
    if !matches!(roots, Roots::Everything) {
        shaker.drop_empty_modules();
    }
    shaker.liveness.dead_in_rules = shaker.members.dead_in_rules();
    shaker.liveness
}

struct Shaker<'r, 'a> {
    index: &'r Index<'a>,
    liveness: Liveness<'a>,
    /// What is left to do. A list takes the place of recursion, as chains of uses can be long.
    tasks: Vec<Task<'a>>,
    waiting: waiting::Waiting<'r, 'a>,
    members: members::Members<'a>,
    suppliers: &'r suppliers::Suppliers<'a>,
    names: names::UsedNames<'a>,
    unneeded: FxHashSet<NodeId>,
    /// The names in the imports that cannot be dropped: the solution's, and those in a function or
    /// a macro. A module of such a name must stay, even if it is empty.
    fixed_names: FxHashSet<&'a str>,
}

enum Task<'a> {
    /// Mark this member, which was waiting for its name to be used.
    MarkLive(NodeId),
    /// Mark what this newly live node needs.
    Visit(NodeId),
    /// Mark what these tokens use.
    Scan(Context<'a>, Range<usize>),
    /// Mark what this macro's rules use when it is called from this site.
    ScanRules(NodeId, CallSite),
}

/// All that decides what the names in some live tokens mean.
#[derive(Clone, Copy)]
struct Context<'a> {
    code: &'a Code<'a>,
    scope: Scope,
    /// The site of the macro calls among the tokens.
    site: CallSite,
    ambiguity: Ambiguity,
    /// Whether the tokens are rules under `#[macro_export(local_inner_macros)]`, in which `name!`
    /// means `$crate::name!`.
    has_local_inner_macros: bool,
    /// Whether the tokens are rules with no `use` and no `mod`, so that a name in them means just
    /// what it does at the call site.
    is_in_simple_rules: bool,
    /// Whether the tokens are the solution's, and are among no macro's rules.
    is_plain_solution: bool,
}

/// How much a macro may change the meaning of a name in its input, from least to most.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
enum Ambiguity {
    /// The name is in ordinary code, or in the input of a macro such as `println!`.
    None,
    /// The macro may also use it as a method or a macro, as in `value.$name()`.
    AnyRole,
    /// The macro may also put it in a path to any module, as in `shapes::$name`.
    AnyModule,
}

impl<'a> Shaker<'_, 'a> {
    fn mark_live(&mut self, node: NodeId) {
        if !self.unneeded.contains(&node)
            && !std::mem::replace(&mut self.liveness.is_live[node], true)
        {
            self.tasks.push(Task::Visit(node));
        }
    }

    /// Marks each macro among `meanings` as live, and as called from `site`.
    fn mark_called(&mut self, meanings: &[Meaning], site: CallSite) {
        for node in self.index.macros_among(meanings) {
            self.mark_live(node);
            if self.liveness.sites.entry(node).or_default().insert(site) {
                self.tasks.push(Task::ScanRules(node, site));
            }
        }
    }

    fn mark_roots(&mut self, roots: Roots<'_, 'a>) {
        let index = self.index;
        self.mark_live(index.root_node(SOLUTION));
        for (id, node) in index.nodes.iter_enumerated() {
            let is_loaded = !index.code_of(id).is_empty();
            if index.is_solutions_own(node.krate, node.item.keyword)
                || (is_loaded && matches!(roots, Roots::Everything))
            {
                self.mark_live(id);
            }
        }
        let Roots::Names { names, methods, wanted, .. } = roots else { return };
        for &(module, name) in methods {
            self.use_method(module, name);
        }
        for &node in wanted {
            self.mark_live(node);
        }
        for &(module, name) in names {
            self.mark_live(index.modules[module].node);
            self.use_name(module, name);
            self.fixed_names.insert(name);
            // A snippet's macros will be called from the file that it is pasted into.
            for node in index.macros_among(&index.meanings(module, name)) {
                let site = CallSite { module: index.crates[SOLUTION].root, ..self.site_of(node) };
                self.mark_called(&[Meaning::Node(node)], site);
            }
        }
    }

    /// The site of the macro calls that are written in `id`.
    fn site_of(&self, id: NodeId) -> CallSite {
        let node = &self.index.nodes[id];
        CallSite {
            module: node.module,
            file: self.index.code_of(id)[node.item.keyword].origin.file,
        }
    }

    /// Marks all that the newly live node `id` needs, and all that was waiting for it.
    fn visit(&mut self, id: NodeId) {
        let node = &self.index.nodes[id];
        if let Some(parent) = node.parent {
            self.mark_live(parent);
        }
        for ready in self.waiting.release(id) {
            // An empty inherent `impl` is of no use, so it lives only as the parent of a member.
            if self.members.is_inherent_impl(ready) {
                self.offer_members(ready);
            } else {
                self.mark_live(ready);
            }
        }
        match (&node.detail, node.item.kind) {
            (Detail::Module(module), _) => self.note_live_module(*module),
            (_, ItemKind::Use | ItemKind::ExternCrate) => {
                self.require(node.module, self.index.resolve_import(id));
            }
            // The names in a macro's rules have no meaning until it is called; see `mark_called`.
            (_, ItemKind::MacroRules) => {}
            (Detail::Members(_), _) => {
                self.scan_node(id, node.item.range.start..node.item.header_end());
                // The items of an `extern` block live when they are named, as a module's do.
                if !self.members.is_inherent_impl(id) && node.item.kind != ItemKind::ExternBlock {
                    self.offer_members(id);
                }
            }
            _ => self.scan_node(id, node.item.range.clone()),
        }
    }
}
