//! Walks cargo's program and the bundle side by side, from `main` down.
//!
//! Two functions are the same if their lines are, and if the functions and statics that those lines
//! mention are the same in turn. Names play no part, so the walk knows nothing of how a bundle is made.
//!
//! Some lines differ by right: those with `line!()`, `type_name` or a `TypeId` in them. rustc is asked
//! which. The bundle is compiled once more as a *moved copy*, with every token on another line and
//! column of a file with another name. A line that differs between the bundle and that copy depends
//! on where the code stands, and may differ from cargo's too.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::destructors::{Destructors, is_drop};
use super::effects::{self, Comparison, Effect, Step};
use super::ir::{Ir, Line, Symbol, Word};
use crate::bundle::editions::EditionMix;

/// A line and a column of the moved copy, or of a file of std's.
pub type DebugPosition = (u32, u32);

pub struct Programs<'p, 'a> {
    pub cargo: &'p Ir<'a>,
    pub bundle: &'p Ir<'a>,
    /// It also has debug locations. Without it, no line differs by right.
    pub moved: Option<&'p Ir<'a>>,
    pub editions: EditionMix,
    /// Whether a position is in the moved copy.
    pub is_own: &'p dyn Fn(DebugPosition) -> bool,
}

#[derive(Debug)]
pub struct Difference {
    /// The user's function in which it is, or from which it is reached.
    pub function: String,
    pub position: Option<DebugPosition>,
    pub what: String,
    /// Where the values are made that the function observably drops.
    pub temporaries: Vec<DebugPosition>,
}

/// A function or a static of each program.
#[derive(Clone)]
struct Pair<'a> {
    cargo: Symbol<'a>,
    bundle: Symbol<'a>,
    /// `None` if there is no moved copy, or its lines do not match the bundle's one for one.
    moved: Option<Symbol<'a>>,
    /// The nearest function of the user's on the way here, and the place in it.
    caller: (Symbol<'a>, Option<DebugPosition>),
}

/// The lines of a pair.
struct Bodies<'a> {
    cargo: Vec<Line<'a>>,
    bundle: Vec<Line<'a>>,
    moved: Vec<Line<'a>>,
}

struct Walk<'w, 'a> {
    programs: &'w Programs<'w, 'a>,
    destructors: [Destructors<'w, 'a>; 3],
    /// Whether the program looks at what it has panicked with.
    reads_panics: bool,
    pending: VecDeque<Pair<'a>>,
}

/// The functions that differ, nearest to `main` first. `Err` has one that is too tangled to compare.
pub fn differences(programs: &Programs) -> Result<Vec<Difference>, String> {
    let Programs { cargo, bundle, .. } = *programs;
    let sides = [cargo, bundle, programs.moved.unwrap_or(bundle)];
    let reads_panics = programs.editions != EditionMix::Same
        && cargo.definitions().any(|(it, _)| {
            it.name.contains("3Any") && (it.name.contains("downcast") || it.name.contains("2is"))
        });
    let mut walk = Walk {
        programs,
        destructors: sides
            .map(|ir| Destructors::new(ir, programs.editions == EditionMix::OnlyOlder)),
        reads_panics,
        pending: VecDeque::new(),
    };
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());

    let [ours, theirs, moved] = sides.map(roots);
    if let Some(odd) = (0..ours.len().max(theirs.len()))
        .find(|&at| ours.get(at).map(Symbol::short_path) != theirs.get(at).map(Symbol::short_path))
    {
        let (owner, root) = if ours.len() > theirs.len() {
            ("cargo's build", ours[odd])
        } else {
            ("the bundle", theirs[odd])
        };
        let what = format!("only {owner} has it, and it runs without being called");
        return Ok(vec![Difference {
            function: root.path(),
            position: None,
            what,
            temporaries: Vec::new(),
        }]);
    }
    for (at, (cargo, bundle)) in ours.into_iter().zip(theirs).enumerate() {
        walk.pending.push_back(Pair {
            cargo,
            bundle,
            moved: moved.get(at).copied(),
            caller: (cargo, None),
        });
    }
    while let Some(pair) = walk.pending.pop_front() {
        if seen.insert((pair.cargo, pair.bundle)) {
            found.extend(walk.compare(&pair)?);
        }
        // Without the moved copy nothing can be said of a difference, but that there may be one.
        if !found.is_empty() && programs.moved.is_none() {
            break;
        }
    }
    Ok(found)
}

