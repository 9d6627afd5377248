//! Where bytes become text: chardetng guesses the encoding, and encoding_rs decodes it.
//!
//! Four things that neither does are done here: telling UTF-16 that has no byte-order mark,
//! sparing the UTF-8 parts of a file that was joined from files in different encodings, making
//! enough of a name or two for a guess, and keeping Western text out of other scripts.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, SHIFT_JIS, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use std::{borrow::Cow, io::Read};

/// A Western domain, as chardetng's hint. Without it a lone "Hélène" is taken for Czech.
const REGION: &[u8] = b"fr";
/// How often a word that is half punctuation in Windows-1252 is fed.
const REPEATS: usize = 5;
/// The bytes of two kanji. Repeating a shorter word, such as “É”, only misleads.
const SHORTEST_REPEATED: usize = 4;
/// Western words have no more characters in a row that are not ASCII. "Sæþór" has three.
const LONGEST_WESTERN_RUN: usize = 3;
/// ‘’, “”, „“ and «» in Windows-1252.
const QUOTES: [(u8, u8); 4] = [(0x91, 0x92), (0x93, 0x94), (0x84, 0x93), (0xab, 0xbb)];

pub(super) type Transcoder<R> = DecodeReaderBytes<R, Vec<u8>>;

/// UTF-8 from `encoding`, or from what a byte-order mark says. With neither, the bytes as they are.
pub(super) fn transcoder<R: Read>(bytes: R, encoding: Option<&'static Encoding>) -> Transcoder<R> {
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(encoding).bom_override(true).strip_bom(true).utf8_passthru(true).build(bytes)
}

/// UTF-16 with no mark shows itself by the zero half of each ASCII character.
pub(super) fn unmarked_utf16(head: &[u8]) -> Option<&'static Encoding> {
    let units = head.as_chunks::<2>().0;
    let mostly_ascii = |read: fn([u8; 2]) -> u16| {
        let ascii = units.iter().filter(|&&unit| matches!(read(unit), 9..=13 | 32..=126));
        ascii.count() * 3 > units.len() * 2
    };
    (mostly_ascii(u16::from_le_bytes).then_some(UTF_16LE))
        .or(mostly_ascii(u16::from_be_bytes).then_some(UTF_16BE))
}

/// Decodes one file, a block of lines at a time. Its guess rests on all that it has seen.
#[derive(Default)]
pub(crate) struct Decoder {
    detector: Option<Box<EncodingDetector>>,
    /// Whether some word makes no sense in Windows-1252.
    is_foreign: bool,
}

impl Decoder {
    pub fn decode<'a>(&mut self, block: &'a [u8]) -> Cow<'a, str> {
        if let Ok(text) = str::from_utf8(block) {
            return Cow::Borrowed(text);
        }
        // Joined GGF files may share a line. No encoding has `;` inside a character.
        let parts = || block.split_inclusive(|&byte| is_line_break(byte) || byte == b';');
        let new = || Box::new(EncodingDetector::new(Iso2022JpDetection::Deny));
        let detector = self.detector.get_or_insert_with(new);
        for part in parts().filter(|part| str::from_utf8(part).is_err()) {
            feed(detector, part);
            self.is_foreign = self.is_foreign || !words(part).all(may_be_western);
        }
        let mut guess = detector.guess(Some(REGION), Utf8Detection::Deny);
        // chardetng takes ‹Éé› for Greek. Shift-JIS is spared, since many kanji pass for Western.
        if !self.is_foreign && guess != SHIFT_JIS && !is_latin(guess) {
            guess = WINDOWS_1252;
        }
        let decoded = parts().map(|part| match str::from_utf8(part) {
            Ok(text) => Cow::Borrowed(text),
            Err(_) => guess.decode_without_bom_handling(part).0,
        });
        Cow::Owned(decoded.collect())
    }
}

/// The words that tell encodings apart. A row of dots or dashes would pass for Cyrillic or kanji,
/// and so would a short word in Western quotes or before ’s.
fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte < b'0').filter(|word| {
        let ends = word.first().zip(word.last()).map(|(&first, &last)| (first, last));
        let is_quoted = ends.is_some_and(|ends| QUOTES.contains(&ends)) || word.ends_with(b"\x92s");
        !(is_quoted && may_be_western(word)) && word.iter().any(|&byte| byte != word[0])
    })
}

/// Every encoding of the Latin alphabet that chardetng knows has ä in the same place.
fn is_latin(encoding: &'static Encoding) -> bool {
    encoding.decode_without_bom_handling(b"\xe4").0 == "ä"
}

/// Whether Windows-1252 makes a word of it, with no marks inside but those that join words.
fn may_be_western(word: &[u8]) -> bool {
    let text = WINDOWS_1252.decode_without_bom_handling(word).0;
    let is_mark = |c: char| !(c.is_alphabetic() || c.is_ascii() || c.is_control());
    let is_short = |run: &str| {
        // These marks' bytes are common in Chinese and Korean, so they count in a longer run.
        run.chars().count() <= LONGEST_WESTERN_RUN
            || run.trim_matches(['«', '»', '¿', '¡']).chars().count() < LONGEST_WESTERN_RUN
    };
    let has_marks_inside =
        |part: &str| part.trim_matches(is_mark).contains(|c: char| is_mark(c) || c.is_control());
    text.split(|c: char| c.is_ascii() || "‘’“”„‹›•†™–—…\u{a0}".contains(c)).all(is_short)
        && !text.split(['’', '´', '–', '—', '…', '·', '×', '\u{a0}']).any(has_marks_inside)
}

/// Feeds the words of `text`. chardetng is made for whole pages, and a game has only a name or two.
fn feed(detector: &mut EncodingDetector, text: &[u8]) {
    for word in words(text) {
        // Two kanji can pass for Western quotes round letters, but a long run of them cannot.
        let marks = word.iter().filter(|byte| (0x80..0xa0).contains(*byte)).count();
        let is_repeated = (SHORTEST_REPEATED..=2 * marks).contains(&word.len());
        let times = if is_repeated { REPEATS } else { 1 };
        for _ in 0..times {
            detector.feed(word, false);
        }
        detector.feed(b" ", false);
    }
}

fn is_line_break(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

/// How much of `bytes` to decode before more has come: whole lines, or else whole characters.
pub(super) fn block_length(bytes: &[u8]) -> usize {
    let after = |is_end: fn(u8) -> bool| Some(bytes.iter().rposition(|&byte| is_end(byte))? + 1);
    let before_lead_byte = || bytes.iter().rposition(|&byte| byte >= 0xc0).filter(|&at| at > 0);
    (after(is_line_break).or_else(|| after(|byte| byte.is_ascii())))
        .or_else(before_lead_byte)
        .unwrap_or(bytes.len())
}
