//! Turns the exit code and the output of a checker or an interactor into a verdict. No I/O.

use std::time::Duration;

use super::crash::Crash;
use super::verdict::{self, Judgement};
use crate::exec::{self, End};
use crate::model::{ByteSize, Limits, Protocol, Score, Verdict, text};

/// The limits of a checker or an interactor.
pub const LIMITS: Limits = Limits {
    time: Duration::from_secs(30),
    memory: ByteSize::mb(2048),
};

/// What a checker or an interactor wrote, and how it ended.
pub struct Report<'a> {
    pub end: End,
    pub stdout: &'a [u8],
    pub stderr: &'a [u8],
    /// Kattis's `judgemessage.txt`.
    pub feedback: &'a [u8],
    /// Kattis's `score.txt` and `score_multiplier.txt`, if it wrote them.
    pub score_files: [Option<Vec<u8>>; 2],
    /// It wrote Kattis's `nextpass.in`.
    pub wants_another_pass: bool,
}

impl Report<'_> {
    /// The number that CMS takes as the outcome.
    pub fn score(&self) -> Option<f64> {
        let stdout = String::from_utf8_lossy(self.stdout);
        let score = stdout.lines().next()?.trim().parse().ok();
        score.filter(|score: &f64| score.is_finite())
    }

    fn message(&self, crash: Option<Crash>) -> String {
        let stderr = String::from_utf8_lossy(self.stderr);
        let said = [self.feedback, self.stderr, self.stdout].map(<[u8]>::trim_ascii);
        let said = said.into_iter().find(|said| !said.is_empty());
        let said = String::from_utf8_lossy(said.unwrap_or_default());
        let line = match crash.and(verdict::cause_line(&stderr)) {
            Some(line) => line.trim().to_owned(),
            // An interactor that logs the whole dialogue gives its reason last.
            None if said.len() > 200 => said.lines().next_back().unwrap_or_default().to_owned(),
            None => said.lines().collect::<Vec<_>>().join(" "),
        };
        text::quote(line.as_bytes(), 200)
    }

    /// What follows testlib's words for a score, as in `points 0.5`. Its exit code may be any.
    fn after(&self, words: &str) -> Option<String> {
        let stderr = String::from_utf8_lossy(self.stderr);
        let rest = stderr.lines().find_map(|line| line.strip_prefix(words))?;
        Some(rest.split(' ').next()?.to_owned())
    }
}

impl Protocol {
    /// Whether this exit of an interactor means AC. If not, the solution is stopped at once.
    pub(super) fn accepts(self, end: End) -> bool {
        end == End::Exited(if self == Self::Kattis { 42 } else { 0 })
    }

    /// `title` names the checker or the interactor. With `full_points`, testlib may give a score.
    pub(super) fn judgement(
        self,
        title: &str,
        report: &Report<'_>,
        full_points: Option<f64>,
    ) -> Judgement {
        let crash = Crash::of(report.end, report.stderr);
        let message = report.message(crash);
        let score = self
            .score(report, full_points)
            .map(|it| it.filter(|_| crash.is_none()));
        let verdict = score.clone().and_then(|score| match (self, score) {
            (Self::Testlib, Some(Score::Share(1.0..))) => Ok(Verdict::Ac),
            (Self::Testlib, Some(_)) => Ok(Verdict::Wa),
            _ => self.verdict(report, crash),
        });
        let mut judgement = match verdict {
            Ok(Verdict::Wa) if message.is_empty() => {
                Judgement::new(Verdict::Wa, format!("rejected by {title}"))
            }
            Ok(verdict) if self == Self::Cms && crash.is_none() => {
                let score = report.score().unwrap_or_default();
                let words = message.trim_start_matches("translate:");
                match report.stderr.trim_ascii().is_empty() {
                    true => Judgement::new(verdict, format!("score {score}")),
                    false => Judgement::new(verdict, format!("score {score}: {words}")),
                }
            }
            Ok(verdict) => Judgement::new(verdict, message),
            Err(ending) => {
                let colon = if message.is_empty() { "" } else { ": " };
                return Judgement::new(Verdict::Fail, format!("{title} {ending}{colon}{message}"));
            }
        };
        judgement.score = score.unwrap_or_default();
        judgement
    }

