//! Lists the readings of an unclear text, the most likely one first.
//!
//! A reader calls [`Choices::pick`] wherever it is unsure. It is run once with the first option
//! everywhere, then with one pick changed, and then with two.

const MAX_READINGS: usize = 150;

#[derive(Default)]
pub struct Choices {
    /// The picks that are not the first option, each by its number.
    changed: Vec<(usize, usize)>,
    /// How many options each pick so far had.
    options: Vec<usize>,
}

impl Choices {
    pub fn pick(&mut self, options: usize) -> usize {
        let number = self.options.len();
        self.options.push(options);
        let change = self.changed.iter().find(|(changed, _)| *changed == number);
        change.map_or(0, |(_, option)| *option)
    }

    /// `likely`, or in a later reading its opposite.
    pub fn prefer(&mut self, likely: bool) -> bool {
        likely ^ (self.pick(2) == 1)
    }
}

pub fn readings<T>(mut read: impl FnMut(&mut Choices) -> Option<T>) -> impl Iterator<Item = T> {
    let mut queue = std::collections::VecDeque::from([Vec::new()]);
    let next = move || {
        let mut choices = Choices {
            changed: queue.pop_front()?,
            options: Vec::new(),
        };
        let reading = read(&mut choices);
        let first = choices.changed.last().map_or(0, |(number, _)| number + 1);
        for (number, options) in choices
            .options
            .iter()
            .enumerate()
            .skip(first)
            .filter(|_| choices.changed.len() < 2)
        {
            queue.extend(
                (1..*options).map(|option| [&choices.changed[..], &[(number, option)]].concat()),
            );
        }
        Some(reading)
    };
    std::iter::from_fn(next).take(MAX_READINGS).flatten()
}
