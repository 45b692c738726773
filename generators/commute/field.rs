//! A grid that is filled jam by jam, and knows which jam would cut the last route.
//!
//! There is no route exactly when jams that touch, by a side or a corner, join the upper bank (the
//! top and right borders) to the lower bank (the left and bottom ones). So each jam is listed with
//! the bank that it is joined to, and no cell is ever looked at. A jam costs O(K).

use std::ops::RangeInclusive;

use rand::RngExt;

use crate::builtin::commute::{Input, Jam, MAX_JAMS, goal};
use crate::generators::{Rng, draw};
use crate::grid::{Cell, Shape};

/// How each jam of a wall meets the one before.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Joint {
    /// Barely: with a radius one less, most joints would leak.
    Touching,
    /// One holds the other's centre, but not all of it.
    Overlapping,
}

/// What a wall does on reaching the other bank.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    /// Leaves a gap of one cell.
    Door,
    /// Barely touches it, unless the jam would then cover the start or the goal.
    Shut,
}

impl End {
    pub fn shut_in(rng: &mut Rng, cases: u32, of: u32) -> Self {
        if rng.random_ratio(cases, of) {
            Self::Shut
        } else {
            Self::Door
        }
    }
}

#[derive(Clone)]
pub struct Wall {
    pub radii: RangeInclusive<usize>,
    pub joint: Joint,
    pub end: End,
}

impl Wall {
    pub fn with_door(radii: RangeInclusive<usize>) -> Self {
        Self {
            radii,
            joint: Joint::Touching,
            end: End::Door,
        }
    }
}

pub struct Field {
    input: Input,
    upper: Vec<Jam>,
    lower: Vec<Jam>,
    unattached: Vec<Jam>,
}

impl Field {
    pub fn new(shape: Shape) -> Self {
        let jams = Vec::new();
        Self {
            input: Input { shape, jams },
            upper: Vec::new(),
            lower: Vec::new(),
            unattached: Vec::new(),
        }
    }

    pub fn shape(&self) -> Shape {
        self.input.shape
    }

    /// The jams in the order in which they came.
    pub fn finish(self) -> Input {
        self.input
    }

    /// Adds the jam and returns true, if that leaves a route. Otherwise adds one around the same
    /// centre, with the radius that `end` asks for.
    pub fn place(&mut self, jam: Jam, end: End) -> bool {
        let [upper, lower] = self.radii_to_banks(jam.centre);
        let cutting = Jam {
            radius: upper.max(lower),
            ..jam
        };
        if self.input.jams.len() == MAX_JAMS {
            return false;
        }
        if jam.radius >= cutting.radius && end == End::Shut && cutting.fits(self.shape()) {
            self.input.jams.push(cutting);
        } else if let Some(room) = cutting.radius.checked_sub(1) {
            let radius = jam.radius.min(room);
            self.attach(Jam { radius, ..jam }, radius >= upper, radius >= lower);
        }
        jam.radius < cutting.radius
    }

    /// Cuts the route with a small jam that only just does so, if a few tries find one.
    pub fn cut(&mut self, rng: &mut Rng) {
        let shape = self.shape();
        let cutting = |centre| {
            let [upper, lower] = self.radii_to_banks(centre);
            let radius = upper.max(lower);
            Jam { centre, radius }
        };
        let tries = (0..16).map(|_| cutting(draw::cell(rng, shape)));
        let allowed = tries.filter(|jam| jam.fits(shape));
        if let Some(jam) = allowed.min_by_key(|jam| jam.radius) {
            self.place(jam, End::Shut);
        }
    }

    /// Grows a wall from a cell of one bank towards a cell of the other, until it meets that bank.
    pub fn build(&mut self, rng: &mut Rng, from: Cell, to: Cell, wall: &Wall) {
        let radius = rng.random_range(wall.radii.clone());
        let inset = [0, radius, rng.random_range(0..=radius)][rng.random_range(0..3)];
        let centre = self.towards(rng, from, to, inset);
        let mut jam = Jam { centre, radius };
        while self.place(jam, wall.end) && jam.centre != to {
            let radius = rng.random_range(wall.radii.clone());
            let (small, large) = (radius.min(jam.radius), radius.max(jam.radius));
            let centre = if wall.joint == Joint::Overlapping && small > 0 {
                let distance = large - rng.random_range(0..small);
                self.towards(rng, jam.centre, to, distance)
            } else {
                let by_corner = self.towards(rng, jam.centre, to, small + large + 2);
                if radius_to_touch(by_corner, jam) <= radius {
                    by_corner
                } else {
                    self.towards(rng, jam.centre, to, small + large + 1)
                }
            };
            jam = Jam { centre, radius };
        }
    }

    /// A cell at most `distance` from `from`, and roughly in the direction of `to`.
    fn towards(&self, rng: &mut Rng, from: Cell, to: Cell, distance: usize) -> Cell {
        let whole = from.distance(to);
        if whole <= distance {
            return to;
        }
        let down = to.row as i32 - from.row as i32;
        let right = to.col as i32 - from.col as i32;
        let (distance, whole) = (distance as i32, whole as i32);
        let share = |part: i32, rng: &mut Rng| {
            let sway = (distance + 2) / 5;
            let exact = (part * distance + rng.random_range(0..whole)).div_euclid(whole);
            (exact + rng.random_range(-sway..=sway)).clamp(-distance, distance)
        };
        let (down, right) = if down.abs() < right.abs() {
            let down = share(down, rng);
            (down, right.signum() * (distance - down.abs()))
        } else {
            let right = share(right, rng);
            (down.signum() * (distance - right.abs()), right)
        };
        let last = goal(self.shape());
        let moved = |at: usize, by: i32| at.saturating_add_signed(by as isize);
        Cell::new(
            moved(from.row, down).min(last.row),
            moved(from.col, right).min(last.col),
        )
    }

    /// The least radii at which a jam around `centre` touches the upper and the lower bank.
    fn radii_to_banks(&self, centre: Cell) -> [usize; 2] {
        let last = goal(self.shape());
        [
            (&self.upper, centre.row.min(last.col - centre.col)),
            (&self.lower, centre.col.min(last.row - centre.row)),
        ]
        .map(|(bank, border)| {
            let radii = bank.iter().map(|&jam| radius_to_touch(centre, jam));
            radii.fold(border, usize::min)
        })
    }

    fn attach(&mut self, jam: Jam, on_upper: bool, on_lower: bool) {
        self.input.jams.push(jam);
        let bank = match (on_upper, on_lower) {
            (true, _) => &mut self.upper,
            (_, true) => &mut self.lower,
            _ => return self.unattached.push(jam),
        };
        let mut next = bank.len();
        bank.push(jam);
        while let Some(&joined) = bank.get(next) {
            let touches = |jam: &mut Jam| radius_to_touch(jam.centre, joined) <= jam.radius;
            bank.extend(self.unattached.extract_if(.., touches));
            next += 1;
        }
    }
}

/// The least radius at which a jam around `centre` leaves no way between itself and `other`.
fn radius_to_touch(centre: Cell, other: Jam) -> usize {
    let by_corner = centre.row != other.centre.row && centre.col != other.centre.col;
    let slack = other.radius + 1 + usize::from(by_corner);
    centre.distance(other.centre).saturating_sub(slack)
}
