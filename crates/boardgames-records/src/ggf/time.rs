//! Clocks, `main/increment/grace`, and their times, `[[h:]m:]s`.

use crate::{Clock, clock::from_seconds, text};
use std::time::Duration;

pub(super) fn clock(value: &str) -> Option<Clock> {
    // The GGS server may add settings to each part, after a comma.
    let mut parts = value.split('/').map(|part| part.split(',').next().and_then(duration));
    let [main, increment, grace] = [(); 3].map(|()| parts.next().flatten().unwrap_or_default());
    (main > Duration::ZERO || increment > Duration::ZERO)
        .then(|| Clock::new(main).with_increment(increment).with_grace(grace))
}

pub(super) fn duration(value: &str) -> Option<Duration> {
    from_seconds(
        value.split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + text::number(part)?))?,
    )
}

/// In whole seconds, rounded up so that a short clock does not become no clock.
pub(super) fn clock_text(clock: Option<Clock>) -> String {
    let Some(clock) = clock else { return "0".to_owned() };
    let parts = [clock.main(), clock.increment(), clock.grace()].map(|time| {
        match time.as_nanos().div_ceil(1_000_000_000) {
            0 => String::new(),
            all @ ..3600 => format!("{}:{:02}", all / 60, all % 60),
            all => format!("{}:{:02}:{:02}", all / 3600, all / 60 % 60, all % 60),
        }
    });
    let zero = if clock.main().is_zero() { "0" } else { "" };
    format!("{zero}{}", parts.join("/").trim_end_matches('/'))
}
