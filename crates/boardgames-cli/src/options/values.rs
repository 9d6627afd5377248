//! Readers for single values, used by options and by a player's settings alike.

use boardgames_ai::{Limits, Settings};
use std::{fmt::Display, ops::RangeInclusive, str::FromStr, time::Duration};

pub(crate) fn whole<T>(text: &str, range: RangeInclusive<T>) -> Result<T, String>
where
    T: FromStr + PartialOrd + Display,
{
    let number = text.trim().parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| {
        format!("it must be a whole number from {} to {}", range.start(), range.end())
    })
}

pub(crate) fn depth(text: &str) -> Result<u32, String> {
    whole(text, 1..=Limits::MAX_DEPTH)
}

pub(crate) fn nodes(text: &str) -> Result<u64, String> {
    whole(text, 1..=Limits::MAX_NODES)
}

pub(crate) fn threads(text: &str) -> Result<usize, String> {
    whole(text, 1..=Settings::MAX_THREADS)
}

/// Megabytes in, bytes out.
pub(crate) fn megabytes(text: &str) -> Result<usize, String> {
    let most = Settings::MAX_MEMORY.min(usize::MAX as u64) >> 20;
    Ok((whole(text, 1..=most)? << 20) as usize)
}

pub(crate) fn duration(text: &str) -> Result<Duration, String> {
    let number = text.trim().trim_end_matches(char::is_alphabetic);
    let unit = match text.trim()[number.len()..].to_ascii_lowercase().as_str() {
        "us" | "µs" => Some(1e-6),
        "ms" => Some(1e-3),
        "s" => Some(1.0),
        "m" | "min" => Some(60.0),
        "h" => Some(3600.0),
        _ => None,
    };
    let (number, unit) = (number.trim().parse::<f64>().ok().zip(unit))
        .ok_or("write a number and a unit, such as 250ms, 1.5s, 2m or 1h")?;
    let time = Duration::try_from_secs_f64(number * unit).ok();
    let allowed = Duration::from_micros(1)..=Limits::MAX_TIME;
    Ok(time
        .filter(|time| allowed.contains(time))
        .ok_or("it must be from a microsecond to a year")?)
}

/// A [`duration`], or zero.
pub(crate) fn duration_or_zero(text: &str) -> Result<Duration, String> {
    let is_zero = text.trim().trim_end_matches(char::is_alphabetic).trim().parse() == Ok(0.0);
    if is_zero { Ok(Duration::ZERO) } else { duration(text) }
}

/// The time for a game and the increment, from `10s` or `10s+100ms`.
pub(crate) fn clock(text: &str) -> Result<(Duration, Duration), String> {
    let (time, increment) = text.split_once('+').unwrap_or((text, "0"));
    Ok((duration(time)?, duration_or_zero(increment)?))
}

#[cfg(test)]
mod tests {
    /// Most of these are forms that humantime and jiff refuse.
    #[test]
    fn a_time_may_have_any_decimal_number() {
        let forms = [".5s", "5.s", "1e3ms", "+5s", "0.001h", "250MS", "1.5 min", "2000µs"];
        let read = forms.map(|text| super::duration(text).unwrap().as_millis());
        assert_eq!(read, [500, 5000, 1000, 5000, 3600, 250, 90_000, 2]);
    }
}
