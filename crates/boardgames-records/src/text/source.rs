use super::decode::{self, Decoder, Transcoder};
use crate::{Place, ReadError};
use std::borrow::Cow;
use std::io::{self, Chain, Cursor, Read, Take};

const CHUNK_BYTES: usize = 32 << 10;

/// How much is read ahead to tell UTF-16.
const HEAD_BYTES: usize = 512;

pub(crate) type FileSource<R> = Source<Transcoder<Chain<Cursor<Vec<u8>>, Take<R>>>>;

/// The parsers take this, so that they are compiled once for every kind of reader.
pub(crate) type Input<'a> = Source<dyn Read + 'a>;

/// Buffered input that can look ahead and knows its place.
///
/// A failed read looks like the end of the input until [`failure`](Source::failure) is asked.
pub(crate) struct Source<R: ?Sized> {
    buffer: Vec<u8>,
    consumed: usize,
    line: u64,
    column: u64,
    line_is_abandoned: bool,
    /// `None` in a binary file.
    decoder: Option<Decoder>,
    /// The start of a line, which is decoded when the rest has come.
    undecoded: Vec<u8>,
    ended: bool,
    failure: Option<io::Error>,
    reader: R,
}

impl<R: Read> FileSource<R> {
    pub fn new(mut reader: R) -> FileSource<R> {
        let mut head = Vec::new();
        let failure = reader.by_ref().take(HEAD_BYTES as u64).read_to_end(&mut head).err();
        let rest = reader.take(if head.len() < HEAD_BYTES { 0 } else { u64::MAX });
        let utf16 = decode::unmarked_utf16(&head);
        Source {
            buffer: Vec::new(),
            consumed: 0,
            line: 1,
            column: 1,
            line_is_abandoned: false,
            decoder: None,
            undecoded: Vec::new(),
            ended: false,
            failure,
            reader: decode::transcoder(Cursor::new(head).chain(rest), utf16),
        }
    }
}

impl Input<'_> {
    /// The next `count` bytes, or fewer at the end of the input.
    #[inline]
    pub fn peek(&mut self, count: usize) -> &[u8] {
        while self.buffer.len() - self.consumed < count && !self.ended {
            self.refill();
        }
        let rest = &self.buffer[self.consumed..];
        &rest[..count.min(rest.len())]
    }

    /// Passes over bytes that were peeked at, without counting lines or columns.
    #[inline]
    pub fn skip(&mut self, count: usize) {
        self.consumed = (self.consumed + count).min(self.buffer.len());
    }

    /// The next byte of text. Every kind of line break comes as one `\n`.
    #[inline]
    pub fn next_byte(&mut self) -> Option<u8> {
        let byte = *self.peek(1).first()?;
        self.consumed += 1;
        if byte != b'\n' && byte != b'\r' {
            let continues_character = byte & 0xc0 == 0x80;
            self.column += u64::from(!continues_character);
            return Some(byte);
        }
        if byte == b'\r' {
            // A CRLF file that was converted to CRLF once more has two CRs.
            match self.peek(2) {
                [b'\n', ..] => self.skip(1),
                [b'\r', b'\n'] => self.skip(2),
                _ => {}
            }
        }
        (self.line, self.column) = (self.line + 1, 1);
        Some(b'\n')
    }

    /// Passes quickly over some of this line, and over no byte that `is_wanted`.
    #[inline]
    pub fn skip_unless(&mut self, is_wanted: impl Fn(u8) -> bool) {
        let rest = self.buffer[self.consumed..].iter();
        for &byte in rest.take_while(|&&byte| !is_wanted(byte) && byte != b'\n' && byte != b'\r') {
            self.consumed += 1;
            self.column += u64::from(byte & 0xc0 != 0x80);
        }
    }

    /// The place of the next byte.
    pub fn place(&self) -> Place {
        Place::Text { line: self.line, column: self.column }
    }

    /// Gives up on this line. It is passed over later, so that the refusal comes at once.
    pub fn abandon_line(&mut self) {
        self.line_is_abandoned = self.column > 1;
    }

    /// Passes over an abandoned line, and gives the line's number unless the input has ended.
    pub fn start_line(&mut self) -> Option<u64> {
        while self.line_is_abandoned {
            let chunk = self.peek(CHUNK_BYTES);
            let length = chunk.iter().take_while(|&&byte| byte != b'\n' && byte != b'\r').count();
            self.skip(length);
            self.line_is_abandoned = self.next_byte().is_some_and(|byte| byte != b'\n');
        }
        (!self.peek(1).is_empty()).then_some(self.line)
    }

    /// From here on the input is text, and comes as UTF-8.
    pub fn start_text(&mut self) {
        self.decoder = Some(Decoder::default());
        self.decode_tail(self.consumed);
    }

    /// The failed read, once everything before it has been consumed.
    #[inline]
    pub fn failure(&mut self) -> Option<ReadError> {
        self.failure.take_if(|_| self.consumed == self.buffer.len()).map(ReadError::from)
    }

    fn refill(&mut self) {
        self.buffer.drain(..self.consumed);
        self.consumed = 0;
        let kept = self.buffer.len();
        self.buffer.append(&mut self.undecoded);
        match (&mut self.reader).take(CHUNK_BYTES as u64).read_to_end(&mut self.buffer) {
            Ok(count) => self.ended = count < CHUNK_BYTES,
            Err(error) => (self.ended, self.failure) = (true, Some(error)),
        }
        self.decode_tail(kept);
    }

    fn decode_tail(&mut self, start: usize) {
        let Some(decoder) = &mut self.decoder else { return };
        if !self.ended {
            let end = start + decode::block_length(&self.buffer[start..]);
            self.undecoded = self.buffer.split_off(end);
        }
        if let Cow::Owned(text) = decoder.decode(&self.buffer[start..]) {
            self.buffer.splice(start.., text.into_bytes());
        }
    }
}
