//! Records the frames that its input names.

use cpkit::board::{Direction, Grid, Pos};
use cpkit::{io::Input, show};

fn main() {
    match Input::stdin().line().as_str() {
        "count" => count(),
        "crash" => {
            count();
            println!("{}", Grid::filled(1, 1, 0)[Pos::new(4, 5)]);
        }
        "hang" => {
            count();
            loop {
                std::hint::spin_loop();
            }
        }
        "markup" => {
            let attack = "</script><img src=x onerror=document.title=1><!-- {{data}} \"\\\u{2028}";
            show!([["<b>", "&lt;"]], name = "<i>", "{attack}");
        }
        "values" => {
            show!(Grid::from_fn(10, 10, |pos| pos.row * 10 + pos.col - 1));
            show!(Grid::from_text("abcdefgh RGBYO.#*"));
        }
        "large" => {
            let mut grid =
                Grid::from_fn(1000, 1000, |pos| (pos.row * 7919 + pos.col * pos.col) % 1009);
            for step in 0..100 {
                grid[Pos::new(step * 10, step * 10)] = -step;
                show!(grid, "step {step}");
            }
        }
        "uneven" => {
            let (mut steps, mut queue) = ([[usize::MAX; 20]; 20], vec![0]);
            for step in 1..200 {
                steps[0][step % 20] = step;
                queue.push(step);
                show!(steps, queue);
            }
        }
        "long" => (0..33_000).for_each(|step| show!(cpkit::game2048::Bitboard(step), "{step}")),
        _ => (0..200_002).for_each(|step| show!("step {step}")),
    }
}

/// Adds 1 to each of three cells in turn, and keeps the total on a second board.
fn count() {
    let mut counts = Grid::filled(2, 3, 0);
    for step in 0..9 {
        let pos = Pos::new(0, step % 3);
        counts[pos] += 1;
        show!(counts, mark = (pos, Direction::Right), [[step + 1]], name = "total", "step {step}");
    }
}
