//! The two pages of `cpkit show`. Each is one file, with its style, its scripts and its data.
//!
//! The data is lines of JSON, compressed and in base 64, so no text of the user's is ever read as
//! markup. `page.js` unpacks it, and each page's scripts begin with the types that it holds.

mod destination;

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::GzEncoder};
use serde_json::{Value, json};

use super::evidence;
use crate::judge::{Comparison, Goal, Outcome, Recording, Run};
use crate::support::error::{OrFail, Result};
pub use destination::Destination;

/// The page of one case's frames.
pub fn of_frames(
    solution: &str,
    case: &str,
    outcome: &Outcome,
    recording: &Recording,
) -> Result<String> {
    let lines = evidence::lines(None, outcome);
    let lines = lines.iter().map(|line| anstream::adapter::strip_str(line.as_str()).to_string());
    let head = json!({
        "solution": solution,
        "case": case,
        "verdict": outcome.verdict.to_string(),
        "score": outcome.score,
        "evidence": lines.collect::<Vec<_>>().join("\n"),
        "stopped": recording.stopped,
        "sources": recording.sources,
    });
    let scripts = [
        include_str!("frames/recording.js"),
        include_str!("frames/palette.js"),
        include_str!("frames/marks.js"),
        include_str!("frames/cells.js"),
        include_str!("frames/board.js"),
        include_str!("frames/player.js"),
    ];
    let (body, style) = (include_str!("frames/body.html"), include_str!("frames/style.css"));
    assemble(body, style, &scripts.concat(), &head, &recording.frames)
}

/// The page of a scored problem's runs. With `--case` after them, the words of `replay` show one.
pub fn of_runs(
    solution: &str,
    replay: &[String],
    runs: &[Run],
    best: &Run,
    goal: Goal,
) -> Result<String> {
    let all = || runs.iter().chain([best]);
    let best_by_key = best.by_key();
    let describe = |run: &Run| {
        let cases = run.cases.iter().map(|case| {
            let words = replay.iter().map(String::as_str).chain(["--case", &case.case]);
            json!({
                "name": case.case,
                "key": format!("{}/{}", case.input, case.case),
                "verdict": case.verdict,
                "score": case.result(goal),
                "best": best_by_key.get(&case.key()).and_then(|it| it.result(goal)),
                "replay": shlex::try_join(words).unwrap_or_default(),
            })
        });
        let comparisons = all().map(|baseline| Comparison::new(run, baseline, best, goal));
        let comparisons =
            comparisons.map(|it| json!({ "conclusion": it.conclusion(), "figures": it }));
        json!({
            "label": run.label(),
            "isNamed": run.name.is_some(),
            "started": run.started,
            "isRelaxed": run.relaxed,
            "isPartial": run.partial,
            "summary": run.summary(goal),
            "cases": cases.collect::<Vec<_>>(),
            "against": comparisons.collect::<Vec<_>>(),
        })
    };
    let head = json!({ "solution": solution, "goal": goal, "runs": all().map(describe).collect::<Vec<_>>() });
    let scripts = [include_str!("runs/charts.js"), include_str!("runs/tables.js")];
    let (body, style) = (include_str!("runs/body.html"), include_str!("runs/style.css"));
    assemble(body, style, &scripts.concat(), &head, &[])
}

/// The data is `head` on a line of its own, and then `rest`.
fn assemble(body: &str, style: &str, scripts: &str, head: &Value, rest: &[u8]) -> Result<String> {
    let mut data = GzEncoder::new(Vec::new(), Compression::new(4));
    let written =
        data.write_all(format!("{head}\n").as_bytes()).and_then(|()| data.write_all(rest));
    let data = written.and_then(|()| data.finish()).or_fail("cannot compress the page")?;
    let parts = [
        ("{{style}}", &[include_str!("page.css"), style].concat()),
        ("{{body}}", &body.to_owned()),
        ("{{scripts}}", &[include_str!("page.js"), scripts].concat()),
        ("{{data}}", &BASE64_STANDARD.encode(data)),
    ];
    let page = include_str!("page.html").to_owned();
    Ok(parts.into_iter().fold(page, |page, (place, part)| page.replace(place, part)))
}
