//! Time against size on log axes, as SVG. It works as a file, and inside the HTML report.

use std::collections::BTreeSet;
use std::time::Duration;

use maud::{Markup, PreEscaped, html};

use super::data::ReportData;
use super::growth::{Curve, Point};
use super::safe_text::short_name;
use crate::model::{ProgramInfo, Time, text};

/// Every plot starts with this. It tells our files from those that must not be overwritten.
pub const SIGNATURE: &str = r#"<svg class="stress-plot""#;
pub const MAX_PLOTS: usize = 12;
/// If a path would have more dots than this, nearby dots are merged.
const MAX_DOTS: usize = 1500;

// The size of the image, and the edges of the plotting area in it, in pixels.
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
    data: &'a ReportData,
    x: Axis,
    y: Axis,
}

/// A plot for each of the first solutions that have times, all on the same axes.
pub fn all(data: &ReportData) -> Vec<Plot<'_>> {
    let settings = &data.record.settings;
    let has_dots = |(_, curve): &(&ProgramInfo, &Curve)| curve.dots().next().is_some();
    let reference = settings.reference.as_ref().zip(data.curves.last());
    let reference = reference.filter(has_dots);
    let solutions = settings.solutions.iter().zip(&data.curves);
    let solutions: Vec<_> = solutions.filter(has_dots).take(MAX_PLOTS).collect();
    let curves = solutions.iter().chain(&reference).map(|(_, curve)| curve);
    let dots = curves.flat_map(|curve| curve.dots());
    let (sizes, mut times): (Vec<f64>, Vec<f64>) = dots.map(|(point, _)| point).unzip();
    let limits = solutions.iter().filter_map(|(solution, _)| solution.limits);
    times.extend(limits.map(|limits| log_time(limits.time)));
    let x = Axis::around(&sizes, [LEFT, RIGHT]);
    let y = Axis::around(&times, [BOTTOM, TOP]);
    let plot = |(solution, curve)| Plot {
        solution,
        curve,
        reference,
        data,
        x,
        y,
    };
    solutions.into_iter().map(plot).collect()
}

fn log_time(time: Duration) -> f64 {
    (time.as_micros().max(1) as f64).log10()
}

/// Maps logarithms from `low` to `high` onto the range of `pixels`.
#[derive(Clone, Copy)]
struct Axis {
    low: f64,
    high: f64,
    pixels: [f64; 2],
}

impl Axis {
    /// The axis spans at least a factor of ten, so that it has ticks even if all values are equal.
    fn around(values: &[f64], pixels: [f64; 2]) -> Self {
        let low = values.iter().copied().fold(f64::MAX, f64::min);
        let high = values.iter().copied().fold(0.0, f64::max);
        let span = high - low;
        let margin = ((1.0 - span) / 2.0).max(0.05 * span).max(0.05);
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

    /// Round values to label, each with its pixel position.
    fn ticks(self) -> Vec<(u64, i32)> {
        let decades = self.high - self.low;
        let first_digits: &[u64] = match decades {
            ..2.2 => &[1, 2, 5],
            2.2..3.8 => &[1, 3],
            _ => &[1],
        };
        let powers = (0..19)
            .step_by(1 + decades as usize / 9)
            .map(|power| 10_u64.pow(power));
        let values = powers.flat_map(|power| first_digits.iter().map(move |digit| digit * power));
        values
            .map(|value| (value, (value as f64).log10()))
            .filter(|(_, log)| (self.low..=self.high).contains(log))
            .map(|(value, log)| (value, self.pixel(log)))
            .collect()
    }
}

impl Plot<'_> {
    pub fn svg(&self) -> Markup {
        let size = match self.data.has_stored_tests() {
            true => "input size in bytes",
            false => "n",
        };
        html! {
            svg.stress-plot xmlns="http://www.w3.org/2000/svg" role="img"
                viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } width=(WIDTH) height=(HEIGHT) {
                title { (short_name(&self.solution.name, 80)) ": CPU time against " (size) }
                style { (PreEscaped(include_str!("plot.css"))) }
                rect.paper width=(WIDTH) height=(HEIGHT) rx="8" {}
                (self.grid())
                text.middle x=((LEFT + RIGHT) / 2.0) y=(HEIGHT - 9.0) { (size) }
                @if let Some((reference, curve)) = self.reference {
                    g.reference { (self.series(reference, curve, 38)) }
                }
                g.solution { (self.series(self.solution, self.curve, 20)) }
                @if let Some(limits) = self.solution.limits {
                    @let y = self.y.pixel(log_time(limits.time));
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

    /// A program's dots, its fitted line, and its entry in the legend.
    fn series(&self, program: &ProgramInfo, curve: &Curve, legend_y: i32) -> Markup {
        html! {
            path.dots d=(self.dots(curve, false)) {}
            text.legend x="12" y=(legend_y) {
                "● " (self.data.label(&program.name, 28))
                @if let Some(formula) = self.data.formula(&curve.all) {
                    tspan { ", median ~ " (formula) }
                }
            }
            @if let Some(fit) = curve.all.fit() {
                @let [from, to] = fit.ends.map(|end| self.pixel(end));
                path.fit d={ "M" (from.0) " " (from.1) "L" (to.0) " " (to.1) } {}
            }
        }
    }

    fn pixel(&self, (x, y): Point) -> (i32, i32) {
        (self.x.pixel(x), self.y.pixel(y))
    }

    /// Draws all the dots as one path, which is much smaller than a circle for each. A stroke of
    /// length zero with round ends looks like a dot.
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
