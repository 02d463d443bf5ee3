//! Exits with 0 to accept the output, and with 1 to reject it.

fn main() {
    let read = |place| std::fs::read_to_string(std::env::args().nth(place).unwrap()).unwrap();
    let [input, output, answer] = [1, 2, 3].map(read);

    let n: usize = input.split_whitespace().next().unwrap().parse().unwrap();
    let expected: i64 = answer.trim().parse().unwrap();
    let found = output.trim();
    require(found.parse() == Ok(expected), &format!("for {}, found {:?}", n, found));
}

fn require(condition: bool, complaint: &str) {
    if !condition {
        eprintln!("{}", complaint);
        std::process::exit(1);
    }
}
