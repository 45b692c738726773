//! Pirate (BOJ 2424): is there a route to the treasure that the pirate can never get in sight of?

mod input;
mod naive;
mod optimized;
mod picture;
mod shrink;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use input::{Answer, Input, MAX_SIDE};

use super::{BuiltinProblem, ProblemInfo};
use crate::input::InputError;
use crate::model::{ByteSize, Limits};

pub struct Pirate;

impl BuiltinProblem for Pirate {
    type Input = Input;
    type Answer = Answer;

    const INFO: ProblemInfo = ProblemInfo {
        name: "pirate",
        boj: 2424,
        summary: "reach the treasure without ever being in the pirate's sight",
        sizes: 2..=MAX_SIDE,
        limits: Limits {
            time: Duration::from_secs(1),
            memory: ByteSize::mb(128),
        },
    };

    fn parse(text: &[u8]) -> Result<Input, InputError> {
        input::parse(text)
    }

    fn render(input: &Input) -> Vec<u8> {
        input::render(input)
    }

    fn solve(input: &Input) -> Answer {
        optimized::solve(input.clone())
    }

    fn solve_in_place(input: Input) -> Answer {
        optimized::solve(input)
    }

    fn naive(input: &Input) -> Answer {
        naive::solve(input)
    }

    fn picture(input: &Input) -> Option<String> {
        picture::draw(input)
    }
}
