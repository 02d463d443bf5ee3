//! The traits behind Rust's operators.

const ARITHMETIC: [(char, &str); 11] = [
    ('+', "Add AddAssign"),
    ('-', "Sub SubAssign Neg"),
    ('*', "Mul MulAssign"),
    ('/', "Div DivAssign"),
    ('%', "Rem RemAssign"),
    ('&', "BitAnd BitAndAssign"),
    ('|', "BitOr BitOrAssign"),
    ('^', "BitXor BitXorAssign"),
    ('<', "Shl ShlAssign"),
    ('>', "Shr ShrAssign"),
    ('!', "Not"),
];
const COMPARISONS: [(char, &str); 3] =
    [('<', "PartialOrd"), ('>', "PartialOrd"), ('=', "PartialEq")];

/// The traits that an operator with one of the marks in `code` may call.
pub fn traits_in(code: &str) -> impl Iterator<Item = &str> {
    let rows = ARITHMETIC.iter().chain(&COMPARISONS).filter(|(mark, _)| code.contains(*mark));
    rows.flat_map(|(_, traits)| traits.split(' '))
}

pub fn is_arithmetic(name: &str) -> bool {
    ARITHMETIC.iter().any(|(_, traits)| traits.split(' ').any(|it| it == name))
}
