//! Finds the macros that a call can mean, and marks them as called.
//!
//! A macro with a path is found as any item is. A lone name has three more ways to reach one:
//!
//! ```text
//! macro_rules! square { … }  …  square!(2)           by textual scope
//! fn f() { use shapes::*; square!(2) }               by a glob inside a function
//! #[macro_use] extern crate shapes;  …  square!(2)   by the prelude of the whole crate
//! ```
//!
//! The linker must reproduce the last of these, so it is recorded in `Liveness::prelude_macros`.

use super::{Context, Shaker};
use crate::bundle::resolve::{Meaning, ModuleId, nodes_among};
use crate::bundle::syntax::{Path, PathRoot};

impl<'a> Shaker<'_, 'a> {
    /// Marks all that a call of the macro at `path` needs, and returns what the path can mean.
    pub fn call_macro(&mut self, context: Context<'a>, path: &Path<'a>) -> Vec<Meaning> {
        let mut path = path.clone();
        if context.has_local_inner_macros && path.lone_name().is_some() {
            path.root = PathRoot::MacroCrate;
        }
        let resolution = self.index.resolve(&path, context.scope);
        let mut meanings = self.require(context.scope.module, resolution);
        self.use_as_macro(context, &path, &mut meanings);
        meanings
    }

    /// Marks every macro that `path` could mean as called. `found` has the meanings that the
    /// resolver gives the path, and this adds those that only a macro's name can have.
    pub fn use_as_macro(&mut self, context: Context, path: &Path<'a>, found: &mut Vec<Meaning>) {
        let (index, module) = (self.index, context.scope.module);
        let name = path.last().unwrap_or_default();
        let is_called = context.code.text(path.range.end) == "!";
        if path.lone_name().is_some() {
            // An imported macro hides one of the prelude.
            let is_imported = index.macros_among(found).next().is_some();
            found.extend(index.textual_macros_in(module, name).map(Meaning::Node));
            let sources = self.names.local_globs(module);
            found.extend(sources.iter().flat_map(|&source| index.meanings(source, name)));
            if !is_imported {
                found.extend(self.use_prelude_macro(module, name));
            }
        } else if is_called && found.iter().all(|it| *it == Meaning::Member) {
            // The path leads nowhere, as `$module::square!` does, so any `square` may be meant.
            let everywhere = index.crates.indices().flat_map(|it| index.textual_macros(it, name));
            found.extend(everywhere.map(Meaning::Node));
        }
        self.mark_called(found, context.site);
    }

    /// Marks and returns the macros called `name` that `#[macro_use] extern crate` gives `module`.
    fn use_prelude_macro(&mut self, module: ModuleId, name: &'a str) -> Vec<Meaning> {
        let (index, mut found) = (self.index, Vec::new());
        for &exporter in &index.crates[index.modules[module].krate].macro_use {
            let root = index.crates[exporter].root;
            let mut exported = index.meanings(root, name);
            exported.retain(|it| it.node().is_none_or(|node| index.is_macro(node)));
            for node in nodes_among(&exported) {
                self.use_name(root, name);
                self.liveness.prelude_macros.insert((module, name), Meaning::Node(node));
            }
            found.extend(exported);
        }
        found
    }
}
