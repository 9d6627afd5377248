//! Part `I` of `N` of a job, as the command and the trainer both write it.

use alloc::{format, string::String};

/// Reads `I/N` as the part and the number of parts, which is at most `most`.
///
/// # Errors
///
/// What is wrong with it, in English.
pub fn parse_shard(text: &str, most: usize) -> Result<(usize, usize), String> {
    let numbers = text.split_once('/').and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
    let (part, parts) = numbers.ok_or("write it as I/N, such as 2/8")?;
    check_shard(part, parts, most).map(|()| (part, parts))
}

/// Checks that `part` is from 1 to `parts`, and `parts` at most `most`.
///
/// # Errors
///
/// What is wrong with them, in English.
pub fn check_shard(part: usize, parts: usize, most: usize) -> Result<(), String> {
    if !(1..=most).contains(&parts) {
        Err(format!("the number of parts must be from 1 to {most}, not {parts}"))
    } else if !(1..=parts).contains(&part) {
        Err(format!("the part must be from 1 to {parts}, not {part}"))
    } else {
        Ok(())
    }
}
