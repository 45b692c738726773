//! How a family draws a value from a range.

use rand::RngExt;
use rand::seq::IndexedRandom;

/// It gives the same numbers on every system, so a seed always gives the same input.
pub type Rng = rand::rngs::ChaCha8Rng;

/// The moduli that problems most often use.
pub const MODULI: [i128; 2] = [1_000_000_007, 998_244_353];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pattern {
    Uniform,
    /// From a few numbers around zero that all names share.
    Pool,
    /// Within about n of zero.
    Small,
    Largest,
    Smallest,
    /// At and next to the bounds, and zero.
    Bounds,
    Ascending,
    Descending,
    /// Up and then down.
    OrganPipe,
    Periodic,
    /// Every number of bits is equally likely, and powers of two are common.
    Magnitudes,
    /// At and next to powers, squares and the usual moduli, where rounding errors show.
    Special,
    /// The first of a pair is low, and the second high.
    Wide,
    /// The second of a pair is close to the first.
    Narrow,
    /// The first of a pair stays low while the second ascends.
    Fan,
}

impl Pattern {
    /// A random pattern, out of those that suit every value.
    pub fn any(rng: &mut Rng) -> Self {
        let all = [
            Self::Uniform,
            Self::Pool,
            Self::Small,
            Self::Largest,
            Self::Smallest,
            Self::Bounds,
            Self::Magnitudes,
            Self::Special,
        ];
        all[rng.random_range(0..all.len())]
    }

    /// Whether the pattern is an order, which means nothing for a single value.
    pub fn is_order(self) -> bool {
        matches!(
            self,
            Self::Ascending | Self::Descending | Self::OrganPipe | Self::Periodic
        )
    }
}

/// The place of a value among the other values of its field.
#[derive(Clone, Copy)]
pub struct Place {
    /// From 0, in its row or among the rounds of its repeat.
    pub number: usize,
    pub count: usize,
    pub side: Side,
}

impl Place {
    pub fn in_row(number: usize, count: usize) -> Self {
        let side = Side::Alone;
        Self {
            number,
            count,
            side,
        }
    }
}

/// Which of two positions on a line a value is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Alone,
    First,
    Second,
}

/// Draws values by pattern. It holds the random choices that are shared by one whole input.
pub struct Sampler {
    size: i128,
    pool: Vec<i128>,
    /// `Largest` and `Smallest` may differ from the bound by the width of the range, shifted right
    /// by this many bits.
    spread: Option<u32>,
    period: Vec<u32>,
}

impl Sampler {
    /// A `strict` sampler uses the exact extremes, which a case at full size needs.
    pub fn new(rng: &mut Rng, size: usize, strict: bool) -> Self {
        let pools: [&[i128]; 6] = [
            &[0, 1],
            &[0, 1, 2],
            &[-1, 0, 1],
            &[0, 1, 2, 3],
            &[-2, -1, 0, 1, 2],
            &[0, 0, 1, 2, 2],
        ];
        Self {
            size: size as i128,
            pool: pools[rng.random_range(0..pools.len())].to_vec(),
            spread: [None, Some(3), Some(64)][if strict { 0 } else { rng.random_range(0..3) }],
            period: (0..rng.random_range(2..=4))
                .map(|place| match place {
                    0 | 1 => place * u32::MAX,
                    _ => rng.random(),
                })
                .collect(),
        }
    }

    #[inline]
    pub fn draw(
        &self,
        rng: &mut Rng,
        pattern: Pattern,
        (low, high): (i64, i64),
        place: Place,
    ) -> i64 {
        if pattern == Pattern::Uniform {
            return rng.random_range(low..=high);
        }
        let (low, high) = (i128::from(low), i128::from(high));
        self.shaped(rng, pattern, low, high, place).clamp(low, high) as i64
    }

    pub fn draw_row(
        &self,
        rng: &mut Rng,
        pattern: Pattern,
        range: (i64, i64),
        count: usize,
    ) -> Vec<i64> {
        let draw = |number| self.draw(rng, pattern, range, Place::in_row(number, count));
        (0..count).map(draw).collect()
    }

