//! What each written format has no place for.

use crate::Format::{Ggf, Pgn, Sgf, Transcript};
use crate::{Ending, Format, Participant, Record, StatedResult, pgn, sgf};
use boardgames_core::Seat;
use std::time::Duration;

impl Record {
    /// What would be missing if this game were written in `format`, in words for a warning.
    ///
    /// That includes what the reader passed over in the game's own file, such as variations.
    ///
    /// ```
    /// use boardgames_records::{Format, Record};
    ///
    /// let record: Record = "[Black \"Ann\"]\n1. f5 {the usual} d6 (1... f6) *".parse()?;
    /// assert_eq!(record.lost_in(Format::Pgn), ["variations"]);
    /// assert_eq!(record.lost_in(Format::Transcript), ["variations", "names", "comments"]);
    /// # Ok::<(), boardgames_records::ReadError>(())
    /// ```
    pub fn lost_in(&self, format: Format) -> Vec<&'static str> {
        let mut lost = self.annotations.skipped.clone();
        if format == Format::Json {
            return lost;
        }
        let is_bare = !matches!(format, Ggf | Pgn | Sgf);
        let anyone = |has: fn(&Participant) -> bool| self.players.iter().any(has);
        let keeps_tag = |name| format == Pgn || format == Sgf && sgf::has_tag(name);
        let parts = [
            ("names", is_bare && anyone(|player| player.name.is_some())),
            ("ratings", is_bare && anyone(|player| player.rating.is_some())),
            ("levels and seeds", anyone(|player| player.level.is_some() || player.seed.is_some())),
            ("events", self.event.is_some() && (is_bare || format == Ggf && self.site.is_some())),
            ("sites", is_bare && self.site.is_some()),
            ("dates", is_bare && self.date.is_some()),
            ("clocks", !self.keeps_clocks(format)),
            ("komi", self.komi.is_some() && !matches!(format, Ggf | Sgf)),
            ("stated results", !self.keeps_stated_result(format)),
            (
                "endings",
                self.ending.is_some_and(|e| is_bare || format == Sgf && e == Ending::Agreed),
            ),
            ("tags", !self.annotations.tags.iter().all(|(name, _)| keeps_tag(name))),
            ("comments", !self.annotations.comments.is_empty() && !matches!(format, Pgn | Sgf)),
            ("moves' evaluations and times", !self.notes.is_empty() && format != Ggf),
            ("move scores", !self.scores.is_empty()),
            ("moves to redo", !self.redo.is_empty()),
            ("fields", !self.fields.is_empty()),
        ];
        lost.extend(parts.into_iter().filter_map(|(what, is_lost)| is_lost.then_some(what)));
        lost
    }

    fn keeps_clocks(&self, format: Format) -> bool {
        let is_whole = |time: Duration| time.subsec_nanos() == 0;
        self.players.iter().filter_map(|player| player.clock).all(|clock| match format {
            _ if clock.left().is_some() => false,
            Ggf => [clock.main(), clock.increment(), clock.grace()].into_iter().all(is_whole),
            Pgn | Sgf => self.shared_clock().is_some() && clock.grace().is_zero(),
            _ => false,
        })
    }

    fn keeps_stated_result(&self, format: Format) -> bool {
        let Some(stated) = self.stated else { return true };
        let follows = self.implied_margin().is_some_and(|implied| match stated {
            StatedResult::Winner(seat) => {
                implied != 0.0 && (implied > 0.0) == (seat == Seat::FIRST)
            }
            _ => self.reported_margin() == Some(implied),
        });
        match (format, stated) {
            _ if follows => true,
            (Sgf, _) => self.ending.and_then(Ending::loser).is_none(),
            (Transcript, _) | (_, StatedResult::Winner(_)) => false,
            (Pgn, _) => pgn::disc_counts(self).is_some(),
            _ => format == Ggf,
        }
    }
}
