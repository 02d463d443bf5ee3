// TRANSITION: old spellings. This file goes with their last use.
// Also: `follow(.., false, ..)` is now `resolve(..).meanings`, `follow(.., true, ..)` is now
// `resolve_use(..).meanings`, and `lookup` is now `bindings_of`.
#![allow(dead_code)]

use std::rc::Rc;

use super::{Index, MacroEffects, Macros, Meaning, ModuleId, Node, NodeId, Scope};
use crate::bundle::syntax::Path;
use crate::project::CrateId;

impl<'a> Index<'a> {
    pub fn follow(
        &self,
        path: &Path<'a>,
        scope: Scope,
        is_import: bool,
        _: &mut Vec<()>,
    ) -> Vec<Meaning> {
        if is_import { self.resolve_use(path, scope) } else { self.resolve(path, scope) }.meanings
    }

    pub fn lookup(&self, module: ModuleId, name: &str) -> Vec<(ModuleId, NodeId)> {
        self.bindings_of(module, name).into_iter().map(|it| (it.module, it.node)).collect()
    }

    pub fn textual(&self, krate: CrateId, name: &str) -> impl Iterator<Item = NodeId> {
        self.textual_macros(krate, name)
    }

    pub fn textual_in(&self, module: ModuleId, name: &str) -> impl Iterator<Item = NodeId> {
        self.textual_macros_in(module, name)
    }

    pub fn lineage(&self, module: ModuleId) -> Vec<ModuleId> {
        self.module_path(module)
    }
}

impl<'a> Node<'a> {
    pub fn survey(&self) -> Option<&MacroEffects<'a>> {
        self.effects()
    }
}

impl<'a> Macros<'a> {
    pub fn called(&self, name: &'a str) -> Rc<MacroEffects<'a>> {
        self.effects_of(name)
    }
}
