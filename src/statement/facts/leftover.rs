//! Decides whether the words that no fact has used could still say something about the input.
//!
//! In doubt they could: a sentence that is listed without need costs a glance, and one that is
//! dropped in silence makes a right program look wrong.

use super::fact::Fact;
use super::fact::has;
use super::legend::is_promise_in_legend;
use super::reader::Reader;
use crate::statement::layout::{BlockKind, Seen};
use crate::statement::pattern::pattern;
use crate::statement::sentence::Part;

/// Words that carry no constraint of their own.
const GLUE: &str = "a all also an and any are as at be both by case cases character characters \
    consist consisting consists contain containing contains composed data each either element \
    elements english alphabet every file following for form formed forms from given graph grid edges \
    guaranteed guarantee guarantees has have here holds hold in inclusive input inputs integer \
    integers is it its latin length letter letters line lines made may you assume can nonempty \
    note number numbers numerical of one only or other pair pairs per satisfies satisfy \
    satisfying sequence sequences array arrays single so string strings such symbol symbols test \
    testcase testcases tests that the their them there these they this those to value values \
    where which will with word words kinds additional additionally addition moreover furthermore \
    constraint constraints on respectively positive nonnegative always real nth \
    vertices points coordinates both long query queries described valid correct safely \
    specifically please s V N";
/// Words that promise something wherever they stand.
const PROMISE: &str = concat!(
    r"\b(guar\w+|assume|distinct|different|unique\w*|at least|at most|exactly|exceed\w*",
    r"|not? (?:more|less|greater|N)|never|always|sorted|increasing|decreasing|ascending",
    r"|descending|non(?:in|de)creasing|chronological\w*|lexicographical\w*|clockwise",
    r"|counterclockwise|anticlockwise|convex|permutations?|even|odd|prime|coprime|divisible",
    r"|nonzero|palindrome|acyclic|either|must|correct|valid|balanced|regular|tree|parents?",
    r"|ancestors?|bosses|boss|binary|randomly|power of|up to|leading|symmetric\w*",
    r"|nondegenerate|other than|except|obtained|property|procedure",
    r"|E (?:opening|closing|zeroe?s|ones|of them))\b"
);
/// Words that can stand before "integer" or "string" without narrowing what it is.
const PLAIN_ADJECTIVES: &str = "space separated spaceseparated whitespaceseparated lone sole \
    more first second third fourth last next initial original final input same whole natural \
    decimal floating floatingpoint integral lowercase uppercase text source another additional \
    corresponding respective required target two N V E then contain contains containing follow \
    follows followed gives include includes be have has consists denotes represents describes \
    describing denoting representing between big large small";

fn is_listed(list: &str, word: &str) -> bool {
    !word.starts_with(char::is_alphanumeric) || list.split(' ').any(|entry| entry == word)
}

fn is_all_glue(words: &str) -> bool {
    words.split_whitespace().all(|word| is_listed(GLUE, word))
}

