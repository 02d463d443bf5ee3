//! BOJ 7576, Tomato: the days until ripeness has spread to every tomato.
//!
//! One breadth-first search from all the ripe tomatoes at once gives the day of each.

use cpkit::io::{Input, Output};

const RIPE: i8 = 1;
const UNRIPE: i8 = 0;
const MISSING: i8 = -1;

fn main() {
    let mut input = Input::stdin();
    let (cols, rows) = input.read();
    let tomatoes = input.grid(rows, cols);

    let days = tomatoes.walk(|&tomato| tomato == UNRIPE).distances(tomatoes.find_all(RIPE));
    cpkit::show!(tomatoes, days);
    let all_ripen = days.reached() + tomatoes.count(MISSING) == rows * cols;
    Output::stdout().line_or(days.max().filter(|_| all_ripen), -1);
}
