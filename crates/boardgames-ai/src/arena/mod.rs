//! Seeded matches between any players, which also serve as self-play.

mod evidence;
mod played;
mod player;
mod sprt;
mod standing;

pub use evidence::Evidence;
pub use played::{PlayedGame, Termination, Turn};
pub use player::{Choice, Player, PlayerError, RandomPlayer};
pub use sprt::{Hypothesis, Sprt};
pub use standing::Standing;

use crate::error::SearchError;
use crate::hash::mix;
use boardgames_core::{Game, History, MAX_SEATS};

/// A match. In each round one opening is played once from every seat, and every game has a seed
/// of its own.
///
/// If there are fewer players than seats, the last one takes the rest, so one alone plays itself.
///
/// ```
/// use boardgames_ai::{Arena, Level, Opponent, Player, RandomPlayer, Reversi};
///
/// let mut players: [Box<dyn Player<Reversi>>; 2] =
///     [Box::new(Opponent::new(Level::new(4)?)), Box::new(RandomPlayer::new(0))];
/// let standings = Arena::new(Reversi::new()).games(10).seed(1).run(&mut players)?;
/// let (elo, error) = standings[0].elo();
/// println!("{elo:+.0} ± {error:.0}");
/// assert!(standings[0].wins > standings[1].wins);
/// # Ok::<(), boardgames_ai::SearchError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
#[doc(alias = "match", alias = "tournament")]
pub struct Arena<G: Game> {
    openings: Vec<History<G>>,
    random_plies: usize,
    games: u64,
    seed: u64,
    max_plies: usize,
    shard: (u64, u64),
    sprt: Option<Sprt>,
}

impl<G: Game> Arena<G> {
    /// The most games in a match.
    pub const MAX_GAMES: u64 = 1_000_000_000_000;
    /// The most plies in a game, and the default limit.
    pub const MAX_PLIES: usize = 100_000;

    /// A match of 100 games from `start`, with seed 0.
    ///
    /// Players that leave nothing to chance then repeat a few games: add
    /// [`random_plies`](Arena::random_plies) to measure them.
    pub fn new(start: G) -> Arena<G> {
        Arena::from_openings([History::new(start)])
    }

    /// A match that goes through these openings in turn, from a place that the seed picks.
    pub fn from_openings(openings: impl IntoIterator<Item = History<G>>) -> Arena<G> {
        let openings = openings.into_iter().collect();
        Arena {
            openings,
            random_plies: 0,
            games: 100,
            seed: 0,
            max_plies: Self::MAX_PLIES,
            shard: (1, 1),
            sprt: None,
        }
    }

    /// Plays this many games. A multiple of the seats is fairest.
    pub fn games(self, games: u64) -> Arena<G> {
        Arena { games, ..self }
    }

    /// Sets the seed from which every game's follows.
    pub fn seed(self, seed: u64) -> Arena<G> {
        Arena { seed, ..self }
    }

    /// Varies the games by adding this many random moves to each opening.
    pub fn random_plies(self, random_plies: usize) -> Arena<G> {
        Arena { random_plies, ..self }
    }

    /// Draws a game that is not over after this many plies, the opening's included.
    pub fn max_plies(self, max_plies: usize) -> Arena<G> {
        Arena { max_plies, ..self }
    }

    /// Plays only part `part`, from 1, of `parts`. The parts' games together are the whole match.
    pub fn shard(self, part: u64, parts: u64) -> Arena<G> {
        Arena { shard: (part, parts), ..self }
    }

    /// Ends the match after the first round that gives `test` a verdict on the first player.
    ///
    /// [`games`](Arena::games) is then the cap. One shard of several plays all of its games.
    pub fn sprt(self, test: Sprt) -> Arena<G> {
        Arena { sprt: Some(test), ..self }
    }

    /// Plays the match, and gives each player's results in the order of `players`.
    ///
    /// # Errors
    ///
    /// As [`stream`](Arena::stream). A player's own error only forfeits a game.
    pub fn run<P: Player<G>>(&self, players: &mut [P]) -> Result<Vec<Standing>, SearchError> {
        let mut games = self.stream(players)?;
        games.by_ref().for_each(drop);
        Ok(games.standings)
    }

