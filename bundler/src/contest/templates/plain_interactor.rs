//! Talks to the solution. Exits with 0 to accept it, and with 1 to reject it.

fn main() {
    let case = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
    let mut replies = std::io::stdin().lines().map(Result::unwrap);

    let n: u64 = case.trim().parse().unwrap();
    println!("{}", n);
    let reply = replies.next().unwrap_or_default();
    require(reply.trim().parse() == Ok(n), &format!("expected {}, found {:?}", n, reply));
}

fn require(condition: bool, complaint: &str) {
    if !condition {
        eprintln!("{}", complaint);
        std::process::exit(1);
    }
}
