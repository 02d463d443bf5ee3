//! A program while it is being generated: crates, modules, and the items that others can use.

use std::collections::BTreeSet;

use fastrand::Rng;

pub type CrateId = usize;
pub type ModuleId = usize;

pub struct Program {
    pub rng: Rng,
    /// Each depends only on earlier ones, and the last is the binary.
    pub crates: Vec<Crate>,
    pub modules: Vec<Module>,
    pub exports: Vec<Export>,
    pub serial: usize,
}

pub struct Crate {
    pub package: &'static str,
    pub edition: u16,
    pub root: ModuleId,
    pub dependencies: Vec<Dependency>,
    /// A dependency that the feature `extra` switches on.
    pub optional: Option<CrateId>,
}

#[derive(Clone)]
pub struct Dependency {
    pub on: CrateId,
    /// What the manifest calls it.
    pub key: String,
    /// The name that `extern crate` gives it, if there is one.
    pub declared_as: Option<String>,
    pub macro_use: bool,
    pub default_features: bool,
    pub extra_feature: bool,
}

#[derive(Clone, Copy)]
pub enum Layout {
    Inline,
    File,
    Folder,
    PathAttribute,
}

pub struct Module {
    pub owner: CrateId,
    pub parent: Option<ModuleId>,
    pub name: String,
    pub layout: Layout,
    pub visibility: Visibility,
    /// The names that it defines or imports.
    pub taken: BTreeSet<String>,
    /// What comes before its child modules, and so is in their textual scope.
    pub opening: String,
    pub items: String,
}

#[derive(Clone, Default)]
pub struct Visibility {
    pub text: String,
    /// The module that it is confined to. `None` is public.
    pub within: Option<ModuleId>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// From `u32` to `u32`.
    Function,
    Constant,
    /// See the template `struct` for what it has.
    Type,
    /// See the template `trait`. No other trait has the method named here.
    Trait(String),
    /// From `u32` to `u32`, and reached by a path.
    Macro,
    /// The same, but reached by coming after it.
    TextualMacro,
}

#[derive(Clone)]
pub struct Export {
    pub kind: Kind,
    pub module: ModuleId,
    pub name: String,
    /// Whether nothing else has the name, so that a glob may bring it in.
    pub is_unique: bool,
    pub within: Option<ModuleId>,
    /// The length of its longest chain of calls, which bounds the running time.
    pub depth: usize,
}

impl Dependency {
    pub fn plain(on: CrateId, key: String) -> Self {
        Self {
            on,
            key,
            declared_as: None,
            macro_use: false,
            default_features: true,
            extra_feature: false,
        }
    }

    pub fn crate_name(&self) -> String {
        self.key.replace('-', "_")
    }
}

impl Program {
    pub fn binary(&self) -> &Crate {
        self.crates.last().unwrap()
    }

    pub fn crate_of(&self, module: ModuleId) -> &Crate {
        &self.crates[self.modules[module].owner]
    }

    /// From the crate's root down to `module`.
    pub fn lineage(&self, module: ModuleId) -> Vec<ModuleId> {
        let mut lineage: Vec<_> =
            std::iter::successors(Some(module), |&it| self.modules[it].parent).collect();
        lineage.reverse();
        lineage
    }

    /// `::a::b`, or nothing for no modules.
    pub fn segments(&self, modules: &[ModuleId]) -> String {
        modules.iter().flat_map(|&module| ["::", &self.modules[module].name]).collect()
    }

    pub fn one_in(&mut self, count: u8) -> bool {
        self.rng.u8(..count) == 0
    }

    pub fn unique(&mut self, stem: &str) -> String {
        self.serial += 1;
        format!("{stem}{}", self.serial)
    }

    /// A name that is new in `module`. Pools are small, so that other modules often have it too.
    pub fn claim(&mut self, module: ModuleId, pool: &[&str]) -> String {
        let stem = pool[self.rng.usize(..pool.len())];
        if self.modules[module].taken.insert(stem.into()) { stem.into() } else { self.unique(stem) }
    }

    pub fn add(&mut self, module: ModuleId, item: &str) {
        self.modules[module].items.extend([item, "\n"]);
    }
}
