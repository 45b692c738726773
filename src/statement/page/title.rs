//! The titles that divide a statement.

use crate::statement::pattern::pattern;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Title {
    #[default]
    Legend,
    Constraints,
    Input,
    Output,
    Interaction,
    Examples,
    SampleInput,
    SampleOutput,
    /// Notes, scoring and whatever else says nothing that the draft needs.
    Other,
}

const MAX_TITLE_BYTES: usize = 60;

impl Title {
    /// Samples are also known by their Japanese, Korean, Chinese and Russian titles, since a
    /// format can be drafted from them alone.
    pub fn of(line: &str) -> Option<Self> {
        if line.len() > MAX_TITLE_BYTES {
            return None;
        }
        let line = line.to_lowercase();
        let words =
            pattern!(r"copy|복사|скопировать|[\d#*_:：.\s\x{a0}\x{e000}]+").replace_all(&line, "");
        Some(match &*words {
            "problemstatement" | "statement" | "description" | "problem" | "task" => Self::Legend,
            "constraints" | "constraint" | "constrains" | "limits" | "inputconstraints" => {
                Self::Constraints
            }
            "input" | "inputs" | "inputformat" | "inputspecification" | "входныеданные" => {
                Self::Input
            }
            "output" | "outputs" | "outputformat" | "outputspecification" | "выходныеданные" => {
                Self::Output
            }
            "interaction" | "interactionprotocol" | "inputandoutput" | "input/output" => {
                Self::Interaction
            }
            "example" | "examples" | "sample" | "samples" | "sampletests" | "пример"
            | "примеры" => Self::Examples,
            "sampleinput" | "exampleinput" | "inputexample" | "入力例" | "예제입력"
            | "样例输入" | "输入样例" => Self::SampleInput,
            "sampleoutput" | "exampleoutput" | "outputexample" | "出力例" | "예제출력"
            | "样例输出" | "输出样例" => Self::SampleOutput,
            "note"
            | "notes"
            | "explanation"
            | "scoring"
            | "partialscore"
            | "partialscores"
            | "subscores"
            | "notice"
            | "subtasks"
            | "hacks"
            | "hint"
            | "примечание" => Self::Other,
            _ => return None,
        })
    }
}
