//! When a search must stop.

use std::time::{Duration, Instant};

/// While the clock is read more often than this, the steps between two looks double.
const LOOK_EVERY: Duration = Duration::from_micros(50);
/// Steps may suddenly get slower, so the clock is never left for more of them than this.
const LONGEST_STRIDE: u64 = 128;

/// The end of a search: a time on the clock, or a count of steps.
///
/// Each call of [`passed`](Self::passed) is one step. It reads the clock at every step while steps
/// are slow, and at every 128th while they are quick, so even a tight loop can ask it each time.
/// With a count, a run does not depend on the machine's speed. Every method takes O(1) time.
///
/// ```
/// # use cpkit::heuristic::Deadline;
/// let (mut deadline, mut tries) = (Deadline::steps(1000), 0); // or `Deadline::seconds(1.9)`
/// while !deadline.passed() {
///     tries += 1;
/// }
/// assert_eq!(tries, 1000);
/// ```
#[derive(Clone, Debug)]
pub struct Deadline {
    /// The steps until the next look at the clock, or without one, until the end.
    left: u64,
    limit: Limit,
}

#[derive(Clone, Debug)]
enum Limit {
    Steps(u64),
    Time(Clock),
}

#[derive(Clone, Copy, Debug)]
struct Clock {
    start: Instant,
    limit: f64,
    /// The time from the start to the last look.
    elapsed: Duration,
    /// The share of the limit that was used at the last look.
    progress: f64,
    /// The number of steps between two looks.
    stride: u64,
}

impl Deadline {
    /// The deadline `seconds` from now. It has passed already if that is not positive.
    ///
    /// ```
    /// assert!(!cpkit::heuristic::Deadline::seconds(3600.0).passed());
    /// ```
    #[inline]
    pub fn seconds(seconds: f64) -> Self {
        let (start, elapsed) = (Instant::now(), Duration::ZERO);
        let clock = Clock { start, limit: seconds, elapsed, progress: 0.0, stride: 1 };
        Self { left: 0, limit: if seconds > 0.0 { Limit::Time(clock) } else { Limit::Steps(0) } }
    }

    /// The deadline after `count` steps, however long they take.
    ///
    /// ```
    /// let mut deadline = cpkit::heuristic::Deadline::steps(1);
    /// assert_eq!([deadline.passed(), deadline.passed()], [false, true]);
    /// ```
    pub fn steps(count: u64) -> Self {
        Self { left: count, limit: Limit::Steps(count) }
    }

    /// Whether it is time to stop. If not, it counts a step.
    ///
    /// ```
    /// assert!(cpkit::heuristic::Deadline::seconds(0.0).passed());
    /// ```
    #[inline]
    pub fn passed(&mut self) -> bool {
        if self.left == 0 && !self.look() {
            return true;
        }
        self.left -= 1;
        false
    }

    /// The share of the time or the steps that is used, from 0 to 1, as `passed` last saw it.
    ///
    /// ```
    /// let mut deadline = cpkit::heuristic::Deadline::steps(4);
    /// deadline.passed();
    /// assert_eq!(deadline.progress(), 0.25);
    /// ```
    #[inline]
    pub fn progress(&self) -> f64 {
        match self.limit {
            Limit::Time(Clock { progress, .. }) => progress,
            Limit::Steps(0) => 1.0,
            Limit::Steps(count) => (count - self.left) as f64 / count as f64,
        }
    }

    /// What is left of it, so that a search which starts late still goes from progress 0 to 1.
    pub(super) fn rest(self) -> Self {
        match self.limit {
            Limit::Steps(_) => Self::steps(self.left),
            Limit::Time(clock) => Self::seconds(clock.limit - clock.start.elapsed().as_secs_f64()),
        }
    }

    /// Counts several steps at once, so few that the progress barely changes meanwhile. It gives
    /// the progress before them and their number, or `None` if it is time to stop.
    pub(super) fn next_stretch(&mut self) -> Option<(f64, u64)> {
        if self.left == 0 && !self.look() {
            return None;
        }
        let progress = self.progress();
        let steps = match self.limit {
            Limit::Steps(count) => self.left.min(count / 1024 + 1),
            Limit::Time(_) => self.left,
        };
        self.left -= steps;
        Some((progress, steps))
    }

    /// Grants more steps if the clock has time left, and tells whether it did.
    #[inline]
    fn look(&mut self) -> bool {
        if let Limit::Time(clock) = &mut self.limit {
            *clock = clock.read_again();
            self.left = if clock.progress < 1.0 { clock.stride } else { 0 };
        }
        self.left > 0
    }
}

impl Clock {
    /// It takes a copy, so that the caller's loop can keep its count of steps in a register.
    #[cold]
    fn read_again(self) -> Self {
        let elapsed = self.start.elapsed();
        let was_quick = elapsed.saturating_sub(self.elapsed) < LOOK_EVERY;
        let stride = if was_quick { LONGEST_STRIDE.min(2 * self.stride) } else { 1 };
        Self { elapsed, progress: (elapsed.as_secs_f64() / self.limit).min(1.0), stride, ..self }
    }
}