pub fn is_unread(reader: &Reader, facts: &[&Fact]) -> bool {
    let (shape, rest) = (&reader.sentence.shape, &without_asides(reader));
    let is_about_answer = pattern!(
        r"^all (input )?values (\w+ |V ){0,6}are integers (, except (for )?V )?(\. )?$",
        r"|points will be awarded|can be (shown|proved|proven)",
        r"|under (the|these)( given)? constraints",
        r"|(answer|result) (\w+ ){0,4}(fits? (\w+ ){0,4}(E|integer|type)|exceed)",
        r"|we can (show|prove)|not (guaranteed|necessar\w+|bounded|limited)",
        r"|no (additional |extra )?(constraints?|limits?|bounds?|restrictions?) ",
        r"(on|for)"
    );
    let declared = reader.declared(reader.number);
    let is_advice = pattern!(r"\b(specifi(er|cator)s?|pref+er+ed to use|overflow|E ?bit)\b")
        .is_match(shape)
        && declared.is_empty();
    let lacks_decimals = pattern!(r"\b(real|floating\w*) (\w+ )?(numbers?|values?) V")
        .is_match(shape)
        || shape.starts_with("V is a real");
    if lacks_decimals
        && reader.sentence.part != Part::Legend
        && !reader.seen.iter().any(Seen::has_decimals)
    {
        return true;
    }
    if is_all_glue(rest)
        || is_advice
        || (is_about_answer.is_match(shape)
            && declared.is_empty()
            && !pattern!(r"^it is guaranteed|\bbut\b").is_match(shape))
        || pattern!(r"(under|within) the \w+ constraints").is_match(shape)
    {
        return false;
    }
    match reader.sentence.part {
        Part::Legend if !reader.is_firm() => is_promise_in_legend(reader, rest, facts),
        Part::Output => true,
        Part::Constraints
            if !reader
                .claims
                .iter()
                .any(|claim| matches!(claim.fact, Fact::Graph(..))) =>
        {
            !pattern!(r"^\(? ?here\b|^(for|in) .*(type|kind).* [,:] $").is_match(shape)
        }
        _ if rest.contains(['R', 'U']) => true,
        _ if !declared.is_empty()
            || (shape.contains("( R")
                && reader.sentence.part == Part::Input
                && !shape.contains("guarante")) =>
        {
            declaration_promises(reader, rest, facts)
        }
        _ if reader.claims.iter().any(|claim| !claim.is_hint)
            || reader.sentence.part == Part::Legend =>
        {
            has_unread_clause(reader, rest, facts)
        }
        _ if shape.starts_with("if R")
            && reader.is_used("if ".len())
            && !shape.contains("guarante") =>
        {
            promises(rest, facts)
        }
        _ => promises(rest, facts) || !only_explains(reader, rest),
    }
}

/// The unused words, with spaces in place of those that only explain or repeat something.
fn without_asides(reader: &Reader) -> String {
    let (shape, mut rest) = (&reader.sentence.shape, reader.rest.clone());
    let explains = pattern!(
        r"\b(denot\w+|represents?|means?|stands? for|the lengths? of|ascii\w*",
        r"|quotes|added|fixed at|updated|see|example|e \. g|like|i \. e|that is",
        r"|not necessar\w+|possibly|probably|maybe|may be|can be|numbered|indexed",
        r"|\w+based|\w+indexed)\b"
    );
    let asides = pattern!(r"\( [^()]*\)").find_iter(shape).filter(|aside| {
        explains.is_match(aside.as_str()) && !pattern!("guarante|leading").is_match(aside.as_str())
    });
    let definitions = pattern!(
        r"where [VE] (and [VE] )*(, [VE] )*(and [VE] )?",
        r"(is|are|denotes?|represents?|means|stands for) (the )?lengths? of [^.;]*"
    )
    .find_iter(shape);
    // In a legend, the story goes before the promise.
    let story = pattern!(r"^.*?\b(guarante|assume)")
        .find(shape)
        .filter(|_| reader.sentence.part == Part::Legend)
        .map(|words| 0..words.as_str().rfind(' ').unwrap_or(0));
    let story = story.filter(|_| reader.is_firm() && !shape.contains("guaranteed to"));
    story
        .into_iter()
        .for_each(|words| rest.replace_range(words.clone(), &" ".repeat(words.len())));
    let has_facts = !reader.claims.is_empty();
    let repeats = pattern!(
        r"\b(i \. e \.|that is ,|in other words|which means|(it|this|that) means",
        r"|(more )?formally) .*"
    )
    .find_iter(shape);
    let repeats = repeats
        .filter(|words| (has_facts || words.start() <= 2) && !words.as_str().contains("guarante"));
    let has_kinds = reader
        .layout
        .blocks
        .iter()
        .any(|block| block.kind == BlockKind::Branch);
    let options = pattern!("either").find_iter(shape).filter(|word| {
        (has_facts || has_kinds)
            && !rest[word.end()..].contains(['E', 'V'])
            && shape[word.end()..].contains(['L', 'E'])
    });
    for words in asides
        .chain(definitions)
        .chain(repeats)
        .chain(options.collect::<Vec<_>>())
    {
        rest.replace_range(words.range(), &" ".repeat(words.len()));
    }
    rest
}

