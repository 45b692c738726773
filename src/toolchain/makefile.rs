//! Reads the Makefile rules in which a compiler lists the files that a build depends on.

use std::path::PathBuf;

/// The prerequisites of Makefile rules. rustc writes each as a target with no prerequisites.
pub fn prerequisites(rules: &str) -> Vec<PathBuf> {
    let rules = rules
        .replace("\r\n", "\n")
        .replace("\\\n", " ")
        .replace("\\ ", "\0");
    let lines = rules.lines().filter(|line| !line.starts_with('#'));
    let lists = lines.filter_map(|line| {
        line.strip_suffix(':')
            .or_else(|| Some(line.split_once(": ")?.1))
    });
    let file = |word: &str| {
        word.replace('\0', " ")
            .replace("\\#", "#")
            .replace("\\:", ":")
            .replace("$$", "$")
            .into()
    };
    lists
        .flat_map(str::split_ascii_whitespace)
        .map(file)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_from_windows_has_drives_and_carriage_returns() {
        let rule = "a.o: C:\\my\\ work\\a.cpp \\\r\n C\\:/mingw/b.h\r\n";
        assert_eq!(
            prerequisites(rule),
            [r"C:\my work\a.cpp", "C:/mingw/b.h"].map(PathBuf::from)
        );
    }

    #[test]
    fn a_rule_may_span_lines_and_escape_names() {
        let rule = "a.o: 내\\ 풀이/a\\#1.cpp \\\n /usr/b$$.h\n\nb.h:\n";
        assert_eq!(
            prerequisites(rule),
            ["내 풀이/a#1.cpp", "/usr/b$.h", "b.h"].map(PathBuf::from)
        );
    }
}
