//! Draws the route that wins, or how far you get and where the pirate stops you. A small map also
//! gets the turn on which he can first see each cell.

use super::Input;
use super::naive::{NEVER, earliest_turns, first_seen};
use crate::grid::{Cell, Grid, Shape};

const MAX_ROWS: usize = 40;
const MAX_CHARACTERS: usize = 60;
const GUTTER: &str = "     ";

pub fn draw(input: &Input) -> Option<String> {
    let shape = input.island.shape();
    if shape.rows > MAX_ROWS || shape.cols > MAX_CHARACTERS {
        return None;
    }
    let seen = first_seen(input);
    let yours = earliest_turns(input, input.you, |cell, turn| turn < seen[cell]);
    let mut symbols = Grid::from_fn(shape, |cell| if input.island[cell] { '#' } else { '.' });
    let outcome = if yours[input.treasure] == NEVER {
        mark_defeat(input, &yours, &seen, &mut symbols)
    } else {
        mark_route(input, &yours, &mut symbols)
    };
    for (cell, mark) in input.marks().into_iter().zip(['V', 'Y', 'T']) {
        symbols[cell] = mark;
    }

    let spacer = if 2 * shape.cols <= MAX_CHARACTERS {
        " "
    } else {
        ""
    };
    let mut lines = panel(shape, spacer, |cell| symbols[cell].to_string());
    let turns = panel(shape, " ", |cell| match seen[cell] {
        _ if input.island[cell] => "#".into(),
        NEVER => "-".into(),
        turn => turn.to_string(),
    });
    let meanings = [
        ('#', "island"),
        ('*', "your route"),
        ('o', "reached safely"),
        ('x', "seen on arrival"),
    ];
    let used = meanings
        .iter()
        .filter(|(symbol, _)| symbols.values().contains(symbol));
    let mut legend = vec!["Y you   V pirate   T treasure".to_string()];
    legend.extend(used.map(|(symbol, meaning)| format!("{symbol} {meaning}")));
    if lines[0].len() + GUTTER.len() + turns[0].len() <= MAX_CHARACTERS {
        for (line, turns) in lines.iter_mut().zip(turns) {
            *line += &format!("{GUTTER}{turns}");
        }
        legend.push("right: first turn in his sight".into());
    }
    Some(format!(
        "{}\n{}\n{outcome}\n",
        lines.join("\n"),
        legend.join("   ")
    ))
}

/// Marks a shortest safe route, and says how it ends.
fn mark_route(input: &Input, yours: &Grid<u32>, symbols: &mut Grid<char>) -> String {
    let shape = symbols.shape();
    let earlier = |&cell: &Cell| {
        shape
            .neighbours(cell)
            .find(|&next| yours[next] < yours[cell])
    };
    for cell in std::iter::successors(Some(input.treasure), earlier) {
        symbols[cell] = '*';
    }
    format!("You reach T unseen on turn {}.", yours[input.treasure])
}

/// Marks the cells that you reach and the deadly ones round them, and says where it goes wrong.
fn mark_defeat(
    input: &Input,
    yours: &Grid<u32>,
    seen: &Grid<u32>,
    symbols: &mut Grid<char>,
) -> String {
    let shape = symbols.shape();
    let to_treasure = earliest_turns(input, input.treasure, |_, _| true);
    let mut deaths = Vec::new();
    for cell in shape.cells().filter(|&cell| !input.island[cell]) {
        let before = shape.neighbours(cell).map(|next| yours[next]).min();
        if yours[cell] != NEVER {
            symbols[cell] = 'o';
        } else if let Some(before) = before.filter(|&turn| turn != NEVER) {
            symbols[cell] = 'x';
            deaths.push((to_treasure[cell], before + 1, cell));
        }
    }
    match deaths.into_iter().min() {
        Some((left, turn, cell)) if left != NEVER => {
            let place = match left {
                0 => "T".into(),
                _ => format!("row {}, column {}", cell.row + 1, cell.col + 1),
            };
            format!(
                "You reach {place} on turn {turn}, but he can see it from turn {}.",
                seen[cell]
            )
        }
        _ => "No sea route leads to T.".into(),
    }
}

/// A line for each row of the map, with the cells' texts aligned to the right.
fn panel(shape: Shape, spacer: &str, text: impl FnMut(Cell) -> String) -> Vec<String> {
    let texts = Grid::from_fn(shape, text);
    let width = texts.values().iter().map(String::len).max().unwrap_or(0);
    let line = |row| {
        let cells = texts.row(row).iter().map(|text| format!("{text:>width$}"));
        cells.collect::<Vec<_>>().join(spacer)
    };
    (0..shape.rows).map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::super::tests::map;
    use super::*;

    fn lines(text: &str) -> Vec<String> {
        draw(&map(text))
            .unwrap()
            .lines()
            .map(String::from)
            .collect()
    }

    #[test]
    fn a_win_shows_the_route_and_when_each_cell_is_seen() {
        assert_eq!(
            lines("3 4/V..Y/III./IIT."),
            [
                "V . . Y     0 0 0 0",
                "# # # *     # # # 3",
                "# # T *     # # 5 3",
                "Y you   V pirate   T treasure   # island   * your route   right: first turn in his sight",
                "You reach T unseen on turn 3.",
            ]
        );
    }

    #[test]
    fn a_loss_names_the_deadly_cell_nearest_to_the_treasure() {
        let lines = lines("3 4/IV.Y/III./IIT.");
        assert_eq!(
            lines[..3],
            [
                "# V x Y     # 0 0 0",
                "# # # o     # # # 2",
                "# # T x     # # 4 2"
            ]
        );
        assert_eq!(
            lines[4],
            "You reach row 3, column 4 on turn 2, but he can see it from turn 2."
        );
    }

    #[test]
    fn a_treasure_cut_off_is_not_blamed_on_the_pirate() {
        let lines = lines("1 5/TIY.V");
        assert_eq!(lines[0], "T # Y x V     - # 0 0 0");
        assert_eq!(lines[2], "No sea route leads to T.");
    }

    #[test]
    fn a_wide_map_loses_the_turns_then_the_spaces_then_its_picture() {
        let strip = |cols: usize| map(&format!("1 {cols}/VIYT{}", "I".repeat(cols - 4)));
        let width = |cols| Some(draw(&strip(cols))?.lines().next()?.len());
        assert_eq!(
            [14, 30, 60, 61].map(width),
            [Some(59), Some(59), Some(60), None]
        );
        assert!(!draw(&strip(15)).unwrap().contains("right:"));
    }
}
