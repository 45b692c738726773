//! Commute (BOJ 26009): the shortest walk from corner to corner around diamond-shaped jams.

mod input;
mod naive;
mod optimized;
mod outlines;
mod picture;
mod shrink;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use input::{Answer, Input, Jam, MAX_JAMS, MAX_SIDE, START, goal};

use super::{BuiltinProblem, ProblemInfo};
use crate::input::InputError;
use crate::model::{ByteSize, Limits};

pub struct Commute;

impl BuiltinProblem for Commute {
    type Input = Input;
    type Answer = Answer;

    const INFO: ProblemInfo = ProblemInfo {
        name: "commute",
        boj: 26009,
        summary: "the shortest walk across a grid, around diamond-shaped jams",
        sizes: 2..=MAX_SIDE,
        limits: Limits {
            time: Duration::from_secs(2),
            memory: ByteSize::mb(1024),
        },
    };

    fn parse(text: &[u8]) -> Result<Input, InputError> {
        input::parse(text)
    }

    fn render(input: &Input) -> Vec<u8> {
        input::render(input)
    }

    fn solve(input: &Input) -> Answer {
        optimized::solve(input)
    }

    fn naive(input: &Input) -> Answer {
        naive::solve(input)
    }

    fn picture(input: &Input) -> Option<String> {
        picture::draw(input)
    }
}
