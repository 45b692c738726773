//! Splits a text into words, code, and the pieces of formulas.

use crate::statement::page::{CODE, MATH, PICTURE};
use crate::statement::pattern::pattern;

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// A word of the prose, in small letters and without hyphens.
    Word(String),
    /// Code, or text in quotes.
    Literal(String),
    Number(String),
    Name(String),
    /// A sign or a function, in one spelling. `?` is any sign that means nothing to us.
    Sign(&'static str),
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub is_math: bool,
    pub is_after_space: bool,
}

impl Token {
    pub fn is(&self, signs: &[&str]) -> bool {
        matches!(self.kind, Kind::Sign(sign) if signs.contains(&sign))
    }

    pub fn is_relation(&self) -> bool {
        self.is(&["<=", "<", ">=", ">", "=", "!=", "in"])
    }
}

/// The word for a formula that is only a picture. In a sentence's shape, it means "not understood".
const UNKNOWN: &str = "U";
/// Each sign, and its spellings. A command of LaTeX keeps its backslash.
const SIGNS: &[(&str, &str)] = &[
    ("<=", r"<= ≤ ≦ ⩽ \le \leq \leqq \leqslant"),
    (">=", r">= ≥ ≧ ⩾ \ge \geq \geqq \geqslant"),
    ("!=", "!= ≠ \u{e020}= \u{338}= =\u{338} \\ne \\neq \\not="),
    ("<", r"< ＜ \lt"),
    (">", r"> \gt"),
    ("=", "="),
    ("in", r"∈ \in"),
    (
        "...",
        r"... .. … ⋯ ⋮ ︙ \dots \ldots \cdots \vdots \dotsc \dotsb",
    ),
    ("*", r"* × · ⋅ ∗ \times \cdot \ast"),
    ("-", "- −"),
    ("+", "+"),
    ("/", r"/ \div"),
    ("%", r"\bmod \mod \%"),
    ("^", "^"),
    ("_", r"_ \_"),
    ("|", r"| ∣ \vert \lvert \rvert \mid"),
    ("(", "( （"),
    (")", ") ）"),
    ("[", r"[ \lbrack"),
    ("]", r"] \rbrack"),
    ("{", "{"),
    ("}", "}"),
    ("set", r"\{ \lbrace"),
    ("end", r"\} \rbrace"),
    ("floor", r"⌊ \lfloor"),
    ("ceil", r"⌈ \lceil"),
    ("round", r"⌋ ⌉ \rfloor \rceil"),
    ("frac", r"\frac \dfrac \tfrac"),
    ("sum", r"∑ Σ \sum \Sigma"),
    ("min", r"\min"),
    ("max", r"\max"),
    ("gcd", r"\gcd"),
    (",", ", ，"),
    (";", ";"),
    (":", ":"),
    (".", "."),
    ("—", "— –"),
];
/// These only change the look of a formula.
const STYLES: &str = concat!(
    r"\left \right \big \Big \bigl \bigr \displaystyle \textstyle \limits \nolimits ",
    r"\it \bf \tt \mathit \mathbf \bm \boldsymbol"
);
const FONTS: &str =
    r"\text \textrm \mathrm \rm \operatorname \textit \textbf \mathsf \texttt \mathtt";
/// Signs that are read as words of the prose.
const CONNECTIVES: [(&str, &str); 3] = [
    ("implies", r"⇒ ⟹ \Rightarrow \implies \Longrightarrow"),
    ("and", r"∧ \land \wedge"),
    ("or", r"∨ \lor \vee"),
];
const GREEK: [(&str, &str); 6] = [
    ("alpha", r"α \alpha"),
    ("beta", r"β \beta"),
    ("gamma", r"γ \gamma"),
    ("delta", r"δ \delta"),
    ("theta", r"θ \theta"),
    ("l", r"ℓ \ell"),
];

