use std::path::Path;

use serde_json::json;

use super::gather;
use crate::project::Crate;
use crate::project::edition::Edition;
use crate::support::inputs::Inputs;

/// A published crate in a new folder under `home`, with these files.
fn published(home: &Path, name: &str, licence: &str, files: &[(&str, &str)]) -> Crate {
    let folder = home.join(name);
    std::fs::create_dir(&folder).unwrap();
    for (file, text) in files {
        std::fs::write(folder.join(file), text).unwrap();
    }
    let package = json!({
        "name": name, "version": "1.0.0", "id": name, "source": "registry", "license": licence,
        "authors": ["Ann <ann@example.com>"], "manifest_path": folder.join("Cargo.toml"),
        "dependencies": [], "targets": [], "features": {},
    });
    let mut krate = Crate::without_package(name, &folder, Edition::E2021);
    krate.package =
        Some(serde_json::from_value::<cargo_metadata::Package>(package).unwrap().into());
    krate
}

#[test]
fn shared_terms_are_given_once_and_each_copyright_every_time() {
    let home = tempfile::tempdir().unwrap();
    let files = [("LICENSE", "Copyright 2020\r\n\r\nDo as\r\n  you like.\r\n")];
    let crates = ["a", "b"].map(|name| published(home.path(), name, "MIT", &files));
    let expected = "\
// a 1.0.0 (MIT)
// Copyright 2020
// Do as you like.
// b 1.0.0 (MIT)
// Copyright 2020
// The terms given above for a apply to it too.
";
    assert_eq!(gather(&Inputs::default(), crates.iter()), expected);
}

#[test]
fn of_a_choice_only_the_shortest_real_text_is_given() {
    let home = tempfile::tempdir().unwrap();
    let (long, short) = (format!("Apache License{}", " ".repeat(900)), format!("{:800}", "MIT"));
    let files = [
        ("COPYING", "See the rest."),
        ("LICENSE-A", &long),
        ("LICENSE-M", &short),
        ("NOTICE", "Hi."),
    ];
    let notice = |name, licence| {
        gather(&Inputs::default(), [published(home.path(), name, licence, &files)].iter())
    };
    assert_eq!(notice("a", "A OR M"), "// a 1.0.0 (A OR M)\n// By Ann.\n// MIT\n");
    assert_eq!(
        notice("b", "A AND M"),
        "// b 1.0.0 (A AND M)\n// By Ann.\n// See the rest.\n// Apache License\n// MIT\n// Hi.\n"
    );
    assert_eq!(notice("c", "M OR CC0-1.0"), "// c 1.0.0 (M OR CC0-1.0)\n");
}

#[test]
fn a_crate_of_the_user_needs_no_notice() {
    let own = Crate::without_package("own", Path::new("lib.rs"), Edition::E2021);
    assert_eq!(gather(&Inputs::default(), [own].iter()), "");
}
