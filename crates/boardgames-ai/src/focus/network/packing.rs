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

#[cfg(all(test, not(loom)))]
mod tests {
    use super::{pack, unpack};

    #[test]
    fn every_number_reads_back() {
        let bytes = pack(i16::MIN..=i16::MAX);
        assert_eq!(bytes.len(), (255 + 3 * (65_536 - 255usize)).next_multiple_of(8));
        assert!(unpack(&bytes).take(65_536).eq(i16::MIN..=i16::MAX));
    }

    #[test]
    fn a_number_that_is_cut_short_is_left_out() {
        assert!(unpack(&[0xff, 0x80, 1]).eq([-1]));
    }
}
