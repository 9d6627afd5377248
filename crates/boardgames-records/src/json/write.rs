use super::schema::*;
use crate::{Ending, Participant, Record, StatedResult};
use boardgames_core::{AnyMove, Game, Notation, Seat};

pub(crate) fn write(record: &Record) -> String {
    let start = record.start();
    let color = |seat| start.seat_name(seat).to_owned();
    let texts = |moves: &[AnyMove]| moves.iter().map(AnyMove::to_string).collect();
    let seats = Seat::all(start.seats()).zip(record.players());
    let notes = record.notes.iter().map(|(index, note)| SavedNote {
        ply: index + 1,
        eval: note.eval,
        seconds: note.time.map(|time| time.as_secs_f64()),
    });
    let scores = record.scores.iter();
    let tags = record.annotations.tags.iter().cloned();
    let comments = record.annotations.comments.clone().into_iter();
    let saved = Saved {
        version: VERSION,
        game: Some(start.name().to_owned()),
        start: Some(start.position_text()),
        moves: texts(record.moves()),
        redo: texts(record.redoable()),
        position: Some(record.position().position_text()),
        players: seats.map(|(seat, one)| player(one, color(seat))).collect(),
        outcome: record.position().outcome().map(|outcome| SavedOutcome {
            winners: outcome.winners().iter().map(|seat| start.seat_name(seat)).collect(),
            margin: outcome.margin(),
        }),
        ending: record.ending.map(|ending| match ending {
            Ending::Resigned(seat) => SavedEnding::Resigned { color: color(seat) },
            Ending::OutOfTime(seat) => SavedEnding::OutOfTime { color: color(seat) },
            Ending::Agreed => SavedEnding::Agreed,
        }),
        stated_result: record.stated.map(|stated| match stated {
            StatedResult::Discs { black, white } => SavedResult::Discs { black, white },
            StatedResult::Margin(margin) => SavedResult::Margin { margin },
            StatedResult::Winner(seat) => SavedResult::Winner { color: color(seat) },
            StatedResult::Draw => SavedResult::Draw,
        }),
        komi: record.komi,
        event: record.event().map(str::to_owned),
        site: record.site().map(str::to_owned),
        date: record.date().map(str::to_owned),
        notes: notes.collect(),
        scores: scores.map(|&(m, score)| SavedScore { r#move: m.to_string(), score }).collect(),
        fields: record.fields.clone(),
        tags: Lenient(Some(tags.map(|(name, value)| SavedTag { name, value }).collect())),
        comments: Lenient(Some(comments.map(|(ply, text)| SavedComment { ply, text }).collect())),
    };
    serde_json::to_string(&saved).expect("every key is a string")
}

fn player(player: &Participant, color: String) -> SavedPlayer {
    SavedPlayer {
        color: Some(color),
        name: player.name().map(str::to_owned),
        level: player.level,
        strength: player.between.map(Into::into),
        seed: player.seed.map(|seed| SavedSeed::Digits(seed.to_string())),
        rating: player.rating,
        clock: player.clock.map(|clock| SavedClock {
            main: clock.main().as_secs_f64(),
            increment: clock.increment().as_secs_f64(),
            grace: clock.grace().as_secs_f64(),
            left: clock.left().map(|left| left.as_secs_f64()),
        }),
    }
}
