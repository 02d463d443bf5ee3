//! Exits with 0 to accept the output, and with 1 to reject it.
//!
//! An output that `Input` cannot read is rejected too.

use cpkit::io::Input;

fn main() {
    let open = |place| std::fs::File::open(std::env::args().nth(place).unwrap()).unwrap();
    let [mut input, mut output, mut answer] = [1, 2, 3].map(|place| Input::new(open(place)));

    let n: usize = input.read();
    let (found, expected): (i64, i64) = (output.read(), answer.read());
    require(found == expected, &format!("for {n}, expected {expected} and found {found}"));
    require(output.is_at_end(), "the output goes on");
}

fn require(condition: bool, complaint: &str) {
    if !condition {
        eprintln!("{complaint}");
        std::process::exit(1);
    }
}
