//! Lists the tricks that may make a rule hold. Those that allow the most inputs come first.

use std::collections::BTreeSet;

use super::learner::Learner;
use crate::testlib::model::Lesson;
use crate::testlib::validator::Trace;
use crate::testlib::wire::{Direction, Failure, Kind, SiteId, Term, Trick};

/// A rule is taken to be about the sites that were read last.
const MAX_SITES: usize = 6;
const MAX_CONSTANTS: usize = 10;
/// In a larger alphabet, only the letters that the source names may be rare.
const FEW_LETTERS: usize = 8;

/// The forms of free text that validators most often parse by themselves.
const USUAL_FORMS: [&str; 19] = [
    "[!-~]+",
    "[A-Za-z0-9\\ ]+",
    "[A-Za-z0-9]+",
    "[A-Za-z\\ ]+",
    "[A-Za-z]+",
    "[a-z\\ ]+",
    "[a-z]+",
    "[A-Z\\ ]+",
    "[A-Z]+",
    "[A-Z][a-z]*",
    "[0-9]+",
    "[1-9][0-9]*",
    "[1-9][0-9]{0,8}",
    "[1-9][0-9]?",
    "[1-9][0-9]?.[0-9][1-9]",
    "[0-9].[1-9]",
    "[01]+",
    "[01][0-9]:[0-5][0-9]",
    "[01][0-9]:[0-5][0-9]:[0-5][0-9]",
];

/// How much a trick forbids. Within one strength, the site that was read last comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Strength {
    Length,
    Differs,
    Pairs,
    Order,
    Distinct,
    Constant,
    Form,
    Shape,
    Equal,
}

#[derive(Default)]
struct Candidates(Vec<(Strength, Vec<(SiteId, Trick)>)>);

impl Candidates {
    fn add<const N: usize>(&mut self, strength: Strength, site: SiteId, tricks: [Trick; N]) {
        self.0.push((strength, tricks.map(|it| (site, it)).into()));
    }

    fn add_equal(&mut self, strength: Strength, site: SiteId, term: Term) {
        self.add(
            strength,
            site,
            [Trick::AtLeast(term.clone()), Trick::AtMost(term)],
        );
    }
}

fn escaped(letters: impl IntoIterator<Item = u8>) -> String {
    letters
        .into_iter()
        .flat_map(|letter| ['\\', letter.into()])
        .collect()
}

fn any_word<'a>(words: impl IntoIterator<Item = &'a String>) -> String {
    Vec::from_iter(words.into_iter().map(|word| escaped(word.bytes()))).join("|")
}

/// The word as a pattern, in which each run of digits or letters may be any other.
fn generalized(word: &str, keeps_lengths: bool) -> String {
    let class = |byte: &u8| match byte {
        b'0'..=b'9' => Some("[0-9]"),
        b'a'..=b'z' => Some("[a-z]"),
        b'A'..=b'Z' => Some("[A-Z]"),
        _ => None,
    };
    let runs = word
        .as_bytes()
        .chunk_by(|one, other| class(one) == class(other));
    let part = |run: &[u8]| match (class(&run[0]), run.len()) {
        (None, _) => escaped(run.iter().copied()),
        (Some(class), len) if keeps_lengths => format!("{class}{{{len}}}"),
        (Some("[0-9]"), len) => format!("[1-9][0-9]{{0,{}}}", len - 1),
        (Some(class), len) => format!("{class}{{1,{len}}}"),
    };
    runs.map(part).collect()
}

