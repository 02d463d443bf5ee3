//! What new solutions and helpers start as.
//!
//! ```text
//! // {{title}}, {{date}}        =>   // A. Two Sum, 2027-01-09
//! const URL: &str = {{url}};    =>   const URL: &str = "https://judge.example/1";
//! ```

use std::path::{Path, PathBuf};

use cargo_metadata::{DependencyKind, Package};
use rustc_lexer::{LiteralKind, TokenKind};

use crate::judge::{CaseFolder, Problem, Role};
use crate::project::Project;
use crate::project::settings::Settings;
use crate::support::error::{Error, Result};
use crate::support::paths::shown;
use crate::support::{files, text};

pub const KIT_SOLUTION: &str = include_str!("templates/kit_solution.rs");

/// The user's templates, and built-in ones for the rest.
pub struct Templates<'a> {
    project: &'a Project,
    settings: Settings,
    /// Whether the built-in ones can use the kit's library.
    has_kit: bool,
}

/// What a template can hold. The title and the address have been through `one_line`.
#[derive(Clone, Copy, Default)]
pub struct Facts<'f> {
    pub name: &'f str,
    pub title: &'f str,
    pub url: &'f str,
}

/// A helper that is ready to be written.
pub struct Draft {
    path: PathBuf,
    text: String,
}

impl<'a> Templates<'a> {
    /// For the solutions of `package`.
    pub fn of(project: &'a Project, package: &Package) -> Result<Self> {
        let has_kit = package.dependencies.iter().any(|it| {
            it.name == "cpkit" && it.rename.is_none() && it.kind == DependencyKind::Normal
        });
        Ok(Self { project, settings: project.settings()?, has_kit })
    }

    /// A new solution. Unless its template has a place for them, the title and the address open it.
    pub fn solution(&self, facts: Facts) -> Result<String> {
        let template = self.solution_template()?;
        if ["{{title}}", "{{url}}"].iter().any(|it| template.contains(it)) {
            return Ok(filled(&template, facts));
        }
        Ok(with_comments(&filled(&template, facts), &[facts.title, facts.url]))
    }

    /// A new helper for the solution `name`, whose cases are in `folder`. Fails if there is one.
    pub fn helper(&self, role: Role, name: &str, folder: &CaseFolder) -> Result<Draft> {
        let problem = Problem::load(folder.clone())?;
        if problem.has(role) {
            let message = format!("{folder} has its {role} already; nothing was written");
            return Err(Error::input(message));
        }
        let own = self.settings.helper_templates.get(role.key());
        let template = match (own, role, self.has_kit) {
            (Some(path), ..) => &self.read(path)?,
            (_, Role::Naive, _) => &self.solution_template()?,
            (_, Role::Checker, true) => include_str!("templates/kit_checker.rs"),
            (_, Role::Checker, false) => include_str!("templates/plain_checker.rs"),
            (_, Role::Interactor, true) => include_str!("templates/kit_interactor.rs"),
            (_, Role::Interactor, false) => include_str!("templates/plain_interactor.rs"),
            (_, Role::Generator, true) => include_str!("templates/kit_generator.rs"),
            (_, Role::Generator, false) => include_str!("templates/plain_generator.rs"),
        };
        let extension = own.and_then(|path| path.extension()).unwrap_or("rs".as_ref());
        let [title, url] = [problem.toml.name, problem.toml.url].map(Option::unwrap_or_default);
        let (title, url) = (&one_line(&title), &one_line(&url));
        let text = if extension == "rs" {
            filled(template, Facts { name, title, url })
        } else {
            template.into()
        };
        Ok(Draft { path: folder.path.join(role.key()).with_extension(extension), text })
    }

    fn solution_template(&self) -> Result<String> {
        match &self.settings.template {
            Some(path) => self.read(path),
            None if self.has_kit => Ok(KIT_SOLUTION.to_owned()),
            None => Ok(include_str!("templates/plain_solution.rs").to_owned()),
        }
    }