fn promises(words: &str, facts: &[&Fact]) -> bool {
    let is_harmless = |word: &str, after: &str| match word {
        "tree" | "parent" | "parents" | "ancestor" | "boss" | "bosses" => has(facts, |fact| {
            matches!(fact, Fact::Graph(_, "tree") | Fact::Parents(_))
        }),
        "permutation" | "permutations" => {
            has(facts, |fact| matches!(fact, Fact::Modifier(_, "distinct")))
        }
        "binary" => {
            has(
                facts,
                |fact| matches!(fact, Fact::Alphabet(_, signs) if signs == "01"),
            ) && !after.starts_with(" tree")
        }
        "exactly" => {
            pattern!(r"^ +([VEN]|one) (\w+ ){0,2}(lines?|integers?|characters|numbers?|spaces?)")
                .is_match(after)
        }
        "different" => pattern!("^ (test|types|kinds)").is_match(after),
        _ => false,
    };
    pattern!(PROMISE)
        .find_iter(words)
        .any(|word| !is_harmless(word.as_str(), &words[word.end()..]))
}

/// Whether a word that we do not know narrows a noun, as in "a composite number".
fn has_adjective(words: &str) -> bool {
    let mut nouns = pattern!(
        r"\b(?:an?|one|single|[NVE]) (?:\w+ )*?(\w+) +",
        r"(?:integer|number|string|sequence|word|graph)s? "
    )
    .captures_iter(words);
    nouns.any(|found| {
        !is_listed(GLUE, &found[1])
            && !is_listed(PLAIN_ADJECTIVES, &found[1])
            && found[0].split_whitespace().count() <= 4
    })
}

/// For a sentence that introduces values. What follows the dash tells their meaning, and there the
/// words of a promise are often a part of the story.
fn declaration_promises(reader: &Reader, rest: &str, facts: &[&Fact]) -> bool {
    let meaning = pattern!(
        r"(\)|V|integers?|numbers?) (, )?",
        r"(—|:|, the|denot\w+|represent\w+|describ\w+|indicat\w+|where|which|that) "
    );
    let names_end = reader
        .sentence
        .places("V", reader.sentence.all())
        .into_iter()
        .find(|&place| !reader.named(place).is_empty())
        .unwrap_or(0);
    let (head, meaning) = rest.split_at(
        meaning
            .find_at(&reader.sentence.shape, names_end)
            .map_or(rest.len(), |words| words.start()),
    );
    let declared = reader.declared(reader.number);
    let has_list = declared.is_empty()
        || declared
            .into_iter()
            .any(|id| reader.is_many(id) || reader.layout.values[id].is_word());
    let strong = pattern!(
        r"\b(guar\w+|in such a way",
        r"|(is|are) (always |all |pairwise )?",
        r"(even|odd|distinct|different|unique|prime|coprime|divisible",
        r"|an? (power|multiple))|(does|do) not exceed)\b"
    );
    let about_lists = pattern!(
        r"\b(distinct|unique|sorted|(in|de)creasing|(a|de)scending",
        r"|non(in|de)creasing|chronological\w*|\w*clockwise|convex|permutation",
        r"|parents?|ancestors?|boss\w*|tree|bracket|palindrome|leading|coprime",
        r"|exceed\w*|either|must)\b"
    );
    let in_meaning = strong.is_match(meaning)
        || (has_list
            && about_lists.find_iter(meaning).any(|word| {
                promises(&meaning[word.start()..word.end()], facts)
                    && (word.as_str() != "tree"
                        || has(facts, |fact| matches!(fact, Fact::Edges { .. })))
            }));
    let names_edge =
        pattern!(r"\b(existing|the \w+ between .*(breaks?|removed|deleted|closed|destroyed))")
            .is_match(meaning)
            && has(facts, |fact| matches!(fact, Fact::Edges { .. }));
    promises(head, facts) || has_adjective(head) || in_meaning || names_edge
}

