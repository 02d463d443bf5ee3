//! The notices that the licences of published crates ask a copy to carry.

use std::fmt::Write;

use cargo_metadata::Package;
use cargo_metadata::camino::Utf8DirEntry;

use crate::project::Crate;

/// Licences that ask for nothing.
const FREE_OF_CONDITIONS: [&str; 5] = ["CC0-1.0", "Unlicense", "0BSD", "MIT-0", "WTFPL"];

/// A comment that names each crate, with its licence's text. A text that several share stands once.
pub fn of<'c>(crates: impl Iterator<Item = &'c Crate>) -> String {
    let mut comment = String::new();
    let mut printed: Vec<(String, String)> = Vec::new();
    for package in
        crates.filter(|krate| krate.is_published()).filter_map(|krate| krate.package.as_deref())
    {
        let licence = package.license.as_deref().unwrap_or("no stated licence");
        let _ = writeln!(comment, "// {} {} ({licence})", package.name, package.version);
        if is_choice(licence)
            && licence.split([' ', '/', '(', ')']).any(|it| FREE_OF_CONDITIONS.contains(&it))
        {
            continue;
        }
        let paragraphs: Vec<_> =
            licence_texts(package, licence).iter().flat_map(|text| paragraphs(text)).collect();
        if !paragraphs.iter().any(|it| it.starts_with("Copyright")) && !package.authors.is_empty() {
            let names = package
                .authors
                .iter()
                .map(|author| author.split('<').next().unwrap_or(author).trim());
            let _ = writeln!(comment, "// By {}.", one_line(&names.collect::<Vec<_>>().join(", ")));
        }
        let mut shared_with = None;
        for paragraph in paragraphs {
            let known = printed
                .iter()
                .find(|(text, _)| *text == paragraph && !text.starts_with("Copyright"));
            if let Some((_, owner)) = known {
                shared_with = Some(owner.clone());
            } else {
                let _ = writeln!(comment, "// {paragraph}");
                printed.push((paragraph, package.name.to_string()));
            }
        }
        if let Some(owner) = shared_with.filter(|owner| *owner != *package.name) {
            let _ = writeln!(comment, "// The terms given above for {owner} apply to it too.");
        }
    }
    comment
}

fn is_choice(licence: &str) -> bool {
    !licence.contains(" AND ")
}

/// Where the licence is a choice, the shortest text; and any `NOTICE` that Apache's asks for.
fn licence_texts(package: &Package, licence: &str) -> Vec<String> {
    let folder = package.manifest_path.parent().unwrap_or(&package.manifest_path);
    let mut files: Vec<_> = folder
        .read_dir_utf8()
        .into_iter()
        .flatten()
        .flatten()
        .map(Utf8DirEntry::into_path)
        .collect();
    files.sort();
    let named = |starts: &[&str]| -> Vec<String> {
        let is_wanted =
            |name: &str| starts.iter().any(|start| name.to_uppercase().starts_with(start));
        let wanted = files.iter().filter(|file| file.file_name().is_some_and(is_wanted));
        wanted
            .filter_map(|file| std::fs::read(file).ok())
            .map(|it| String::from_utf8_lossy(&it).into_owned())
            .collect()
    };
    let mut texts = named(&["LICENSE", "LICENCE", "COPYING"]);
    if texts.is_empty() {
        texts.extend(package.license_file().and_then(|file| std::fs::read_to_string(file).ok()));
    }
    // A short file only points to the real ones.
    let shortest = texts.iter().filter(|text| text.len() > 700).min_by_key(|text| text.len());
    if let Some(shortest) = shortest.filter(|_| is_choice(licence)).cloned() {
        texts = vec![shortest];
    }
    if texts.iter().any(|text| text.contains("Apache License")) {
        texts.extend(named(&["NOTICE"]));
    }
    texts
}

fn paragraphs(text: &str) -> Vec<String> {
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    let blocks = lines.split(|line| line.is_empty()).filter(|block| !block.is_empty());
    blocks.map(|block| one_line(&block.join(" "))).collect()
}

fn one_line(text: &str) -> String {
    text.split(|letter: char| letter.is_whitespace() || letter.is_control())
        .filter(|it| !it.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}
