use super::{egaroucid, quest, schema::*};
use crate::text::{self, excerpt};
use crate::{
    Clock, Ending, MAX_PLIES, MoveNote, Participant, Place, ReadError, ReadErrorKind, Record,
    StatedResult,
};
use boardgames_core::{AnyGame, AnyMove, Focus, Game, Notation, Reversi, Seat};
use std::{fmt::Display, sync::Arc, time::Duration};

/// Another program's game is parsed whole, which takes many times its size in memory.
const MAX_FOREIGN_BYTES: usize = 1 << 20;

/// Reads the object in `text`, which began at `start`.
pub(super) fn read(text: &str, start: Place) -> Result<Record, ReadError> {
    let fault = |error| syntax_fault(&error, text, start);
    match serde_json::from_str::<Versioned>(text).map_err(fault)?.version {
        Some(VERSION) => build(serde_json::from_str(text).map_err(fault)?),
        Some(version) => Err(ReadError::unsupported(format_args!(
            "it is saved in format version {version}, and this release reads version {VERSION}"
        ))),
        None if text.len() > MAX_FOREIGN_BYTES => Err(ReadError::new(
            ReadErrorKind::TooLarge,
            "it has no \"version\", and is past the limit of 1 MiB for other programs' JSON",
        )),
        None => match serde_json::from_str(text).map_err(fault)? {
            game if quest::is_game(&game) => quest::read(&game),
            game if egaroucid::is_game(&game) => egaroucid::read(&game),
            _ => Err(ReadError::malformed(
                "it has no \"version\", and is not a game of Othello Quest or Egaroucid",
            )),
        },
    }
}

/// Moves serde_json's place, which counts bytes within this game, to the place in the file.
fn syntax_fault(error: &serde_json::Error, text: &str, start: Place) -> ReadError {
    let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let message = text::on_one_line(&error.to_string());
    let reason = match message.rsplit_once(" at line ") {
        _ if error.is_eof() => "the game is cut short",
        Some((reason, _)) => &reason[..reason.floor_char_boundary(160)],
        None => &message,
    };
    ReadError::malformed(reason).at(text::place_within(start, text, offset))
}

fn in_field(name: &str, cause: impl Display) -> ReadError {
    ReadError::malformed(format_args!("in \"{name}\": {cause}"))
}

fn build(saved: Saved) -> Result<Record, ReadError> {
    let mut record = replay(&saved)?;
    let start = *record.start();
    if !saved.players.is_empty() {
        record.players = players(&start, saved.players)?;
    }
    for note in saved.notes {
        if !(1..=record.moves().len()).contains(&note.ply) {
            return Err(in_field("notes", format_args!("the game has no ply {}", note.ply)));
        }
        let time = note.seconds.map(|seconds| duration("notes", seconds)).transpose()?;
        record = record.with_note(note.ply - 1, MoveNote { eval: note.eval, time });
    }
    for SavedScore { r#move, score } in saved.scores {
        let m = r#move.parse().map_err(|error| in_field("scores", error))?;
        start.check(m).map_err(|error| in_field("scores", error))?;
        record.scores.push((m, score));
    }
    record.ending = saved.ending.map(|saved| ending(&start, saved)).transpose()?;
    record.stated = saved.stated_result.map(|saved| stated(&start, saved)).transpose()?;
    record.komi = saved.komi;
    record.event = saved.event.map(Arc::from);
    record.site = saved.site.map(Arc::from);
    record.date = saved.date.map(Arc::from);
    record.fields = saved.fields;
    annotate(&mut record, saved.tags, saved.comments);
    Ok(record)
}

/// Older files may use these two names for data of their own, so no value is an error.
fn annotate(record: &mut Record, tags: Lenient<SavedTag>, comments: Lenient<SavedComment>) {
    let plies = record.moves().len();
    let is_tag = |tag: &SavedTag| crate::pgn::is_other_tag(&tag.name, &tag.value);
    let tags = tags.0.filter(|tags| tags.iter().all(is_tag));
    let comments = comments.0.filter(|comments| comments.iter().all(|one| one.ply <= plies));
    if tags.is_none() || comments.is_none() {
        record.annotations.skip("\"tags\" or \"comments\" of another shape");
    }
    record.annotations.tags.extend(tags.into_iter().flatten().map(|tag| (tag.name, tag.value)));
    for SavedComment { ply, text } in comments.into_iter().flatten() {
        record.annotations.add_comment(ply, &text);
    }
}

fn start(saved: &Saved) -> Result<AnyGame, ReadError> {
    let usual = match saved.game.as_deref().map(str::to_ascii_lowercase).as_deref() {
        None | Some("reversi") => AnyGame::from(Reversi::new()),
        Some("focus") => Focus::default().into(),
        Some(other) => {
            let reason = format_args!("the game {} is neither reversi nor focus", excerpt(other));
            return Err(ReadError::unsupported(reason));
        }
    };
    let Some(text) = &saved.start else { return Ok(usual) };
    let start: AnyGame = text.parse().map_err(|error| in_field("start", error))?;
    if saved.game.is_some() && start.name() != usual.name() {
        return Err(in_field("start", format_args!("it is not a position of {}", usual.name())));
    }
    Ok(start)
}

