//! Runs a solution against an interactor, passing on and recording all that they say.
//!
//! ```text
//! solution's stdout     =>   transcript   =>   interactor's stdin
//! interactor's stdout   =>   transcript   =>   solution's stdin
//! ```
//!
//! When one side fails, the other usually fails too, on finding its input cut short. Since cpkit
//! holds both pipes, it decides when each side sees the end of its input, and so can tell which
//! side went wrong first.

use std::io::{PipeWriter, Write};
use std::process::ExitStatus;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::outcome::{Fault, Ruling, Verdict};
use super::process::Activity;
use super::run::{Finished, Invocation, Running, Stop, TICK, pipe};
use super::transcript::{Side, Transcript};
use crate::support::error::Result;

/// How long both sides must be seen reading before that is taken for a deadlock.
const DEADLOCK: Duration = Duration::from_secs(1);
/// How long one side may go on after the other has failed, to say what it has to.
const GRACE: Duration = Duration::from_millis(200);

/// An interactive run that is over.
pub struct Dialogue {
    pub solution: Finished,
    pub interactor: Finished,
    pub transcript: String,
    /// If both sides were waiting, the likely reason.
    pub deadlock_cause: Option<&'static str>,
    /// The side whose ending is judged first. That is the solution only if it failed while the
    /// interactor had found nothing wrong.
    decisive: Side,
}

/// One of the two programs, with the pipe to the other's input.
type Peer<'a> = Running<'a, Option<PipeWriter>>;

/// An interactive run that is going on.
struct Interaction<'a> {
    solution: Peer<'a>,
    interactor: Peer<'a>,
    /// How many bytes both had written by the last tick.
    traffic: u64,
    /// For how long neither has written, worked or slept.
    silence: Duration,
    rejected_at: Option<Instant>,
    accepts: fn(ExitStatus) -> bool,
}

/// `accepts` says whether an interactor that ends with some status has accepted the solution.
pub fn interact(
    solution: &Invocation,
    interactor: &Invocation,
    accepts: fn(ExitStatus) -> bool,
) -> Result<Dialogue> {
    let transcript = Arc::new(Mutex::new(Transcript::new()));
    let relay = |side| {
        let transcript = Arc::clone(&transcript);
        move |to_other: &mut Option<PipeWriter>, bytes: &[u8]| {
            transcript.lock().unwrap_or_else(PoisonError::into_inner).record(side, bytes);
            // When the reader has gone the rest is dropped, so the writer is never killed by a
            // closed pipe, which would hide its own verdict.
            to_other.take_if(|pipe| pipe.write_all(bytes).is_err());
        }
    };
    let ((solution_in, to_solution), (interactor_in, to_interactor)) = (pipe()?, pipe()?);
    let mut interaction = Interaction {
        interactor: interactor.start(
            interactor_in.into(),
            Some(to_solution),
            relay(Side::Interactor),
        )?,
        solution: solution.start(solution_in.into(), Some(to_interactor), relay(Side::Solution))?,
        traffic: 0,
        silence: Duration::ZERO,
        rejected_at: None,
        accepts,
    };
    let decisive = interaction.run(solution.limits.time)?;
    interaction.solution.stop(Stop::Unneeded);
    interaction.interactor.stop(Stop::Unneeded);

    let solution = interaction.solution.finish(|_| Vec::new())?;
    let interactor = interaction.interactor.finish(|_| Vec::new())?;
    let transcript = transcript.lock().unwrap_or_else(PoisonError::into_inner);
    let is_deadlock = solution.stop == Some(Stop::Deadlock) && solution.broken_limit().is_none();
    let deadlock_cause =
        (is_deadlock && decisive == Side::Solution).then(|| transcript.deadlock_cause());
    Ok(Dialogue { solution, interactor, transcript: transcript.text(), deadlock_cause, decisive })
}

