//! A solution that does what each line of its input says, so that one build gives every verdict.

use std::hint::black_box;
use std::io::{BufRead, Write};
use std::time::Duration;

fn main() {
    for line in std::io::stdin().lock().lines() {
        let line = line.unwrap();
        let (order, rest) = line.split_once(' ').unwrap_or((&line, ""));
        obey(order, rest);
    }
}

fn obey(order: &str, rest: &str) {
    let number = || rest.parse::<usize>().unwrap();
    match order {
        "" => {}
        "say" => println!("{rest}"),
        "mutter" => print!("{rest}"),
        "blurt" => {
            std::io::stdout().write_all(rest.as_bytes()).and(std::io::stdout().flush()).unwrap()
        }
        "debug" => eprintln!("{rest}"),
        "dbg" => drop(dbg!(rest.to_owned())),
        "exit" => std::process::exit(rest.parse().unwrap()),
        "panic" => panic!("{rest}"),
        "reserve" => drop(black_box(Vec::<u64>::with_capacity(number()))),
        "total" => println!("{}", [200, black_box(100_u8)].iter().sum::<u8>()),
        "assert" => debug_assert!(rest.is_empty(), "{rest}"),
        "abort" => std::process::abort(),
        "sleep" => std::thread::sleep(Duration::from_millis(number() as u64)),
        "doze" => forever(|| std::thread::sleep(Duration::from_millis(2))),
        "hang" => forever(std::thread::park),
        "spin" => forever(|| black_box(())),
        "spin-aside" => std::thread::spawn(|| obey("spin", "")).join().unwrap(),
        "hold" => std::mem::forget(black_box(vec![1_u8; number() << 20])),
        "grow" => forever(|| obey("hold", "1")),
        "recurse" => println!("{}", depth(number())),
        "flood" => forever(|| println!("{}", rest.repeat(4000))),
        "drip" => forever(|| println!("{rest}")),
        "rant" => (0..number())
            .for_each(|count| eprintln!("{}", format!("{} rant {count}", "!".repeat(1000)))),
        "fill" => {
            let mut file = std::fs::File::create("large").unwrap();
            forever(|| file.write_all(&[0; 1 << 16]).unwrap());
        }
        "write" => {
            let (path, text) = rest.split_once(' ').unwrap();
            std::fs::write(path, text).unwrap();
        }
        "sign" => sign(rest),
        "delegate" => drop(child(rest).wait()),
        "abandon" => std::mem::forget(child(rest)),
        _ => panic!("unknown order {order:?}"),
    }
}

fn forever(mut step: impl FnMut()) {
    loop {
        step();
    }
}

/// Takes about 1 KB of stack a level.
fn depth(levels: usize) -> usize {
    let frame = [1_u8; 1000];
    black_box(&frame);
    if levels == 0 { 0 } else { depth(levels - 1) + usize::from(black_box(&frame)[levels % 1000]) }
}

/// Holds a lock on the file `path` for as long as this process lives, and writes to it once it does.
fn sign(path: &str) {
    let mut file = std::fs::File::create(path).unwrap();
    file.lock().unwrap();
    file.write_all(b"alive").unwrap();
    std::mem::forget(file);
}

/// Another actor, with the orders in `script` separated by `;`. Returns once it has signed.
fn child(script: &str) -> std::process::Child {
    let mut command = std::process::Command::new(std::env::current_exe().unwrap());
    #[cfg(target_os = "linux")]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut child = command.stdin(std::process::Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(script.replace(';', "\n").as_bytes()).unwrap();
    if let Some(path) = script.split(';').find_map(|order| order.strip_prefix("sign ")) {
        while !std::fs::metadata(path).is_ok_and(|file| file.len() > 0) {
            std::thread::yield_now();
        }
    }
    child
}