pub fn tokens(text: &str) -> Vec<Token> {
    // Russian authors now and then type a Cyrillic letter that looks like a Latin one.
    let latin = |sign: char| {
        "асеорху"
            .chars()
            .zip("aceopxy".chars())
            .find(|(cyrillic, _)| *cyrillic == sign)
            .map_or(sign, |(_, latin)| latin)
    };
    let text: String = text.chars().map(latin).collect();
    let mut tokens: Vec<Token> = Vec::new();
    let (mut rest, mut is_math, mut is_after_space) = (&*text, false, true);
    while let Some(first) = rest.chars().next() {
        let space =
            pattern!(r"^(?:\\[ ,;:!\\]|\\q?quad\b|\\(?:hspace|color|textcolor)\{[^}]*\}|\{\}|~)");
        let mut length = first.len_utf8();
        if first == MATH {
            is_math = !is_math;
        } else if first.is_whitespace() || first == '\u{200b}' {
            is_after_space = true;
        } else if let Some(found) = space.find(rest) {
            (length, is_after_space) = (found.end(), true);
        } else {
            let is_index = tokens.last().is_some_and(|last| last.is(&["_", "^"]));
            let kinds;
            (kinds, length) = next(rest, is_math || is_index, is_index);
            for kind in kinds {
                let token = Token {
                    kind,
                    is_math,
                    is_after_space,
                };
                // A slip such as `x, y, ≤ 5`, or a bound that is only a picture.
                let is_picture = token.kind == Kind::Word(UNKNOWN.to_owned());
                tokens.pop_if(|last| {
                    (last.is(&[","]) && token.is_relation()) || (last.is_relation() && is_picture)
                });
                tokens.push(token);
                is_after_space = false;
            }
        }
        rest = &rest[length..];
    }
    tokens
}

/// The tokens of the first piece of `text`, and the length of that piece.
fn next(text: &str, is_math: bool, is_index: bool) -> (Vec<Kind>, usize) {
    let quoted = pattern!(
        r#"^(?:["'“‘«]?\x{e001}([^\x{e001}]*)\x{e001}["'”’»]?"#,
        r#"|["“«]([^"”»]{1,80})["”»]|['‘]([^'’ ]{1,12})['’])"#
    );
    if let Some(found) = quoted.captures(text) {
        let inner = found
            .iter()
            .skip(1)
            .flatten()
            .next()
            .map_or("", |inner| inner.as_str());
        let inner = inner.replace([MATH, CODE], "");
        // Some authors put the quotes inside the code.
        let inner = pattern!(r#"^(?:'(.)'|"(.+)")$"#).replace(inner.trim(), "$1$2");
        return (vec![Kind::Literal(inner.into_owned())], found[0].len());
    }
    let number = pattern!(
        r"^(?:\d{1,3}(?:(?:\\[, ;]|\{,\}|[ \x{a0}\x{2009}\x{202f}'~]",
        r"|\x{e000} \x{e000}){1,3}\d{3})+\b|\d{1,3}(?:,\d{3})*,\d00\b",
        r"|\d+(?:\.\d+)?(?:e\d+\b)?)"
    );
    if let Some(found) = number.find(text) {
        let digits = pattern!(r"[^\d.e]").replace_all(found.as_str(), "");
        return (vec![Kind::Number(digits.into_owned())], found.end());
    }
    if let Some(found) = pattern!("^[⁰¹²³⁴⁵⁶⁷⁸⁹]+").find(text) {
        let digits = found
            .as_str()
            .chars()
            .filter_map(|sign| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|digit| digit == sign));
        let exponent = digits.map(|digit| digit.to_string()).collect();
        return (vec![Kind::Sign("^"), Kind::Number(exponent)], found.end());
    }
    if is_math && let Some(found) = pattern!("^[A-Za-z]+'*").find(text) {
        // In `A_iB_i`, the index is only the `i`.
        let length = if is_index && text[found.end()..].starts_with('_') {
            1
        } else {
            found.end()
        };
        return (vec![name(&text[..length])], length);
    }
    if let Some(found) = pattern!(r"^([aA0])[–-]([zZ9])\b").captures(text) {
        return (
            vec![Kind::Literal(format!("{}-{}", &found[1], &found[2]))],
            found[0].len(),
        );
    }
    if let Some(found) =
        pattern!(r"^(?:between|from) ([aA]) (?:and|to) ([b-zB-Z])\b").captures(text)
    {
        return (
            vec![Kind::Literal(format!("{}-{}", &found[1], &found[2]))],
            found[0].len(),
        );
    }
    // The hyphen of `type-2` is no minus.
    if let Some(found) = pattern!(r"^([A-Za-z]{3,})-[\d\x{e000}]").captures(text) {
        return (words(&found[1]), found[1].len() + 1);
    }
    // A letter that its author did not mark is a count or a character.
    if let Some(found) = pattern!(r"^([b-zB-HJ-Z]) (?:lines|integers|numbers)\b").captures(text) {
        return (vec![name(&found[1])], 1);
    }
    if pattern!(r"^(?:[B-HJ-Z](?:[ ,.]|$)|A(?:,| and | or | \())").is_match(text)
        && !pattern!(r"^.\. ?[A-Z]").is_match(text)
    {
        return (vec![Kind::Literal(text[..1].to_owned())], 1);
    }
    if let Some(found) = pattern!("^[A-Za-zÀ-ÖØ-öø-ž]+(?:[-'’][A-Za-z]+)*").find(text) {
        return (words(found.as_str()), found.end());
    }
    let command = pattern!(r"^\\(?:not ?=|[clv]?dots(?:[bc]\b)?|[A-Za-z]+|.)")
        .find(text)
        .map(|found| found.as_str());
    let is_listed = |list: &str| list.split(' ').any(|entry| Some(entry) == command);
    if let Some(command) = command {
        if is_listed(STYLES) {
            return (Vec::new(), command.len());
        }
        if is_listed(FONTS) {
            return font(command, &text[command.len()..]);
        }
    }
    let piece = command.unwrap_or(&text[..text.ceil_char_boundary(1)]);
    let meaning = |table: &[(&str, &str)]| {
        table
            .iter()
            .find(|(_, list)| list.split(' ').any(|entry| entry == piece))
            .map(|(meaning, _)| (*meaning).to_owned())
    };
    if let Some(kind) = meaning(&CONNECTIVES)
        .map(Kind::Word)
        .or_else(|| meaning(&GREEK).map(Kind::Name))
    {
        return (vec![kind], piece.len());
    }
    let spellings = SIGNS
        .iter()
        .flat_map(|(sign, list)| list.split(' ').map(move |spelling| (*sign, spelling)));
    let mut fits = spellings.filter(|(_, spelling)| {
        command.map_or(text.starts_with(spelling), |command| command == *spelling)
    });
    let longest = fits
        .next()
        .into_iter()
        .chain(fits)
        .max_by_key(|(_, spelling)| spelling.len());
    match longest {
        Some(("—", spelling)) if is_math => (vec![Kind::Sign("-")], spelling.len()),
        Some((sign, spelling)) => (vec![Kind::Sign(sign)], spelling.len()),
        None if text.starts_with(PICTURE) => {
            (vec![Kind::Word(UNKNOWN.to_owned())], PICTURE.len_utf8())
        }
        None => (vec![Kind::Sign("?")], piece.len()),
    }
}

