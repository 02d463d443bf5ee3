//! Does runs side by side, and hands over their results in order.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError, RwLock, mpsc};

use crate::support::error::{OrFail, Result};

/// What one run gives.
pub trait Timed: Send {
    /// Whether the runs beside it may have slowed it enough to matter.
    fn is_near_limit(&self) -> bool;

    /// Marks it as the result of a second run, with no other beside it.
    fn ran_alone(&mut self) {}
}

/// Calls `work` for each of `numbers`, on `jobs` threads, and gives each result to `take` in the
/// order of the numbers until that breaks off. Work that ends near a limit is done again alone.
pub fn in_order<R: Timed, B>(
    jobs: usize,
    mut numbers: Range<usize>,
    work: impl Fn(usize) -> Result<R> + Sync,
    mut take: impl FnMut(usize, R) -> Result<ControlFlow<B>>,
) -> Result<Option<B>> {
    let jobs = jobs.min(numbers.len());
    let mut take_each = |numbers: &mut Range<usize>, get: &mut dyn FnMut(usize) -> Result<R>| {
        for number in numbers {
            if let ControlFlow::Break(value) = take(number, get(number)?)? {
                return Ok(Some(value));
            }
        }
        Ok(None)
    };
    if jobs <= 1 {
        return take_each(&mut numbers, &mut |number| work(number));
    }

    let pool = Pool { waiting: Mutex::new(numbers.clone()), ..Pool::default() };
    std::thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        let started = std::iter::repeat_n(sender, jobs).try_for_each(|sender| {
            let (pool, work) = (&pool, &work);
            let job = move || while pool.next(work).is_some_and(|it| sender.send(it).is_ok()) {};
            std::thread::Builder::new().spawn_scoped(scope, job).map(drop)
        });
        let mut early = BTreeMap::new();
        let mut get = |number| {
            while !early.contains_key(&number) {
                early.extend([results.recv().or_fail("a run was lost")?]);
            }
            early.remove(&number).expect("it has come")
        };
        let outcome = started.or_fail("cannot start a thread");
        let outcome = outcome.and_then(|()| take_each(&mut numbers, &mut get));
        pool.is_over.store(true, Ordering::Relaxed);
        outcome
    })
}

#[derive(Default)]
struct Pool {
    waiting: Mutex<Range<usize>>,
    /// Runs share this, but for one that is to be alone.
    machine: RwLock<()>,
    is_over: AtomicBool,
}

impl Pool {
    /// Does the work of the next number, unless none is wanted any more.
    fn next<R: Timed>(&self, work: impl Fn(usize) -> Result<R>) -> Option<(usize, Result<R>)> {
        let number = self.waiting.lock().unwrap_or_else(PoisonError::into_inner).next()?;
        let if_wanted = || (!self.is_over.load(Ordering::Relaxed)).then(|| work(number));
        let shared = self.machine.read();
        let mut result = if_wanted()?;
        drop(shared);
        if result.as_ref().is_ok_and(R::is_near_limit) {
            let _alone = self.machine.write();
            result = if_wanted()?;
            result.iter_mut().for_each(R::ran_alone);
        }
        Some((number, result))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::sync::atomic::AtomicUsize;

    use super::*;

    struct Trial {
        is_slow: bool,
        company: usize,
        is_second: bool,
    }

    impl Timed for Trial {
        fn is_near_limit(&self) -> bool {
            self.is_slow
        }

        fn ran_alone(&mut self) {
            self.is_second = true;
        }
    }

    #[test]
    fn results_keep_their_order_and_a_slow_one_is_made_again_alone() {
        let (running, starts) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let all_at_once = Barrier::new(4);
        let work = |number: usize| {
            let company = running.fetch_add(1, Ordering::SeqCst);
            if starts.fetch_add(1, Ordering::SeqCst) < 4 {
                all_at_once.wait();
            }
            std::thread::yield_now();
            let company = company + running.fetch_sub(1, Ordering::SeqCst) - 1;
            Ok(Trial { is_slow: number % 7 == 2, company, is_second: false })
        };
        let mut taken = Vec::new();
        let last = in_order(4, 0..usize::MAX, work, |number, trial| {
            assert_eq!(trial.is_second, trial.is_slow);
            assert!(!trial.is_slow || trial.company == 0);
            taken.push(number);
            Ok(if number == 99 { ControlFlow::Break(number) } else { ControlFlow::Continue(()) })
        });
        assert_eq!((last.unwrap(), taken), (Some(99), (0..100).collect()));
    }
}
