use cpkit::io::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    let n: usize = input.read();
    output.line(n);
}
