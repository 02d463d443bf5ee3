//! Scores an answer to Harvest. It shares no board or search code with the solution.
//!
//! The input is `N T K`, with 2 <= N <= 32 and T, K >= 1, and then N rows of N digits: the crops.
//! The output is a word of T letters of `URDL`, which moves a tractor from the top left and keeps
//! it on the field. Then come K lines with the row and the column of a sprinkler, from 0.
//!
//! The score is the sum of the crops in the cells that the tractor has been on. A crop counts twice
//! if a sprinkler is at most two steps away.

use cpkit::io::Input;
use std::{collections::BTreeSet, fs::File, process::exit};

fn reject(reason: &str) -> ! {
    eprintln!("{reason}");
    exit(1)
}

fn main() {
    let open = |place| File::open(std::env::args().nth(place).unwrap()).unwrap();
    let [mut input, mut output] = [1, 2].map(|place| Input::new(open(place)));
    let (side, moves, count): (usize, usize, usize) = input.read();
    let field: Vec<Vec<char>> = input.vec(side);

    let route: Vec<char> = output.read();
    if route.len() != moves {
        reject(&format!("expected {moves} moves, found {}", route.len()));
    }
    let (mut row, mut col) = (0usize, 0usize);
    let mut visited = BTreeSet::from([(row, col)]);
    for (number, letter) in (1..).zip(route) {
        match letter {
            'U' if row > 0 => row -= 1,
            'D' if row + 1 < side => row += 1,
            'L' if col > 0 => col -= 1,
            'R' if col + 1 < side => col += 1,
            _ => reject(&format!("move {number}, `{letter}`, leads to no cell of the field")),
        }
        visited.insert((row, col));
    }

    let sprinklers: Vec<(usize, usize)> = output.vec(count);
    if sprinklers.iter().any(|&(row, col)| row >= side || col >= side) {
        reject("a sprinkler is outside the field");
    }
    if !output.is_at_end() {
        reject(&format!("expected nothing after {count} sprinklers"));
    }
    let worth = |&(row, col): &(usize, usize)| {
        let is_wet = sprinklers.iter().any(|&(r, c)| r.abs_diff(row) + c.abs_diff(col) <= 2);
        field[row][col].to_digit(10).unwrap() * if is_wet { 2 } else { 1 }
    };
    eprintln!("points {}", visited.iter().map(worth).sum::<u32>());
    exit(7);
}
