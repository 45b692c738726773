//! Tells the formulas of a sentence from the prose around them.

use crate::statement::formula::{Kind, Token};

/// Tells for each token whether it is a part of a formula, and not of the prose around one.
pub fn formula_tokens(tokens: &[Token]) -> Vec<bool> {
    let is_text = |token: &Token| matches!(token.kind, Kind::Word(_) | Kind::Literal(_));
    let is_punctuation = |token: &Token| {
        token.is(&["(", ")", ",", ";", ":", ".", "—"]) || (!token.is_math && token.is(&["?"]))
    };
    let mut is_formula: Vec<bool> = tokens
        .iter()
        .map(|token| !is_text(token) && !is_punctuation(token))
        .collect();
    // Brackets with words or a relation between them belong to the prose.
    let mut open = Vec::new();
    for (place, token) in tokens.iter().enumerate() {
        if token.is(&["(", "[", "set"]) {
            open.push(place);
        } else if token.is(&[")", "]", "end"])
            && let Some(start) = open.pop()
        {
            let inner = &tokens[start + 1..place];
            let is_aside = start > 0
                && !tokens[start].is_math
                && tokens[start].is_after_space
                && is_formula[start - 1]
                && !tokens[start - 1].is_relation();
            let is_prose = |inner: &Token| {
                inner.is_relation()
                    || matches!(inner.kind, Kind::Word(_))
                    || (token.is(&[")"]) && is_text(inner))
            };
            if !is_aside && !inner.is_empty() && !inner.iter().any(is_prose) {
                is_formula[start..=place].fill(true);
            }
        }
    }
    for place in 0..tokens.len() {
        let token = &tokens[place];
        let before = place > 0 && is_formula[place - 1];
        let after = is_formula.get(place + 1) == Some(&true);
        let is_after_sign = before && tokens[place - 1].is_relation();
        match token.kind {
            Kind::Sign(",") => is_formula[place] |= before && after,
            Kind::Literal(_) => is_formula[place] |= is_after_sign,
            Kind::Sign("-") if !token.is_math => {
                is_formula[place] = after && (before || !tokens[place + 1].is_after_space)
            }
            Kind::Sign("/" | "*" | "..." | "min" | "max" | "gcd") if !token.is_math => {
                is_formula[place] = before
                    || after
                    || tokens.get(place + 1).is_some_and(|next| {
                        next.is(&[","]) && place > 0 && !is_text(&tokens[place - 1])
                    });
            }
            _ => {}
        }
    }
    is_formula
}
