//! The fast path for integers, straight from the buffer.
//!
//! It takes only what is plainly right. Anything else, errors included, is left to `str::parse`.

use super::Input;

/// The integer that `bytes` starts with, after any blanks, and where it ends.
#[inline]
fn leading_integer<T: TryFrom<i64>>(bytes: &[u8]) -> Option<(T, usize)> {
    let start = bytes.iter().position(|byte| !byte.is_ascii_whitespace())?;
    // An unsigned type takes no minus sign, not even in `-0`.
    let is_negative = T::try_from(-1).is_ok() && bytes[start] == b'-';
    let first = start + usize::from(is_negative);
    let (mut magnitude, mut end) = (0u64, first);
    while let digit @ b'0'..=b'9' = *bytes.get(end)? {
        magnitude = magnitude.wrapping_mul(10).wrapping_add((digit - b'0').into());
        end += 1;
    }
    // Up to 19 digits cannot have wrapped.
    let is_plain = (1..20).contains(&(end - first)) && bytes[end].is_ascii_whitespace();
    let magnitude = i64::try_from(magnitude).ok().filter(|_| is_plain)?;
    Some((T::try_from(if is_negative { -magnitude } else { magnitude }).ok()?, end))
}

#[inline]
#[track_caller]
pub(super) fn read_integer<T: TryFrom<i64> + std::str::FromStr>(input: &mut Input) -> T {
    let Some((value, end)) = leading_integer(input.scanner.pending()) else { return input.parse() };
    input.scanner.consume(end);
    value
}
