//! Times the bundles against baselines from the same run, and fails if one misses its target.

mod grid_search;
mod heuristics;
mod inputs;
mod programs;

use inputs::{KINDS, Kind};
use std::{
    fs,
    path::{Path, PathBuf},
    process::ExitCode,
};

const USAGE: &str = "usage: cargo bench -p solutions --bench speed -- [--seed N] [PROBLEM | bfs | anneal | beam | clock]...";

/// Each piece of work and its target. `bfs` is the search inside 7576, timed alone, and
/// `anneal`, `beam` and `clock` are the parts of Harvest.
const TARGETS: [(&str, Target); 16] = [
    ("12094", Target::FasterThanUsual(12.0)),
    ("12100", Target::NearReading(2.0)),
    ("5373", Target::NearReading(2.0)),
    ("15685", Target::NearReading(2.0)),
    ("18808", Target::NearReading(2.0)),
    ("14500", Target::NearReading(2.5)),
    ("bfs", Target::NearLoopByHand(1.2)),
    ("anneal", Target::NearHarvestByHand(heuristics::annealing_times, 1.2)),
    ("beam", Target::NearHarvestByHand(heuristics::beam_times, 1.2)),
    ("clock", Target::NearHarvestByHand(heuristics::deadline_times, 1.2)),
    ("7576", Target::ShareOfLimit(0.1)),
    ("16236", Target::ShareOfLimit(0.1)),
    ("13460", Target::ShareOfLimit(0.1)),
    ("14502", Target::ShareOfLimit(0.1)),
    ("17144", Target::ShareOfLimit(0.1)),
    ("14499", Target::ShareOfLimit(0.1)),
];

#[derive(Clone, Copy)]
enum Target {
    /// The slowest input is this many times as fast as the C++ solution's slowest.
    FasterThanUsual(f64),
    /// No input takes more than this many times as long as only reading it.
    NearReading(f64),
    NearLoopByHand(f64),
    /// The function gives the library's time and the loop's, for a seed.
    NearHarvestByHand(fn(u64) -> [f64; 2], f64),
    ShareOfLimit(f64),
}

struct Bench<'a> {
    seed: u64,
    folder: &'a Path,
    all_met: bool,
}

impl Bench<'_> {
    fn run(&mut self, work: &str, target: Target) {
        let kinds = |problem| KINDS.iter().filter(move |kind| kind.problem == problem);
        match target {
            Target::FasterThanUsual(least) => {
                let ours = programs::solution(work, self.folder);
                let usual = programs::usual_12094(self.folder);
                let mut slowest = [0.0, 0.0];
                for kind in kinds(work) {
                    let input = self.write(kind);
                    let answers = [&ours, &usual].map(|program| programs::output(program, &input));
                    assert_eq!(answers[0], answers[1], "the answers to {} differ", kind.name);
                    let times = programs::cpu_times([&ours, &usual], &input);
                    println!("{}", row(work, kind.name, times, "C++"));
                    slowest = [times[0].max(slowest[0]), times[1].max(slowest[1])];
                }
                let speed = slowest[1] / slowest[0];
                let claim = format!("{speed:.0} times as fast, at least {least}");
                self.judge(&row(work, "slowest of each", slowest, "C++"), &claim, speed >= least);
            }
            Target::NearReading(most) => {
                let ours = programs::solution(work, self.folder);
                let floor = programs::read_only(self.folder);
                for kind in kinds(work) {
                    let times = programs::cpu_times([&ours, &floor], &self.write(kind));
                    self.at_most(&row(work, kind.name, times, "reading"), times, most);
                }
            }
            Target::NearLoopByHand(most) => {
                for kind in kinds("7576") {
                    let [ours, by_hand, theirs] = grid_search::times(kind.input(self.seed));
                    self.at_most(
                        &row(work, kind.name, [ours, by_hand], "by hand"),
                        [ours, by_hand],
                        most,
                    );
                    println!("{}", row("", "  with pathfinding", [theirs, by_hand], "by hand"));
                }
            }
            Target::NearHarvestByHand(times, most) => {
                let times = times(self.seed);
                self.at_most(&row(work, "harvest", times, "by hand"), times, most);
            }
            Target::ShareOfLimit(most) => {
                let ours = programs::solution(work, self.folder);
                for kind in kinds(work) {
                    let [time] = programs::cpu_times([&ours], &self.write(kind));
                    let times = [time, programs::time_limit(work)];
                    self.at_most(&row(work, kind.name, times, "limit"), times, most);
                }
            }
        }
    }

    fn write(&self, kind: &Kind) -> PathBuf {
        let path = self.folder.join("input.txt");
        fs::write(&path, kind.input(self.seed)).expect("the temporary folder is writable");
        path
    }

    fn at_most(&mut self, row: &str, [time, baseline]: [f64; 2], most: f64) {
        self.judge(row, &format!("at most {most}"), time / baseline <= most);
    }

    fn judge(&mut self, row: &str, target: &str, met: bool) {
        println!("{row}  {target}: {}", if met { "met" } else { "MISSED" });
        self.all_met &= met;
    }
}

fn row(work: &str, kind: &str, [time, baseline]: [f64; 2], against: &str) -> String {
    format!("{work:7}{kind:19}{time:8.2} {baseline:8.2} {against:8}{:7.3}", time / baseline)
}

fn main() -> ExitCode {
    let (mut seed, mut chosen, mut is_bench) = (1, Vec::new(), false);
    let mut arguments = std::env::args().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--bench" => is_bench = true,
            "--seed" => match arguments.next().and_then(|seed| seed.parse().ok()) {
                Some(number) => seed = number,
                None => chosen.push(argument),
            },
            _ => chosen.push(argument),
        }
    }
    // `cargo test --all-targets` runs this too, and timings are no part of the tests.
    if !is_bench {
        return ExitCode::SUCCESS;
    }
    if let Some(wrong) = chosen.iter().find(|name| TARGETS.iter().all(|(work, _)| work != name)) {
        eprintln!("error: cannot use `{wrong}`\n{USAGE}");
        return ExitCode::from(2);
    }

    let folder = tempfile::tempdir().expect("a temporary folder can be made");
    let mut bench = Bench { seed, folder: folder.path(), all_met: true };
    println!(
        "{:26}{:>8} {:>8} {:8}{:>7}  target",
        format!("seed {seed}"),
        "ms",
        "ms of",
        "",
        "ratio"
    );
    for (work, target) in TARGETS {
        if chosen.is_empty() || chosen.iter().any(|name| name == work) {
            bench.run(work, target);
        }
    }
    if bench.all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
