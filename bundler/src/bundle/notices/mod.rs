//! Gathers the notices that the licences of published crates ask a copy to carry.
//!
//! The result is a comment for the printer to end the bundle with. Each paragraph of a licence
//! becomes one line, and terms that several crates share are given once:
//!
//! ```text
//! // either 1.15.0 (MIT OR Apache-2.0)
//! // Copyright (c) 2015
//! // Permission is hereby granted, free of charge, …
//! // itertools 0.14.0 (MIT OR Apache-2.0)
//! // Copyright (c) 2015
//! // The terms given above for either apply to it too.
//! ```

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::Path;

use cargo_metadata::Package;

use crate::project::Crate;
use crate::support::inputs::Inputs;

/// Licences that ask for nothing.
const FREE_OF_CONDITIONS: [&str; 5] = ["CC0-1.0", "Unlicense", "0BSD", "MIT-0", "WTFPL"];

/// A licence file of at most this many bytes holds no terms, and only points to those that do.
const LONGEST_POINTER: usize = 700;

/// The comment for a bundle that holds `crates`. It is empty if they are all the user's own.
pub fn gather<'c>(inputs: &Inputs, crates: impl Iterator<Item = &'c Crate>) -> String {
    let mut lines = Vec::new();
    // Each paragraph that has been given, with the package that it was given for.
    let mut given = BTreeMap::new();
    for package in crates.filter(|it| it.is_published()).filter_map(|it| it.package.as_deref()) {
        let licence = package.license.as_deref().unwrap_or("no stated licence");
        lines.push(format!("{} {} ({licence})", package.name, package.version));
        let mut names = licence.split([' ', '/', '(', ')']);
        if is_choice(licence) && names.any(|it| FREE_OF_CONDITIONS.contains(&it)) {
            continue;
        }
        let texts = licence_texts(inputs, package, licence);
        let paragraphs: Vec<_> = texts.iter().flat_map(|text| paragraphs(text)).collect();
        if !paragraphs.iter().any(|it| it.starts_with("Copyright")) && !package.authors.is_empty() {
            let names = package.authors.iter().map(|it| it.split('<').next().unwrap_or(it).trim());
            lines.push(format!("By {}.", one_line(&names.collect::<Vec<_>>().join(", "))));
        }
        let mut shared_with = &package.name;
        for paragraph in paragraphs {
            if let Some(&owner) =
                given.get(&paragraph).filter(|_| !paragraph.starts_with("Copyright"))
            {
                shared_with = owner;
            } else {
                given.insert(paragraph.clone(), &package.name);
                lines.push(paragraph);
            }
        }
        if *shared_with != package.name {
            lines.push(format!("The terms given above for {shared_with} apply to it too."));
        }
    }
    lines.iter().flat_map(|line| ["// ", line, "\n"]).collect()
}

/// Whether it is enough to meet one of the licences in this SPDX expression.
fn is_choice(licence: &str) -> bool {
    !licence.contains(" AND ")
}

/// The texts of the package's licences, or of a choice only the shortest. Apache's licence asks
/// for the package's `NOTICE` files as well.
fn licence_texts(inputs: &Inputs, package: &Package, licence: &str) -> Vec<String> {
    let folder = package.manifest_path.parent().unwrap_or(&package.manifest_path).as_std_path();
    let names = inputs.list(folder).unwrap_or_default();
    // The user cannot mend a published crate, so a stray byte in its licence is no error.
    let read = |file: &Path| Some(String::from_utf8_lossy(&inputs.read(file).ok()?).into_owned());
    let starting_with = |starts: &[&str]| -> Vec<String> {
        let is_wanted =
            |name: &&String| starts.iter().any(|it| name.to_uppercase().starts_with(it));
        names.iter().filter(is_wanted).filter_map(|name| read(&folder.join(name))).collect()
    };
    let mut texts = starting_with(&["LICENSE", "LICENCE", "COPYING"]);
    if texts.is_empty() {
        texts.extend(package.license_file().and_then(|file| read(file.as_ref())));
    }
    let shortest = texts.iter().filter(|it| it.len() > LONGEST_POINTER).min_by_key(|it| it.len());
    if let Some(shortest) = shortest.filter(|_| is_choice(licence)).cloned() {
        texts = vec![shortest];
    }
    if texts.iter().any(|text| text.contains("Apache License")) {
        texts.extend(starting_with(&["NOTICE"]));
    }
    texts
}

fn paragraphs(text: &str) -> Vec<String> {
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    let blocks = lines.split(|line| line.is_empty()).filter(|block| !block.is_empty());
    blocks.map(|block| one_line(&block.join(" "))).collect()
}

/// `text` with single spaces, and without any character that could end a `//` comment.
fn one_line(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
    words.filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" ")
}
