//! Makes a random program from a seed.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::model::{
    Crate, CrateId, Dependency, Export, Kind, Layout, Module, ModuleId, Program, Visibility,
};
use super::templates::MODULES;

const EDITIONS: [u16; 4] = [2015, 2018, 2021, 2024];
const LIBRARIES: [&str; 4] = ["base", "num-kit", "algo", "my_lib"];
/// The binary's package. The last library is sometimes in it too.
pub const SOLUTION: &str = "my-solution";

pub fn program(seed: u64) -> Program {
    let rng = Rng::with_seed(seed);
    let mut program = Program { rng, crates: vec![], modules: vec![], exports: vec![], serial: 0 };
    let bundle_edition = if program.one_in(12) { 2015 } else { EDITIONS[program.rng.usize(1..4)] };
    let libraries = program.rng.usize(1..=LIBRARIES.len());
    for (index, package) in LIBRARIES.into_iter().take(libraries).enumerate() {
        let is_own = index > 0 && index + 1 == libraries && program.one_in(3);
        let is_alike = is_own || bundle_edition == 2015 || program.one_in(2);
        let edition = if is_alike { bundle_edition } else { EDITIONS[program.rng.usize(..4)] };
        program.add_crate(if is_own { SOLUTION } else { package }, edition);
        program.populate(7, 24, bundle_edition);
    }
    program.add_crate(SOLUTION, bundle_edition);
    program.populate(3, 6, bundle_edition);
    program.add_main();
    program
}

impl Program {
    fn add_crate(&mut self, package: &'static str, edition: u16) {
        let (id, root) = (self.crates.len(), self.modules.len());
        let (dependencies, optional) = match self.crates.last() {
            // Two crates of one package have the same dependencies.
            Some(own) if own.package == package => {
                let library = Dependency::plain(id - 1, package.to_owned());
                (own.dependencies.iter().cloned().chain([library]).collect(), own.optional)
            }
            _ => self.choose_dependencies(id),
        };
        self.crates.push(Crate { package, edition, root, dependencies, optional });
        self.add_module(None, String::new());

        for index in 0..self.crates[id].dependencies.len() {
            let alias = self.one_in(3).then(|| self.unique("outside_"));
            let (is_declared, macro_use) = (edition == 2015 || self.one_in(3), self.one_in(2));
            let dependency = &mut self.crates[id].dependencies[index];
            dependency.declared_as = is_declared.then(|| alias.unwrap_or(dependency.crate_name()));
            dependency.macro_use = is_declared && macro_use;
        }
    }

    /// Always the crate before, and others by chance, which makes diamonds.
    fn choose_dependencies(&mut self, id: CrateId) -> (Vec<Dependency>, Option<CrateId>) {
        let (mut dependencies, mut optional) = (Vec::new(), None);
        for on in 0..id {
            if on + 1 < id && self.one_in(3) {
                optional = Some(on);
                continue;
            }
            let key = if self.one_in(4) {
                self.unique("re-named")
            } else {
                self.crates[on].package.into()
            };
            let (default_features, extra_feature) = (self.one_in(2), self.one_in(3));
            dependencies.push(Dependency {
                default_features,
                extra_feature,
                ..Dependency::plain(on, key)
            });
        }
        (dependencies, optional)
    }

    fn add_module(&mut self, parent: Option<ModuleId>, name: String) {
        let layouts = [Layout::Inline, Layout::File, Layout::Folder, Layout::PathAttribute];
        let module = Module {
            owner: self.crates.len() - 1,
            parent,
            name,
            layout: layouts[self.rng.usize(..layouts.len())],
            visibility: parent.map(|parent| self.visibility(parent)).unwrap_or_default(),
            taken: BTreeSet::new(),
            opening: String::new(),
            items: String::new(),
        };
        self.modules.push(module);
    }

    /// Gives the newest crate up to so many modules and items.
    fn populate(&mut self, modules: usize, items: usize, bundle_edition: u16) {
        let root = self.binary().root;
        for _ in 0..self.rng.usize(..=modules) {
            let parent = self.rng.usize(root..self.modules.len());
            let name = self.claim(parent, &MODULES);
            self.add_module(Some(parent), name);
        }
        for _ in 0..self.rng.usize(items / 2..=items) {
            let module = self.rng.usize(root..self.modules.len());
            if self.one_in(5) {
                self.add_reexport(module);
            } else {
                self.add_template(module, bundle_edition);
            }
        }
    }

    /// For an item of `module`.
    pub fn visibility(&mut self, module: ModuleId) -> Visibility {
        let lineage = self.lineage(module);
        let (text, within) = match (self.rng.u8(..14), &lineage[..]) {
            (0, _) => (String::new(), module),
            (1, &[root, ..]) => ("pub(crate)".into(), root),
            (2, &[.., parent, _]) => ("pub(super)".into(), parent),
            (3, &[_, top, ..]) => (format!("pub(in crate{})", self.segments(&[top])), top),
            _ => return Visibility { text: "pub".into(), within: None },
        };
        Visibility { text, within: Some(within) }
    }

    /// A function of the crate `owner` that every crate may call.
    pub fn public_function(&mut self, owner: CrateId) -> Option<Export> {
        let is_open = |module: &ModuleId| self.modules[*module].visibility.within.is_none();
        let is_public = |export: &&Export| {
            (export.kind == Kind::Function && export.within.is_none())
                && self.modules[export.module].owner == owner
                && self.lineage(export.module).iter().all(is_open)
        };
        let candidates: Vec<_> = self.exports.iter().filter(is_public).collect();
        self.rng.choice(candidates).cloned()
    }

    fn add_reexport(&mut self, module: ModuleId) -> Option<()> {
        let export = self.reachable(module, |it| it.within.is_none() && it.module != module)?;
        let (home, name) = (self.home_of(&export, module), export.name.clone());
        let (import, name, is_unique) = match self.rng.u8(..3) {
            // A name that the module imports privately would hide the glob's.
            _ if export.is_unique
                && self.one_in(2)
                && self.modules[module].taken.insert(name.clone()) =>
            {
                ("*".to_owned(), name, true)
            }
            0 | 1 if self.modules[module].taken.insert(name.clone()) => {
                (name.clone(), name, export.is_unique)
            }
            _ => {
                let alias = self.unique("again_");
                self.modules[module].taken.insert(alias.clone());
                (format!("{name} as {alias}"), alias, true)
            }
        };
        self.add(module, &format!("pub use {home}::{import};"));
        self.exports.push(Export { module, name, is_unique, ..export });
        Some(())
    }

    fn add_main(&mut self) {
        let root = self.binary().root;
        let mut prints = vec!["println!(\"x = {}\", x);".to_owned()];
        for _ in 0..self.rng.usize(2..14) {
            if let Some(export) = self.reachable(root, |_| true) {
                prints.push(format!("println!(\"{{}}\", {});", self.use_of(&export, root)));
            }
        }
        let prints = prints.join("\n        ");
        self.add(
            root,
            &format!("fn main() {{\n    for x in 1..3_u32 {{\n        {prints}\n    }}\n}}"),
        );
    }
}