impl Learner<'_> {
    pub fn candidates(&self, trace: &Trace, failure: &Failure) -> Vec<Lesson> {
        let mut recent = Vec::new();
        for read in trace.reads.iter().take(failure.reads).rev() {
            if !recent.contains(&read.site()) {
                recent.push(read.site());
            }
        }
        let mut all = Candidates::default();
        for &id in recent.iter().take(MAX_SITES) {
            // Sizes are read long before the values that must fit them.
            let others = recent.iter().enumerate().filter(|&(age, &other)| {
                let is_single = !self.model.sites[other].is_repeated() || self.model.is_size(other);
                other != id && (age < MAX_SITES || is_single) && age < 2 * MAX_SITES
            });
            let others = Vec::from_iter(others.map(|(_, &other)| other));
            match self.model.sites[id].call.kind {
                Kind::Integer | Kind::Real => self.for_number(&mut all, id, &others),
                Kind::Word | Kind::Line | Kind::Letter => self.for_word(&mut all, id, &others),
                Kind::Loop => {
                    all.add(Strength::Equal, id, [Trick::AtMost(Term::constant(0))]);
                    all.add(
                        Strength::Equal,
                        id,
                        [Trick::AtLeast(Term::constant(i64::MAX))],
                    );
                }
            }
            self.add_constants(&mut all, id);
        }
        all.0.sort_by_key(|(strength, _)| *strength);
        let is_new =
            |(site, trick): &(SiteId, Trick)| self.model.tricks_of(*site).all(|it| it != trick);
        let tricks = all.0.into_iter().map(|(_, tricks)| tricks);
        let lesson = |tricks| Lesson {
            tricks,
            is_optional: false,
        };
        let is_fair =
            |(site, trick): &(SiteId, Trick)| !self.only_shrinks(*site, trick, trace, failure);
        let tricks = tricks.filter(|it| it.iter().any(is_new) && it.iter().all(is_fair));
        tricks.map(lesson).collect()
    }

    /// Every rule on a row fails less if the row is short. So a size may only be lowered for a rule
    /// that comes before its row.
    fn only_shrinks(&self, id: SiteId, trick: &Trick, trace: &Trace, failure: &Failure) -> bool {
        let before = trace.reads.iter().take(failure.reads).rev();
        let mut since = before
            .take_while(|read| read.site() != id)
            .map(|it| &self.model.sites[it.site()]);
        let is_eof =
            self.model.sites[id].call.kind == Kind::Loop && self.model.sites[id].call.line > 0;
        matches!(
            trick,
            Trick::AtMost(_)
                | Trick::Total {
                    is_exact: false,
                    ..
                }
                | Trick::Member(_)
        ) && self.model.is_size(id)
            && (since.any(|site| {
                site.loops.contains(&id) || site.follows == Some(id) && site.is_repeated()
            }) || is_eof && self.model.is_count(id))
    }

    /// The bounds of a value, a length or a total may be numbers in the source.
    fn add_constants(&self, all: &mut Candidates, id: SiteId) {
        let site = &self.model.sites[id];
        let unit = 10_i64.saturating_pow(site.call.decimals);
        let numbers = self.hints.numbers.iter().map(|it| it.saturating_mul(unit));
        let numbers = BTreeSet::from_iter(numbers.flat_map(|it| [it, -it]).chain([0, 1]));
        let inside = || {
            numbers
                .iter()
                .copied()
                .filter(|it| (site.low..=site.high).contains(it))
        };
        let strength = if site.call.kind.is_text() {
            Strength::Shape
        } else {
            Strength::Constant
        };
        for most in inside().rev().take(MAX_CONSTANTS) {
            for most in [most, most - 1]
                .into_iter()
                .filter(|&it| site.low <= it && it < site.high)
            {
                all.add(strength, id, [Trick::AtMost(Term::constant(most))]);
            }
        }
        for least in inside().filter(|&it| it > site.low).take(MAX_CONSTANTS) {
            all.add(strength, id, [Trick::AtLeast(Term::constant(least))]);
        }
        if site.call.kind.is_text() {
            for length in inside().filter(|&it| it <= 1000).take(MAX_CONSTANTS) {
                all.add_equal(Strength::Equal, id, Term::constant(length));
            }
        } else if (site.low..=site.high).contains(&0) {
            all.add(Strength::Differs, id, [Trick::Differs(Term::constant(0))]);
        }
        let totals = numbers
            .iter()
            .rev()
            .filter(|&&it| it > 1 && site.is_repeated() && site.low >= 0);
        for &total in totals.take(MAX_CONSTANTS) {
            let (most, is_exact) = (Term::constant(total), false);
            all.add(Strength::Order, id, [Trick::Total { most, is_exact }]);
        }
    }

    /// Adds a trick that remembers values, once for each block that makes a difference.
    fn add_in_blocks(&self, all: &mut Candidates, strength: Strength, id: SiteId, trick: Trick) {
        let site = &self.model.sites[id];
        if site.per_line != site.per_block && site.per_line != Term::constant(1) {
            all.add(strength, id, [Trick::PerLine, trick.clone()]);
        }
        all.add(strength, id, [trick.clone()]);
        if site.loops.len() > 1 {
            all.add(strength, id, [Trick::PerInput, trick]);
        }
    }

    fn for_number(&self, all: &mut Candidates, id: SiteId, others: &[SiteId]) {
        let (model, site) = (&self.model, &self.model.sites[id]);
        for &other in others {
            let (partner, term) = (&model.sites[other], |plus| Term::of(other, 1, plus));
            // A site takes its bound from one that has been read, so this is the later of the two.
            let is_earlier = other < id;
            if partner.call.kind != site.call.kind && !model.is_size(other) {
                continue;
            }
            if is_earlier {
                all.add(Strength::Differs, id, [Trick::Differs(term(0))]);
            }
            if is_earlier || partner.loops == site.loops && site.is_repeated() {
                if model.is_size(id) {
                    all.add(Strength::Order, id, [Trick::AtLeast(term(-1))]);
                }
                all.add(Strength::Order, id, [Trick::AtLeast(term(0))]);
                all.add(Strength::Order, id, [Trick::AtMost(term(0))]);
                let above = vec![(id, Trick::AtLeast(term(1))), (other, Trick::BelowTop)];
                all.0.push((Strength::Order, above));
                all.add(Strength::Order, id, [Trick::AtMost(term(-1))]);
                all.add_equal(Strength::Equal, id, term(0));
            }
            // Ranges that follow each other.
            for gap in [0, 1]
                .into_iter()
                .filter(|_| partner.before == Some(id) && site.is_repeated())
            {
                let sorted = Trick::Sorted {
                    is_descending: false,
                    is_strict: true,
                };
                let tricks = vec![
                    (id, Trick::AtLeast(term(gap))),
                    (id, sorted.clone()),
                    (other, sorted),
                ];
                all.0.push((Strength::Shape, tricks));
            }
            if is_earlier && site.is_repeated() && partner.loops != site.loops {
                let is_list = partner.is_repeated() && !model.is_size(other)
                    || model.is_size(id) && site.loops.contains(&other);
                for is_exact in [false, true].into_iter().filter(|_| !is_list) {
                    let most = term(0);
                    all.add(Strength::Shape, id, [Trick::Total { most, is_exact }]);
                }
            }
            if is_earlier && partner.is_repeated() && !model.is_size(other) {
                all.add(Strength::Equal, id, [Trick::Member(other)]);
            }
        }
        if site.is_repeated() && !model.is_count(id) {
            self.for_row(all, id);
        }
    }

    fn for_row(&self, all: &mut Candidates, id: SiteId) {
        let site = &self.model.sites[id];
        if let Some(first) = site
            .before
            .filter(|&it| self.model.sites[it].call.kind.is_number())
        {
            for is_unordered in [false, true] {
                all.add(
                    Strength::Pairs,
                    id,
                    [Trick::DistinctPair {
                        first,
                        is_unordered,
                    }],
                );
            }
            let directions = [
                Direction::Any,
                Direction::FromParent,
                Direction::ToParent,
                Direction::Ascending,
            ];
            for direction in directions {
                all.add(
                    Strength::Order,
                    first,
                    [self.model.tree(first, id, direction)],
                );
            }
        }
        self.add_in_blocks(all, Strength::Distinct, id, Trick::Distinct);
        for (is_strict, is_descending) in
            [(false, false), (false, true), (true, false), (true, true)]
        {
            self.add_in_blocks(
                all,
                Strength::Shape,
                id,
                Trick::Sorted {
                    is_descending,
                    is_strict,
                },
            );
        }
        for plus in [0, -1].into_iter().filter(|_| site.follows.is_some()) {
            all.add(Strength::Shape, id, [Trick::Parent(plus)]);
        }
        let side = site.per_line.plus;
        let is_fixed_square = side > 1 && site.per_block == Term::constant(side * side);
        if site.per_block.factors.len() == 2 || is_fixed_square {
            all.add(Strength::Pairs, id, [Trick::Diagonal]);
            all.add(Strength::Distinct, id, [Trick::Mirror]);
            all.add(
                Strength::Distinct,
                id,
                [Trick::AtLeast(Term::constant(1)), Trick::Diagonal],
            );
        }
    }

    fn for_word(&self, all: &mut Candidates, id: SiteId, others: &[SiteId]) {
        let (model, site) = (&self.model, &self.model.sites[id]);
        let earlier = || others.iter().copied().filter(|&other| other < id);
        if site.low < site.high && model.length_of(id).is_none() {
            for (times, plus) in [(1, 0), (2, 0), (1, -1), (1, 1), (2, 1), (2, -1)] {
                for other in earlier().filter(|&it| model.sites[it].call.kind != Kind::Loop) {
                    all.add_equal(Strength::Length, id, Term::of(other, times, plus));
                }
            }
            all.add_equal(Strength::Length, id, Term::of(id, 1, 0));
            for other in earlier() {
                all.add(Strength::Length, id, [Trick::AtMost(Term::of(other, 1, 0))]);
            }
        }
        if site.is_repeated() {
            self.add_in_blocks(all, Strength::Distinct, id, Trick::Distinct);
        }
        for other in earlier().filter(|&it| model.sites[it].call.kind.is_text()) {
            all.add(Strength::Shape, id, [Trick::Member(other)]);
        }
        for form in self.forms(id) {
            all.add(Strength::Form, id, [Trick::Like(form)]);
        }
        let letters = &site.call.letters;
        let may_be_rare =
            |letter: &&u8| letters.len() <= FEW_LETTERS || self.hints.letters.contains(letter);
        let rare = Vec::from_iter(letters.iter().filter(may_be_rare).take(FEW_LETTERS));
        let trick = |letter: &u8, times| Trick::Rare {
            letter: char::from(*letter).into(),
            times,
        };
        for times in [(1, 5), (1, 1), (2, 2)] {
            for (number, letter) in rare.iter().enumerate() {
                all.add(Strength::Distinct, id, [trick(letter, times)]);
                for other in rare[..number].iter().filter(|_| times == (1, 1)) {
                    all.add(
                        Strength::Constant,
                        id,
                        [trick(other, times), trick(letter, times)],
                    );
                }
            }
        }
        all.add(Strength::Distinct, id, [Trick::Balanced]);
        all.add(Strength::Distinct, id, [Trick::DistinctLetters]);
    }

    /// Patterns that are narrower than the site's own.
    fn forms(&self, id: SiteId) -> Vec<String> {
        let (hints, letters) = (&self.hints, &self.model.sites[id].call.letters);
        let mut forms = Vec::new();
        let named = escaped(
            hints
                .letters
                .iter()
                .copied()
                .filter(|it| letters.contains(it)),
        );
        let samples = hints.sample_words.get(&id);
        if !named.is_empty() {
            let ranges = ["A-Za-z0-9", "A-Za-z", "a-z", "A-Z", "0-9", ""];
            forms.extend(ranges.map(|range| format!("[{range}{named}]+")));
        }
        let lists = hints
            .words
            .iter()
            .filter(|word| word.len() > 2 && !word.contains(' '));
        forms.extend(
            lists
                .take(MAX_CONSTANTS)
                .map(|word| format!("[{}]+", escaped(word.bytes()))),
        );
        forms.extend(USUAL_FORMS.map(str::to_owned));
        if !hints.words.is_empty() {
            forms.push(any_word(&hints.words));
        }
        if let Some(words) = samples {
            let seen = BTreeSet::from_iter(words.iter().flat_map(|word| word.bytes()));
            forms.push(format!("[{}]+", escaped(seen)));
            for keeps_lengths in [false, true] {
                let shapes = words.iter().map(|word| generalized(word, keeps_lengths));
                forms.push(Vec::from_iter(BTreeSet::from_iter(shapes)).join("|"));
            }
            forms.push(any_word(words));
        }
        // The source's words may belong to different sites.
        let fitting = hints
            .words
            .iter()
            .filter(|word| word.bytes().all(|it| letters.contains(&it)));
        forms.extend(
            fitting
                .take(MAX_CONSTANTS)
                .map(|word| escaped(word.bytes())),
        );
        forms
    }
}
