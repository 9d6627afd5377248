//! What stands among the moves but is not played: comments, variations and `$` glyphs.

use crate::annotations::Annotations;
use crate::text::{self, Line, Token};
use crate::{Place, ReadError};

/// The comment and the variations that are open. Both can span lines.
#[derive(Default)]
pub(super) struct Remarks {
    in_comment: bool,
    variations: usize,
    /// Where the outermost one that is still open began.
    opened: Option<Place>,
}

impl Remarks {
    pub fn in_comment(&self) -> bool {
        self.in_comment
    }

    fn is_open(&self) -> bool {
        self.in_comment || self.variations > 0
    }

    /// Gives the line with spaces for its remarks and for all before byte `start`, so that columns
    /// are kept, and the main line's comments, each with its byte offset in that new line.
    /// The other remarks are noted as skipped.
    pub fn separate(
        &mut self,
        line: &Line,
        start: usize,
        annotations: &mut Annotations,
    ) -> (Line, Vec<(usize, String)>) {
        let mut kept = " ".repeat(line.text[..start].chars().count());
        let mut comments = vec![(0, String::new())];
        let mut last_word_end = 0;
        let (mut in_glyph, mut semicolons_separate, mut opened) = (false, false, None);
        for (offset, c) in line.text.char_indices().skip_while(|&(offset, _)| offset < start) {
            let (was_open, is_main) = (self.is_open(), self.variations == 0);
            in_glyph = c == '$' || in_glyph && c.is_ascii_digit();
            let follows_move = || kept.ends_with(|c: char| c.is_ascii_digit());
            match c {
                '}' if self.in_comment => self.in_comment = false,
                _ if self.in_comment => {
                    if is_main && let Some((_, words)) = comments.last_mut() {
                        words.push(c);
                    }
                }
                '{' => {
                    self.in_comment = true;
                    // Comments with no move between them are one, which keeps this list short.
                    match comments.last_mut() {
                        Some((at, words)) if *at >= last_word_end => words.push(' '),
                        _ => comments.push((kept.len(), String::new())),
                    }
                }
                '(' => {
                    self.variations += 1;
                    annotations.skip("variations");
                }
                ')' => self.variations = self.variations.saturating_sub(1),
                ';' if semicolons_separate => {}
                ';' if separates_moves(line.text.split_at(offset)) => semicolons_separate = true,
                ';' => {
                    comments
                        .extend(is_main.then(|| (kept.len(), line.text[offset + 1..].to_owned())));
                    break;
                }
                '$' | '!' | '?' if c == '$' || follows_move() => {
                    annotations.skip("marks such as !")
                }
                _ => {}
            }
            if self.is_open() && !was_open {
                opened = Some(offset);
            }
            if was_open || self.is_open() || in_glyph {
                kept.push(' ');
            } else {
                kept.push(text::narrow(c));
                last_word_end = if c.is_whitespace() { last_word_end } else { kept.len() };
            }
        }
        self.opened = opened.map(|offset| line.place(offset)).or(self.opened);
        (Line { number: line.number, text: kept }, comments)
    }

    /// The fault of a game that ends inside a remark, which may have hidden its moves.
    pub fn unclosed(&self) -> Option<ReadError> {
        let what = if self.in_comment { "comment has no }" } else { "variation has no )" };
        let place = self.opened.filter(|_| self.is_open())?;
        Some(ReadError::malformed(format_args!("this {what}")).at(place))
    }
}

/// PGN starts a comment with `;`, but one that touches a move and has only moves after it
/// was typed as a separator.
fn separates_moves((before, after): (&str, &str)) -> bool {
    before.ends_with(|c: char| !c.is_whitespace())
        && text::scan(after.split('{').next().unwrap_or(after))
            .all(|(_, token)| !matches!(token, Token::Other(_)))
}
