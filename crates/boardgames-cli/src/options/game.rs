//! Which game, under which rules, from which position.

use super::{KernelArg, SeedArg, values};
use anyhow::{Context, Result, bail, ensure};
use boardgames_ai::coach::balanced_start;
use boardgames_ai::focus::Rules;
use boardgames_ai::reversi::Color;
use boardgames_ai::{AnyGame, Focus, Game, History, Notation, Reversi, Seat};
use boardgames_records::Record;
use clap::{Args, ValueEnum};

pub(crate) const BALANCED_PLIES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum GameName {
    #[value(alias = "othello")]
    Reversi,
    #[value(alias = "domination")]
    Focus,
}

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Position")]
pub(crate) struct StartArgs {
    /// Start here, not at the usual start
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    position: Option<String>,
    /// Play these moves first, such as f5d6c3 or "d6-e6 e5-e6"
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    moves: Option<String>,
    /// Who starts, such as white or red; `random` draws lots
    #[arg(long, value_name = "COLOUR")]
    first: Option<String>,
    #[command(flatten)]
    pub kernel: KernelArg,
    #[command(flatten)]
    pub seed: SeedArg,
}

impl StartArgs {
    /// Whether a position or moves were given.
    pub(crate) fn is_set_up(&self) -> bool {
        self.position.is_some() || self.moves.is_some()
    }

    pub(crate) fn draws_lots(&self) -> bool {
        self.first.as_ref().is_some_and(|first| first.eq_ignore_ascii_case("random"))
    }

    pub(crate) fn reversi(&self) -> Result<History<AnyGame>> {
        let position = self.position.as_deref().map(str::parse::<Reversi>).transpose();
        self.play_from(position.context("--position")?.unwrap_or_default().into())
    }

    fn play_from(&self, start: AnyGame) -> Result<History<AnyGame>> {
        let start = self.with_first(start).context("--first")?;
        let mut history = History::new(start.with_kernel(self.kernel.get()));
        let text = self.moves.as_deref().unwrap_or_default();
        // Moves may be pasted in any form that a file may have, such as a link.
        let pasted = || text.parse::<Record>().ok().filter(|game| *game.start() == start);
        match start.parse_moves(text).is_err().then(pasted).flatten() {
            Some(game) => history.play_all(game.moves().iter().copied()),
            None => history.play_text(text),
        }
        .context("--moves")?;
        Ok(history)
    }

    fn with_first(&self, game: AnyGame) -> Result<AnyGame> {
        let Some(name) = &self.first else { return Ok(game) };
        if self.draws_lots() {
            return draw_lots(game, self.seed.or_fresh());
        }
        let mut seats = Seat::all(game.seats());
        let names: Vec<&str> = seats.clone().map(|seat| game.seat_name(seat)).collect();
        let seat = seats.find(|&seat| game.seat_name(seat).eq_ignore_ascii_case(name));
        let unknown = || format!("{name:?} is not one of {}, random", names.join(", "));
        with_mover(game, seat.with_context(unknown)?)
    }
}

/// `game` with a seat that is drawn by lot to move.
pub(crate) fn draw_lots(game: AnyGame, seed: u64) -> Result<AnyGame> {
    with_mover(game, boardgames_wording::first_by_lot(game.seats(), seed))
}

/// `history`, and then `plies` random moves that leave the game even.
pub(crate) fn balanced(
    history: &History<AnyGame>,
    plies: usize,
    seed: u64,
) -> Result<History<AnyGame>> {
    let (start, mut history) = (balanced_start(history.current(), plies, seed), history.clone());
    history.play_all(start.context("--balanced")?.moves().iter().copied())?;
    Ok(history)
}

fn with_mover(game: AnyGame, seat: Seat) -> Result<AnyGame> {
    Ok(match game {
        AnyGame::Reversi(game) => game.with_mover(Color::ALL[seat.index()]).into(),
        AnyGame::Focus(game) => game.to_setup().to_move(seat).build()?.into(),
    })
}

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Focus rules")]
struct RuleArgs {
    /// Two, three or four players [default: 2]
    #[arg(long, value_name = "N", value_parser = |text: &str| values::whole(text, 2..=4_usize))]
    players: Option<usize>,
    /// The short game: win by capturing, without having to stop every other player
    #[arg(long)]
    short: bool,
    /// Let k pieces travel any distance up to k
    #[arg(long)]
    up_to: bool,
    /// Draw after N plies without a capture [default: never; 200 in a match]
    #[arg(long, value_name = "N", value_parser = |text: &str| values::whole(text, 1..=Rules::MAX_DRAW_LIMIT))]
    draw_after: Option<u32>,
    /// Never draw, even in a match
    #[arg(long, conflicts_with = "draw_after")]
    no_draw: bool,
}

impl RuleArgs {
    fn refuse_for_reversi(&self) -> Result<()> {
        let given = [
            ("--players", self.players.is_some_and(|players| players != 2)),
            ("--short", self.short),
            ("--up-to", self.up_to),
            ("--draw-after", self.draw_after.is_some()),
        ];
        match given.iter().find(|option| option.1) {
            Some((option, _)) => bail!("{option} is a rule of Focus, not of Reversi"),
            None => Ok(()),
        }
    }

    /// `game` with these rules added to its own.
    fn apply(&self, game: Focus, usual_draw: Option<u32>) -> Result<Focus> {
        let (own, seats) = (game.rules(), game.seats());
        let players = self.players.unwrap_or(seats);
        ensure!(players == seats, "--players is {players}, but the position has {seats} piles");
        let rules = own.short(self.short || own.is_short()).up_to(self.up_to || own.is_up_to());
        let setup = match self.draw_after.or(own.draw_limit()).or(usual_draw) {
            Some(plies) if !self.no_draw => game.to_setup().rules(rules.draw_after(plies)?),
            _ => game.to_setup().rules(rules.no_draw()).quiet_plies(0),
        };
        setup.build().context("the position does not fit these rules")
    }
}

#[derive(Args, Clone, Debug)]
pub(crate) struct GameArgs {
    /// The game
    #[arg(ignore_case = true, required = true)]
    game: Option<GameName>,
    #[command(flatten)]
    pub start: StartArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

impl GameArgs {
    /// The game after `--moves`.
    pub(crate) fn history(&self) -> Result<History<AnyGame>> {
        self.history_for(2, None)
    }

    /// The same, with the seats and the draw rule that Focus has unless an option says otherwise.
    pub(crate) fn history_for(
        &self,
        usual_seats: usize,
        usual_draw: Option<u32>,
    ) -> Result<History<AnyGame>> {
        if self.game == Some(GameName::Reversi) {
            self.rules.refuse_for_reversi()?;
            return self.start.reversi();
        }
        let start = match &self.start.position {
            Some(text) => text.parse().context("--position")?,
            None => Focus::new(Rules::new(self.rules.players.unwrap_or(usual_seats.clamp(2, 4)))?),
        };
        self.start.play_from(self.rules.apply(start, usual_draw)?.into())
    }

    /// A start from a file, on this call's kernel and with its rules added.
    pub(crate) fn adopt(&self, start: AnyGame, usual_draw: Option<u32>) -> Result<AnyGame> {
        let start = match (self.game, start) {
            (None | Some(GameName::Reversi), AnyGame::Reversi(_)) => start,
            (None | Some(GameName::Focus), AnyGame::Focus(game)) => {
                self.rules.apply(game, usual_draw)?.into()
            }
            _ => bail!("it is a game of {}", start.name()),
        };
        Ok(start.with_kernel(self.start.kernel.get()))
    }
}
