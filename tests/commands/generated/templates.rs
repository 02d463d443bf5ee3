//! Fills in the pieces of code in `templates.txt`, whose opening explains the placeholders.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::model::{Export, Kind, ModuleId, Program, Visibility};

const FUNCTIONS: [&str; 6] = ["solve", "step", "mix", "get", "count", "r#match"];
const TYPES: [&str; 6] = ["Node", "Edge", "Tree", "Item", "Monoid", "Cell"];
const CONSTANTS: [&str; 4] = ["LIMIT", "MOD", "INF", "ZERO"];
const METHODS: [&str; 6] = ["get", "step", "len", "apply", "solve", "new"];
const LOCAL_MACROS: [&str; 3] = ["repeat", "define", "pick"];
const EXPORTED_MACROS: [&str; 2] = ["input", "chmax"];
pub const MODULES: [&str; 6] = ["util", "io", "graph", "math", "inner", "prelude"];

pub struct Template {
    kind: &'static str,
    /// For code whose meaning or syntax depends on the edition, those that it is written for.
    editions: Option<RangeInclusive<u16>>,
    text: &'static str,
}

static TEMPLATES: LazyLock<Vec<Template>> = LazyLock::new(|| {
    let parse = |section: &'static str| {
        let (head, text) = section.split_once('\n').unwrap();
        let mut words = head.split(':').next().unwrap().split(' ');
        let kind = words.next().unwrap();
        let years = words.next().and_then(|range| range.split_once('-'));
        let editions = years.map(|(first, last)| first.parse().unwrap()..=last.parse().unwrap());
        Template { kind, editions, text }
    };
    include_str!("templates.txt").split("\n=== ").skip(1).map(parse).collect()
});

/// One use of a template.
struct Filling {
    module: ModuleId,
    names: HashMap<&'static str, String>,
    depth: usize,
}

impl Program {
    /// Adds a random template to `module`, unless it needs an item that is not to be had there.
    /// A bundle in an older edition than the crate's may refuse code that depends on editions.
    pub fn add_template(&mut self, module: ModuleId, bundle_edition: u16) -> Option<()> {
        let Self { rng, crates, modules, .. } = self;
        let owner = &crates[modules[module].owner];
        let (edition, root) = (owner.edition, owner.root);
        let kind = rng.choice(["function", "function", "function", "other"])?;
        let fits = |template: &&Template| {
            let editions = template.editions.as_ref();
            (template.kind == "function") == (kind == "function")
                && editions.is_none_or(|it| it.contains(&edition) && edition <= bundle_edition)
        };
        let template = rng.choice(TEMPLATES.iter().filter(fits).collect::<Vec<_>>())?;

        let (mut visibility, mut home) = (self.visibility(module), module);
        let via = self.unique("via_");
        let (kind, pool): (_, &[_]) = match template.kind {
            "function" => (Kind::Function, &FUNCTIONS[..5]),
            "constant" => (Kind::Constant, &CONSTANTS),
            "struct" => (Kind::Type, &TYPES),
            "trait" => (Kind::Trait(via.clone()), &TYPES),
            "exported-macro" => {
                (visibility, home) = (Visibility::default(), root);
                (Kind::Macro, &EXPORTED_MACROS)
            }
            "imported-macro" => {
                visibility = Visibility { text: "pub(crate)".into(), within: Some(root) };
                (Kind::Macro, &[])
            }
            "textual-macro" => {
                visibility.within = Some(module);
                (Kind::TextualMacro, &[])
            }
            unknown => panic!("no template is of the kind {unknown}"),
        };
        let is_unique = pool.is_empty() || self.one_in(2);
        let name = if is_unique {
            self.unique(pool.first().unwrap_or(&"shortcut"))
        } else {
            self.claim(home, pool)
        };
        self.modules[home].taken.insert(name.clone());

        let names = [("self", name.clone()), ("pub", visibility.text), ("via", via)].into();
        let mut filling = Filling { module, names, depth: 0 };
        let text = self.fill(template.text, &mut filling)?;
        if kind == Kind::TextualMacro {
            self.modules[module].opening.push_str(&text);
        } else {
            self.add(module, &text);
        }
        let (within, depth) = (visibility.within, filling.depth);
        self.exports.push(Export { kind, module: home, name, is_unique, within, depth });
        Some(())
    }

    fn fill(&mut self, template: &'static str, filling: &mut Filling) -> Option<String> {
        let mut pieces = template.split('@');
        let mut text = pieces.next()?.to_owned();
        for piece in pieces {
            let rest = piece.trim_start_matches(|it: char| it.is_alphanumeric() || it == '_');
            let placeholder = &piece[..piece.len() - rest.len()];
            if matches!(placeholder, "n" | "value") || !filling.names.contains_key(placeholder) {
                let replacement = self.replacement(placeholder, filling)?;
                filling.names.insert(placeholder, replacement);
            }
            text.extend([&filling.names[placeholder], rest]);
        }
        Some(text)
    }

    fn replacement(&mut self, placeholder: &str, filling: &mut Filling) -> Option<String> {
        let module = filling.module;
        let mut note = |export: Export| {
            filling.depth = filling.depth.max(export.depth + 1);
            export
        };
        Some(match placeholder.trim_end_matches(|it: char| it.is_ascii_digit()) {
            "n" => self.rng.u32(2..90).to_string(),
            "value" => match self.reachable(module, |_| true) {
                Some(export) if !self.one_in(4) => self.use_of(&note(export), module),
                _ => format!("((x + {}) % 997)", self.rng.u32(..900)),
            },
            "some_type" => {
                let export =
                    self.reachable(module, |it| it.kind == Kind::Type && it.within.is_none())?;
                self.name(&note(export), module)
            }
            "some_trait" => {
                let export = self.reachable(module, |it| matches!(it.kind, Kind::Trait(_)))?;
                self.name(&note(export), module)
            }
            "public_function" => {
                let export = note(self.public_function(self.modules[module].owner)?);
                format!("{}::{}", self.segments(&self.lineage(export.module)[1..]), export.name)
            }
            "optional_function" => {
                let owner = self.crate_of(module).optional?;
                let export = note(self.public_function(owner)?);
                format!(
                    "::optional{}::{}",
                    self.segments(&self.lineage(export.module)[1..]),
                    export.name
                )
            }
            "fn" => self.claim(module, &FUNCTIONS),
            "Type" => self.claim(module, &TYPES),
            "CONST" => self.claim(module, &CONSTANTS),
            "mod" => self.claim(module, &MODULES),
            "unique" => self.unique("only_"),
            "macro" => self.other_than(&LOCAL_MACROS, filling)?,
            "method" => self.other_than(&METHODS, filling)?,
            unknown => panic!("there is no placeholder @{unknown}"),
        })
    }

    /// A name that the template does not use yet. Its module may.
    fn other_than(&mut self, pool: &[&str], filling: &Filling) -> Option<String> {
        let unused = pool.iter().filter(|&name| filling.names.values().all(|used| used != name));
        self.rng.choice(unused.collect::<Vec<_>>()).map(|&name| name.to_owned())
    }
}
