//! Compares two functions by what they do, for when an edition has changed how they are written.
//!
//! An edition moves drops, changes what a closure holds, and words a panic differently, so the same
//! source gives other instructions. What must stay is the order of the function's effects on every
//! path: its calls, its arithmetic, its constants, and the drops that do more than free memory.
//!
//! ```text
//! if let Some(x) = cell.borrow().first() { … } else { fill(cell) }
//!
//! 2024   calls borrow, calls first, drops Ref, calls fill
//! 2021   calls borrow, calls first, calls fill, drops Ref       differs
//! ```
//!
//! A function is a graph whose steps are labelled with effects. Two graphs have the same paths if,
//! walked side by side, they always offer the same next effects.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::destructors::{Destructors, is_drop};
use super::ir::{Line, Symbol, Word};

const ARITHMETIC: [&str; 21] = [
    "add", "sub", "mul", "sdiv", "udiv", "srem", "urem", "and", "or", "xor", "shl", "lshr", "ashr",
    "icmp", "fadd", "fsub", "fmul", "fdiv", "frem", "fneg", "fcmp",
];
/// Calls that only move values about, or give the optimiser a hint.
const MOVES: [&str; 4] = ["@llvm.mem", "@llvm.lifetime", "@llvm.assume", "@llvm.expect"];
/// A walk that needs more pairs of states than this is given up.
const MOST_STATES: usize = 100_000;

#[derive(Clone, Debug, Default, Eq, Ord, PartialEq, PartialOrd)]
pub struct Effect {
    /// In words that follow "the bundle", such as "calls `push`".
    pub action: String,
    pub constants: Vec<String>,
    /// How many functions and statics it involves, drops aside.
    symbols: usize,
    /// For a drop, which of the values of that type it is, in the order of their declarations.
    value: usize,
}

/// One line of a function.
#[derive(Default)]
pub struct Step<'a> {
    pub effect: Option<Effect>,
    /// The functions and statics that the effect involves.
    pub symbols: Vec<Symbol<'a>>,
    /// The local that it drops, if that is observable.
    pub dropped: Option<usize>,
    /// The lines that can follow, unless a panic unwinds.
    next: Vec<usize>,
    flag: Option<FlagUse>,
}

/// The compiler keeps a flag for a value that only some paths have to drop.
#[derive(Clone, Copy)]
enum FlagUse {
    Sets(usize, bool),
    /// The first of `next` follows if the flag is set, and otherwise the second.
    Tests(usize),
}

/// The steps of the function with `lines`. What a panic is called with counts only if
/// `reads_panics`, as otherwise the program ends there.
pub fn steps<'a>(
    lines: &[Line<'a>],
    destructors: &Destructors<'_, 'a>,
    reads_panics: bool,
) -> Vec<Step<'a>> {
    let labels = lines.iter().enumerate().filter(|(_, line)| line.operation() == ":");
    let labels: FxHashMap<_, _> = labels.map(|(at, line)| (line.words[0].local(), at)).collect();
    let mut steps: Vec<_> = lines.iter().map(|line| step(line, destructors)).collect();
    for (at, (step, line)) in steps.iter_mut().zip(lines).enumerate() {
        let targets = line.words.windows(2).take_while(|pair| pair[0] != Word::Text("unwind"));
        let targets = targets.filter(|pair| pair[0] == Word::Text("label"));
        step.next = targets.filter_map(|pair| labels.get(&pair[1].local()).copied()).collect();
        let ends_block = lines.get(at + 1).is_none_or(|next| next.operation() == ":");
        // A static has only one line.
        step.next.extend((!ends_block || (at == 0 && lines.len() > 1)).then_some(at + 1));
        // `if false` has one way to go.
        if let (Some(Word::Text(known @ ("true" | "false"))), "br") =
            (line.words.get(2), line.operation())
        {
            step.next.clear();
            let label = line.words[if *known == "true" { 4 } else { 6 }].local();
            step.next.extend(labels.get(&label));
        }
    }
    number_dropped_values(lines, &mut steps);
    forget_discriminants(lines, &mut steps);
    follow_drop_flags(lines, &mut steps);
    if !reads_panics {
        forget_panic_messages(lines, &mut steps);
    }
    steps
}

