//! Decides whether a number in the output is close enough to the answer's.
//!
//! An `f64` cannot tell 1000000000000000.0004 from 1000000000000000, so where rounding could decide,
//! the two numbers are subtracted digit by digit.

use std::fmt;

/// Digits beyond this place after the point are dropped. No `f64` is that small.
const LAST_PLACE: i64 = 400;

/// A number passes if it is within either bound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
}

impl Tolerance {
    pub(super) fn admits(self, expected: &[u8], found: &[u8]) -> bool {
        let is_integer = |word: &str| !word.contains(['.', 'e', 'E']);
        // Not NaN or an infinity, which are within nothing of anything.
        let number = |word| {
            let word = str::from_utf8(word).ok()?;
            Some((word, word.parse().ok().filter(|it: &f64| it.is_finite())?))
        };
        let Some(((expected, wanted), (found, got))) = number(expected).zip(number(found)) else {
            return false;
        };
        if is_integer(expected) && is_integer(found) {
            // A count of 1000000001 is not 1000000000, but `-0` is how Rust prints a zero.
            return wanted == 0.0 && got == 0.0;
        }
        // An error of exactly the tolerance passes, however the bound was rounded to binary.
        let bound = self.absolute.max(self.relative * wanted.abs() * (1.0 + 4.0 * f64::EPSILON));
        let (error, rounding) =
            ((wanted - got).abs(), 4.0 * f64::EPSILON * wanted.abs().max(got.abs()));
        let is_in_doubt = (error - bound).abs() <= rounding;
        (if is_in_doubt { distance(expected, found) } else { error }) <= bound
    }
}

/// `tolerance 1e-6`, or each bound that there is.
impl fmt::Display for Tolerance {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let show = |it: f64| if it > 0.0 && it < 0.01 { format!("{it:e}") } else { it.to_string() };
        let (absolute, relative) = (show(self.absolute), show(self.relative));
        match (absolute.as_str(), relative.as_str()) {
            _ if absolute == relative => write!(formatter, "tolerance {absolute}"),
            (_, "0") => write!(formatter, "absolute tolerance {absolute}"),
            ("0", _) => write!(formatter, "relative tolerance {relative}"),
            _ => write!(formatter, "tolerance {absolute} absolute or {relative} relative"),
        }
    }
}

/// The distance between two finite numbers as they are written, rounded only at the end.
fn distance(left: &str, right: &str) -> f64 {
    let step = if left.starts_with('-') == right.starts_with('-') { -1 } else { 1 };
    let (left, right) = (digits(left), digits(right));
    let (larger, smaller) =
        if (left.len(), &left) >= (right.len(), &right) { (left, right) } else { (right, left) };
    let (mut others, mut carry, mut reversed) = (smaller.iter().rev(), 0, Vec::new());
    for digit in larger.iter().rev().chain(&[0]) {
        let sum = digit + step * others.next().unwrap_or(&0) + carry;
        carry = sum.div_euclid(10);
        reversed.push(char::from(b'0' + sum.rem_euclid(10).unsigned_abs()));
    }
    let text: String = reversed.iter().rev().collect();
    format!("{text}e-{LAST_PLACE}").parse().unwrap_or(f64::INFINITY)
}

/// The digits of `number` down to the last place, with no zero in front.
fn digits(number: &str) -> Vec<i8> {
    let (mantissa, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let all = mantissa.bytes().filter(u8::is_ascii_digit).map(|it| (it - b'0').cast_signed());
    let mut digits: Vec<_> = all.skip_while(|&digit| digit == 0).collect();
    let decimals = mantissa.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    // The number is finite, so an exponent that is too long to read is a negative one.
    let shift = exponent.parse::<i32>().map_or(i64::MIN / 2, i64::from) + LAST_PLACE;
    let length = digits.len().saturating_add_signed(shift.try_into().unwrap_or(isize::MIN));
    digits.resize(if digits.is_empty() { 0 } else { length.saturating_sub(decimals) }, 0);
    digits
}
