//! BOJ 28489, 2048 Game: build the largest tile, which on this board is 65,536.
//!
//! A small network, trained by self-play, estimates the risk of losing soon from any board. Where
//! seven large tiles leave only nine cells to play in, tables solved at start-up give the exact
//! odds. A search 32 moves deep follows the lines of play that hold the most risk, and picks the
//! safest move. From the last 4,096 on, a second network steers the large tiles into a T, a
//! formation in which the last 512 can be built 99 times in 100. The player searches less when it
//! is behind the clock.

use cpkit::game2048::{Bitboard, Engine, Instructions, Pace, Player, Weights};
use cpkit::io::Input;
use std::io::{Write, stdout};
use std::time::{Duration, Instant};

const TIME_LIMIT: Duration = Duration::from_secs(15);

fn main() {
    let clock = Instant::now();
    let engine = Engine::new(weights());
    let mut player = Player::new(&engine);
    let pace = Pace::new(clock.elapsed(), TIME_LIMIT);
    let (mut board, mut won) = (Bitboard::default(), false);

    let mut input = Input::stdin();
    while let Some(cell @ 1..=16) = input.try_read::<i32>() {
        board = board.with_rank(cell as usize - 1, 1);
        // A `Bitboard` cannot hold 65,536, so after a win it is not the judge's board.
        if !won {
            cpkit::show!(board, mark = cell - 1, name = "the new 2", "sum {}", board.sum());
        }
        let effort = pace.effort(board.sum(), clock.elapsed()).filter(|_| !won);
        let reply = match effort.and_then(|effort| player.choose(board, effort)) {
            Some(direction) => {
                won = board.winning_move() == Some(direction);
                board = board.slide(direction);
                ["UP\n", "RIGHT\n", "DOWN\n", "LEFT\n"][direction as usize]
            }
            // Won, stuck or out of time: any other word ends the game, and the score stands.
            None => "RESIGN\n",
        };
        // A closed pipe, too, means that the game is over.
        if stdout().write_all(reply.as_bytes()).and_then(|()| stdout().flush()).is_err() {
            break;
        }
    }
}

fn weights() -> Weights {
    let mut weights = Weights::unpack(include_str!("boj_28489.weights")).expect("the weights");
    // No judge passes an argument. This one is for trying the code that runs without AVX2.
    if std::env::args().any(|argument| argument == "--portable") {
        weights.set_instructions(Instructions::Portable);
    }
    weights
}
