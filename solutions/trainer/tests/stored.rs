//! The files in `stored/` were written by release 0.1.0, and must open in every later one.
//!
//! Never change a sample to make a test pass. Add another when a format grows.

use cpkit::game2048::{Network, Row, Weights};
use std::process::Command;

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored");

/// What was packed into `small.weights`, with a step of 0.5 that rounds none of it.
fn small_weights() -> Weights {
    let mut opening = Network::new(512, 300);
    opening.rows.extend([Row([0.5; 16]), Row(std::array::from_fn(|lane| lane as f32 - 8.0))]);
    (opening.slots[0][0], opening.slots[16][0xffff]) = (1, 2);
    opening.common[1055].0[3] = -0.125;
    let mut ending = Network::new(1024, 2);
    let head = &mut ending.head;
    (head.hidden[2].0[5], head.hidden_bias.0[1]) = (0.3, 1.0);
    (head.output.0[0], head.skip.0[15], head.bias) = (2.0, 3.0, -1.5);
    Weights { opening, ending }
}

fn trainer(arguments: &[&str]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cpkit-trainer"));
    let output = command.current_dir(STORED).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn weights_unpack_to_what_was_packed() {
    assert!(Weights::unpack(include_str!("stored/small.weights")).unwrap() == small_weights());
}

/// `match.jsonl` has one game with each outcome.
#[test]
fn match_records_are_drawn_and_played_on_from() {
    let folder = tempfile::tempdir().unwrap();
    trainer(&["draw", "match.jsonl", "--into", folder.path().to_str().unwrap()]);
    let picture = std::fs::read_to_string(folder.path().join("scores.svg")).unwrap();
    // The largest tiles are 65,536, 32,768, 1,024 and 2, which scores nothing.
    assert!(picture.contains("4 games: mean 24,832") && picture.contains("2 of 4"), "{picture}");

    // The stopped game has a 1,024, which these weights could never reach by themselves.
    let arguments = "match --weights small.weights --from match.jsonl --games 1 --effort 0";
    let report = trainer(&arguments.split(' ').collect::<Vec<_>>());
    assert!(report.contains("mean score 1024"), "{report}");
}
