//! An XML file of a package: reads values from it, and makes errors that name their line.

use anyhow::{Result, anyhow};
use roxmltree::{Document, Node};

use crate::model::text;

pub fn parse<'a>(name: &str, text: &'a str) -> Result<Document<'a>> {
    Document::parse(text).map_err(|error| {
        let line = match error {
            roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream => {
                text.lines().count() as u32
            }
            _ => error.pos().row,
        };
        let cause = text::quote(error.to_string().as_bytes(), 200);
        anyhow!("{name}:{line}: {cause}; correct the XML, or download the package again")
    })
}

#[derive(Clone, Copy)]
pub struct Element<'a> {
    pub file: &'a str,
    pub node: Node<'a, 'a>,
}

impl<'a> Element<'a> {
    /// The elements at a path such as `assets/solutions/solution`.
    pub fn all(self, path: &str) -> Vec<Self> {
        let step = |nodes: Vec<Node<'a, 'a>>, tag: &str| {
            let children = nodes.iter().flat_map(Node::children);
            children.filter(|child| child.has_tag_name(tag)).collect()
        };
        let nodes = path.split('/').fold(vec![self.node], step);
        nodes
            .into_iter()
            .map(|node| Self { node, ..self })
            .collect()
    }

    pub fn first(self, path: &str) -> Option<Self> {
        self.all(path).first().copied()
    }

    pub fn child(self, path: &str) -> Result<Self> {
        let tag = self.node.tag_name().name();
        self.first(path)
            .ok_or_else(|| self.error(format!("<{tag}> has no <{path}>; add it")))
    }

    /// `None` if it is missing or empty.
    pub fn get(self, attribute: &str) -> Option<&'a str> {
        self.node
            .attribute(attribute)
            .map(str::trim)
            .filter(|it| !it.is_empty())
    }

    pub fn required(self, attribute: &str) -> Result<&'a str> {
        let tag = self.node.tag_name().name();
        self.get(attribute)
            .ok_or_else(|| self.error(format!("<{tag}> has no `{attribute}`; add it")))
    }

    pub fn text(self) -> &'a str {
        self.node.text().unwrap_or_default().trim()
    }

    /// Parses a text of this element.
    pub fn number(self, text: &str) -> Result<f64> {
        let number = text.parse().ok().filter(|it| (0.0..1e13).contains(it));
        number.ok_or_else(|| self.error(format!("`{text}` is not a number; write only digits")))
    }

    pub fn place(self) -> String {
        let place = self.node.document().text_pos_at(self.node.range().start);
        format!("{}:{}", self.file, place.row)
    }

    pub fn error(self, message: impl ToString) -> anyhow::Error {
        anyhow!("{}: {}", self.place(), text::name(message.to_string()))
    }
}
