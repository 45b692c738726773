//! Inputs with their answers, for commands that judge no solution.

use super::case::{Case, Purpose};
use super::error::Error;
use super::pool::{Judge, Worker};
use crate::exec;
use crate::model::Content;

impl Judge<'_> {
    /// Gives each case's input, and its answer if it gets one, to `take`, in any order.
    pub fn answer_all<'c, E: From<Error> + Send>(
        &self,
        mut cases: impl Iterator<Item = Case<'c>> + Send,
        take: impl Fn(&Case<'c>, &Content, Option<&Content>) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let answer = |worker: &mut Worker<'_>, case: Case<'c>| {
            let (input, answer) = worker.input_and_answer(&case, Purpose::Planned)?;
            take(&case, &input, answer.as_ref())
        };
        self.find_first(&mut cases, &|worker, case| answer(worker, case).err())
            .map_or(Ok(()), Err)
    }

    /// The answer to one input, if there is a reference.
    pub fn answer(&self, input: Content) -> Result<Option<Content>, Error> {
        let case = Case::of_input("input", input);
        let (_, answer) =
            self.with_worker(|worker| worker.input_and_answer(&case, Purpose::Extra))?;
        Ok(answer)
    }
}

impl Worker<'_> {
    fn input_and_answer(
        &mut self,
        case: &Case<'_>,
        purpose: Purpose,
    ) -> Result<(Content, Option<Content>), Error> {
        let case = self.prepare(case, purpose)?;
        match case.broken {
            Some(broken) => Err(Error::Case(broken.cause)),
            None if exec::interrupted() => Err(Error::Cancelled),
            None => Ok((case.input, case.answer)),
        }
    }
}
