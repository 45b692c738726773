//! Finds the phrases that tell a format.

use crate::statement::pattern::pattern;
use crate::statement::sentence::Sentence;
use regex_lite::Regex;

const ADJECTIVES: &str = concat!(
    "(?:(?:space|separated|spaceseparated|single|only|more|positive|nonnegative|nonzero|distinct",
    "|different|pairwise|unique|integer|whole|natural|real|floating|point|even|odd|primes?",
    "|nonempty|binary|bit|decimal|lowercase|uppercase|lower|upper|case|small|capital|english",
    "|latin|,) )*"
);
pub const NOUNS: &str =
    "(integer|number|value|element|character|symbol|letter|digit|char|bit|string|word|pair)(s?) ";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Event {
    /// "the first line of each test case"
    Group,
    /// "the next n lines"
    Lines,
    /// "each line"
    SameLines,
    /// "the second line"
    Line,
    /// "contains"
    Verb,
    /// "two integers"
    Amount,
    Names,
    Relations,
    /// A dash or "where": the rest explains the values.
    Remark,
}

/// The events of a sentence in their order, each with the place of its phrase. Of two phrases that
/// overlap, the one that starts first is kept.
pub fn events(sentence: &Sentence) -> Vec<(usize, Event, usize)> {
    let phrases: [(Event, &Regex); 9] = [
        (
            Event::Group,
            pattern!(
                r"\b(?:(?:first|only|single|one) line (?:of|in|for) ",
                r"(?:each|every|an?|the nth|(?:the |this )?(?:description|test|query))",
                r"|(?:each|every|an?) (?:test ?case|test|case|set|query|description|block)",
                r"(?: \w+){0,3} (?:starts|begins|consists of [NE] lines",
                r"|contains [NE] lines)|for (?:each|every) (?:\w+ ){1,2}, the first line)"
            ),
        ),
        (
            Event::Lines,
            pattern!(
                r"\b(?:[VEN] (?:(?:more|following|subsequent|next|input|other) )?lines?",
                r"|(?:next|following) [VEN] (?:rows|strings)",
                r"|(?:then|finally) (?:, )?(?:there are |follow )?[VE] (?:\w+ ){1,3}",
                r"(?:follow|described)|(?:descriptions? of|followed by) (?:the )?[VE] ",
                r"(?:queries|edges|operations|\w+ follows?))\b"
            ),
        ),
        (
            Event::SameLines,
            pattern!(
                r"\b(?:(?:each|every|nth) (?:of (?:these|those|the next|the following) )?",
                r"(?:next |following |subsequent )?(?:lines?|row)",
                r"|(?:next|following|remaining) lines)\b"
            ),
        ),
        (
            Event::Line,
            pattern!(
                r"\b(?:first|second|third|fourth|fifth|sixth|seventh|next|last|final",
                r"|following|only|single|one|another|a) (?:input )?line\b"
            ),
        ),
        (
            Event::Verb,
            pattern!(
                r"\b(?:contains?|containing|has|have|consists?|given|there (?:is|are)",
                r"|follows?|followed|includes?|holds?|lists?|comes?|gives?|determines",
                r"|specifies|(?:described|represented|denoted|specified|defined|written",
                r"|formatted) (?:by|as|with|in)|(?:starts?|begins?|lines?|continues) with",
                r"|then|(?:got|get|read)|(?:is|are) (?:written|located|listed))\b|\bis\b"
            ),
        ),
        (
            Event::Amount,
            pattern!(r"\b(?:(?:[VEN]|one|an?|the|single) )?", ADJECTIVES, NOUNS),
        ),
        (Event::Names, pattern!(r"[VL] |E ")),
        (Event::Relations, pattern!("R ")),
        (
            Event::Remark,
            pattern!(
                r"—|:|\b(?:where|which|that|denot\w+|describ\w+|represent\w*|mean\w*",
                r"|indicat\w+|standing|such|if|correspond\w*)\b"
            ),
        ),
    ];
    let found = phrases.iter().flat_map(|(event, phrase)| {
        phrase
            .find_iter(&sentence.shape)
            .map(|found| (found.start(), *event, found.end()))
    });
    let is_row = |&(start, event, end): &(usize, Event, usize)| {
        event == Event::Lines
            && pattern!("(integers|numbers) follow").is_match(&sentence.shape[start..end])
    };
    let mut events: Vec<_> = found.filter(|event| !is_row(event)).collect();
    events.sort();
    let mut end = 0;
    events.retain(|&(start, _, own_end)| {
        let is_kept = start >= end;
        end = if is_kept { own_end } else { end };
        is_kept
    });
    events
}