fn step<'a>(line: &Line<'a>, destructors: &Destructors<'_, 'a>) -> Step<'a> {
    let (mut symbols, mut constants, mut dropped) =
        (line.symbols().collect::<Vec<_>>(), constants(line), None);
    let action = match (line.callee(), line.operation()) {
        (Some(Word::Symbol(callee)), _) if is_drop(callee) => {
            (symbols, constants) = (destructors.of(callee), Vec::new());
            dropped = line.words.iter().find_map(Word::local).filter(|_| !symbols.is_empty());
            let names: Vec<_> =
                symbols.iter().map(|it| format!("`{}`", dropped_type(&it.short_path()))).collect();
            (!names.is_empty()).then(|| format!("drops {}", names.join(" and ")))
        }
        // Before 2021, and for a boxed slice before 2024, `.into_iter()` meant `.iter()`.
        (Some(Word::Symbol(callee)), _) if is_slice_iter(&callee.short_path()) => {
            (symbols, constants) = Default::default();
            Some("calls `iter`".to_owned())
        }
        (Some(Word::Symbol(callee)), _) if MOVES.iter().any(|it| callee.name.starts_with(it)) => {
            symbols.retain(|it| *it != callee);
            let has_data = line.words.contains(&Word::Text("constant"));
            (has_data || !symbols.is_empty()).then(|| "copies a constant".to_owned())
        }
        (Some(Word::Symbol(callee)), _) => Some(format!("calls `{}`", callee.short_path())),
        (_, "call" | "invoke") => Some("calls a pointer".to_owned()),
        (_, "ret") => Some("returns".to_owned()),
        (_, operation) if ARITHMETIC.contains(&operation) => {
            let words = line.words.iter().filter_map(Word::text).skip(1);
            let words = words.take(if operation.ends_with("cmp") { 2 } else { 1 });
            Some(format!("computes `{}`", words.collect::<Vec<_>>().join(" ")))
        }
        (_, "define") => None,
        (_, "store") if !constants.is_empty() => Some("stores a constant".to_owned()),
        _ => (!symbols.is_empty() || line.words.contains(&Word::Text("constant")))
            .then(|| "uses a constant".to_owned()),
    };
    let count = symbols.iter().filter(|&&it| !is_drop(it)).count();
    Step {
        effect: action.map(|action| Effect { action, constants, symbols: count, value: 0 }),
        symbols,
        dropped,
        ..Step::default()
    }
}

/// The numbers and the bytes in `line`, but for sizes and alignments.
fn constants(line: &Line) -> Vec<String> {
    // A vtable starts with its type's size, and that of a closure depends on the edition.
    let has_vtable = line.words.contains(&Word::Text("constant"))
        && line.symbols().count() > usize::from(line.callee().is_some());
    let values = line.words.windows(2).filter_map(|pair| {
        let is_size = matches!(pair[0].text(), Some("align" | "[" | "("));
        let is_number =
            |it: &str| it.starts_with(|first: char| first == '-' || first.is_ascii_digit());
        pair[1].text().filter(|it| {
            matches!(*it, "true" | "false" | "zeroinitializer")
                || (is_number(it) && !is_size)
                || (it.ends_with('"') && !has_vtable)
        })
    });
    values.map(|it| it.strip_prefix('c').unwrap_or(it).to_owned()).collect()
}

fn dropped_type(destructor: &str) -> &str {
    let of_impl = destructor.strip_suffix(" as Drop>::drop").map(|it| &it[1..]);
    of_impl.or_else(|| destructor.split_once("::<")?.1.strip_suffix('>')).unwrap_or(destructor)
}

fn is_slice_iter(path: &str) -> bool {
    let is_by_reference = path.starts_with("<&[") || path.starts_with("<&Box<[");
    (is_by_reference && path.ends_with(" as IntoIterator>::into_iter"))
        || (path.starts_with("<[") && path.ends_with("]>::iter"))
}

/// For each pointer to a field, the local that the field is in.
fn wholes_of_fields(lines: &[Line]) -> FxHashMap<usize, usize> {
    let mut wholes = FxHashMap::default();
    for line in lines.iter().filter(|line| line.operation() == "getelementptr") {
        if let [field, whole, ..] =
            line.words.iter().filter_map(Word::local).collect::<Vec<_>>()[..]
        {
            wholes.insert(field, wholes.get(&whole).copied().unwrap_or(whole));
        }
    }
    wholes
}

/// Two values of one type differ in nothing but their places. Variables and temporaries get those
/// in the order of the source, whatever the edition.
fn number_dropped_values(lines: &[Line], steps: &mut [Step]) {
    let wholes = wholes_of_fields(lines);
    let (mut pending, mut reached) = (vec![0], BTreeSet::new());
    while let Some(at) = pending.pop() {
        if reached.insert(at) {
            pending.extend(steps.get(at).iter().flat_map(|step| &step.next));
        }
    }
    let mut values = BTreeMap::<_, BTreeSet<_>>::new();
    for (at, step) in steps.iter_mut().enumerate() {
        step.dropped = step
            .dropped
            .filter(|_| reached.contains(&at))
            .map(|it| wholes.get(&it).copied().unwrap_or(it));
        if let (Some(value), Some(effect)) = (step.dropped, &step.effect) {
            values.entry(effect.action.clone()).or_default().insert(value);
        }
    }
    for step in steps {
        // It makes no difference which of two borrows ends first.
        if let (Some(value), Some(effect)) = (step.dropped, &mut step.effect)
            && !effect.action.starts_with("drops `BorrowRef")
        {
            effect.value = values[&effect.action].range(..value).count();
        }
    }
}