/// For a sentence that gave facts: whether one of its clauses gave none, or says more.
fn has_unread_clause(reader: &Reader, rest: &str, facts: &[&Fact]) -> bool {
    let shape = &reader.sentence.shape;
    let ends = pattern!(r"[;,(]| (and|but|such that|so that|if|when|after) ")
        .find_iter(rest)
        .map(|word| word.start());
    let ends: Vec<usize> = [0].into_iter().chain(ends).chain([rest.len()]).collect();
    let is_promise = pattern!(r"guarante|assume|constraint").is_match(shape);
    ends.windows(2).any(|ends| {
        let clause =
            pattern!(r"guarantee\w*|assume|always").replace_all(&rest[ends[0]..ends[1]], "");
        let gave_facts = reader.rest[ends[0]..ends[1]] != shape[ends[0]..ends[1]];
        let says_more = promises(&clause, facts)
            || has_adjective(&clause)
            || pattern!(r"\b(no|not|none)\b").is_match(&clause);
        let is_about_characters = reader
            .claims
            .iter()
            .any(|claim| matches!(claim.fact, Fact::Alphabet(..)));
        !is_all_glue(&clause)
            && (says_more
                || (!gave_facts && (is_promise || !is_about_characters) && !is_permission(&clause)))
    })
}

fn is_permission(words: &str) -> bool {
    let allows = pattern!(
        r"\b(may|might) (also )?be",
        r"|\b(may|can|might|could|possibl\w+) (also )?",
        r"(be (equal|the same|empty|multi\w*|several|more|any|arbitrary|negative",
        r"|located|repeated|different|in|on|at|loops|self\w*|duplicate\w*|[NE]",
        r"|large|huge|very|quite|both|parallel|equal|identical)|contain|have",
        r"|coincide|occur|appear|exist|repeat|intersect|overlap|connect|share|that)",
        r"|\b(are|is) (allowed|possible|permitted)",
        r"|\b(bidirectional|twoway|undirected|both directions",
        r"|(any|arbitrary) order)\b"
    );
    allows.is_match(words)
        && !pattern!(r"\b(no|only|reach\w*|possible to)\b|can not").is_match(words)
}

/// Whether a sentence of the input section only tells what comes next, or what a value means.
fn only_explains(reader: &Reader, rest: &str) -> bool {
    let shape = &reader.sentence.shape;
    let is_layout = pattern!(
        r"\b(lines?|descriptions?|cases|tests|quer(y|ies)|formats?)\b.*\b",
        r"(follows?|following|describ\w+|contains?|has|given|form|formats?)\b",
        r"|\b(follows?|following|next|describ\w+|are|contains?|consists? of",
        r"|has) .*\b(lines?|descriptions?|test ?cases|tests|formats?",
        r"|sets of input data)\b",
        r"|separated|format (: $|of)",
        r"|\b(numbered|indexed|enumerated|rooted|root|numeration|numbering",
        r"|indexing)\b|^(each|the nth) (\w+ ){0,3}describes "
    );
    let is_meaning = pattern!(
        r"^(\w+ )?(, )?((the )?(\w+ ){0,2}[VE]|(the )?nth \w+( of \w+)?|they",
        r"|these \w+|those (\w+ )+?) (\( +\) )?(is|are) ",
        r"(the|equal to the|[VE] if)\b",
        r"|\b(denotes?|represents?|describes?|means?|corresponds?|refers?",
        r"|indicates?|stands? for|determines?|(was|is) the nth)\b",
        r"|^(this is )?followed by|in (the )?(same )?order|are independent",
        r"|^for the \w+ of the \w+ (type|kind)",
        r"|^(if|otherwise)\b|^V (—|equals? (to )?[EL] (, )?if)",
        r"|^(the )?\w+ (\w+ )?(is|are) (located )?(at|in) \w+ [VE] ",
        r"|^\w+ [VE] is \w+ (\w+ )?(, )?(and|\.)"
    );
    let is_advice =
        pattern!(r"\b(cin|scanf|printf|read\w*|hacks?|examples?|samples?)\b").is_match(shape);
    let denies = pattern!(r"\b(no|not|none|only)\b|^all \w+ (\w+ )?are").is_match(rest)
        && !pattern!("^(if|otherwise)|means").is_match(shape);
    let has_signs = rest.contains('L')
        && reader.layout.values.iter().any(|value| value.is_word())
        && !pattern!("form|quer").is_match(shape);
    is_advice
        || is_permission(shape)
        || (!denies && !has_signs && (is_layout.is_match(shape) || is_meaning.is_match(shape)))
}
