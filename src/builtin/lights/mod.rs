//! Lights (BOJ 11967): how many rooms can be lit by someone who walks only through lit ones?

mod input;
mod naive;
mod optimized;
mod picture;
mod shrink;
#[cfg(test)]
mod tests;
mod tour;

use std::time::Duration;

pub use input::{Input, MAX_SIDE, MAX_SWITCHES, START, Switch};

use super::{BuiltinProblem, ProblemInfo};
use crate::input::InputError;
use crate::model::{ByteSize, Limits};

pub struct Lights;

impl BuiltinProblem for Lights {
    type Input = Input;
    type Answer = usize;

    const INFO: ProblemInfo = ProblemInfo {
        name: "lights",
        boj: 11967,
        summary: "count the rooms that can be lit, walking only through lit ones",
        sizes: 2..=MAX_SIDE,
        limits: Limits {
            time: Duration::from_secs(2),
            memory: ByteSize::mb(512),
        },
    };

    fn parse(text: &[u8]) -> Result<Input, InputError> {
        input::parse(text)
    }

    fn render(input: &Input) -> Vec<u8> {
        input::render(input)
    }

    fn solve(input: &Input) -> usize {
        optimized::solve(input)
    }

    fn naive(input: &Input) -> usize {
        naive::solve(input)
    }

    fn picture(input: &Input) -> Option<String> {
        picture::draw(input)
    }
}
