//! The numbers of a weights file of format 3. Most fit a byte, which makes room for more of them.

/// This byte is followed by a whole `i16`. Any other is an `i8`.
const ESCAPE: u8 = 0x80;

/// The bytes of `numbers`, and then zeros up to a whole word.
pub(super) fn pack(numbers: impl IntoIterator<Item = i16>) -> Vec<u8> {
    let mut bytes = Vec::new();
    for number in numbers {
        match number.to_le_bytes() {
            [low, _] if number.unsigned_abs() < u16::from(ESCAPE) => bytes.push(low),
            [low, high] => bytes.extend([ESCAPE, low, high]),
        }
    }
    bytes.resize(bytes.len().next_multiple_of(8), 0);
    bytes
}

/// The numbers in `bytes`, with the zeros that fill the last word.
pub(super) fn unpack(mut bytes: &[u8]) -> impl Iterator<Item = i16> {
    std::iter::from_fn(move || {
        let number;
        (number, bytes) = match *bytes {
            [ESCAPE, low, high, ref rest @ ..] => (i16::from_le_bytes([low, high]), rest),
            [] | [ESCAPE, ..] => return None,
            [byte, ref rest @ ..] => (i16::from(byte as i8), rest),
        };
        Some(number)
    })
}

/// Whether `bytes` are just what [`pack`] makes of `count` numbers.
pub(super) fn holds(bytes: &[u8], count: usize) -> bool {
    let numbers: Vec<i16> = unpack(bytes).take(count).collect();
    numbers.len() == count && pack(numbers) == bytes
}

#[cfg(all(test, not(loom)))]
mod tests {
    use super::{holds, pack, unpack};

    #[test]
    fn every_number_reads_back() {
        let bytes = pack(i16::MIN..=i16::MAX);
        assert_eq!(bytes.len(), (255 + 3 * (65_536 - 255usize)).next_multiple_of(8));
        assert!(unpack(&bytes).take(65_536).eq(i16::MIN..=i16::MAX));
    }

    #[test]
    fn only_zeros_may_follow_the_last_number() {
        let word = |last| [0xff, 0x80, 0, 1, 0, 0, 0, last];
        assert!(unpack(&word(0)).take(2).eq([-1, 256]) && holds(&word(0), 2));
        assert!(!holds(&word(1), 2) && !holds(&word(0x80), 2) && !holds(&word(0), 7));
    }
}