    fn shaped(&self, rng: &mut Rng, pattern: Pattern, low: i128, high: i128, place: Place) -> i128 {
        let (width, zero) = (high - low, 0.clamp(low, high));
        let (number, count) = (place.number as i128, place.count.max(1) as i128);
        let mut up_to = |most: i128| i128::from(rng.random_range(0..=most.min(width) as u64));
        let second = i128::from(place.side == Side::Second);
        // A single value, such as the width of a window, usually costs the most time in the middle.
        let ramp = |step: i128| match count {
            1 => width / 2,
            _ => (width + 1) * step / count,
        };
        match (pattern, place.side) {
            (Pattern::Pool, _) => match *self.pool.choose(rng).unwrap_or(&0) {
                value if (low..=high).contains(&value) && zero == 0 => value,
                value if zero == high => zero - value.abs(),
                value => zero + value.abs(),
            },
            (Pattern::Small, _) => {
                let from = low.max(zero - self.size - 2);
                let to = high.min(zero + self.size + 2);
                from + up_to(to - from)
            }
            (Pattern::Largest, _) => {
                high - self
                    .spread
                    .map_or(0, |shift| up_to((width >> shift).max(2)))
            }
            (Pattern::Smallest, _) => {
                low + self
                    .spread
                    .map_or(0, |shift| up_to((width >> shift).max(2)))
            }
            (Pattern::Bounds, _) => {
                [low, low, low + 1, zero, high - 1, high, high][rng.random_range(0..7)]
            }
            // A second position that is bounded by the first follows it closely.
            (Pattern::Ascending, Side::Second) if low > 1 => low + 1,
            (Pattern::Ascending, _) => low + ramp(number) + second,
            (Pattern::Descending, _) => high - ramp(number) - (place.side == Side::First) as i128,
            (Pattern::OrganPipe, _) => low + ramp(2 * number.min(count - 1 - number)),
            (Pattern::Periodic, _) if count == 1 => low + ramp(0),
            (Pattern::Periodic, _) => {
                let share = self.period[place.number % self.period.len()];
                low + width * i128::from(share) / i128::from(u32::MAX)
            }
            (Pattern::Magnitudes, _) => {
                let reach = (high - zero).max(zero - low).max(1);
                let power = 1_u64 << rng.random_range(0..=reach.ilog2());
                let size = match rng.random_range(0..4) {
                    0 => power,
                    1 => power - 1,
                    _ => power + rng.random_range(0..power),
                };
                let downward = zero == high || zero > low && rng.random();
                zero + i128::from(size) * if downward { -1 } else { 1 }
            }
            (Pattern::Special, _) => {
                let size = special(rng, high.abs().max(low.abs()).max(1));
                let downward = high <= 0 || low < 0 && rng.random();
                if downward { -size } else { size }
            }
            (Pattern::Wide, Side::First) => low + up_to((width / 64).max(1)),
            (Pattern::Wide, _) => high - up_to((width / 64).max(1)),
            (Pattern::Narrow, Side::Second) if low > 1 => low + up_to(2),
            (Pattern::Fan, Side::Second) => low + ramp(number) + 1,
            (Pattern::Fan, _) => low,
            (Pattern::Uniform | Pattern::Narrow, _) => low + up_to(width),
        }
    }
}

/// A number of at most `most`, or one more, that is at or next to a power or a multiple of a modulus.
fn special(rng: &mut Rng, most: i128) -> i128 {
    // The larger of two draws, since floating point goes wrong only near the top.
    let mut biased = |top: i128| rng.random_range(0..=top).max(rng.random_range(0..=top));
    let centres = [
        10_i128.pow(biased(most.ilog10().into()) as u32),
        1 << biased(most.ilog2().into()),
        biased(most.isqrt()).pow(2),
    ];
    let modulus = MODULI[rng.random_range(0..MODULI.len())];
    let centre = match rng.random_range(0..7) {
        6 if modulus <= most => modulus * rng.random_range(1..=most / modulus),
        kind => centres[kind % 3],
    };
    centre + [-1, -1, 0, 0, 1][rng.random_range(0..5)]
}
