//! Seeded property tests of the library against naive twins, laid out as its sources are.

mod board;
mod examples;
mod hash;
mod heuristic;
mod io;
mod random;
mod search;
mod spellings;
mod union_find;

use cpkit::{board::Grid, random::Rng};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Runs `check` with each of the seeds `0..count`, and names the one that fails.
fn for_seeds(count: u64, mut check: impl FnMut(&mut Rng)) {
    for seed in 0..count {
        let outcome = catch_unwind(AssertUnwindSafe(|| check(&mut Rng::new(seed))));
        assert!(outcome.is_ok(), "failed with seed {seed}");
    }
}

/// A grid of `values` with sides from 1 to `longest_side`.
fn random_grid<T: Clone>(rng: &mut Rng, longest_side: usize, values: &[T]) -> Grid<T> {
    let (rows, cols) = (rng.between(1, longest_side), rng.between(1, longest_side));
    Grid::from_fn(rows, cols, |_| rng.pick(values))
}

fn nested<T: Clone>(grid: &Grid<T>) -> Vec<Vec<T>> {
    grid.each_row().map(<[T]>::to_vec).collect()
}

#[track_caller]
fn panic_message<T>(action: impl FnOnce() -> T) -> String {
    let payload = catch_unwind(AssertUnwindSafe(action)).err().expect("it should have panicked");
    let fixed = payload.downcast_ref::<&str>().map(|text| text.to_string());
    fixed.or_else(|| payload.downcast_ref::<String>().cloned()).expect("the panic has a message")
}
