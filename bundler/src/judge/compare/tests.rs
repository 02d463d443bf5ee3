use super::*;

const LINES: Comparison = Comparison { rule: Rule::Lines, ignores_case: false };
const TOKENS: Comparison = Comparison { rule: Rule::Tokens, ..LINES };
const CLOSE: Comparison = within(1e-6, 1e-6);

const fn within(absolute: f64, relative: f64) -> Comparison {
    Comparison { rule: Rule::Numbers(Tolerance { absolute, relative }), ..LINES }
}

fn passes(comparison: Comparison, answer: &str, output: &str) -> bool {
    comparison.difference(answer.as_bytes(), output.as_bytes()).is_none()
}

/// The line, and each side with its word in brackets.
fn place(comparison: Comparison, answer: &str, output: &str) -> (usize, String, String) {
    let difference = comparison.difference(answer.as_bytes(), output.as_bytes()).unwrap();
    let side = |excerpt: Option<Excerpt>| {
        excerpt.map_or("end".to_owned(), |it| format!("{}[{}]{}", it.before, it.word, it.after))
    };
    (difference.line, side(difference.expected), side(difference.found))
}

#[test]
fn only_trailing_space_is_free_between_lines() {
    for output in ["1 2\n3", "1 2  \n3\t\n", "1 2\r\n3\r\n", "1 2\n3\n\n \n"] {
        assert!(passes(LINES, "1 2\n3\n", output), "{output:?}");
    }
    for output in [" 1 2\n3", "1  2\n3", "1 2 3", "\n1 2\n3", "1 2\n\n3", "1 2", "1 2\n3\0", ""] {
        assert!(!passes(LINES, "1 2\n3\n", output), "{output:?}");
    }
    assert!(passes(LINES, "", " \n\n"));
}

#[test]
fn tokens_ignore_spacing_only() {
    assert!(passes(TOKENS, "1 2\n3\n", "\n 1\n2\t3"));
    for output in ["12 3", "1 2", "1 2 3 4", "1 2 3.0", "1 2 03"] {
        assert!(!passes(TOKENS, "1 2\n3\n", output), "{output:?}");
    }
}

#[test]
fn numbers_pass_within_either_bound() {
    let passing = [
        ("0.5", "0.5000009"),
        ("0.1", "0.100001"),
        ("0.000000", "-0.000001"),
        ("1000000.0", "1000001"),
        ("3", "3.0000001"),
        ("0", "-0"),
        ("0.001", "1e-3"),
        ("NaN YES", "NaN YES"),
    ];
    let failing = [
        ("0.5", "0.5000011"),
        ("1000000.0", "1000001.1"),
        ("0.5", "NaN"),
        ("NaN", "0.5"),
        ("1.0", "inf"),
        ("1e308", "-1e308"),
        ("1e999", "2e999"),
        ("1000000000", "1000000001"),
        ("007", "7"),
        ("YES", "yes"),
        ("0.5", "0,5"),
    ];
    for (expected, pairs) in [(true, &passing[..]), (false, &failing[..])] {
        for (answer, output) in pairs {
            assert_eq!(passes(CLOSE, answer, output), expected, "{answer} and {output}");
        }
    }
    assert!(!passes(within(1e-6, 0.0), "1000.0", "1000.0001"));
    assert!(!passes(within(0.0, 1e-6), "0.001", "0.0010001"));
}

#[test]
fn the_first_difference_is_located() {
    let at = |line, expected: &str, found: &str| (line, expected.to_owned(), found.to_owned());
    let lines = |answer, output| place(LINES, answer, output);
    assert_eq!(lines("a\n10 123 5\nb", "a\n10 124 6\nc"), at(2, "10 [123] 5", "10 [124] 6"));
    assert_eq!(lines("a\nb", "a\n"), at(2, "[b]", "end"));
    assert_eq!(lines("a", "a\nb"), at(2, "end", "[b]"));
    assert_eq!(lines("가나 다", "가너 다"), at(1, "[가나] 다", "[가너] 다"));
    assert_eq!(place(CLOSE, "1 2.5 3", "1\n\n2.6 3\n"), at(3, "1 [2.5] 3", "[2.6] 3"));

    let row = |middle| format!("{0}{middle}{0}", "é".repeat(1000));
    let cut = |middle| format!("…{}[{middle}]{}…", "é".repeat(16), "é".repeat(15));
    assert_eq!(place(LINES, &row('x'), &row('y')), (1, cut('x'), cut('y')));
}

