//! Says, at the end of a run, what it has not checked.

use super::Ledger;
use crate::config::Setup;
use crate::judge::Judge;
use crate::model::{Mode, Verdict};

pub fn record(ledger: &mut Ledger, engine: &Judge<'_>, setup: &Setup) {
    let record = &mut ledger.record;
    let has_accepted = record.totals.verdicts.contains_key(&Verdict::Ac);
    match (engine.reference_failure(), engine.reference_note()) {
        (Some(failure), _) if record.settings.mode == Mode::Gate => record.warnings.push(format!(
            "{failure}. The answers are the baseline's instead, and it may be the one that is wrong"
        )),
        // The cases of a hunt are too large for most references, and those of a resumed run or of a
        // shard are only some of all.
        (Some(failure), _)
            if record.settings.mode != Mode::Hunt && !has_accepted && record.shard.is_none() =>
        {
            record.warnings.push(failure);
        }
        (_, note) => record.notes.extend(note.map(|note| {
            format!("{note}; such cases were checked only for crashes and limits (RAN)")
        })),
    }
    record.warnings.extend(engine.warnings());
    record.sizes_not_reached = engine.sizes_not_reached();
    let is_interactive = setup.judging.interactor.is_some();
    record.only_empty_outputs = has_accepted && !ledger.has_accepted_words && !is_interactive;
    if record.only_empty_outputs {
        let warning = "every answer and every accepted output is empty, so AC shows nothing; \
                       programs must print on stdout, or be given --io";
        record.warnings.push(warning.to_owned());
    }
    if record.totals.cases > 0 && !ledger.has_read_bytes {
        let warning =
            "every input is empty; unless the problem has no input, look at the tests' files";
        record.warnings.push(warning.to_owned());
    }
    record.notes.extend(engine.edited().map(|name| {
        format!("{name} was changed during the run; all rows are from the version at its start")
    }));
}
