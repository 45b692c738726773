//! The rules of a problem whose validator shows the structure of an input.

use std::sync::Arc;

use super::driver::Driver;
use super::structure::Structured;
use crate::input::{Input, InputError, Rules};

pub struct DrivenRules {
    pub driver: Arc<Driver>,
    /// All validators of the problem. They have the last word.
    pub checks: Arc<dyn Rules>,
}

impl Rules for DrivenRules {
    fn normalize(&self, text: &[u8]) -> Result<Vec<u8>, InputError> {
        self.checks.normalize(text)
    }

    fn parse(&self, text: &[u8]) -> Option<Box<dyn Input>> {
        match Structured::new(&self.driver, text) {
            Some(input) => Some(Box::new(input)),
            None => self.checks.parse(text),
        }
    }
}