impl Interaction<'_> {
    /// Returns when the verdict is settled, with the side that is decisive.
    fn run(&mut self, time_limit: Duration) -> Result<Side> {
        loop {
            // This is asked before the sample, so that an interactor that is then seen reading
            // has read all that the solution wrote.
            let solution_is_done = has_written_all(&mut self.solution);
            let tick = self.poll()?;
            if let Some(side) = self.decisive_side() {
                return Ok(side);
            }
            if has_written_all(&mut self.interactor) {
                close_output(&mut self.interactor);
            }
            // A crash is hidden from the interactor until it has dealt with all that came before.
            // So which side is to blame does not depend on which was quicker.
            let has_caught_up = solution_is_done && self.interactor_wants_input();
            let pass_on_the_end = match self.solution.exit {
                Some(exit) if exit.status.success() => has_written_all(&mut self.solution),
                Some(_) if has_caught_up => return Ok(Side::Solution),
                _ => has_caught_up && self.solution.activity != Activity::Running,
            };
            if pass_on_the_end {
                close_output(&mut self.solution);
            }
            self.count_silence(tick, time_limit);
        }
    }

    /// Samples both sides, after a tick or the end of one. Gives the time that this stands for.
    fn poll(&mut self) -> Result<Duration> {
        let for_solution = if self.solution.exit.is_none() { TICK } else { Duration::ZERO };
        let tick = self.solution.poll(for_solution)?;
        Ok(tick.max(self.interactor.poll(TICK.saturating_sub(for_solution))?))
    }

    /// `None` while either side may still change the verdict.
    fn decisive_side(&mut self) -> Option<Side> {
        let is_rejected = self.interactor.exit.is_some_and(|it| !(self.accepts)(it.status));
        if self.solution.stop.is_some() {
            return Some(if is_rejected { Side::Interactor } else { Side::Solution });
        }
        let is_over = self.interactor.stop.is_some()
            || (self.solution.exit.is_some() && self.interactor.exit.is_some())
            || (is_rejected && self.rejected_at.get_or_insert_with(Instant::now).elapsed() > GRACE);
        is_over.then_some(Side::Interactor)
    }

    fn interactor_wants_input(&self) -> bool {
        match self.interactor.activity {
            Activity::Reading => true,
            // Any thread is seen like this for a moment, as it falls asleep or wakes.
            Activity::Waiting => self.silence > GRACE,
            Activity::Sleeping | Activity::Running => false,
        }
    }

    /// A tick in which nothing happened is idle time for a side that is left alone. If both are
    /// still there, enough such ticks are a deadlock.
    fn count_silence(&mut self, tick: Duration, time_limit: Duration) {
        let before = self.traffic;
        self.traffic = self.solution.stdout.bytes() + self.interactor.stdout.bytes();
        let busiest = self.solution.activity.max(self.interactor.activity);
        if self.traffic != before || busiest >= Activity::Sleeping {
            self.silence = Duration::ZERO;
            return;
        }
        self.silence += tick;
        let most = if busiest == Activity::Reading { DEADLOCK } else { time_limit.max(DEADLOCK) };
        if self.solution.exit.is_some() {
            self.interactor.charge_idle(tick);
        } else if self.interactor.exit.is_some() {
            self.solution.charge_idle(tick);
        } else if self.silence > most {
            self.solution.stop(Stop::Deadlock);
        }
    }
}

/// Whether all that `peer` will ever write has been passed on.
fn has_written_all(peer: &mut Peer) -> bool {
    let timeout = if peer.exit.is_some() { TICK } else { Duration::ZERO };
    peer.stdout.ended(timeout).is_some()
}

/// Lets the other side see the end of its input.
fn close_output(peer: &mut Peer) {
    peer.stdout.ended(Duration::ZERO).and_then(Option::take);
}

impl Dialogue {
    /// The verdict: that of the side that went wrong first. `ruling` is the interactor's.
    pub fn ruling(&self, ruling: Ruling) -> Ruling {
        if self.deadlock_cause.is_some() {
            return Err(Fault::new(Verdict::TimeLimit, "both sides are waiting"));
        }
        let ruling = self.malformed_reply().map_or(ruling, Err);
        let own_fault = match &ruling {
            Err(fault) if self.decisive == Side::Interactor => {
                // A solution that ended between two samples may have broken a limit all the same.
                let ended_itself = fault.verdict != Verdict::Fail && self.solution.stop.is_none();
                self.solution.broken_limit().filter(|_| ended_itself)
            }
            _ => self.solution.fault(),
        };
        own_fault.map_or(ruling, Err)
    }

    /// WA, if the interactor read with the library's `Input`, and that panicked on a word of the
    /// solution's or on the end of its output.
    fn malformed_reply(&self) -> Option<Fault> {
        let misreading = self.interactor.misreading()?;
        let mut said = self.transcript.lines().filter_map(|line| line.strip_prefix("> "));
        let is_solutions = match misreading.found() {
            Some(word) => said.nth(misreading.line.saturating_sub(1))?.contains(word),
            None => self.solution.status.success() && misreading.line >= said.count(),
        };
        is_solutions.then(|| misreading.fault("interactor"))
    }
}
