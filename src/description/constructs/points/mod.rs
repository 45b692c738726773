//! `points n convex: x, y in -1e9..1e9`: a repeat whose rounds are points in the plane.

mod draw;
mod shape;

use self::shape::{Point, Shape};
use super::line::{self, Line, ParsedField};
use super::prelude::*;
use super::repeat::Repeat;
use crate::description::check::{Check, Checker, Context};
use crate::description::limits::{MAX_PAIRED, MAX_VARIABLE};
use crate::description::syntax::term::sum;
use crate::description::syntax::token::{expect_symbol, expected, keyword};
use crate::description::walk::{Construct, Statement, Walker};

pub fn parse<'a>(input: &mut Input<'a>) -> Checked<Check<'a>> {
    let count = sum(input)?;
    let shape = if keyword(input, "general") {
        Shape::General
    } else if !keyword(input, "convex") {
        let hint = "`general` means that no three are on a line; for other points, use `repeat`";
        return Err(expected(input, "`convex` or `general`").suggest(hint));
    } else if keyword(input, "clockwise") {
        Shape::Clockwise
    } else {
        Shape::Counterclockwise
    };
    expect_symbol(input, ":")?;
    let fields = line::parse(input)?;
    Ok(Box::new(move |checker, context| {
        check(checker, context, &count, shape, &fields)
    }))
}

fn check(
    checker: &mut Checker,
    context: &Context,
    term: &Term,
    shape: Shape,
    fields: &[ParsedField],
) -> Checked<()> {
    let (parent, span, schema) = (context.block, &context.line.span, &mut checker.schema);
    let count = schema.length(parent, term)?;
    if shape != Shape::General {
        schema.imply(
            parent,
            Expr::Number(3).at_most(count.clone()),
            span,
            "a polygon needs 3 points",
        )?;
    } else if schema.interval(&count).high > MAX_PAIRED as i128 {
        let message = format!("at most {MAX_PAIRED} points can be checked for three on a line");
        return fail_with(&term.span, message, "lower the upper bound of the count");
    }
    let body = checker.add_block(parent, BlockKind::Repeat(count.clone()));
    let schema = &mut checker.schema;
    schema.blocks[body].sizes = vec![(count.clone(), Counted::Items)];
    let x = schema.fields.len();
    let line = Line::declare(schema, body, &[], fields)?;
    let is_coordinate = |field: &Field| {
        let is_own = |id| id >= x;
        let is_small = field.interval.low >= -MAX_VARIABLE && field.interval.high <= MAX_VARIABLE;
        let is_plain =
            field.members.is_empty() && field.modifiers.count == 0 && field.formula.is_none();
        let is_boxed = !field.low.fields().chain(field.high.fields()).any(is_own);
        field.is_single() && field.is_quantity() && is_small && is_plain && is_boxed
    };
    let Some(axes) = schema
        .fields
        .get_mut(x..x + 2)
        .filter(|axes| axes.iter().all(is_coordinate))
    else {
        let message = "a point starts with two numbers from plain ranges within ±4e18";
        return fail_with(span, message, "write `points n convex: x, y in -1e9..1e9`");
    };
    axes.iter_mut().for_each(|axis| axis.is_planned = true);
    checker.add_input(body, Statement::Line(line));
    let (rounds, axes) = (Repeat { count, body }, [x, x + 1]);
    checker.add_input(
        parent,
        Statement::Construct(Box::new(Points {
            rounds,
            axes,
            shape,
        })),
    );
    Ok(())
}

struct Points {
    rounds: Repeat,
    axes: [FieldId; 2],
    shape: Shape,
}

impl Construct for Points {
    fn read(&self, reader: &mut Reader, walker: &Walker) -> ReadResult {
        let count = self.rounds.count_to_read(reader)?;
        walker.rounds(reader, self.rounds.body, count)?;
        let [xs, ys] = self.axes.map(|id| reader.values.tail(id, count));
        let points: Vec<Point> = xs.iter().zip(ys).map(|(&x, &y)| [x, y]).collect();
        self.shape
            .violation(&points)
            .map_or(Ok(()), |message| reader.fail(message))
    }

    fn write(&self, writer: &mut Writer, walker: &Walker) {
        self.rounds.write(writer, walker);
    }

    fn draw(&self, drawer: &mut Drawer, walker: &Walker) -> DrawResult {
        if drawer.script.is_some() {
            return self.rounds.draw(drawer, walker);
        }
        let count = self.rounds.count_to_draw(drawer)?;
        let [x, y] = self.axes.map(|id| drawer.bounds(&drawer.schema.fields[id]));
        let pattern = drawer.pattern(self.axes[0]);
        let points = draw::points(drawer, pattern, self.shape, count, [x?, y?]);
        let points = points.ok_or("the range of the points, which has no room for so many")?;
        for (axis, id) in self.axes.into_iter().enumerate() {
            drawer.planned[id] = points.iter().map(|point| point[axis]).collect();
        }
        walker.rounds(drawer, self.rounds.body, count)
    }

    fn repair(&self, repairer: &mut Repairer, walker: &Walker) -> Option<()> {
        self.rounds.repair(repairer, walker)
    }
}