    /// The games one by one, each played when it is asked for.
    ///
    /// # Errors
    ///
    /// [`SearchError::OutOfRange`] if there is no opening, the openings differ in their seats,
    /// there is no player or more than seats, or a setting is past its limit.
    pub fn stream<'a, P: Player<G>>(
        &'a self,
        players: &'a mut [P],
    ) -> Result<Games<'a, G, P>, SearchError> {
        SearchError::check_range(
            "the number of openings",
            self.openings.len(),
            1..=u32::MAX as usize,
        )?;
        let seats = self.openings[0].start().seats();
        SearchError::check_range("the number of seats", seats, 2..=MAX_SEATS)?;
        for opening in &self.openings {
            SearchError::check_range(
                "every opening's seats",
                opening.start().seats(),
                seats..=seats,
            )?;
        }
        SearchError::check_range("the number of players", players.len(), 1..=seats)?;
        SearchError::check_range("the number of games", self.games, 1..=Self::MAX_GAMES)?;
        SearchError::check_range("the most plies", self.max_plies, 1..=Self::MAX_PLIES)?;
        SearchError::check_range("the random plies", self.random_plies, 0..=Self::MAX_PLIES)?;
        let (part, parts) = self.shard;
        SearchError::check_range("the number of shards", parts, 1..=Self::MAX_GAMES)?;
        SearchError::check_range("the shard", part, 1..=parts)?;
        let edge =
            |part: u64| (u128::from(self.games) * u128::from(part) / u128::from(parts)) as u64;
        let last = players.len() - 1;
        let standings = (0..=last)
            .map(|player| Standing::new(if player == last { seats - last } else { 1 }, seats));
        Ok(Games {
            arena: self,
            numbers: edge(part - 1)..edge(part),
            standings: standings.collect(),
            evidence: Evidence::default(),
            sprt: self.sprt.filter(|_| parts == 1),
            players,
        })
    }

    /// Game `number` at the end of its opening, with its players seated.
    fn set_up(&self, number: u64, players: usize) -> PlayedGame<G> {
        let seats = self.openings[0].start().seats();
        let (round, turn) = (number / seats as u64, (number % seats as u64) as usize);
        let first = mix(self.seed, u64::MAX) >> 32;
        let mut history =
            self.openings[((first + round) % self.openings.len() as u64) as usize].clone();
        let mut random = RandomPlayer::new(mix(!self.seed, round));
        for _ in 0..self.random_plies {
            if random.choose(history.current()).is_none_or(|m| history.play(m).is_err()) {
                break;
            }
        }
        // Every other round goes the other way about, so that nobody always follows
        // the same player.
        let place =
            |seat: usize| if round % 2 == 0 { seat + seats - turn } else { turn + seats - seat };
        let seating = (0..seats).map(|seat| (place(seat) % seats).min(players - 1)).collect();
        PlayedGame {
            number,
            seating,
            history,
            turns: Vec::new(),
            termination: Termination::Finished,
        }
    }
}

/// The games of a match, from [`Arena::stream`].
#[derive(Debug)]
#[must_use = "games are played only as they are asked for"]
pub struct Games<'a, G: Game, P> {
    arena: &'a Arena<G>,
    players: &'a mut [P],
    numbers: std::ops::Range<u64>,
    standings: Vec<Standing>,
    evidence: Evidence,
    sprt: Option<Sprt>,
}

impl<G: Game, P> Games<'_, G, P> {
    /// Each player's results so far.
    pub fn standings(&self) -> &[Standing] {
        &self.standings
    }
}

impl<G: Game, P: Player<G>> Iterator for Games<'_, G, P> {
    type Item = PlayedGame<G>;

    fn next(&mut self) -> Option<PlayedGame<G>> {
        let number = self.numbers.next()?;
        let mut game = self.arena.set_up(number, self.players.len());
        game.termination =
            game.play(self.players, mix(self.arena.seed, number), self.arena.max_plies);
        let seats = game.seating.len();
        self.evidence.add(number, seats, Evidence::digest(&game));
        for (player, standing) in self.standings.iter_mut().enumerate() {
            standing.record(&game, player);
            self.evidence.apply(player, standing);
        }
        let ends_round = (number + 1).is_multiple_of(seats as u64);
        if ends_round && self.sprt.is_some_and(|test| test.verdict(&self.standings[0]).is_some()) {
            self.numbers = 0..0;
        }
        Some(game)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let (fewest, most) = self.numbers.size_hint();
        (if self.sprt.is_some() { 0 } else { fewest }, most)
    }
}
