//! Whole rows, words and grids, with their order, distinctness and special characters.

use rand::RngExt;
use rand::seq::{SliceRandom, index};

use super::Rng;
use super::pattern::{Palette, Pattern, Place, Side};
use crate::description::{Field, Notation, Order, brackets};

/// What to draw from: the field's range, or the places in its list of members.
pub fn span(field: &Field, bounds: (i64, i64)) -> (i64, i64) {
    match field.members.len() {
        0 => bounds,
        members => (0, members as i64 - 1),
    }
}

pub fn member(field: &Field, drawn: i64) -> i64 {
    if field.members.is_empty() {
        drawn
    } else {
        field.members[drawn as usize]
    }
}

/// `None` if the range is too narrow, or the grid too small for its special characters.
pub fn draw(
    rng: &mut Rng,
    palette: &Palette,
    pattern: Pattern,
    field: &Field,
    bounds: (i64, i64),
    (rows, width): (usize, usize),
) -> Option<Vec<i64>> {
    let count = rows * width;
    let (low, high) = span(field, bounds);
    if count < field.once.len() || count > 0 && low > high {
        return None;
    }
    let is_letters = field.notation == Notation::Letter;
    let is_map = field.lengths.len() == 2 && low < high && (is_letters || (low, high) == (0, 1));
    let mut values = match pattern {
        Pattern::Largest
        | Pattern::Smallest
        | Pattern::Descending
        | Pattern::Pool
        | Pattern::Small
            if is_map =>
        {
            map(rng, pattern, field, high, rows, width)
        }
        Pattern::Largest if is_letters => vec![high; count],
        Pattern::Small | Pattern::Bounds
            if is_letters && (pattern == Pattern::Small || rng.random()) =>
        {
            (0..count)
                .map(|_| i64::from(rng.random_ratio(1, 4)).min(high))
                .collect()
        }
        // This word collides with its complement under every polynomial hash modulo 2⁶⁴.
        Pattern::Magnitudes if is_letters => (0..count)
            .map(|place| i64::from(place.count_ones() % 2).min(high))
            .collect(),
        _ => (0..count)
            .map(|number| {
                palette.draw(
                    rng,
                    pattern,
                    (low, high),
                    Place {
                        number,
                        count,
                        side: Side::Alone,
                    },
                )
            })
            .collect(),
    };
    // One odd letter at the end makes a naive matcher compare all the rest first.
    if let (true, Pattern::Smallest, Some(last)) =
        (is_letters && !is_map, pattern, values.last_mut())
    {
        *last = high.min(1);
    }
    if field.distinct {
        spread(rng, &mut values, low, high)?;
    }
    match field.order {
        Some(Order::Ascending) => values.sort_unstable(),
        Some(Order::Descending) => values.sort_unstable_by(|left, right| right.cmp(left)),
        None => {}
    }
    if !field.members.is_empty() {
        values
            .iter_mut()
            .for_each(|value| *value = member(field, *value));
    }
    if field.balanced {
        brackets::balance(&mut values);
    }
    place_once(rng, pattern, field, &mut values, width);
    Some(values)
}

/// A grid of floor and walls, as places in the list of members. The floor is `.` if there is one.
fn map(
    rng: &mut Rng,
    pattern: Pattern,
    field: &Field,
    high: i64,
    rows: usize,
    width: usize,
) -> Vec<i64> {
    let floor = field
        .members
        .iter()
        .position(|&member| member == i64::from(b'.'))
        .unwrap_or(0) as i64;
    let walls_in_ten = rng.random_range(1..=4);
    let cell = |place: usize| {
        let (row, column) = (place / width, place % width);
        let is_wall = match pattern {
            Pattern::Largest => false,
            Pattern::Smallest => true,
            Pattern::Descending => {
                row % 2 == 1 && column != if row % 4 == 1 { width - 1 } else { 0 }
            }
            _ => rng.random_ratio(walls_in_ten, 10),
        };
        if is_wall {
            (floor + rng.random_range(1..=high)) % (high + 1)
        } else {
            floor
        }
    };
    (0..rows * width).map(cell).collect()
}

/// Moves equal values apart, as little as it can and without changing the order of the others.
fn spread(rng: &mut Rng, values: &mut [i64], low: i64, high: i64) -> Option<()> {
    if i128::from(high) - i128::from(low) + 1 < values.len() as i128 && !values.is_empty() {
        return None;
    }
    let mut places: Vec<usize> = (0..values.len()).collect();
    places.shuffle(rng);
    let mut ranked: Vec<(i64, usize)> = places
        .into_iter()
        .map(|place| (values[place], place))
        .collect();
    ranked.sort_by_key(|&(value, _)| value);
    let mut least = i128::from(low);
    for (rank, &(value, place)) in ranked.iter().enumerate() {
        let most = i128::from(high) - (ranked.len() - 1 - rank) as i128;
        least = least.max(value.into()).min(most);
        values[place] = least as i64;
        least += 1;
    }
    Some(())
}

/// In an open or winding grid the first two special characters are as far apart as can be.
fn place_once(rng: &mut Rng, pattern: Pattern, field: &Field, values: &mut [i64], width: usize) {
    let count = values.len();
    if field.once.is_empty() {
        return;
    }
    let mut places = index::sample(rng, count, field.once.len()).into_vec();
    let far = match (pattern, count / width % 4) {
        (Pattern::Descending, 0 | 3) => count - width,
        (Pattern::Descending | Pattern::Largest, _) => count - 1,
        _ => 0,
    };
    if far > 0 {
        places.retain(|&place| place != 0 && place != far);
        places.splice(0..0, [0, far]);
    }
    for (&letter, place) in field.once.iter().zip(places) {
        values[place] = letter.into();
    }
}