fn replay(saved: &Saved) -> Result<Record, ReadError> {
    if saved.moves.len() + saved.redo.len() > MAX_PLIES {
        return Err(ReadError::too_many_plies());
    }
    let mut record = Record::new(start(saved)?);
    play_all(&mut record, "moves", &saved.moves)?;
    if let Some(text) = &saved.position {
        let stated: AnyGame = text.parse().map_err(|error| in_field("position", error))?;
        if stated != *record.position() {
            let reached = record.position().position_text();
            return Err(in_field("position", format_args!("the moves lead instead to {reached}")));
        }
    }
    if !saved.redo.is_empty() {
        let mut redone = record.clone();
        play_all(&mut redone, "redo", &saved.redo)?;
        record.redo = redone.moves()[record.moves().len()..].to_vec();
    }
    Ok(record)
}

fn play_all(record: &mut Record, field: &str, moves: &[String]) -> Result<(), ReadError> {
    for text in moves {
        let ply = record.moves().len() + 1;
        match text.parse().map_err(|error| in_field(field, format_args!("ply {ply}: {error}")))? {
            AnyMove::Reversi(m) => text::play(record, m)?,
            m => record.play(m).map_err(|error| ReadError::illegal(&error, ply))?,
        }
    }
    Ok(())
}

fn players(start: &AnyGame, saved: Vec<SavedPlayer>) -> Result<Vec<Participant>, ReadError> {
    if saved.len() != start.seats() {
        let cause = format_args!("{} are listed for {} seats", saved.len(), start.seats());
        return Err(in_field("players", cause));
    }
    let mut seated = vec![None; start.seats()];
    for (in_order, one) in Seat::all(start.seats()).zip(saved) {
        let named = one.color.as_deref().map(|color| seat(start, "players", color));
        let seat = named.unwrap_or(Ok(in_order))?;
        if seated[seat.index()].replace(player(one)?).is_some() {
            return Err(in_field("players", format_args!("two play {}", start.seat_name(seat))));
        }
    }
    Ok(seated.into_iter().flatten().collect())
}

fn player(saved: SavedPlayer) -> Result<Participant, ReadError> {
    let seed = saved.seed.map(|seed| match seed {
        SavedSeed::Number(seed) => Ok(seed),
        SavedSeed::Digits(digits) => digits.parse().map_err(|_| {
            in_field("seed", format_args!("{} is not a whole number below 2^64", excerpt(&digits)))
        }),
    });
    // A program that knows only `level` may have changed it, and then that holds.
    let strength = saved.strength.and_then(|strength| strength.as_f64());
    let between = strength.map(|strength| Participant::person().with_strength(strength));
    Ok(Participant {
        between: between.filter(|it| it.level == saved.level).and_then(|it| it.between),
        name: saved.name.map(Arc::from),
        level: saved.level,
        seed: seed.transpose()?,
        rating: saved.rating,
        clock: saved.clock.map(clock).transpose()?,
    })
}

fn clock(saved: SavedClock) -> Result<Clock, ReadError> {
    let time = |seconds| duration("clock", seconds);
    let clock = Clock::new(time(saved.main)?)
        .with_increment(time(saved.increment)?)
        .with_grace(time(saved.grace)?);
    saved.left.map_or(Ok(clock), |left| Ok(clock.with_left(time(left)?)))
}

fn duration(field: &str, seconds: f64) -> Result<Duration, ReadError> {
    crate::clock::from_seconds(seconds).ok_or_else(|| in_field(field, "a time is negative"))
}

fn ending(start: &AnyGame, saved: SavedEnding) -> Result<Ending, ReadError> {
    Ok(match saved {
        SavedEnding::Resigned { color } => Ending::Resigned(seat(start, "ending", &color)?),
        SavedEnding::OutOfTime { color } => Ending::OutOfTime(seat(start, "ending", &color)?),
        SavedEnding::Agreed => Ending::Agreed,
    })
}

fn stated(start: &AnyGame, saved: SavedResult) -> Result<StatedResult, ReadError> {
    let field = "stated_result";
    let stated = match saved {
        SavedResult::Discs { black, white } => StatedResult::Discs { black, white },
        SavedResult::Margin { margin } => StatedResult::Margin(margin),
        SavedResult::Winner { color } => StatedResult::Winner(seat(start, field, &color)?),
        SavedResult::Draw => StatedResult::Draw,
    };
    let possible = stated.is_possible(start.seats());
    possible.then_some(stated).ok_or_else(|| in_field(field, "it has more than 64 discs"))
}

fn seat(start: &AnyGame, field: &str, color: &str) -> Result<Seat, ReadError> {
    let seat = Seat::all(start.seats()).find(|&s| start.seat_name(s).eq_ignore_ascii_case(color));
    seat.ok_or_else(|| in_field(field, format_args!("nobody plays {}", excerpt(color))))
}
