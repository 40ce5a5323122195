//! Paths as people type them, and their completion.

use std::path::{Path, PathBuf, is_separator};

/// A path as a shell would take it: with `~`, and with the quotes that dropping a file on a
/// terminal adds.
pub fn typed_path(typed: &str) -> PathBuf {
    let bare = ['\'', '"']
        .iter()
        .find_map(|&quote| typed.strip_prefix(quote)?.strip_suffix(quote))
        .unwrap_or(typed);
    match (Path::new(bare).strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => bare.into(),
    }
}

/// The typed folder, and the start of a name in it.
fn parted(typed: &str) -> (&str, &str) {
    typed.split_at(typed.rfind(is_separator).map_or(0, |index| index + 1))
}

/// The names that the typed path could go on to, in order. A folder's ends in a slash.
pub fn completions(typed: &str) -> Vec<String> {
    let (folder, start) = parted(typed);
    let entries = typed_path(if folder.is_empty() { "." } else { folder })
        .read_dir()
        .into_iter()
        .flatten()
        .flatten();
    let mut names: Vec<String> = entries
        .filter_map(|entry| {
            let name = entry.file_name().into_string().ok()?;
            let fits = name.starts_with(start) && (!name.starts_with('.') || !start.is_empty());
            fits.then(|| {
                if entry.path().is_dir() {
                    name + "/"
                } else {
                    name
                }
            })
        })
        .collect();
    names.sort();
    names
}

/// The typed path with what all of its completions share, if that adds anything. A path that names
/// something already is left as it is.
pub fn completed(typed: &str) -> Option<String> {
    if typed.is_empty() || typed_path(typed).exists() {
        return None;
    }
    let names = completions(typed);
    let shared = names
        .first()?
        .chars()
        .zip(names.last()?.chars())
        .take_while(|(one, other)| one == other);
    let whole = format!(
        "{}{}",
        parted(typed).0,
        shared.map(|(c, _)| c).collect::<String>()
    );
    (whole.len() > typed.len()).then_some(whole)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_completed_as_far_as_it_is_certain() {
        let folder = tempfile::TempDir::new().unwrap();
        let at = |name: &str| format!("{}/{name}", folder.path().display());
        std::fs::create_dir(at("articles")).unwrap();
        std::fs::write(at("artists.csv"), "").unwrap();
        assert_eq!(completed(&at("a")), Some(at("arti")));
        assert_eq!(completed(&at("artic")), Some(at("articles/")));
        assert_eq!(
            [completed(&at("arti")), completed(&at("articles"))],
            [None, None]
        );
    }
}
