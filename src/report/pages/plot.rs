//! Time against size on log axes, as SVG that stands alone or inside the page.

use std::collections::BTreeSet;
use std::time::Duration;

use maud::{Markup, PreEscaped, html};

use super::digest::Digest;
use super::growth::{Curve, Point};
use super::short;
use crate::model::{ProgramInfo, Time, text};

/// How every plot begins.
pub const SIGNATURE: &str = r#"<svg class="stress-plot""#;
pub const MAX_PLOTS: usize = 12;
/// More dots than this in a layer are merged on a coarser grid.
const MAX_DOTS: usize = 1500;

const WIDTH: f64 = 480.0;
const HEIGHT: f64 = 330.0;
const LEFT: f64 = 58.0;
const RIGHT: f64 = WIDTH - 16.0;
const TOP: f64 = 52.0;
const BOTTOM: f64 = HEIGHT - 44.0;

pub struct Plot<'a> {
    pub solution: &'a ProgramInfo,
    curve: &'a Curve,
    reference: Option<(&'a ProgramInfo, &'a Curve)>,
    digest: &'a Digest,
    x: Axis,
    y: Axis,
}

/// A plot for each of the first solutions that have times, all on the same axes.
pub fn all(digest: &Digest) -> Vec<Plot<'_>> {
    let settings = &digest.record.settings;
    let has_dots = |(_, curve): &(&ProgramInfo, &Curve)| curve.dots().next().is_some();
    let reference = settings
        .reference
        .as_ref()
        .zip(digest.curves.last())
        .filter(has_dots);
    let solutions = settings.solutions.iter().zip(&digest.curves);
    let solutions: Vec<_> = solutions.filter(has_dots).take(MAX_PLOTS).collect();
    let dots = || {
        solutions
            .iter()
            .chain(&reference)
            .flat_map(|(_, curve)| curve.dots())
    };
    let limits = solutions.iter().filter_map(|(solution, _)| solution.limits);
    let times = dots()
        .map(|((_, y), _)| y)
        .chain(limits.map(|limits| height_of(limits.time)));
    let x = Axis::around(dots().map(|((x, _), _)| x), [LEFT, RIGHT]);
    let y = Axis::around(times, [BOTTOM, TOP]);
    let plot = |(solution, curve)| Plot {
        solution,
        curve,
        reference,
        digest,
        x,
        y,
    };
    solutions.into_iter().map(plot).collect()
}

fn height_of(time: Duration) -> f64 {
    (time.as_micros().max(1) as f64).log10()
}

#[derive(Clone, Copy)]
struct Axis {
    low: f64,
    high: f64,
    pixels: [f64; 2],
}

impl Axis {
    /// At least a decade long, so that it has ticks even where all values are the same.
    fn around(values: impl Iterator<Item = f64>, pixels: [f64; 2]) -> Self {
        let (low, high) = values.fold((f64::MAX, 0.0_f64), |(low, high), value| {
            (low.min(value), high.max(value))
        });
        let margin = ((1.0 - (high - low)) / 2.0)
            .max(0.05 * (high - low))
            .max(0.05);
        Self {
            low: low - margin,
            high: high + margin,
            pixels,
        }
    }

    fn pixel(self, value: f64) -> i32 {
        let [from, to] = self.pixels;
        (from + (to - from) * (value - self.low) / (self.high - self.low)).round() as i32
    }

    /// Round values and their pixels.
    fn ticks(self) -> Vec<(u64, i32)> {
        let decades = self.high - self.low;
        let leads: &[u64] = match decades {
            ..2.2 => &[1, 2, 5],
            2.2..3.8 => &[1, 3],
            _ => &[1],
        };
        let powers = (0..19)
            .step_by(1 + decades as usize / 9)
            .map(|power| 10_u64.pow(power));
        let values = powers.flat_map(|power| leads.iter().map(move |lead| lead * power));
        values
            .map(|value| (value, (value as f64).log10()))
            .filter(|(_, log)| (self.low..=self.high).contains(log))
            .map(|(value, log)| (value, self.pixel(log)))
            .collect()
    }
}