/// What runs without being called: `main`, an allocator, and what a linker section starts.
fn roots<'a>(ir: &Ir<'a>) -> Vec<Symbol<'a>> {
    let is_root = |(symbol, text): &(Symbol, &str)| {
        let allocator = ["__rust_alloc", "__rust_alloc_zeroed", "__rust_dealloc", "__rust_realloc"];
        let is_allocator = allocator.iter().any(|it| symbol.name.ends_with(it));
        let sections = [".init_array", ".fini_array", "__mod_init_func", ".CRT$X"];
        let is_started = !ir.is_function(*symbol)
            && text.contains(" section ")
            && sections.iter().any(|it| text.contains(it));
        symbol.name == "@main" || is_allocator || is_started
    };
    let mut roots: Vec<_> = ir.definitions().filter(is_root).map(|(symbol, _)| symbol).collect();
    roots.sort_by_cached_key(|it| (it.name != "@main", it.short_path()));
    roots
}

impl<'a> Walk<'_, 'a> {
    fn compare(&mut self, pair: &Pair<'a>) -> Result<Option<Difference>, String> {
        let Programs { cargo, bundle, moved, editions, .. } = *self.programs;
        // Other lines with the same effects are excused if any crate has another edition.
        let mixes_editions = editions != EditionMix::Same;
        let names = [pair.cargo, pair.bundle].map(|it| it.short_path());
        let other_callee = || {
            format!(
                "cargo's build uses `{}` where the bundle uses `{}`",
                pair.cargo.path(),
                pair.bundle.path()
            )
        };
        if pair.cargo.file.is_none() || pair.bundle.file.is_none() {
            // std may have a compiled copy of a generic function, which one side shares.
            let is_same = names[0] == names[1]
                && (pair.cargo.file == pair.bundle.file || pair.cargo.name.starts_with("@_"));
            return Ok((!is_same).then(|| pair.difference(None, other_callee())));
        }
        let mut bodies = Bodies {
            cargo: cargo.lines(pair.cargo),
            bundle: bundle.lines(pair.bundle),
            moved: moved.zip(pair.moved).map(|(ir, it)| ir.lines(it)).unwrap_or_default(),
        };
        if bodies.moved.len() != bodies.bundle.len() {
            bodies.moved.clear();
        }
        let first_unequal =
            (0..bodies.cargo.len().max(bodies.bundle.len())).find(|&at| !bodies.agree_at(at));
        let Some(first_unequal) = first_unequal else {
            for (at, (ours, theirs)) in bodies.cargo.iter().zip(&bodies.bundle).enumerate() {
                let symbols = [ours, theirs, bodies.moved.get(at).unwrap_or(&Line::default())]
                    .map(|it| it.symbols().collect::<Vec<_>>());
                self.follow(pair, self.position(pair, &bodies, at), &symbols);
            }
            return Ok(None);
        };

        let steps = self.steps(pair, &bodies);
        let (at, what) = match effects::compare([&steps[0], &steps[1]]) {
            Comparison::Same(lines) if mixes_editions && cargo.is_function(pair.cargo) => {
                for (ours, theirs) in lines {
                    let symbols = [steps[0].get(ours), steps[1].get(theirs), steps[2].get(theirs)]
                        .map(|it| it.map(|it| it.symbols.clone()).unwrap_or_default());
                    self.follow(pair, self.position(pair, &bodies, theirs), &symbols);
                }
                return Ok(None);
            }
            Comparison::TooManyPaths if mixes_editions => return Err(pair.cargo.path()),
            _ if names[0] != names[1] => return Ok(Some(pair.difference(None, other_callee()))),
            Comparison::Different(lines) => {
                let [ours, theirs] =
                    [0, 1].map(|side| steps[side][lines[side]?].effect.as_ref().map(describe));
                let what = match (ours, theirs) {
                    (Some(ours), Some(theirs)) if ours == theirs => {
                        format!("each {ours} there, but not the same one")
                    }
                    (Some(ours), Some(theirs)) => {
                        format!("cargo's build {ours} where the bundle {theirs}")
                    }
                    (Some(ours), None) => format!("only cargo's build {ours}"),
                    (None, theirs) => format!("only the bundle {}", theirs.unwrap_or_default()),
                };
                (lines[1].unwrap_or(first_unequal), what)
            }
            _ => (first_unequal, "the two work on other values or types".to_owned()),
        };
        let position = (0..=at).rev().find_map(|at| self.position(pair, &bodies, at));
        let temporaries = self.temporaries(pair, &bodies, &steps[1]);
        Ok(Some(Difference { temporaries, ..pair.difference(position, what) }))
    }

    /// The steps of each side, without the constants that may differ by right.
    fn steps(&self, pair: &Pair, bodies: &Bodies<'a>) -> [Vec<Step<'a>>; 3] {
        let lines = [&bodies.cargo, &bodies.bundle, &bodies.moved];
        let mut steps = [0, 1, 2]
            .map(|side| effects::steps(lines[side], &self.destructors[side], self.reads_panics));
        let varying = steps[1].iter().enumerate().filter(|&(at, _)| bodies.varies_at(at));
        // The length of a text can be in the name of the function that is given it.
        let without_numbers = |action: &str| action.replace(|it: char| it.is_ascii_digit(), "");
        let varying: FxHashSet<_> = varying
            .filter_map(|(_, it)| Some(without_numbers(&it.effect.as_ref()?.action)))
            .collect();
        // std's source is the same on both sides, but not the size of a closure that it is given.
        let path = pair.cargo.path();
        let is_std = ["core::", "alloc::", "std::"]
            .iter()
            .any(|it| path.trim_start_matches('<').starts_with(it));
        for effect in steps.iter_mut().flatten().filter_map(|step| step.effect.as_mut()) {
            if varying.contains(&without_numbers(&effect.action)) {
                effect.action = without_numbers(&effect.action);
                effect.constants.clear();
            } else if is_std && path.contains("{closure") {
                effect.constants.clear();
            }
        }
        steps
    }

    /// Queues the symbols that one line of each side mentions, at `position` of the function `from`.
    fn follow(
        &mut self,
        from: &Pair<'a>,
        position: Option<DebugPosition>,
        symbols: &[Vec<Symbol<'a>>; 3],
    ) {
        let caller = if position.is_some() { (from.cargo, position) } else { from.caller };
        let mut symbols = symbols.clone();
        // Only one side's vtable has a drop, if only that side's closure holds something to free.
        if symbols[0].len() != symbols[1].len() {
            for side in &mut symbols {
                side.retain(|&it| !is_drop(it));
            }
        }
        for (at, (&cargo, &bundle)) in symbols[0].iter().zip(&symbols[1]).enumerate() {
            self.pending.push_back(Pair {
                cargo,
                bundle,
                moved: symbols[2].get(at).copied(),
                caller,
            });
        }
    }

    /// Where in the moved copy the line `at` of the bundle's function is.
    fn position(&self, pair: &Pair, bodies: &Bodies, at: usize) -> Option<DebugPosition> {
        let position =
            self.programs.moved?.position(pair.moved?, bodies.moved.get(at)?.location?)?;
        Some(position).filter(|&it| (self.programs.is_own)(it))
    }

    /// Where each value that is observably dropped is first written to.
    fn temporaries(&self, pair: &Pair, bodies: &Bodies, steps: &[Step]) -> Vec<DebugPosition> {
        let dropped: FxHashSet<_> = steps.iter().filter_map(|step| step.dropped).collect();
        let writes = bodies.bundle.iter().enumerate().filter(|&(at, line)| {
            let mut locals = line.words.iter().filter_map(Word::local);
            steps[at].dropped.is_none() && locals.any(|it| dropped.contains(&it))
        });
        writes.filter_map(|(at, _)| self.position(pair, bodies, at)).collect()
    }
}

