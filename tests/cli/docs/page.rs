//! The parts of a Markdown page that can be wrong.

use std::fs;
use std::mem::take;
use std::path::Path;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub enum Piece {
    Block {
        language: String,
        text: String,
    },
    /// The code in a table's cell, and the heading of its column.
    Cell {
        column: String,
        codes: Vec<String>,
    },
    /// Code in running text.
    Code(String),
    Link(String),
    Heading(String),
}

pub struct Page {
    /// Its path in the repository.
    pub name: String,
    /// Each with its place, as in `README.md:5`.
    pub pieces: Vec<(String, Piece)>,
}

impl Page {
    pub fn all() -> Vec<Self> {
        let docs = fs::read_dir(Path::new(ROOT).join("docs")).unwrap();
        let mut names: Vec<String> = docs
            .map(|entry| format!("docs/{}", entry.unwrap().file_name().display()))
            .filter(|name| name.ends_with(".md"))
            .chain(["README.md".to_owned()])
            .collect();
        names.sort();
        names.into_iter().map(Self::read).collect()
    }

    pub fn read(name: String) -> Self {
        let source = fs::read_to_string(Path::new(ROOT).join(&name)).unwrap();
        let mut pieces = Vec::new();
        let (mut text, mut language) = (String::new(), String::new());
        let (mut columns, mut column) = (Vec::new(), 0);
        let mut cell: Option<Vec<String>> = None;
        for (event, range) in Parser::new_ext(&source, Options::ENABLE_TABLES).into_offset_iter() {
            let mut found = |piece| {
                let line = source[..range.start].matches('\n').count() + 1;
                pieces.push((format!("{name}:{line}"), piece));
            };
            match event {
                Event::Text(more) => text += &more,
                Event::Code(code) => {
                    text += &code;
                    match &mut cell {
                        Some(codes) => codes.push(code.into_string()),
                        None => found(Piece::Code(code.into_string())),
                    }
                }
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    found(Piece::Link(dest_url.into_string()));
                }
                Event::Start(Tag::Heading { .. }) => text.clear(),
                Event::End(TagEnd::Heading(_)) => found(Piece::Heading(take(&mut text))),
                Event::Start(Tag::CodeBlock(kind)) => {
                    text.clear();
                    if let CodeBlockKind::Fenced(fence) = kind {
                        language = fence.into_string();
                    }
                }
                Event::End(TagEnd::CodeBlock) => found(Piece::Block {
                    language: take(&mut language),
                    text: take(&mut text),
                }),
                Event::Start(Tag::Table(_)) => columns.clear(),
                Event::Start(Tag::TableHead | Tag::TableRow) => column = 0,
                Event::Start(Tag::TableCell) => (text, cell) = (String::new(), Some(Vec::new())),
                Event::End(TagEnd::TableCell) => {
                    if column == columns.len() {
                        columns.push(take(&mut text));
                    }
                    found(Piece::Cell {
                        column: columns[column].clone(),
                        codes: cell.take().unwrap(),
                    });
                    column += 1;
                }
                _ => {}
            }
        }
        Self { name, pieces }
    }

    /// The text of a file that it links to.
    pub fn linked(&self, link: &str) -> String {
        fs::read_to_string(Path::new(ROOT).join(&self.name).with_file_name(link)).unwrap()
    }

    pub fn resolves(&self, link: &str) -> bool {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let target = match file {
            "" => self.name.clone(),
            _ => Path::new(&self.name)
                .with_file_name(file)
                .display()
                .to_string(),
        };
        Path::new(ROOT).join(&target).exists()
            && (anchor.is_empty() || Self::read(target).has_anchor(anchor))
    }

    /// As GitHub makes them.
    fn has_anchor(&self, anchor: &str) -> bool {
        self.pieces.iter().any(|(_, piece)| {
            let Piece::Heading(heading) = piece else {
                return false;
            };
            let mut made = heading.to_lowercase().replace(' ', "-");
            made.retain(|character| character.is_alphanumeric() || "-_".contains(character));
            made == anchor
        })
    }
}
