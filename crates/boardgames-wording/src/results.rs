//! Who won, and why.

use crate::goals::Progress;
use crate::{capitalised, counted, seat};
use boardgames_ai::{AnyGame, EndReason, Focus, Game, History, Reversi, Seat, reversi::Color};
use boardgames_records::{Ending, MAX_PLIES, StatedResult};
use std::fmt;

/// How a game ended. It prints as whole sentences.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conclusion {
    /// `None` in a draw, and where one of three or four gave up.
    pub winner: Option<Seat>,
    /// A phrase such as `You win` or `Black wins, 40 to 24`.
    pub headline: String,
    /// A phrase such as `the board is full`.
    pub reason: String,
    has_score: bool,
}

impl fmt::Display for Conclusion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.has_score {
            true => write!(f, "{}. {}.", capitalised(&self.reason), self.headline),
            false => write!(f, "{}: {}.", self.headline, self.reason),
        }
    }
}

/// `None` while the game goes on. The only person at the table is spoken to as "you".
pub fn conclusion(
    history: &History<AnyGame>,
    ending: Option<Ending>,
    is_person: impl Fn(Seat) -> bool,
) -> Option<Conclusion> {
    let game = history.current();
    let people: Vec<Seat> = Seat::all(game.seats()).filter(|&it| is_person(it)).collect();
    let name = |it: Seat| if people == [it] { "you".into() } else { seat(game, it) };
    let wins = |it: Seat| match people == [it] {
        true => "You win".to_owned(),
        false => format!("{} wins", seat(game, it)),
    };
    let off_the_board = |winner: Option<Seat>, reason| {
        let headline = winner.map_or("The game is over".into(), wins);
        Conclusion { winner, headline, reason, has_score: false }
    };
    if let Some(ending) = ending {
        let winner = ending.loser().filter(|_| game.seats() == 2).map(|loser| loser.next(2));
        let reason = match ending {
            Ending::Resigned(loser) => format!("{} resigned", name(loser)),
            Ending::OutOfTime(loser) => format!("{} ran out of time", name(loser)),
            _ => "the players agreed to end it".into(),
        };
        return Some(off_the_board(winner, reason));
    }
    let Some(outcome) = game.outcome() else {
        let reason = format!("it is stopped after {MAX_PLIES} moves");
        return (history.ply() >= MAX_PLIES).then(|| off_the_board(None, reason));
    };
    let winner = outcome.winner();
    let verdict = winner.map_or("A draw".into(), wins);
    let (headline, reason) = match game {
        AnyGame::Reversi(game) => {
            let [black, white] = Color::ALL.map(|colour| game.discs(colour).len());
            let score = format!("{} to {}", black.max(white), black.min(white));
            (format!("{verdict}, {score}"), reversi_reason(game))
        }
        AnyGame::Focus(game) => (verdict, focus_reason(game, winner.map(|it| (it, name(it))))),
    };
    Some(Conclusion { winner, headline, reason, has_score: game.as_reversi().is_some() })
}

fn reversi_reason(game: &Reversi) -> String {
    let gone = if game.discs(Color::Black).is_empty() { "black" } else { "white" };
    match game.end_reason() {
        Some(EndReason::WipeOut) => format!("no {gone} disc is left"),
        Some(EndReason::BoardFull) => "the board is full".into(),
        _ => "neither side can move".into(),
    }
}

fn focus_reason(game: &Focus, winner: Option<(Seat, String)>) -> String {
    let Some((winner, name)) = winner else {
        return format!("{} went by without a capture", counted(game.quiet_plies(), "move"));
    };
    let pile = game.pile(winner);
    match Progress::of(game, winner).filter(|_| game.end_reason() == Some(EndReason::Goal)) {
        None => "nobody else has a stack or a reserve piece left".into(),
        Some(goal) if game.seats() == 2 => {
            format!("{name} reached the goal of {} captures", goal.needs)
        }
        Some(goal) if !goal.is_by_colour() => format!(
            "{name} reached the goal of {} pieces, with {} captured and {} in reserve",
            goal.needs,
            pile.captured(),
            pile.reserve()
        ),
        Some(_) => format!("{name} captured two pieces of each other colour"),
    }
}

/// The result that a game's file gives, which can differ from the board's.
pub fn stated_result(game: &AnyGame, result: StatedResult) -> String {
    let win = |winner| format!("a win for {}", seat(game, winner));
    let result = match result {
        StatedResult::Discs { black, white } => format!("Black {black}, White {white}"),
        StatedResult::Margin(lead) if lead != 0.0 => {
            let winner = if lead > 0.0 { Seat::FIRST } else { Seat::SECOND };
            format!("{} by {}", win(winner), lead.abs())
        }
        StatedResult::Winner(winner) => win(winner),
        _ => "a draw".into(),
    };
    format!("The file's result is {result}.")
}
