//! Agrees with the actor but for what the variable `QUIRK` says.

fn main() {
    let quirk = std::env::var("QUIRK").unwrap_or_default();
    for (index, line) in std::io::stdin().lines().map(Result::unwrap).enumerate() {
        match (quirk.as_str(), line.trim_start_matches("say ")) {
            ("differ", "49") => println!("forty-nine"),
            ("panic", "49") => panic!("too naive"),
            ("slow", _) if index >= 50 => std::thread::sleep(std::time::Duration::MAX),
            (_, number) => println!("{number}"),
        }
    }
}
