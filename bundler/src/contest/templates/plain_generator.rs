//! Prints one input. `size` is from 1 to 100, and a small size should give a small input.

use std::collections::hash_map::DefaultHasher;
use std::hash::Hasher;

fn main() {
    let argument = |place| std::env::args().nth(place).unwrap().parse::<u64>().unwrap();
    let (seed, size) = (argument(1), argument(2));
    let mut state = DefaultHasher::new();
    let mut between = |low: i64, high: i64| {
        state.write_u64(seed);
        low + (state.finish() % (high - low + 1) as u64) as i64
    };

    let values: Vec<String> = (0..size).map(|_| between(-9, 9).to_string()).collect();
    println!("{}\n{}", size, values.join(" "));
}
