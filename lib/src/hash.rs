//! Fast hash maps and sets that packed boards do not slow down.
//!
//! Each word of a key goes through a folded multiply, so its high bits count as much as its low
//! ones. Every table has a random seed, as in std, so no fixed input is slow on every run, and the
//! order of iteration varies.

use std::{
    collections::{HashMap, HashSet, hash_map::RandomState},
    hash::{BuildHasher, Hasher},
};

/// A [`HashMap`] with a fast hash. Make one with `default()` or `collect()`.
///
/// ```
/// let mut visits = cpkit::hash::FastMap::default();
/// *visits.entry(1u64 << 40).or_insert(0) += 1;
/// assert_eq!(visits[&(1 << 40)], 1);
/// ```
pub type FastMap<K, V> = HashMap<K, V, FastState>;

/// A [`HashSet`] with a fast hash. Make one with `default()` or `collect()`.
///
/// ```
/// let mut seen = cpkit::hash::FastSet::default();
/// assert!(seen.insert((1, 2)) && !seen.insert((1, 2)));
/// ```
pub type FastSet<T> = HashSet<T, FastState>;

/// The random seed of one [`FastMap`] or [`FastSet`].
///
/// ```
/// # use cpkit::hash::{FastSet, FastState};
/// let seen = FastSet::<u64>::with_capacity_and_hasher(100, FastState::default());
/// assert!(seen.capacity() >= 100);
/// ```
#[derive(Clone, Debug)]
pub struct FastState {
    seed: u64,
}

impl Default for FastState {
    fn default() -> Self {
        Self { seed: RandomState::new().build_hasher().finish() }
    }
}

impl BuildHasher for FastState {
    type Hasher = FastHasher;

    #[inline]
    fn build_hasher(&self) -> FastHasher {
        FastHasher { state: self.seed, seed: self.seed }
    }
}

/// The hash of [`FastMap`]. It takes a multiplication for each integer, or for 16 bytes of a slice.
///
/// ```
/// # use std::hash::{BuildHasher, Hasher};
/// let mut hasher = cpkit::hash::FastState::default().build_hasher();
/// let empty = hasher.finish();
/// hasher.write_u64(0);
/// assert_ne!(hasher.finish(), empty);
/// ```
#[derive(Clone, Debug)]
pub struct FastHasher {
    state: u64,
    seed: u64,
}

#[inline]
fn folded_multiply(left: u64, right: u64) -> u64 {
    let product = u128::from(left) * u128::from(right);
    product as u64 ^ (product >> 64) as u64
}

impl Hasher for FastHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let word = |bytes: &[u8]| u64::from_le_bytes(bytes.try_into().expect("eight bytes"));
        let mut pairs = bytes.chunks_exact(16);
        for pair in &mut pairs {
            let (low, high) = pair.split_at(8);
            self.state = folded_multiply(self.state ^ word(low), self.seed ^ word(high));
        }
        for rest in pairs.remainder().chunks(7) {
            // The leading 1 tells a zero byte from a missing one.
            self.write_u64(rest.iter().fold(1, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    #[inline]
    fn write_u8(&mut self, value: u8) {
        self.write_u64(value.into());
    }

    #[inline]
    fn write_u16(&mut self, value: u16) {
        self.write_u64(value.into());
    }

    #[inline]
    fn write_u32(&mut self, value: u32) {
        self.write_u64(value.into());
    }

    #[inline]
    fn write_u64(&mut self, value: u64) {
        self.state = folded_multiply(self.state ^ value, 0x9e37_79b9_7f4a_7c15);
    }

    #[inline]
    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64);
    }

    #[inline]
    fn finish(&self) -> u64 {
        // One multiplication leaves keys that differ in a few high bits in a regular pattern.
        folded_multiply(self.state, 0xbf58_476d_1ce4_e5b9)
    }
}
