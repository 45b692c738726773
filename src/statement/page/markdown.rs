//! Reads Markdown with LaTeX, by turning it into HTML.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use super::block::{Block, mark_math};
use super::html;
use crate::statement::error::StatementError;
use crate::statement::pattern::pattern;

pub fn blocks(text: &str) -> Result<Vec<Block>, StatementError> {
    let protected = protect_formulas(text);
    let mut is_in_sample = false;
    let events = Parser::new(&protected).flat_map(|event| match &event {
        // Some collections of problems name their samples in the fence: ```input1
        Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(label))) => {
            let name = pattern!(r"^(input|output)\d+").find(label);
            is_in_sample = name.is_some();
            let title =
                name.map(|name| Event::Html(format!("<h3>Sample {}</h3>", name.as_str()).into()));
            title.into_iter().chain([event]).collect()
        }
        Event::End(TagEnd::CodeBlock) => {
            is_in_sample = false;
            vec![event]
        }
        // Those collections were converted from HTML, and have `&lt;` in their samples and code,
        // where Markdown would show it as it is.
        Event::Text(text) if is_in_sample && is_escaped(text) => vec![Event::Html(text.clone())],
        Event::Code(code) => {
            let code = code.replace("&amp;", "&").replace('<', "&lt;");
            vec![Event::InlineHtml(format!("<code>{code}</code>").into())]
        }
        _ => vec![event],
    });
    let mut page = String::new();
    pulldown_cmark::html::push_html(&mut page, events);
    html::blocks(&page)
}

/// Whether each `<`, `>` and `&` is written as an entity.
fn is_escaped(text: &str) -> bool {
    let entities = pattern!("&(lt|gt|amp|quot|nbsp);").find_iter(text);
    entities.count() == text.matches(['<', '>', '&']).count()
}

/// Marks the formulas outside fences, and escapes them so that `_` and `*` mean nothing.
fn protect_formulas(text: &str) -> String {
    let escape = |formula: &str| {
        let escaped = formula.chars().map(|sign| match sign {
            '\\' | '_' | '*' | '`' | '[' | ']' | '<' | '>' => format!("&#{};", u32::from(sign)),
            '\n' => " ".to_owned(),
            _ => sign.to_string(),
        });
        escaped.collect()
    };
    let parts = text.split("```").enumerate();
    let parts = parts.map(|(place, part)| match place % 2 {
        0 => mark_math(part, '`', escape),
        _ => part.to_owned(),
    });
    parts.collect::<Vec<_>>().join("```")
}
