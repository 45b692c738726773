//! Inputs with their answers, when nothing is judged.

use std::sync::Mutex;

use super::judge::Judge;
use super::plan::Case;
use super::{Engine, Halt};
use crate::model::Content;
use crate::mutex::lock;

impl Engine<'_> {
    /// Gives each case's input, and its answer if it gets one, to `take`, in no order.
    pub fn answer_all<'c, E: From<Halt> + Send>(
        &self,
        cases: impl Iterator<Item = Case<'c>> + Send,
        take: impl Fn(&Case<'c>, &Content, Option<&Content>) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let (cases, error) = (Mutex::new(cases), Mutex::new(None));
        let next = || lock(&error).is_none().then(|| lock(&cases).next())?;
        self.on_every_worker(|station| {
            let mut judge = Judge {
                engine: self,
                station,
                cancelled: &crate::exec::interrupted,
            };
            while let Some(case) = next() {
                let prepared = judge
                    .prepare(&case)
                    .and_then(|prepared| match &prepared.broken {
                        Some((cause, _)) => Err(Halt::Mishap(cause.clone())),
                        None if crate::exec::interrupted() => Err(Halt::Cancelled),
                        None => Ok(prepared),
                    });
                if let Err(failure) = prepared
                    .map_err(E::from)
                    .and_then(|prepared| take(&case, &prepared.input, prepared.answer.as_ref()))
                {
                    lock(&error).get_or_insert(failure);
                }
            }
        });
        lock(&error).take().map_or(Ok(()), Err)
    }
}
