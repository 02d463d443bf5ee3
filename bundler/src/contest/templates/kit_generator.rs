//! Prints one input. `size` is from 1 to 100, and a small size should give a small input.

use cpkit::{io::Output, random::Rng};

fn main() {
    let (mut rng, size) = Rng::from_args();
    let mut output = Output::stdout();
    output.line(size);
    output.words((0..size).map(|_| rng.between(-9, 9)));
}
