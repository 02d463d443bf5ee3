//! Generates cargo programs of several crates, and finds that each one's bundle, plain and
//! minified, prints what cargo's build prints.
//!
//! ```sh
//! CPKIT_SEED=1000 CPKIT_PROGRAMS=500 cargo test --test commands many_programs -- --ignored
//! ```

mod compare;
mod grow;
mod model;
mod paths;
mod render;
mod templates;

use std::ops::Range;
use std::sync::Mutex;
use std::thread;

#[test]
fn a_few_programs_print_what_cargo_builds() {
    assert_bundles_agree(0..3);
}

#[test]
#[ignore = "second tier"]
fn many_programs_print_what_cargo_builds() {
    let number = |name, default| std::env::var(name).map_or(default, |it| it.parse().expect(name));
    let first = number("CPKIT_SEED", 3);
    assert_bundles_agree(first..first + number("CPKIT_PROGRAMS", 60));
}

/// Each has an import or an `impl` that trimming could cut wrongly.
#[test]
#[ignore = "second tier"]
fn programs_that_are_hard_to_trim_print_what_cargo_builds() {
    for seed in [1039, 1088, 1172] {
        compare::with_cargo(seed);
    }
}

#[test]
fn a_seed_gives_one_program() {
    let files = |seed| render::files(&grow::program(seed));
    assert_eq!(files(7), files(7));
    assert_ne!(files(7), files(8));
}

/// Tries every seed, on all cores, and then names those that failed.
fn assert_bundles_agree(seeds: Range<u64>) {
    assert!(!seeds.is_empty(), "no program was asked for");
    let waiting = Mutex::new(seeds.clone());
    let next_seed = || waiting.lock().unwrap().next();
    let failed = Mutex::new(Vec::new());
    let work = || {
        while let Some(seed) = next_seed() {
            if std::panic::catch_unwind(|| compare::with_cargo(seed)).is_err() {
                failed.lock().unwrap().push(seed);
            }
        }
    };
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(work);
        }
    });
    let failed = failed.into_inner().unwrap();
    assert!(failed.is_empty(), "of the seeds {seeds:?}, {} failed: {failed:?}", failed.len());
}
