//! The many ways to name an item from another module, and to get a number out of it.

use super::model::{Dependency, Export, Kind, ModuleId, Program};

const DEEPEST: usize = 4;

impl Program {
    /// Any item that `from` may use, of those that are `wanted`.
    pub fn reachable(
        &mut self,
        from: ModuleId,
        wanted: impl Fn(&Export) -> bool,
    ) -> Option<Export> {
        let usable = |export: &&Export| {
            let is_near = self.modules[export.module].owner == self.modules[from].owner
                || self.dependency_for(from, export).is_some();
            is_near && export.depth <= DEEPEST && self.is_visible(export, from) && wanted(export)
        };
        let candidates: Vec<_> = self.exports.iter().filter(usable).collect();
        self.rng.choice(candidates).cloned()
    }

    pub fn is_visible(&self, export: &Export, from: ModuleId) -> bool {
        let gates =
            self.lineage(export.module).into_iter().map(|it| self.modules[it].visibility.within);
        gates.chain([export.within]).flatten().all(|gate| self.lineage(from).contains(&gate))
    }

    fn dependency_for(&self, from: ModuleId, export: &Export) -> Option<&Dependency> {
        let owner = self.modules[export.module].owner;
        self.crate_of(from).dependencies.iter().find(|dependency| dependency.on == owner)
    }

    /// The path of the module that holds `export`, valid in a `use` and in an expression.
    pub fn home_of(&mut self, export: &Export, from: ModuleId) -> String {
        let (here, there) = (self.lineage(from), self.lineage(export.module));
        let is_2015 = self.crate_of(from).edition == 2015;
        let style = self.rng.u8(..4);
        let start = if let Some(dependency) = self.dependency_for(from, export) {
            match (&dependency.declared_as, style) {
                (Some(name), 0) => format!("crate::{name}"),
                (Some(name), _) if is_2015 => format!("::{name}"),
                (Some(name), _) => name.clone(),
                (None, 0) => format!("::{}", dependency.crate_name()),
                (None, _) => dependency.crate_name(),
            }
        } else if style < 2 {
            let shared = here.iter().zip(&there).take_while(|(a, b)| a == b).count();
            let climb = vec!["super"; here.len() - shared].join("::");
            let start = if climb.is_empty() { "self" } else { &climb };
            return format!("{start}{}", self.segments(&there[shared..]));
        } else if is_2015 && style == 2 && there.len() > 1 {
            String::new()
        } else {
            "crate".to_owned()
        };
        start + &self.segments(&there[1..])
    }

    /// A way to write `export` in `from`, which gets whatever import that needs.
    pub fn name(&mut self, export: &Export, from: ModuleId) -> String {
        let name = export.name.clone();
        let dependency = self.dependency_for(from, export);
        let is_in_prelude = export.kind == Kind::Macro
            && export.is_unique
            && self.modules[export.module].parent.is_none()
            && dependency.is_some_and(|dependency| dependency.macro_use);
        if is_in_prelude || export.kind == Kind::TextualMacro || export.module == from {
            return name;
        }
        let home = self.home_of(export, from);
        let alias = self.unique("alias_");
        let is_module_name = !["self", "super", "crate"].iter().any(|it| home.ends_with(it));
        let (import, written) = match self.rng.u8(..7) {
            0 => (format!("{home}::{name} as {alias}"), alias),
            1 if is_module_name => {
                (format!("{home}::{{self as {alias}}}"), format!("{alias}::{name}"))
            }
            2 | 3 if export.is_unique => (format!("{home}::*"), name),
            2..=4 if self.modules[from].taken.insert(name.clone()) => {
                (format!("{home}::{{{name}}}"), name)
            }
            _ => return format!("{home}::{name}"),
        };
        self.add(from, &format!("use {import};"));
        written
    }

    /// An expression of `x` that uses `export`, and is a `u32` below 1,000.
    pub fn use_of(&mut self, export: &Export, from: ModuleId) -> String {
        let style = self.rng.u8(..6);
        let expression = match &export.kind {
            Kind::Function if style == 0 => {
                let home = self.home_of(export, from);
                format!("{{ use {home}::{} as local; local(x) }}", export.name)
            }
            Kind::Trait(method) if style < 3 => {
                let home = self.home_of(export, from);
                format!("{{ use {home}::{} as _; x.{method}() }}", export.name)
            }
            kind => {
                let name = self.name(export, from);
                match (kind, style) {
                    (Kind::Function, 1) => format!("vec![{name}(x), 1][0]"),
                    (Kind::Function, 2) => format!("Some(x).map({name}).unwrap()"),
                    (Kind::Function, _) => format!("{name}(x)"),
                    (Kind::Constant, _) => format!("{name} + x"),
                    (Kind::Type, 0) => format!("({name}::new(x) + 3.into()).get()"),
                    (Kind::Type, 1) => format!("format!(\"{{}}\", {name}::new(x)).len() as u32"),
                    (Kind::Type, 2) => format!("<{name}>::default().get() + {name}::LIMIT"),
                    (Kind::Type, _) => format!("{name}::new(x).get()"),
                    (Kind::Trait(_), _) => format!("<u32 as {name}>::doubled(&x)"),
                    (Kind::Macro | Kind::TextualMacro, _) => format!("{name}!(x)"),
                }
            }
        };
        format!("(({expression}) % 997)")
    }
}
