//! An interactor that follows the script in its INPUT. Given a seed, it scores ten times that.

use std::io::Write;

fn main() {
    let paths: Vec<String> = std::env::args().skip(1).collect();
    let script = std::fs::read_to_string(&paths[0]).unwrap();
    if let Ok(seed) = script.trim().parse::<u64>() {
        println!("{}", if seed == 13 { "panic unlucky" } else { "say ready" });
        expect("ready");
        end(7, &format!("points {}", 10 * seed));
    }
    for line in script.lines() {
        let (order, rest) = line.split_once(' ').unwrap_or((line, ""));
        match order {
            "send" => println!("{rest}"),
            "expect" => expect(rest),
            "keep" => std::fs::write(&paths[1], receive()).unwrap(),
            "rally" => (0..rest.parse().unwrap()).for_each(|count: u32| {
                println!("say {count}");
                expect(&count.to_string());
            }),
            "exit" => end(rest.parse().unwrap(), "as told"),
            "panic" => panic!("{rest}"),
            "sleep" => std::thread::sleep(std::time::Duration::from_millis(rest.parse().unwrap())),
            _ => panic!("unknown order {order:?}"),
        }
        std::io::stdout().flush().unwrap();
    }
}

fn receive() -> String {
    std::io::stdin().lines().next().map_or_else(|| end(8, "the solution has gone"), Result::unwrap)
}

fn expect(wanted: &str) {
    let line = receive();
    if line != wanted {
        println!("panic told off");
        end(1, &format!("expected {wanted}, found {line}"));
    }
}

fn end(status: i32, comment: &str) -> ! {
    eprintln!("{comment}");
    std::process::exit(status);
}
