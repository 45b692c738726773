//! Finds out whose an entry is from the name that Moodle or Canvas has given it.

use anyhow::Result;
use regex_lite::Regex;

#[derive(Debug, PartialEq, Eq)]
pub struct Owner {
    pub name: String,
    /// Tells two people of one name apart.
    pub id: String,
    /// The name of the file, without that of the person.
    pub file: String,
    /// The same without the number that Canvas may have added.
    pub first_attempt: String,
}

pub struct Names {
    moodle: Regex,
    canvas: Regex,
    /// Canvas turns `Main.java` into `Main-2.java` when it is handed in again.
    attempt: Regex,
}

impl Names {
    pub fn new() -> Result<Self> {
        Ok(Self {
            moodle: Regex::new(r"^(.+?)_(?:(\d+)_)?assignsubmission_[a-z]+(?:_(.*))?$")?,
            canvas: Regex::new(r"^([^_]+)_(?i:late_)?(\d+)_(?:\d+_(.+)|((?:text|link)\.html))$")?,
            attempt: Regex::new(r"-\d{1,2}(\.\w+)$")?,
        })
    }

    /// `None` if neither of them has named it.
    pub fn owner(&self, entry: &str) -> Option<Owner> {
        let moodle = self.moodle.captures(entry);
        let is_canvas = moodle.is_none();
        let parts = moodle.or_else(|| self.canvas.captures(entry))?;
        let part = |number| parts.get(number).map(|it| it.as_str());
        let file = part(3).or(part(4)).unwrap_or_default();
        Some(Owner {
            name: parts[1].to_owned(),
            id: part(2).unwrap_or_default().to_owned(),
            file: file.to_owned(),
            first_attempt: match is_canvas {
                true => self.attempt.replace(file, "$1").into_owned(),
                false => file.to_owned(),
            },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_export_gives_the_person_and_the_file_as_it_was_handed_in() {
        let names = Names::new().unwrap();
        for (entry, expected) in [
            ("Student One_71_assignsubmission_file_", "Student One|71|"),
            ("Student_Two_72_assignsubmission_file", "Student_Two|72|"),
            (
                "Student 3_73_assignsubmission_file_a-1.c",
                "Student 3|73|a-1.c",
            ),
            (
                "studentfour_LATE_74_9001_Main-2.java",
                "studentfour|74|Main.java",
            ),
            ("studentfive_75_9002_my_sum.py", "studentfive|75|my_sum.py"),
            ("studentsix_76_text.html", "studentsix|76|text.html"),
        ] {
            let Owner {
                name,
                id,
                first_attempt: file,
                ..
            } = names.owner(entry).unwrap();
            assert_eq!(format!("{name}|{id}|{file}"), expected);
        }
        assert_eq!(names.owner("hw_1.cpp"), None);
    }
}