/// To drop part of an enum, the compiler reads its variant, and does so wherever the drop is. That
/// takes arithmetic, which is told from the program's own by its ending in a `select` or a hint.
fn forget_discriminants(lines: &[Line], steps: &mut [Step]) {
    let mut feeding = FxHashSet::default();
    for (line, step) in lines.iter().zip(steps).rev() {
        let is_hint = line.symbols().any(|it| it.name == "@llvm.assume");
        let is_feeding = line.words[0].local().is_some_and(|result| feeding.contains(&result));
        let is_pure = !matches!(line.operation(), "load" | "call" | "invoke" | "alloca");
        if is_hint || line.operation() == "select" || (is_feeding && is_pure) {
            feeding.extend(line.words.iter().filter_map(Word::local));
            step.effect = None;
        }
    }
}

/// A drop flag is an unnamed byte that is only ever set to 0 or 1, and read for a branch:
/// `%2 = load i8, ptr %_14`, `%3 = trunc i8 %2 to i1`, `br i1 %3, …`. Setting one is no effect. Those
/// that guard an observable drop are followed, so that no path drops a value twice.
fn follow_drop_flags(lines: &[Line], steps: &mut [Step]) {
    let stored = |line: &Line| match line.words[..] {
        [
            Word::Text("store"),
            Word::Text("i8"),
            Word::Text(value @ ("0" | "1")),
            _,
            Word::Local(flag, _),
            ..,
        ] => Some((flag, value == "1")),
        _ => None,
    };
    let mut flags = FxHashSet::default();
    for line in lines {
        match (&line.words[..], line.operation()) {
            ([Word::Local(flag, name), ..], "alloca") => {
                let is_unnamed = name
                    .strip_prefix('_')
                    .is_some_and(|it| it.parse::<u32>().is_ok_and(|it| it > 0));
                flags.extend(is_unnamed.then_some(*flag));
            }
            (_, operation) if operation == "load" || stored(line).is_some() => {}
            (words, _) => words.iter().filter_map(Word::local).for_each(|it| _ = flags.remove(&it)),
        }
    }
    let (mut tested, mut followed) = (FxHashSet::default(), FxHashSet::default());
    for (at, three) in lines.windows(3).enumerate() {
        let flag =
            three[0].words.iter().filter_map(Word::local).nth(1).filter(|it| flags.contains(it));
        if let (Some(flag), ["load", "trunc", "br"]) =
            (flag, [0, 1, 2].map(|it| three[it].operation()))
        {
            tested.insert(flag);
            let Some(&target) = steps[at + 2].next.first() else { continue };
            let mut block =
                (target + 1..lines.len()).take_while(|&it| lines[it].operation() != ":");
            if block.any(|it| steps[it].dropped.is_some()) && steps[at + 2].next.len() == 2 {
                followed.insert(flag);
                steps[at + 2].flag = Some(FlagUse::Tests(flag));
            }
        }
    }
    for (line, step) in lines.iter().zip(steps) {
        if let Some((flag, value)) = stored(line).filter(|(flag, _)| flags.contains(flag)) {
            step.effect = None;
            step.flag = followed.contains(&flag).then_some(FlagUse::Sets(flag, value));
        }
    }
}

/// `panic!` builds its message in one way before 2021, and in another since.
fn forget_panic_messages(lines: &[Line], steps: &mut [Step]) {
    let callee = |at: usize| {
        if let Some(Word::Symbol(callee)) = lines[at].callee() {
            callee.path()
        } else {
            String::new()
        }
    };
    let is_panic = |path: &str| {
        ["core::panicking::", "std::panicking::begin_panic", "std::panic::panic_any"]
            .iter()
            .any(|it| path.starts_with(it))
    };
    let mut before = vec![Vec::new(); steps.len()];
    for (at, step) in steps.iter().enumerate() {
        step.next.iter().for_each(|&next| before[next].push(at));
    }
    let mut forgotten = FxHashSet::default();
    for panic in (0..lines.len()).filter(|&at| is_panic(&callee(at))) {
        let effect = Some(Effect { action: "panics".to_owned(), ..Effect::default() });
        steps[panic] = Step { effect, ..Step::default() };
        forgotten.insert(panic);
        let mut at = panic;
        while let [only] = before[at][..]
            && steps[only].next.len() == 1
        {
            at = only;
            if lines[at].callee().is_none()
                || ["<core::fmt::", "llvm."].iter().any(|it| callee(at).starts_with(it))
            {
                steps[at].effect = None;
                forgotten.insert(at);
            }
        }
    }
    forget_message_variables(lines, steps, &forgotten);
}

