use super::layout::{CaseFiles, Side, pair};

/// Each case as `name=input+answer`, and then each stray as `!path`.
fn paired(paths: &str, outer: Option<Side>) -> String {
    let listing = pair(&paths.split(' ').map(str::to_owned).collect::<Vec<_>>(), outer);
    let case = |CaseFiles { name, input, answer, .. }| {
        format!("{name}={input}+{}", answer.as_deref().unwrap_or_default())
    };
    let strays = listing.strays.iter().map(|stray| format!("!{}", stray.path));
    listing.cases.into_iter().map(case).chain(strays).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_judges_layout_is_paired() {
    for (name, input, answer) in [
        ("1", "1.in", "1.out"),
        ("all-in", "all-in.in", "all-in.out"),
        ("data/secret/g1/1", "data/secret/g1/1.in", "data/secret/g1/1.ans"),
        ("max_out", "in/max_out.txt", "out/max_out.txt"),
        ("A/example_00", "A/in/example_00.in", "A/out/example_00.out"),
        ("00", "input/input00.txt", "output/output00.txt"),
        ("tests/01", "tests/01", "tests/01.a"),
        ("example.01", "example.01", "example.01.a"),
        ("sample_1", "sample_input_1.txt", "sample_output_1.txt"),
        ("task.1a", "task.in.1a", "task.out.1a"),
        ("1", "1.in.txt", "1.out.txt"),
        ("1", "1.IN", "1.OUT"),
        ("3", "3/input.txt", "3/output.txt"),
        ("game1", "game.in1", "game.out1"),
        ("1", "I.1", "O.1"),
        ("2", "2.i", "2.o"),
        ("input", "in.txt", "ans.txt"),
    ] {
        assert_eq!(paired(&format!("{answer} {input}"), None), format!("{name}={input}+{answer}"));
    }
}

#[test]
fn an_input_needs_no_answer_if_its_name_leaves_no_doubt() {
    assert_eq!(paired("a.in 07 in/0000.txt", None), "0000=in/0000.txt+ 07=07+ a=a.in+");
    assert_eq!(paired("0000.txt", Some(Side::Input)), "0000=0000.txt+");
}

#[test]
fn what_looks_like_a_case_is_run_or_named() {
    for path in [
        "1.ans",
        "01.a",
        "1.txt",
        "input1.txt",
        "out/1.txt",
        "in/1.bin",
        "tests.zip",
        "test3.txt",
        "test4",
    ] {
        assert_eq!(paired(path, None), format!("!{path}"));
    }
    assert_eq!(paired("1.ans 1.in 1.out", None), "1=1.in+1.out !1.ans");
    assert_eq!(paired("1.out", None), "1=1.in+1.out");
    assert_eq!(paired("1.in in/1.txt", None), "1=1.in+ in/1.txt=in/1.txt+");
    assert_eq!(paired("problem.toml vis notes.txt gen_input.py in/README.md", None), "");
}

#[test]
fn numbers_in_names_sort_by_value() {
    let paths = ["b", "a-10", "10", "a-9", "a-011", "2", "a-9b"].map(|name| format!("{name}.in"));
    let names: Vec<_> = pair(&paths, None).cases.into_iter().map(|case| case.name).collect();
    assert_eq!(names, ["2", "10", "a-9", "a-9b", "a-10", "a-011", "b"]);
}
