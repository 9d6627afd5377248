//! Who takes each seat. The game's record is the one account of that, so it saves with the game.

use super::clocks::{in_use, wound};
use crate::options::{SearchArgs, SeedArg, values};
use crate::output::printable;
use crate::players::PlayerSpec;
use anyhow::{Context, Result, anyhow, ensure};
use boardgames_ai::{AnyGame, Limits, Opponent, Seat, Strength};
use boardgames_records::{Clock, Participant, Record};

const USUAL_LEVEL: &str = "level:3";

pub(super) enum Kind {
    Person,
    /// With its seed.
    Random(u64),
    Computer(Box<Opponent<AnyGame>>, Limits),
}

pub(super) struct Player {
    pub label: String,
    pub kind: Kind,
}

/// Splits `--seats` at its commas, but for those between a searcher's settings.
pub(super) fn split_list(list: &str) -> Vec<String> {
    let mut seats: Vec<String> = Vec::new();
    for part in list.split(',').map(str::trim) {
        match seats.last_mut() {
            Some(last) if part.contains('=') && !part.contains(':') => *last += &format!(",{part}"),
            _ => seats.push(part.into()),
        }
    }
    seats
}

/// The field that holds a computer which is more than a level. It is empty for any other seat.
fn field(seat: Seat) -> String {
    format!("player-{}", seat.index() + 1)
}

fn computer_in(record: &Record, seat: Seat) -> Option<String> {
    let level = record.players()[seat.index()].strength().map(|level| format!("level:{level}"));
    record.field(&field(seat)).filter(|text| !text.is_empty()).map(String::from).or(level)
}

/// The player that the search options describe, if any was given.
fn from_options(search: &SearchArgs) -> Option<String> {
    let limits = search.limits;
    let settings = [
        search.search.map(|algorithm| format!(",search={algorithm}")),
        limits.depth.map(|depth| format!(",depth={depth}")),
        limits.nodes.map(|nodes| format!(",nodes={nodes}")),
        limits.time.map(|time| format!(",time={time:?}")),
    ];
    let settings: String = settings.into_iter().flatten().collect();
    match search.level {
        Some(level) => Some(format!("level:{level}{settings}")),
        None => settings.strip_prefix(',').map(|settings| format!("strongest:{settings}")),
    }
}

/// Gives the seats to `listed`, which is not empty.
pub(super) fn seat(
    record: Record,
    listed: &[String],
    search: &SearchArgs,
    seed: SeedArg,
) -> Result<Record> {
    let (count, seats) = (listed.len(), record.players().len());
    ensure!(count <= seats, "there are {count} players for {seats} seats");
    ensure!(listed.iter().all(|text| !text.is_empty()), "a seat is left blank");
    let computer = from_options(search).unwrap_or(USUAL_LEVEL.into());
    Seat::all(seats).try_fold(record, |record, seat| {
        let (text, clock) = take_clock(&listed[seat.index().min(count - 1)])?;
        let record =
            seat_one(record, seat, if text == "computer" { &computer } else { &text }, seed)?;
        Ok(with_clock(record, seat, clock))
    })
}

/// A seat's text without its `clock=`, which a person may have too, and that clock.
fn take_clock(text: &str) -> Result<(String, Option<Clock>)> {
    let found = [",clock=", ":clock="]
        .iter()
        .find_map(|start| Some((text.split_once(start)?, &start[..1])));
    let Some(((before, after), joint)) = found else { return Ok((text.into(), None)) };
    let (value, rest) = after.split_once(',').unwrap_or((after, ""));
    let clock = values::clock(value).map_err(|cause| anyhow!("clock={value}: {cause}"))?;
    let text = if rest.is_empty() { before.into() } else { format!("{before}{joint}{rest}") };
    Ok((text, Some(wound(clock))))
}

fn with_clock(record: Record, seat: Seat, clock: Option<Clock>) -> Record {
    let player = record.players()[seat.index()].clone();
    record.with_player(seat, clock.into_iter().fold(player, Participant::with_clock))
}

/// Gives `clock` to each seat that has none in use.
pub(super) fn fill_clocks(record: Record, clock: Option<Clock>) -> Record {
    Seat::all(record.players().len()).fold(record, |record, seat| {
        let own = in_use(record.players()[seat.index()].clock());
        with_clock(record, seat, own.or(clock))
    })
}

/// In a resumed game, search options replace the computers that it was saved with.
pub(super) fn reseat_computers(
    record: Record,
    search: &SearchArgs,
    seed: SeedArg,
) -> Result<Record> {
    let Some(computer) = from_options(search) else { return Ok(record) };
    Seat::all(record.players().len()).try_fold(record, |record, seat| {
        let clock = record.players()[seat.index()].clock();
        match computer_in(&record, seat) {
            Some(_) => Ok(with_clock(seat_one(record, seat, &computer, seed)?, seat, clock)),
            None => Ok(record),
        }
    })
}

fn seat_one(record: Record, seat: Seat, text: &str, seed: SeedArg) -> Result<Record> {
    let seed = seed.or_fresh().wrapping_add(seat.index() as u64);
    let level = text.strip_prefix("level:").and_then(|level| level.parse::<Strength>().ok());
    let (player, spec) = match (text.split_once(':').unwrap_or((text, "")), level) {
        (("human", ""), _) => (Participant::person(), ""),
        (("human", name), _) => (Participant::person().with_name(name), ""),
        (_, Some(level)) => (Participant::person().with_strength(level.get()).with_seed(seed), ""),
        _ => (Participant::person().with_name(text).with_seed(seed), text),
    };
    let needs_field = !spec.is_empty() || record.field(&field(seat)).is_some();
    let record = if needs_field { record.with_field(field(seat), spec) } else { record };
    Ok(record.with_player(seat, player))
}

impl Player {
    pub(super) fn is_person(&self) -> bool {
        matches!(self.kind, Kind::Person)
    }

    /// A saved game can name only our own players, so loading one never runs a program.
    pub(super) fn new(record: &Record, seat: Seat, search: &SearchArgs) -> Result<Player> {
        let player = &record.players()[seat.index()];
        let Some(text) = computer_in(record, seat) else {
            let label = printable(player.name().unwrap_or("person"));
            return Ok(Player { label, kind: Kind::Person });
        };
        let place =
            || format!("seat {}, {text:?}, is not human, computer or a player", seat.index() + 1);
        let spec: PlayerSpec =
            text.parse().map_err(|cause: String| anyhow!(cause)).with_context(place)?;
        let seed = SeedArg { seed: player.seed() }.or_fresh();
        let kind = match spec.searcher(search) {
            Some(args) => Kind::Computer(
                Box::new(args.opponent(record.start(), Some(seed))?),
                args.limits.get().overhead(spec.overhead),
            ),
            None if spec.is_random() => Kind::Random(seed),
            None => anyhow::bail!("{text:?} plays only in `match`"),
        };
        Ok(Player { label: printable(&spec.name().replacen("level:", "level ", 1)), kind })
    }
}