fn name(letters: &str) -> Kind {
    let function = ["min", "max", "gcd"]
        .into_iter()
        .find(|known| known.eq_ignore_ascii_case(letters));
    function.map_or_else(|| Kind::Name(letters.to_owned()), Kind::Sign)
}

/// `doesn't` becomes `does not`.
fn words(word: &str) -> Vec<Kind> {
    let word = word
        .to_lowercase()
        .replace('’', "'")
        .replace(|sign: char| sign == '-' || !sign.is_ascii(), "");
    let word = match &*word {
        "min" | "max" | "gcd" => return vec![name(&word)],
        "can't" | "cannot" => "can not".to_owned(),
        "won't" => "will not".to_owned(),
        "it's" | "there's" | "that's" => word.replace("'s", " is"),
        _ => word.replace("n't", " not").replace('\'', ""),
    };
    word.split(' ')
        .map(|word| Kind::Word(word.to_owned()))
        .collect()
}

/// A command such as `\text`, with its argument: a name, code, or some words.
fn font(command: &str, rest: &str) -> (Vec<Kind>, usize) {
    let Some(found) = pattern!(r"^ ?\{([^{}]*)\}").captures(rest) else {
        return (Vec::new(), command.len());
    };
    let inner = found[1].trim();
    let kinds = match () {
        () if command.ends_with("tt") => vec![Kind::Literal(inner.replace('\\', ""))],
        () if pattern!("^[A-Za-z]+$").is_match(&found[1]) => vec![name(inner)],
        () if inner.contains('_') => return (Vec::new(), command.len()),
        () => tokens(inner).into_iter().map(|token| token.kind).collect(),
    };
    (kinds, command.len() + found[0].len())
}