#[test]
fn short_byte_strings_agree_with_a_plain_model() {
    let letters = [b"a".as_slice(), b" ", b"\n", b"\xEA", b"\x80"];
    let mut texts = vec![Vec::new()];
    for index in 0..31 {
        texts.extend(letters.map(|letter| [&texts[index], letter].concat()));
    }
    let tidy = |text: &[u8]| {
        let text: String = text.iter().copied().map(char::from).collect();
        text.trim_end().lines().map(|line| line.trim_end().to_owned()).collect::<Vec<_>>()
    };
    for answer in &texts {
        for output in &texts {
            let same = LINES.difference(answer, output).is_none();
            assert_eq!(same, tidy(answer) == tidy(output), "{answer:?} and {output:?}");
            assert!(!same || TOKENS.difference(answer, output).is_none());
            assert_eq!(CLOSE.difference(answer, output), TOKENS.difference(answer, output));
        }
    }
}

#[test]
fn near_misses_are_named() {
    let hint = |answer: &str, output: &str| LINES.near_miss(answer.as_bytes(), output.as_bytes());
    assert!(hint("1 2", "1\n2").unwrap().contains("spacing"));
    assert!(hint("\n1", "1").unwrap().contains("blank line"));
    assert!(hint("YES", "Yes").unwrap().contains("capitals"));
    assert!(hint("1\u{a0}2", "1 2").unwrap().contains("no-break"));
    assert!(hint("0.333333", "0.33333333").unwrap().contains("tolerance"));
    assert!(hint("\n", "1").unwrap().contains("empty"));
    assert_eq!(hint("1", "2"), None);
}

#[test]
fn an_absolute_bound_is_exact_at_any_size() {
    let mut random = fastrand::Rng::with_seed(1);
    // Both numbers are counts of billionths, so the error is known exactly.
    let written = |count: i128| {
        let (sign, size) = (if count < 0 { "-" } else { "" }, count.unsigned_abs());
        format!("{sign}{}.{:09}", size / 1_000_000_000, size % 1_000_000_000)
    };
    for _ in 0..5000 {
        let size = 10_i128.pow(random.u32(..36));
        let (answer, error) = (random.i128(-size..=size), random.i128(-1002..=1002));
        let error = [error, 1000, -1000, 1001][random.usize(..4)];
        let output = [written(answer + error), format!("{}e-9", answer + error)];
        let (answer, output) = (written(answer), &output[random.usize(..2)]);
        assert_eq!(passes(within(1e-6, 0.0), &answer, output), error.abs() <= 1000, "{output}");
    }
    assert!(passes(within(0.0, 0.0), "0.0", "0e99999999999"));
    assert!(passes(within(0.0, 0.0), "1e300", &format!("1{}.0", "0".repeat(300))));
}

#[test]
fn capitals_can_be_ignored() {
    for comparison in [LINES, TOKENS, CLOSE] {
        let loose = Comparison { ignores_case: true, ..comparison };
        assert!(passes(loose, "YES\nДА", "Yes\nда") && !passes(comparison, "YES", "Yes"));
        assert_eq!(place(loose, "YES 1", "yes 2"), (1, "YES [1]".into(), "yes [2]".into()));
    }
}

#[test]
fn the_lines_that_differ_are_counted() {
    let table = |comparison: Comparison, answer: &str, output: &str| {
        let table = comparison.table(answer.as_bytes(), output.as_bytes());
        let rows = table.rows.iter().filter(|row| row.differs).map(|row| row.line);
        (table.differing, table.lines, rows.collect::<Vec<_>>())
    };
    assert_eq!(table(LINES, "1\n2\n3\n\n5", "1\n0\n3"), (3, 5, vec![2, 4, 5]));
    assert_eq!(table(CLOSE, "0.5\n2.5", "0.5000001\n2.6"), (1, 2, vec![2]));
    assert_eq!(table(TOKENS, "1 2 3", "1\n2\n4"), (1, 3, vec![3]));
    let long = table(LINES, &"1\n2\n".repeat(50), &"1\n3\n".repeat(50));
    assert_eq!(long, (50, 100, (1..=10).map(|it| 2 * it).collect()));
}
