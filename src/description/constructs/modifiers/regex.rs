//! Turns a regular expression into Glushkov's automaton.
//!
//! The automaton has a state for each letter or set of letters in the expression, and one to start
//! in. A set of states, or of ASCII letters, is the bits of a number.

pub type States = u128;
type Letters = u128;

pub const START: States = 1;
const MAX_STATES: usize = States::BITS as usize;
const MAX_DEPTH: usize = 16;

pub struct Automaton {
    /// For each state, the letters that lead into it.
    letters: Vec<Letters>,
    /// For each state, the states that can come next.
    follow: Vec<States>,
    pub accepting: States,
}

/// A part of the expression: the states that it can start and end in.
#[derive(Clone, Copy)]
struct Part {
    first: States,
    last: States,
    may_be_empty: bool,
}

const EMPTY: Part = Part {
    first: 0,
    last: 0,
    may_be_empty: true,
};

type Parsed<T> = Result<T, String>;

fn each(mut states: States) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let state = (states != 0).then(|| states.trailing_zeros() as usize)?;
        states &= states - 1;
        Some(state)
    })
}

fn take(rest: &mut &[u8], wanted: u8) -> bool {
    rest.strip_prefix(&[wanted])
        .map(|after| *rest = after)
        .is_some()
}

/// The next character. After a backslash, a sign stands for itself.
fn letter(rest: &mut &[u8]) -> Parsed<u8> {
    let is_escaped = take(rest, b'\\');
    match rest.split_off_first() {
        Some(letter) if is_escaped && letter.is_ascii_alphanumeric() => {
            Err("a backslash can only come before a sign; write digits as `[0-9]`".into())
        }
        Some(&letter) => Ok(letter),
        None => Err("it ends too early".into()),
    }
}

/// The rest of `[a-z]` or `[^0]`.
fn set(rest: &mut &[u8]) -> Parsed<Letters> {
    let (is_negated, mut letters) = (take(rest, b'^'), 0);
    while !take(rest, b']') {
        let first = letter(rest)?;
        let is_range = !rest.starts_with(b"-]") && take(rest, b'-');
        let last = if is_range { letter(rest)? } else { first };
        letters = (first..=last).fold(letters, |all: Letters, letter| all | 1 << letter);
    }
    Ok(if is_negated { !letters } else { letters })
}

/// The rest of `{3}` or `{1,3}`.
fn times(rest: &mut &[u8]) -> Option<(usize, usize)> {
    let (inner, after) = str::from_utf8(rest).ok()?.split_once('}')?;
    let (least, most) = inner.split_once(',').unwrap_or((inner, inner));
    *rest = after.as_bytes();
    let (least, most) = (least.parse().ok()?, most.parse().ok()?);
    (least <= most && (1..MAX_STATES).contains(&most)).then_some((least, most))
}

impl Automaton {
    pub fn parse(text: &str) -> Parsed<Self> {
        if !text.is_ascii() {
            return Err("it has a character that is not ASCII".into());
        }
        let mut automaton = Self {
            letters: vec![0],
            follow: vec![0],
            accepting: 0,
        };
        let rest = &mut text.as_bytes();
        let whole = automaton.choice(rest, 0)?;
        if !rest.is_empty() {
            return Err("a `)` closes nothing".into());
        }
        automaton.follow[0] = whole.first;
        automaton.accepting = whole.last | if whole.may_be_empty { START } else { 0 };
        Ok(automaton)
    }

    fn choice(&mut self, rest: &mut &[u8], depth: usize) -> Parsed<Part> {
        if depth > MAX_DEPTH {
            return Err(format!("brackets may nest at most {MAX_DEPTH} deep"));
        }
        let mut any = self.sequence(rest, depth)?;
        while take(rest, b'|') {
            let other = self.sequence(rest, depth)?;
            any.first |= other.first;
            any.last |= other.last;
            any.may_be_empty |= other.may_be_empty;
        }
        Ok(any)
    }

    fn sequence(&mut self, rest: &mut &[u8], depth: usize) -> Parsed<Part> {
        let mut all = EMPTY;
        while !matches!(rest.first(), None | Some(b'|' | b')')) {
            let next = self.repeated(rest, depth)?;
            all = self.join(all, next);
        }
        Ok(all)
    }

    fn join(&mut self, one: Part, other: Part) -> Part {
        each(one.last).for_each(|state| self.follow[state] |= other.first);
        Part {
            first: one.first | if one.may_be_empty { other.first } else { 0 },
            last: other.last | if other.may_be_empty { one.last } else { 0 },
            may_be_empty: one.may_be_empty && other.may_be_empty,
        }
    }

    fn repeated(&mut self, rest: &mut &[u8], depth: usize) -> Parsed<Part> {
        let start = *rest;
        let mut part = self.atom(rest, depth)?;
        if take(rest, b'{') {
            let (least, most) =
                times(rest).ok_or("write a count as `{3}` or `{1,3}`, below 128")?;
            part.may_be_empty |= least == 0;
            // A part without states is the empty word, however often it comes.
            for copy in (1..most).filter(move |_| part.first != 0) {
                let mut next = self.atom(&mut { start }, depth)?;
                next.may_be_empty |= copy >= least;
                part = self.join(part, next);
            }
        } else if let Some(&sign @ (b'*' | b'+' | b'?')) = rest.first() {
            take(rest, sign);
            if sign != b'?' {
                self.join(part, part);
            }
            part.may_be_empty |= sign != b'+';
        }
        Ok(part)
    }

    fn atom(&mut self, rest: &mut &[u8], depth: usize) -> Parsed<Part> {
        if take(rest, b'(') {
            let inner = self.choice(rest, depth + 1)?;
            return take(rest, b')')
                .then_some(inner)
                .ok_or("a `(` is not closed".into());
        }
        let first = rest[0];
        let letters = match first {
            sign @ (b'*' | b'+' | b'?' | b'{' | b'^' | b'$') => {
                let sign = sign as char;
                return Err(format!(
                    "`{sign}` means nothing here; write `\\{sign}` for the character"
                ));
            }
            _ if take(rest, b'.') => Letters::MAX,
            _ if take(rest, b'[') => set(rest)?,
            _ => 1 << letter(rest)?,
        };
        if self.letters.len() == MAX_STATES {
            return Err(format!(
                "it must have fewer than {MAX_STATES} letters, with each `{{n}}` written out"
            ));
        }
        let state = 1 << self.letters.len();
        self.letters.push(letters);
        self.follow.push(0);
        Ok(Part {
            first: state,
            last: state,
            may_be_empty: false,
        })
    }

    /// The states that can come after one of these.
    pub fn after(&self, states: States) -> States {
        each(states).fold(0, |all, state| all | self.follow[state])
    }

    /// The states that one of these can come after.
    pub fn before(&self, states: States) -> States {
        let leading = (0..self.follow.len()).filter(|&state| self.follow[state] & states != 0);
        leading.fold(0, |all, state| all | 1 << state)
    }

    /// Those of the states that the letter leads into.
    pub fn reading(&self, states: States, letter: i64) -> States {
        let entered = each(states).filter(|&state| self.letters[state] >> letter & 1 == 1);
        entered.fold(0, |all, state| all | 1 << state)
    }
}
