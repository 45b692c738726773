//! Reads a saved page. Its formulas may still be LaTeX, or KaTeX or MathJax may have drawn them.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::block::{Block, CODE, MATH, PICTURE, mark_math};
use super::limits::{MAX_DEPTH, check_size};
use crate::statement::error::StatementError;

/// These have no end tag, or often lack it. Nothing depends on where they end.
const UNCLOSED: [&str; 22] = [
    "area", "base", "br", "col", "dd", "dt", "embed", "hr", "img", "input", "li", "link", "meta",
    "option", "p", "param", "source", "td", "th", "tr", "track", "wbr",
];
const BLOCKS: [&str; 14] = [
    "br", "center", "dd", "details", "div", "dt", "hr", "li", "ol", "p", "section", "table", "tr",
    "ul",
];

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Plain,
    Hidden,
    /// What KaTeX drew. Only the LaTeX source inside it is read.
    Drawn,
    Source,
    Math,
    Code,
    Subscript,
    Superscript,
    Heading,
    Lines,
}

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    text: String,
    /// The length of all text so far, with its marks and without the indentation of the source.
    bytes: usize,
    open: Vec<(String, Role)>,
    /// How many open elements have each role.
    roles: [usize; Role::Lines as usize + 1],
}

pub fn blocks(html: &str) -> Result<Vec<Block>, StatementError> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut reader = Reader::default();
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        match token {
            Token::StartTag(tag) => reader.start(&tag),
            Token::EndTag(tag) => reader.end(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) if reader.is_shown() => {
                let is_kept_whole = reader.is_in(Role::Lines);
                reader.bytes += if is_kept_whole {
                    text.len()
                } else {
                    text.trim_ascii().len()
                };
                reader.text.push_str(&String::from_utf8_lossy(&text));
            }
            _ => {}
        }
        check_size(reader.bytes, reader.blocks.len())?;
        if reader.open.len() > MAX_DEPTH {
            return Err(StatementError::TooDeep(MAX_DEPTH));
        }
    }
    reader.close_to(0);
    reader.end_block();
    Ok(reader.blocks)
}

fn attribute(tag: &StartTag<()>, name: &str) -> String {
    let value = tag.attributes.get(name.as_bytes());
    value.map_or_else(String::new, |value| String::from_utf8_lossy(value).into())
}

fn role(name: &str, tag: &StartTag<()>) -> Role {
    let classes = attribute(tag, "class");
    let has = |wanted: &[&str]| classes.split(' ').any(|class| wanted.contains(&class));
    let is_mathjax = classes.starts_with("MathJax");
    match name {
        "script" if attribute(tag, "type").starts_with("math/tex") => Role::Math,
        "annotation" => Role::Source,
        "script" | "style" | "title" | "button" | "select" | "textarea" | "noscript" | "nav"
        | "svg" | "s" | "del" | "strike" => Role::Hidden,
        _ if is_mathjax || has(&["lang-ja", "btn", "input-output-copier"]) => Role::Hidden,
        _ if has(&["tex-font-style-striked", "sidebar", "sidebox"]) => Role::Hidden,
        _ if has(&["katex"]) => Role::Drawn,
        _ if name == "var" || has(&["tex-span", "math"]) => Role::Math,
        _ if has(&["tex-font-style-tt"]) => Role::Code,
        "code" | "tt" | "kbd" | "samp" => Role::Code,
        "sub" => Role::Subscript,
        "sup" => Role::Superscript,
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => Role::Heading,
        "pre" | "blockquote" => Role::Lines,
        _ => Role::Plain,
    }
}

impl Reader {
    fn is_in(&self, wanted: Role) -> bool {
        self.roles[wanted as usize] > 0
    }

    fn is_shown(&self) -> bool {
        !self.is_in(Role::Hidden) && (!self.is_in(Role::Drawn) || self.is_in(Role::Source))
    }

    fn start(&mut self, tag: &StartTag<()>) {
        let name = String::from_utf8_lossy(&tag.name).into_owned();
        if name == "img" && self.is_shown() && attribute(tag, "class") == "tex-formula" {
            self.text.push(PICTURE);
        }
        self.break_at(&name);
        if !UNCLOSED.contains(&&*name) && !tag.self_closing {
            let role = role(&name, tag);
            match role {
                Role::Heading | Role::Lines => self.end_block(),
                _ => self.mark(role, ["_{", "^{"]),
            }
            self.open.push((name, role));
            self.roles[role as usize] += 1;
        }
    }

    fn end(&mut self, name: &str) {
        if let Some(depth) = self.open.iter().rposition(|(open, _)| open == name) {
            self.close_to(depth);
        }
        self.break_at(name);
    }

    fn close_to(&mut self, depth: usize) {
        while let Some(&(_, role)) = self.open[depth..].last() {
            if matches!(role, Role::Heading | Role::Lines) {
                self.end_block();
            }
            self.open.pop();
            self.roles[role as usize] -= 1;
            self.mark(role, ["}", "}"]);
        }
    }

    /// Writes what stands at one end of an element. Only the outermost formula or code is marked.
    fn mark(&mut self, role: Role, [subscript, superscript]: [&str; 2]) {
        let is_outermost = ![Role::Math, Role::Code, Role::Drawn]
            .map(|role| self.is_in(role))
            .contains(&true);
        let length = self.text.len();
        match role {
            _ if !self.is_shown() => {}
            Role::Math | Role::Drawn if is_outermost => self.text.push(MATH),
            Role::Code if is_outermost && !self.is_in(Role::Lines) => self.text.push(CODE),
            Role::Subscript => self.text.push_str(subscript),
            Role::Superscript => self.text.push_str(superscript),
            _ => {}
        }
        self.bytes += self.text.len() - length;
    }

    fn break_at(&mut self, name: &str) {
        if !self.is_shown() {
        } else if matches!(name, "td" | "th") {
            self.text.push(' ');
        } else if !BLOCKS.contains(&name) {
        } else if !self.is_in(Role::Lines) {
            self.end_block();
        } else if name == "br" || !self.text.ends_with('\n') {
            self.text.push('\n');
            self.bytes += 1;
        }
    }

    fn end_block(&mut self) {
        let text = std::mem::take(&mut self.text);
        if text.trim().is_empty() {
            return;
        }
        let line = || text.split_whitespace().collect::<Vec<_>>().join(" ");
        self.blocks.push(match () {
            () if self.is_in(Role::Lines) => Block::Lines(text.trim_matches('\n').to_owned()),
            () if self.is_in(Role::Heading) => Block::Heading(line()),
            () => Block::Text(mark_math(&line(), CODE, str::to_owned)),
        });
    }
}
