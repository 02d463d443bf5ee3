// TRANSITION: old spellings. This file goes with their last use.
// Also: `follow(.., false, ..)` is now `resolve(..).meanings`, `follow(.., true, ..)` is now
// `resolve_use(..).meanings`, and `lookup` is now `bindings_of`.
#![allow(dead_code)]

use std::rc::Rc;

use super::{Index, MacroEffects, Macros, ModuleId, Node, NodeId};
use crate::project::CrateId;

impl Index<'_> {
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
