//! Simulated annealing.

use super::Deadline;
use crate::random::Rng;

/// A loss of this many times the temperature has a chance of 2 in 10^9, so it is not drawn for.
const HOPELESS: f64 = 20.0;

/// Improves `start` by random changes, and gives the best state met with its gain over `start`.
///
/// Until the deadline, `step` picks one change, works out how much the score would gain, and keeps
/// the change only if the annealer [`accepts`](Annealer::accepts) that gain. It may change the
/// state after asking, or change it first and undo that. For a cost, the gain is the saving.
///
/// The temperature falls geometrically from `hot` to `cold`. Set `hot` near a usual loss of one
/// change, and `cold` well below the smallest. Beyond `step` itself, a step takes O(1) time, and
/// clones the state if it is the best so far.
///
/// # Panics
/// Unless both temperatures are positive and finite.
///
/// ```
/// # use cpkit::{heuristic::{Deadline, anneal}, random::Rng};
/// let height = |x: i32| -(x - 50).abs() - 5 * (x % 4).abs(); // a hill with many small peaks
/// let (top, gain) = anneal(0, [5.0, 0.2], Deadline::steps(20_000), Rng::new(1), |x, annealer| {
///     let near = *x + annealer.rng.between(-2, 2);
///     if annealer.accepts(height(near) - height(*x)) {
///         *x = near;
///     }
/// });
/// assert_eq!((height(top), gain), (-2, 48.0));
/// ```
#[track_caller]
pub fn anneal<S: Clone>(
    start: S,
    [hot, cold]: [f64; 2],
    deadline: Deadline,
    rng: Rng,
    mut step: impl FnMut(&mut S, &mut Annealer),
) -> (S, f64) {
    let is_usable = |temperature: f64| temperature > 0.0 && temperature.is_finite();
    assert!(is_usable(hot) && is_usable(cold), "cannot cool from {hot} to {cold}");
    let mut annealer = Annealer { rng, temperature: hot, gained: 0.0 };
    let (mut best, mut best_gain) = (start.clone(), 0.0);
    let (mut state, mut deadline) = (start, deadline.rest());
    while let Some((progress, steps)) = deadline.next_stretch() {
        annealer.temperature = hot * (cold / hot).powf(progress);
        for _ in 0..steps {
            step(&mut state, &mut annealer);
            if annealer.gained > best_gain {
                best.clone_from(&state);
                best_gain = annealer.gained;
            }
        }
    }
    (best, best_gain)
}

/// What a step of [`anneal`] is given: random numbers, and the ruling on its change.
///
/// ```
/// # use cpkit::{heuristic::{Deadline, anneal}, random::Rng};
/// anneal((), [1.0, 1.0], Deadline::steps(1), Rng::new(1), |_, annealer| {
///     assert!(annealer.rng.below(6) < 6);
/// });
/// ```
#[derive(Debug)]
pub struct Annealer {
    /// The generator that `anneal` was given.
    pub rng: Rng,
    temperature: f64,
    /// The sum of the gains that were accepted.
    gained: f64,
}

impl Annealer {
    /// Whether to keep a change that adds `gain` to the score. If so, the step must keep it.
    ///
    /// A loss is accepted with probability exp(`gain` / temperature), and any other change always.
    /// O(1).
    ///
    /// ```
    /// # use cpkit::{heuristic::{Deadline, anneal}, random::Rng};
    /// anneal((), [1.0, 1.0], Deadline::steps(1), Rng::new(1), |_, annealer| {
    ///     assert!(annealer.accepts(0) && annealer.accepts(1_i64) && !annealer.accepts(-1e3));
    /// });
    /// ```
    #[inline]
    #[must_use = "a change that is not accepted must not be kept"]
    pub fn accepts(&mut self, gain: impl Gain) -> bool {
        let gain = gain.as_f64();
        let is_accepted = gain >= 0.0
            || (gain > -HOPELESS * self.temperature
                && self.rng.chance((gain / self.temperature).exp()));
        if is_accepted {
            self.gained += gain;
        }
        is_accepted
    }
}

/// A signed integer or a float. An unsigned number is no gain, as it could not tell of a loss.
pub trait Gain: Copy {
    /// The nearest `f64`.
    fn as_f64(self) -> f64;
}

macro_rules! gains {
    ($($number:ty)*) => {$(
        impl Gain for $number {
            #[inline]
            fn as_f64(self) -> f64 {
                self as f64
            }
        }
    )*};
}

gains!(i8 i16 i32 i64 i128 isize f32 f64);