/// Since 2021 a panic borrows the variable that has its message, which must then be stored. So a
/// store is no effect if only the `forgotten` lines, those of panics, read that variable.
fn forget_message_variables(lines: &[Line], steps: &mut [Step], forgotten: &FxHashSet<usize>) {
    let wholes = wholes_of_fields(lines);
    let locals = |line: &Line| -> Vec<_> {
        let locals = line.words.iter().filter_map(Word::local);
        locals.map(|it| wholes.get(&it).copied().unwrap_or(it)).collect()
    };
    let is_read = |line: &Line| {
        let is_constant_store = line.operation() == "store" && locals(line).len() == 1;
        !is_constant_store && !matches!(line.operation(), "alloca" | "getelementptr")
    };
    let mut messages: FxHashSet<_> = forgotten.iter().flat_map(|&at| locals(&lines[at])).collect();
    for (_, line) in
        lines.iter().enumerate().filter(|(at, it)| !forgotten.contains(at) && is_read(it))
    {
        for local in locals(line) {
            messages.remove(&local);
        }
    }
    for (line, step) in lines.iter().zip(steps) {
        if line.operation() == "store"
            && locals(line).iter().all(|it| messages.contains(it))
            && !locals(line).is_empty()
        {
            step.effect = None;
        }
    }
}

/// A line, and the drop flags that are set there.
type State = (usize, BTreeSet<usize>);

/// The effects that can come next from `states`, each with the states at which it happens.
fn next_effects<'s>(
    steps: &'s [Step],
    states: &BTreeSet<State>,
) -> BTreeMap<&'s Effect, BTreeSet<State>> {
    let (mut pending, mut seen) =
        (states.iter().cloned().collect::<Vec<_>>(), FxHashSet::default());
    let mut effects = BTreeMap::<_, BTreeSet<_>>::new();
    while let Some(state) = pending.pop().filter(|_| seen.len() < MOST_STATES) {
        match &steps[state.0].effect {
            Some(effect) => _ = effects.entry(effect).or_default().insert(state),
            None if seen.insert(state.clone()) => pending.extend(after(steps, &state)),
            None => {}
        }
    }
    effects
}

fn after(steps: &[Step], (at, flags): &State) -> Vec<State> {
    let (mut next, mut flags) = (&steps[*at].next[..], flags.clone());
    match steps[*at].flag {
        Some(FlagUse::Sets(flag, true)) => _ = flags.insert(flag),
        Some(FlagUse::Sets(flag, false)) => _ = flags.remove(&flag),
        Some(FlagUse::Tests(flag)) => next = &next[usize::from(!flags.contains(&flag))..][..1],
        None => {}
    }
    next.iter().map(|&next| (next, flags.clone())).collect()
}

pub enum Comparison {
    /// With the pairs of lines that have the same effect.
    Same(BTreeSet<(usize, usize)>),
    /// For each side, a line whose effect the other side does not have there. One at least has one.
    Different([Option<usize>; 2]),
    TooManyPaths,
}

pub fn compare(sides: [&[Step]; 2]) -> Comparison {
    let start = BTreeSet::from([(0, BTreeSet::new())]);
    let (mut pending, mut seen) = (vec![[start.clone(), start]], FxHashSet::default());
    let mut pairs = BTreeSet::new();
    while let Some(states) = pending.pop() {
        let effects = [0, 1].map(|side| next_effects(sides[side], &states[side]));
        let unmatched = [0, 1].map(|side| {
            let (_, states) =
                effects[side].iter().find(|(it, _)| !effects[1 - side].contains_key(*it))?;
            Some(states.first()?.0)
        });
        if unmatched != [None, None] {
            return Comparison::Different(unmatched);
        }
        for (ours, theirs) in effects[0].values().zip(effects[1].values()) {
            let lines =
                |states: &BTreeSet<State>| states.iter().map(|it| it.0).collect::<BTreeSet<_>>();
            pairs.extend(lines(ours).into_iter().zip(lines(theirs)));
            let next = [(sides[0], ours), (sides[1], theirs)].map(|(steps, states)| {
                states.iter().flat_map(|state| after(steps, state)).collect::<BTreeSet<_>>()
            });
            if seen.insert(next.clone()) {
                pending.push(next);
            }
        }
        if seen.len() > MOST_STATES {
            return Comparison::TooManyPaths;
        }
    }
    Comparison::Same(pairs)
}