impl Pair<'_> {
    /// A difference at `position` of this function, or with none, at the place that leads here.
    fn difference(&self, position: Option<DebugPosition>, what: String) -> Difference {
        let (function, position) =
            if position.is_some() { (self.cargo, position) } else { self.caller };
        Difference { function: function.path(), position, what, temporaries: Vec::new() }
    }
}

impl Bodies<'_> {
    fn agree_at(&self, at: usize) -> bool {
        let (Some(ours), Some(theirs)) = (self.cargo.get(at), self.bundle.get(at)) else {
            return false;
        };
        ours.words == theirs.words
            || (self.varies_at(at)
                && ours.operation() == theirs.operation()
                && ours.symbols().count() == theirs.symbols().count())
    }

    /// Whether the bundle's line `at` may differ from cargo's by right. The message of an `assert!`
    /// does too, as it quotes the code, whose paths and spaces a bundle changes.
    fn varies_at(&self, at: usize) -> bool {
        let words = &self.bundle[at].words;
        let quotes_code =
            words.iter().filter_map(Word::text).any(|it| it.starts_with("c\"assertion failed: "));
        quotes_code || self.moved.get(at).is_some_and(|moved| moved.words != *words)
    }
}

fn describe(Effect { action, constants, .. }: &Effect) -> String {
    if constants.is_empty() {
        action.clone()
    } else {
        format!("{action} ({:.60})", constants.join(", "))
    }
}
