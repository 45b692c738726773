//! At the end of a run, adds warnings and notes about what the run did not check.

use super::recorder::Recorder;
use crate::judge::Judge;
use crate::model::{Ending, Mode, Verdict};
use crate::problem::Problem;

pub fn add_warnings(recorder: &mut Recorder, judge: &Judge<'_>, problem: &Problem) {
    let record = &mut recorder.record;
    let has_accepted = record.totals.verdicts.contains_key(&Verdict::Ac);
    match (judge.reference_failure(), judge.reference_note()) {
        (Some(failure), _) if record.settings.mode == Mode::Gate => record.warnings.push(format!(
            "{failure}. The answers are the baseline's instead, and it may be the one that is wrong"
        )),
        // A hunt's cases are too large for most references. A resumed run or a shard sees only a part
        // of the cases, and the reference may have finished others.
        (Some(failure), _)
            if record.settings.mode != Mode::Hunt && !has_accepted && record.shard.is_none() =>
        {
            record.warnings.push(failure);
        }
        (_, note) => record.notes.extend(note.map(|note| {
            format!("{note}; such cases were checked only for crashes and limits (RAN)")
        })),
    }
    record.warnings.extend(judge.warnings());
    if record.ending != Some(Ending::Failure) {
        record.sizes_not_reached = judge.sizes_not_reached();
        (record.notes).extend(problem.driver.iter().flat_map(|driver| driver.notes()));
    }
    let is_interactive = problem.options.interactor.is_some();
    record.only_empty_outputs = has_accepted && !recorder.has_accepted_text && !is_interactive;
    if record.only_empty_outputs {
        let warning = "every answer and every accepted output is empty, so AC shows nothing; \
                       programs must print on stdout, or be given --io";
        record.warnings.push(warning.to_owned());
    }
    if record.totals.cases > 0 && !recorder.has_input_text {
        let warning =
            "every input is empty; unless the problem has no input, look at the tests' files";
        record.warnings.push(warning.to_owned());
    }
    record.notes.extend(judge.edited().map(|name| {
        format!("{name} was changed during the run; all rows are from the version at its start")
    }));
}