    /// An error says what is wrong with the score.
    fn score(self, report: &Report<'_>, full_points: Option<f64>) -> Result<Option<Score>, String> {
        let number = |said: &[u8]| {
            let number = String::from_utf8_lossy(said).trim().parse::<f64>().ok();
            let wrong = || {
                format!(
                    "gave the score `{}`, which is no number",
                    text::excerpt(said)
                )
            };
            number.filter(|it| it.is_finite()).ok_or_else(wrong)
        };
        let share = match (self, &report.score_files, full_points) {
            (Self::Cms, ..) => report.score(),
            (Self::Kattis, ..) if !self.accepts(report.end) => None,
            (Self::Kattis, [Some(points), _], _) => {
                return Ok(Some(Score::Points(number(points)?)));
            }
            (Self::Kattis, [None, share], _) => share.as_deref().map(number).transpose()?,
            (Self::Testlib, _, None) => None,
            (Self::Testlib, _, Some(full)) => {
                match (report.after("points "), report.after("partially correct (")) {
                    (Some(points), _) => match number(points.as_bytes())? {
                        // A test that is worth nothing, such as a sample, is still passed.
                        points if points >= full => Some(1.0),
                        points => Some(points / full),
                    },
                    (None, Some(percent)) => {
                        Some(number(percent.trim_end_matches(')').as_bytes())? / 100.0)
                    }
                    (None, None) => None,
                }
            }
        };
        Ok(share.map(|share| Score::Share(share.clamp(0.0, 1.0))))
    }

    /// AC or WA. An error says how the checker itself failed.
    fn verdict(self, report: &Report<'_>, crash: Option<Crash>) -> Result<Verdict, String> {
        let broke = |how: &str| Err(format!("broke with {how}"));
        let code = match report.end {
            _ if crash == Some(Crash::Assertion) && self == Self::Testlib => {
                return Ok(Verdict::Wa);
            }
            End::Signalled(signal) => return broke(&exec::signal_name(signal)),
            End::Stopped(_) => return broke(&format!("more than its limits of {LIMITS}")),
            End::Exited(code) if crash.is_some() => return broke(&format!("exit code {code}")),
            End::Exited(code) => code,
        };
        let points = report
            .after("points ")
            .and_then(|points| points.parse::<f64>().ok());
        match (self, code) {
            (Self::Testlib, _) if report.after("partially correct (").is_some() => Ok(Verdict::Wa),
            (Self::Testlib, 0 | 7) if points == Some(0.0) => Ok(Verdict::Wa),
            // We do not know the full score, so we cannot tell AC from WA.
            (Self::Testlib, 7) => broke("exit code 7, a partial score, which has no verdict here"),
            (Self::Testlib, 0) => Ok(Verdict::Ac),
            // testlib's codes: wrong answer, presentation error, extra output, unexpected end.
            (Self::Testlib, 1 | 2 | 4 | 8) | (Self::Kattis, 43) => Ok(Verdict::Wa),
            (Self::Kattis, 42) if report.wants_another_pass => Err(
                "wrote nextpass.in, but problems with several passes are not supported".to_owned(),
            ),
            (Self::Kattis, 42) => Ok(Verdict::Ac),
            (Self::Kattis, 0) => broke("exit code 0, where Kattis's protocol takes 42 or 43"),
            (_, 42 | 43) => broke(&format!("exit code {code}; try --protocol kattis")),
            (Self::Cms, 0) => match report.score() {
                Some(1.0..) => Ok(Verdict::Ac),
                Some(_) => Ok(Verdict::Wa),
                None => Err("printed no score on stdout, which CMS's protocol takes".to_owned()),
            },
            _ => broke(&format!("exit code {code}")),
        }
    }
}
