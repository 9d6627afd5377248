//! What stands among the moves but is not played: comments, variations and `$` glyphs.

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

    /// The line with spaces for its remarks and for all before byte `start`. Offsets are kept.
    pub fn blank_out(&mut self, line: &Line, start: usize) -> String {
        let mut kept = " ".repeat(start);
        let (mut in_glyph, mut semicolons_separate, mut opened) = (false, false, None);
        for (offset, c) in line.text.char_indices().skip_while(|&(offset, _)| offset < start) {
            let was_open = self.is_open();
            in_glyph = c == '$' || in_glyph && c.is_ascii_digit();
            match c {
                '}' if self.in_comment => self.in_comment = false,
                _ if self.in_comment => {}
                '{' => self.in_comment = true,
                '(' => self.variations += 1,
                ')' => self.variations = self.variations.saturating_sub(1),
                ';' if semicolons_separate => {}
                ';' if separates_moves(line.text.split_at(offset)) => semicolons_separate = true,
                ';' => break,
                _ => {}
            }
            if self.is_open() && !was_open {
                opened = Some(offset);
            }
            if was_open || self.is_open() || in_glyph {
                kept.extend(std::iter::repeat_n(' ', c.len_utf8()));
            } else {
                kept.push(c);
            }
        }
        self.opened = opened.map(|offset| line.place(offset)).or(self.opened);
        kept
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
