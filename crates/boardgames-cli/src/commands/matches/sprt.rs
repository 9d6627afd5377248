//! `--sprt`: its argument, and its part of the results.

use boardgames_ai::{Hypothesis, SearchError, Sprt, Standing};
use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

/// `ELO0,ELO1`, which [`Sprt::new`] takes.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct SprtArg {
    elo0: f64,
    elo1: f64,
}

impl FromStr for SprtArg {
    type Err = String;

    fn from_str(text: &str) -> Result<SprtArg, String> {
        let number = |text: &str| text.trim().parse().ok();
        let leads = text.split_once(',').and_then(|(elo0, elo1)| number(elo0).zip(number(elo1)));
        let (elo0, elo1) = leads.ok_or("write two numbers of Elo, such as 0,10")?;
        Sprt::new(elo0, elo1).map_err(|error| error.to_string())?;
        Ok(SprtArg { elo0, elo1 })
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct SprtResult {
    #[serde(flatten)]
    pub leads: SprtArg,
    llr: f64,
    lower: f64,
    upper: f64,
    pub verdict: Option<Verdict>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Verdict {
    H0,
    H1,
}

impl SprtResult {
    /// It fails only for `leads` from a damaged shard.
    pub(super) fn new(leads: SprtArg, standing: &Standing) -> Result<SprtResult, SearchError> {
        let test = Sprt::new(leads.elo0, leads.elo1)?;
        let verdict = test.verdict(standing).map(|accepted| match accepted {
            Hypothesis::H0 => Verdict::H0,
            Hypothesis::H1 => Verdict::H1,
        });
        let (lower, upper) = test.bounds();
        Ok(SprtResult { leads, llr: test.llr(standing) + 0.0, lower, upper, verdict })
    }

    pub(super) fn llr(&self) -> f64 {
        self.llr
    }
}

impl fmt::Display for SprtResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let SprtResult { leads: SprtArg { elo0, elo1 }, llr, lower, upper, verdict } = self;
        write!(f, "SPRT [{elo0}, {elo1}]: LLR {llr:.2} ({lower:.2}, {upper:.2}), ")?;
        f.write_str(match verdict {
            Some(Verdict::H0) => "H0 accepted",
            Some(Verdict::H1) => "H1 accepted",
            None => "no verdict",
        })
    }
}