    fn read(&self, path: &Path) -> Result<String> {
        let failure = "cannot use the template that cpkit.toml names";
        text::read(&self.project.inputs, path).map_err(|it| it.prefixed(failure))
    }
}

impl Draft {
    /// Gives the path of the new file.
    pub fn write(self) -> Result<PathBuf> {
        create(self.path, &self.text)
    }
}

/// Makes the file at `path`, and gives that back. Fails if something is there.
pub fn create(path: PathBuf, text: &str) -> Result<PathBuf> {
    let taken = Error::input(format!("{} exists already", shown(&path).display()));
    files::create(&path, text)?.then_some(path).ok_or(taken)
}

/// A stranger's text, made safe for a comment in a solution: short, with no line break, no escape
/// sequence, and none of the marks that turn text around, which rustc refuses.
pub fn one_line(text: &str) -> String {
    let is_gap = |it: char| {
        it.is_whitespace()
            || it.is_control()
            || matches!(it, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let words: Vec<_> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
    words.join(" ").chars().take(300).collect()
}

/// `template` with its placeholders filled in. A value is written so that it stays text where it is.
fn filled(template: &str, Facts { name, title, url }: Facts) -> String {
    let date = chrono::Local::now().date_naive().to_string();
    let title = if title.is_empty() { name } else { title };
    let values = [("{{name}}", name), ("{{title}}", title), ("{{url}}", url), ("{{date}}", &date)];
    let (mut text, mut done, mut end) = (String::new(), 0, 0);
    for token in rustc_lexer::tokenize(template) {
        let start = std::mem::replace(&mut end, token.len);
        end += start;
        for (at, _) in template[start..end].match_indices('{').map(|(at, it)| (start + at, it)) {
            let found = values.iter().find(|(key, _)| template[at..].starts_with(key));
            let Some((key, value)) = found else { continue };
            text += &template[done..at];
            done = at + key.len();
            text += &match token.kind {
                TokenKind::LineComment => (*value).to_owned(),
                // No `*` is left that could open or close a comment with a neighbouring `/`.
                TokenKind::BlockComment { .. } => value.replace('*', "∗") + " ",
                TokenKind::Literal { kind: LiteralKind::Str { .. }, .. } => {
                    value.replace('\\', r"\\").replace('"', "\\\"")
                }
                TokenKind::Literal { .. } => value.replace(['"', '\\'], "'"),
                _ => ["\"", &value.escape_debug().to_string(), "\""].concat(),
            };
        }
    }
    text + &template[done..]
}

/// Line comments are the one place where any single line is only text, whatever the template.
fn with_comments(template: &str, comments: &[&str]) -> String {
    let lines = comments.iter().filter(|comment| !comment.is_empty());
    let header: String = lines.flat_map(|comment| ["// ", comment, "\n"]).collect();
    if header.is_empty() {
        return template.to_owned();
    }
    match template.split_once('\n') {
        Some((shebang, rest)) if shebang.starts_with("#!/") => format!("{shebang}\n{header}{rest}"),
        _ => format!("{header}\n{template}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_stays_text_wherever_it_goes() {
        let title = r#"A */ "B" \ {{url}} /*"#;
        let template = r#"// {{title}}
            /*{{title}}*/
            const IN_CODE: &str = {{title}};
            const IN_STRING: &str = "{{title}}";
            const IN_RAW: &str = r"{{title}}";
            fn main() { println!("{{}} {{other}}"); }"#;
        let text = filled(template, Facts { title, ..Facts::default() });
        assert_eq!(syn::parse_file(&text).unwrap().items.len(), 4, "{text}");
        assert!(text.starts_with(&format!("// {title}\n")) && text.contains("{{}} {{other}}"));
        assert_eq!(text.matches(&format!("{title:?};")).count(), 2, "{text}");
    }
}
