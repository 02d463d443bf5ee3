//! The sum of some numbers. Its cases are in `tests/cases/example`.

use cpkit::io::Input;

fn main() {
    let mut input = Input::stdin();
    let count = input.read();
    let numbers: Vec<i64> = input.vec(count);
    println!("{}", numbers.iter().sum::<i64>());
}
