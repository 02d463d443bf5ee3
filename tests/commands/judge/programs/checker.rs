//! A checker that accepts the answer's words in any order, unless the output tells it otherwise.

fn main() {
    let read = |path| std::fs::read_to_string(path).unwrap();
    let files: Vec<String> = std::env::args().skip(1).map(read).collect();
    let [input, output, answer] = &files[..] else { panic!("expected INPUT OUTPUT ANSWER") };
    let sorted = |text: &str| {
        let mut words: Vec<String> = text.split_whitespace().map(str::to_owned).collect();
        words.sort();
        words
    };
    match output.trim().splitn(3, ' ').collect::<Vec<_>>()[..] {
        ["status", status, comment] => end(status.parse().unwrap(), comment),
        ["panic"] => panic!("out of its depth"),
        ["hang"] => std::thread::sleep(std::time::Duration::MAX),
        _ if sorted(output) == sorted(answer) => end(0, "ok"),
        _ => end(1, &format!("wrong for {:?}", input.trim())),
    }
}

fn end(status: i32, comment: &str) {
    eprintln!("{comment}");
    std::process::exit(status);
}
