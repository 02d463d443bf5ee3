//! A fixed way of moving things among places, worked out once and used many times.

use crate::hash::FastMap;
use std::hash::Hash;

/// A permutation of the places `0..n`, such as a cut of a deck or a turn of a puzzle.
///
/// Methods take O(n) time unless they say otherwise.
///
/// ```
/// let cut = cpkit::board::Shuffle::new(&[0, 1, 2], |place| (place + 1) % 3);
/// assert_eq!(cut.repeated(1_000_000_000_000).apply(&['a', 'b', 'c']), ['c', 'a', 'b']);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shuffle {
    sources: Vec<usize>,
}

impl Shuffle {
    /// The shuffle that takes what is at each of `places` to `moved(place)`. Places are numbered by
    /// their order in the list.
    ///
    /// # Panics
    /// Unless exactly one thing comes to each place.
    ///
    /// ```
    /// # use cpkit::board::{Pos, Shuffle};
    /// let turn = Shuffle::new(&Pos::SIDES, |pos| pos.turned_right_about(Pos::ORIGIN));
    /// assert_eq!(turn.apply(&['N', 'E', 'S', 'W']), ['W', 'N', 'E', 'S']);
    /// ```
    #[track_caller]
    pub fn new<P: Copy + Eq + Hash>(places: &[P], moved: impl FnMut(P) -> P) -> Self {
        let mut arrivals: FastMap<P, usize> = places.iter().copied().map(moved).zip(0..).collect();
        let sources: Option<_> = places.iter().map(|place| arrivals.remove(place)).collect();
        Self { sources: sources.expect("a shuffle must bring one thing to each place") }
    }

    /// The place whose thing comes to `place`. O(1).
    ///
    /// # Panics
    /// If there is no such place.
    ///
    /// ```
    /// assert_eq!(cpkit::board::Shuffle::new(&[0, 1, 2], |place| (place + 1) % 3).source(0), 2);
    /// ```
    #[inline]
    pub fn source(&self, place: usize) -> usize {
        self.sources[place]
    }

    /// The `things`, one for each place, after the shuffle.
    ///
    /// # Panics
    /// If there are more or fewer things than places.
    ///
    /// ```
    /// assert_eq!(cpkit::board::Shuffle::new(&[-1, 0, 1], |x| -x).apply(&[7, 8, 9]), [9, 8, 7]);
    /// ```
    #[track_caller]
    #[must_use]
    pub fn apply<T: Clone>(&self, things: &[T]) -> Vec<T> {
        let (count, places) = (things.len(), self.sources.len());
        assert!(count == places, "{count} things do not fill {places} places");
        self.sources.iter().map(|&source| things[source].clone()).collect()
    }

    /// The shuffle that does this one and then `next`.
    ///
    /// # Panics
    /// If they differ in their numbers of places.
    ///
    /// ```
    /// let flip = cpkit::board::Shuffle::new(&[-1, 1], |x| -x);
    /// assert_eq!(flip.then(&flip).apply(&['a', 'b']), ['a', 'b']);
    /// ```
    #[track_caller]
    #[must_use]
    pub fn then(&self, next: &Self) -> Self {
        Self { sources: next.apply(&self.sources) }
    }

    /// The shuffle that does this one `times` times, or undoes it if `times` is negative.
    ///
    /// ```
    /// let cut = cpkit::board::Shuffle::new(&[0, 1, 2], |place| (place + 1) % 3);
    /// assert_eq!(cut.repeated(-1).apply(&['a', 'b', 'c']), ['b', 'c', 'a']);
    /// ```
    #[must_use]
    pub fn repeated(&self, times: i64) -> Self {
        const UNKNOWN: usize = usize::MAX;
        let mut sources = vec![UNKNOWN; self.sources.len()];
        for first in 0..sources.len() {
            if sources[first] == UNKNOWN {
                let earlier =
                    |&place: &usize| Some(self.source(place)).filter(|&from| from != first);
                let cycle: Vec<usize> = std::iter::successors(Some(first), earlier).collect();
                let shift = times.rem_euclid(cycle.len() as i64) as usize;
                for (index, &place) in cycle.iter().enumerate() {
                    sources[place] = cycle[(index + shift) % cycle.len()];
                }
            }
        }
        Self { sources }
    }
}
