//! Draws the barn as it ends up: the rooms entered, in order, and those lit out of reach.

use super::Input;
use super::tour::Tour;
use crate::grid::{Cell, Grid, Shape};

const MAX_ROWS: usize = 40;
const MAX_CHARACTERS: usize = 60;

/// If more rooms are entered, they are drawn without their numbers, which would be hard to read.
const MAX_NUMBERED: usize = 99;

pub fn draw(input: &Input) -> Option<String> {
    let tour = Tour::of(input);
    let shown = shown_part(input, &tour);
    let entered = tour.entered.values().iter().flatten().count();
    let numbered = entered <= MAX_NUMBERED && 3 * shown.cols <= MAX_CHARACTERS;
    let width = if numbered && entered > 9 { 2 } else { 1 };
    if shown.rows > MAX_ROWS || (width + 1) * shown.cols > MAX_CHARACTERS {
        return None;
    }
    let mut wired = Grid::filled(input.shape(), false);
    for switch in &input.switches {
        wired[switch.target()] = true;
    }
    let symbol = |room: Cell| match tour.entered[room] {
        Some(before) if numbered => (before + 1).to_string(),
        Some(_) => "o".into(),
        None if tour.lit[room] => "*".into(),
        None if wired[room] => "x".into(),
        None => ".".into(),
    };
    let mut picture = String::new();
    for row in 0..shown.rows {
        let rooms = (0..shown.cols).map(|col| format!("{:>width$}", symbol(Cell::new(row, col))));
        picture += &rooms.collect::<Vec<_>>().join(" ");
        picture.push('\n');
    }

    let mut legend = vec![match (numbered, entered) {
        (true, 1) => "1 the start".to_string(),
        (true, _) => format!("1-{entered} entered in this order"),
        (false, _) => "o entered".to_string(),
    }];
    let meanings = [
        ('*', "lit but out of reach"),
        ('x', "dark, its switch out of reach"),
        ('.', "dark"),
    ];
    let used = meanings.iter().filter(|(mark, _)| picture.contains(*mark));
    legend.extend(used.map(|(mark, meaning)| format!("{mark} {meaning}")));
    if shown != input.shape() {
        legend.push(format!("(top left of {0} x {0})", input.side));
    }
    Some(format!("{picture}{}\n", legend.join("   ")))
}

/// All of a small barn. Of a large one, the corner that holds every lit room, and a dark margin.
fn shown_part(input: &Input, tour: &Tour) -> Shape {
    if 3 * input.side <= MAX_CHARACTERS {
        return input.shape();
    }
    let lit = input.shape().cells().filter(|&room| tour.lit[room]);
    let (row, col) = lit.fold((0, 0), |(row, col), room| {
        (room.row.max(row), room.col.max(col))
    });
    Shape::new(input.side.min(row + 2), input.side.min(col + 2))
}

#[cfg(test)]
mod tests {
    use super::super::tests::parse;
    use super::*;
    use crate::builtin::lights::{START, Switch};

    fn all_lit(side: usize) -> Input {
        let rooms = Shape::new(side, side).cells();
        let switches = rooms.map(|room| Switch::new(START, room)).collect();
        Input { side, switches }
    }

    #[test]
    fn shows_the_order_and_what_is_out_of_reach() {
        let input = parse("3 4 / 1 1 1 2 / 1 2 2 1 / 2 1 3 3 / 3 3 1 3").unwrap();
        let legend = "1-3 entered in this order   * lit but out of reach   \
                      x dark, its switch out of reach   . dark";
        let picture = format!("1 2 x\n3 . .\n. . *\n{legend}\n");
        assert_eq!(draw(&input), Some(picture));
    }

    #[test]
    fn shows_only_the_lit_corner_of_a_large_barn() {
        let legend = "1-2 entered in this order   . dark   (top left of 100 x 100)";
        let input = parse("100 1 / 1 1 1 2").unwrap();
        assert_eq!(draw(&input), Some(format!("1 2 .\n. . .\n{legend}\n")));
    }

    #[test]
    fn gives_up_the_numbers_and_then_the_picture_as_the_barn_grows() {
        let first_line = |side| Some(draw(&all_lit(side))?.lines().next()?.to_string());
        assert_eq!(first_line(4).unwrap(), " 1  2  3  4");
        assert_eq!(first_line(30), Some(["o"; 30].join(" ")));
        assert_eq!(first_line(31), None);
    }
}
