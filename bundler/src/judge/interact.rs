//! Runs a solution against an interactor, passing on and recording all that they say.

use std::io::{PipeReader, PipeWriter, Write};
use std::process::{Command, ExitStatus};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::limits::Limits;
use super::outcome::{Fault, Verdict};
use super::pump::Pump;
use super::run::{Ended, Running, Stop, TICK};
use super::testlib::{self, Approval};
use super::transcript::{Side, Transcript};
use crate::judge::process::Activity;

/// How long both sides must be seen reading before that is taken for a deadlock.
const DEADLOCK: Duration = Duration::from_secs(1);
/// How long one side may go on after the other has failed, to say what it has to.
const GRACE: Duration = Duration::from_millis(200);

pub struct Dialogue {
    pub solution: Ended,
    pub interactor: Ended,
    pub transcript: String,
    deadlock_cause: &'static str,
    /// Whether the solution failed while the interactor had found nothing wrong.
    solution_failed_first: bool,
}

/// One of the two programs.
struct Party {
    running: Running,
    /// Carries its output to the other's input, and holds that open until it is dropped.
    relay: Pump<Option<PipeWriter>>,
    status: Option<ExitStatus>,
    activity: Activity,
}

impl Party {
    fn start(
        (command, limits): (&Command, Limits),
        (stdin, listener): (PipeReader, PipeWriter),
        side: Side,
        transcript: &Arc<Mutex<Transcript>>,
    ) -> Result<Self> {
        let (speech, stdout) = std::io::pipe()?;
        let running = Running::start(command, stdin.into(), stdout.into(), limits)?;
        let transcript = Arc::clone(transcript);
        let relay = Pump::start(speech, Some(listener), move |listener, bytes| {
            transcript.lock().unwrap_or_else(PoisonError::into_inner).record(side, bytes);
            // When the listener has gone the rest is dropped, so the speaker is never killed by
            // a closed pipe, which would hide its own verdict.
            listener.take_if(|pipe| pipe.write_all(bytes).is_err());
        })?;
        Ok(Self { running, relay, status: None, activity: Activity::Running })
    }

    /// Waits up to `patience` for its end, and gives the time that the look stands for.
    fn update(&mut self, patience: Duration) -> Result<Duration> {
        self.status = self.running.wait(patience)?;
        let tick;
        (self.activity, tick) = match self.status {
            None => self.running.look(self.relay.bytes()),
            Some(_) => (Activity::Reading, Duration::ZERO),
        };
        Ok(tick)
    }

    /// Whether all that it will ever say has been passed on.
    fn has_said_all(&mut self) -> bool {
        let patience = if self.status.is_some() { TICK } else { Duration::ZERO };
        self.relay.ended(patience).is_some()
    }

    /// Lets the other side see the end of its input.
    fn hang_up(&mut self) {
        self.relay.ended(Duration::ZERO).and_then(Option::take);
    }

    fn dismiss(&mut self, reason: Stop) {
        if self.status.is_none() {
            self.running.stop(reason);
        }
    }
}

pub fn interact(solution: (&Command, Limits), interactor: (&Command, Limits)) -> Result<Dialogue> {
    let transcript = Arc::new(Mutex::new(Transcript::new()));
    let ((solution_input, to_solution), (interactor_input, to_interactor)) =
        (std::io::pipe()?, std::io::pipe()?);
    let time_limit = solution.1.time;
    let mut interactor =
        Party::start(interactor, (interactor_input, to_solution), Side::Interactor, &transcript)?;
    let mut solution =
        Party::start(solution, (solution_input, to_interactor), Side::Solution, &transcript)?;
    let solution_failed_first = supervise(&mut solution, &mut interactor, time_limit)?;

    let ended = [solution.running.finish()?, interactor.running.finish()?];
    let written = [solution.relay.finish()?.1, interactor.relay.finish()?.1];
    let [solution, interactor] = ended;
    let transcript = transcript.lock().unwrap_or_else(PoisonError::into_inner);
    Ok(Dialogue {
        solution: Ended { written: written[0], ..solution },
        interactor: Ended { written: written[1], ..interactor },
        transcript: transcript.text(),
        deadlock_cause: transcript.deadlock_cause(),
        solution_failed_first,
    })
}