impl Plot<'_> {
    pub fn svg(&self) -> Markup {
        let size = if self.digest.has_stored_tests() {
            "input size in bytes"
        } else {
            "n"
        };
        let title = format!(
            "{}: CPU time against {size}",
            short(&self.solution.name, 80)
        );
        html! {
            svg.stress-plot xmlns="http://www.w3.org/2000/svg" role="img"
                viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } width=(WIDTH) height=(HEIGHT) {
                title { (title) }
                style { (PreEscaped(include_str!("plot.css"))) }
                rect.paper width=(WIDTH) height=(HEIGHT) rx="8" {}
                (self.grid())
                text.middle x=((LEFT + RIGHT) / 2.0) y=(HEIGHT - 9.0) { (size) }
                @if let Some((reference, curve)) = self.reference {
                    g.reference { (self.series(reference, curve, 38)) }
                }
                g.solution { (self.series(self.solution, self.curve, 20)) }
                @if let Some(limits) = self.solution.limits {
                    @let y = self.y.pixel(height_of(limits.time));
                    path.limit d={ "M" (LEFT) " " (y) "H" (RIGHT) } {}
                    text.alarm x=(LEFT + 6.0) y=(y + 15) { "limit " (Time(limits.time)) }
                }
                @let failed = self.dots(self.curve, true);
                @if !failed.is_empty() {
                    path.failed d=(failed) {}
                    text.alarm.end x=(RIGHT) y="38" { "● failed" }
                }
            }
        }
    }

    fn grid(&self) -> Markup {
        html! {
            @for (size, x) in self.x.ticks() {
                path.rule d={ "M" (x) " " (TOP) "V" (BOTTOM) } {}
                text.middle x=(x) y=(BOTTOM + 17.0) { (size_label(size)) }
            }
            @for (microseconds, y) in self.y.ticks() {
                path.rule d={ "M" (LEFT) " " (y) "H" (RIGHT) } {}
                text.end x=(LEFT - 6.0) y=(y + 4) { (Time(Duration::from_micros(microseconds))) }
            }
        }
    }

    /// A program's dots, its fitted line, and its line of the legend at height `legend`.
    fn series(&self, program: &ProgramInfo, curve: &Curve, legend: i32) -> Markup {
        let fit = curve.all.fit();
        html! {
            path.dots d=(self.dots(curve, false)) {}
            text.legend x="12" y=(legend) {
                "● " (self.digest.label(&program.name, 28))
                @if let Some(fit) = &fit {
                    tspan { ", median ~ " (fit.formula(self.digest.size_name())) }
                }
            }
            @if let Some(fit) = fit {
                @let [from, to] = fit.ends.map(|end| self.pixel(end));
                path.fit d={ "M" (from.0) " " (from.1) "L" (to.0) " " (to.1) } {}
            }
        }
    }

    fn pixel(&self, (x, y): Point) -> (i32, i32) {
        (self.x.pixel(x), self.y.pixel(y))
    }

    /// One path of strokes without length, whose round caps are the dots.
    fn dots(&self, curve: &Curve, failed: bool) -> String {
        let on_grid = |step: i32| -> BTreeSet<(i32, i32)> {
            let snap = |pixel: i32| (pixel + step / 2) / step * step;
            let dots = curve.dots().filter(|dot| dot.1 == failed);
            dots.map(|(point, _)| self.pixel(point))
                .map(|(x, y)| (snap(x), snap(y)))
                .collect()
        };
        let dots = (1..).map(on_grid).find(|dots| dots.len() <= MAX_DOTS);
        dots.iter()
            .flatten()
            .map(|(x, y)| format!("M{x} {y}h0"))
            .collect()
    }
}

fn size_label(size: u64) -> String {
    match size {
        ..10_000 => text::grouped(size),
        10_000..1_000_000 => format!("{}k", size / 1000),
        1_000_000..1_000_000_000 => format!("{}M", size / 1_000_000),
        _ => format!("{}G", size / 1_000_000_000),
    }
}
