//! One way to play an input, recorded for the passes and the picture.

use super::{Input, START};
use crate::grid::{Cell, Grid};

pub struct Tour {
    /// How many rooms are entered before each one.
    pub entered: Grid<Option<usize>>,
    pub lit: Grid<bool>,
    /// The indices of the switches that light a dark room, in the order of use.
    pub useful: Vec<usize>,
}

impl Tour {
    pub fn of(input: &Input) -> Self {
        let shape = input.shape();
        let mut held = Grid::filled(shape, Vec::new());
        for (index, switch) in input.switches.iter().enumerate() {
            held[switch.room()].push(index);
        }
        let mut tour = Self {
            entered: Grid::filled(shape, None),
            lit: Grid::from_fn(shape, |room| room == START),
            useful: Vec::new(),
        };
        let mut count = 0;
        let mut open = vec![START];
        while let Some(room) = open.pop() {
            if !tour.lit[room] || tour.enters(room) {
                continue;
            }
            tour.entered[room] = Some(count);
            count += 1;
            for &index in &held[room] {
                let target = input.switches[index].target();
                if !std::mem::replace(&mut tour.lit[target], true) {
                    tour.useful.push(index);
                    if shape.neighbours(target).any(|next| tour.enters(next)) {
                        open.push(target);
                    }
                }
            }
            // Pushed last, so that the tour walks on where it can before it turns back.
            open.extend(shape.neighbours(room));
        }
        tour
    }

    pub fn enters(&self, room: Cell) -> bool {
        self.entered[room].is_some()
    }
}