/// Returns when each side has ended or been stopped, with whether the solution failed first.
fn supervise(solution: &mut Party, interactor: &mut Party, time_limit: Duration) -> Result<bool> {
    let (mut traffic, mut silence, mut rejected_at) = (0, Duration::ZERO, None);
    loop {
        let solution_said_all = solution.has_said_all();
        let patience = |waited_for: bool| if waited_for { TICK } else { Duration::ZERO };
        let solution_alive = solution.status.is_none();
        let tick = solution.update(patience(solution_alive))?;
        let tick = tick.max(interactor.update(patience(!solution_alive))?);
        let rejected = interactor.status.is_some_and(|it| !matches!(it.code(), Some(0 | 7)));

        if solution.running.was_stopped() || interactor.running.was_stopped() {
            let failed_first = solution.running.was_stopped() && !rejected;
            solution.dismiss(Stop::Dismissed);
            interactor.dismiss(Stop::Dismissed);
            return Ok(failed_first);
        }
        if solution.status.is_some() && interactor.status.is_some() {
            return Ok(false);
        }
        if interactor.has_said_all() {
            interactor.hang_up();
        }
        if rejected && rejected_at.get_or_insert_with(Instant::now).elapsed() > GRACE {
            solution.dismiss(Stop::Dismissed);
            return Ok(false);
        }
        // A crash is hidden from the interactor until it has dealt with all that came before.
        // So which side is to blame does not depend on which was quicker.
        let caught_up = solution_said_all
            && match interactor.activity {
                Activity::Reading => true,
                // Any thread is seen like this for a moment, as it falls asleep or wakes.
                Activity::Waiting => silence > GRACE,
                Activity::Sleeping | Activity::Running => false,
            };
        match solution.status.map(|status| status.success()) {
            Some(true) if solution.has_said_all() => solution.hang_up(),
            Some(false) if caught_up => {
                interactor.dismiss(Stop::Dismissed);
                return Ok(true);
            }
            None if caught_up && solution.activity != Activity::Running => solution.hang_up(),
            _ => {}
        }

        let before =
            std::mem::replace(&mut traffic, solution.relay.bytes() + interactor.relay.bytes());
        let busiest = solution.activity.max(interactor.activity);
        if traffic != before || busiest >= Activity::Sleeping {
            silence = Duration::ZERO;
            continue;
        }
        silence += tick;
        let hopeless =
            if busiest == Activity::Reading { DEADLOCK } else { time_limit.max(DEADLOCK) };
        if solution.status.is_some() {
            interactor.running.charge_idle(tick);
        } else if interactor.status.is_some() {
            solution.running.charge_idle(tick);
        } else if silence > hopeless {
            solution.dismiss(Stop::Deadlock);
        }
    }
}

impl Dialogue {
    /// The verdict: that of the side that went wrong first.
    pub fn ruling(&self) -> Result<Approval, Fault> {
        if self.solution_failed_first {
            if self.solution.stop == Some(Stop::Deadlock) && self.solution.breach().is_none() {
                let message = format!("both sides are waiting\nhelp: {}", self.deadlock_cause);
                return Err(Fault::new(Verdict::TimeLimit, message));
            }
            self.solution.fault().map_or(Ok(()), Err)?;
        }
        let ruling = testlib::ruling("interactor", &self.interactor, &[]);
        let own_fault = match &ruling {
            Ok(_) => self.solution.fault(),
            // It ended between two looks, but had broken a limit all the same.
            Err(fault) if fault.verdict != Verdict::Fail && self.solution.stop.is_none() => {
                self.solution.breach()
            }
            Err(_) => None,
        };
        own_fault.map_or(ruling, Err)
    }
}
