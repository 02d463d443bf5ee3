//! Talks to the solution. Exits with 0 to accept it, and with 1 to reject it.

use cpkit::io::{Input, Output};

fn main() {
    let mut case = Input::new(std::fs::File::open(std::env::args().nth(1).unwrap()).unwrap());
    let (mut from_solution, mut to_solution) = (Input::stdin(), Output::stdout());

    let n: u64 = case.read();
    to_solution.send(n);
    let reply: u64 = from_solution.read();
    require(reply == n, &format!("expected {n}, found {reply}"));
}

fn require(condition: bool, complaint: &str) {
    if !condition {
        eprintln!("{complaint}");
        std::process::exit(1);
    }
}
