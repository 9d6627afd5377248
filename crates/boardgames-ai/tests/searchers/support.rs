//! A small game, a plain evaluation and plain minimax to compare the searchers with.

use boardgames_ai::focus::Rules;
use boardgames_ai::*;
use proptest::test_runner::{Config, RngSeed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Take one to three stones from one of three heaps. Taking three earns another turn, so seats do
/// not alternate. Whoever takes the last stone wins.
#[derive(Clone, Debug)]
pub struct Heaps {
    pub stones: [u8; 3],
    pub seats: usize,
    pub mover: Seat,
    pub has_key: bool,
}

impl Heaps {
    pub fn new(stones: [u8; 3], seats: usize) -> Heaps {
        Heaps { stones, seats, mover: Seat::FIRST, has_key: true }
    }
}

impl Game for Heaps {
    type Move = (usize, u8);

    fn seats(&self) -> usize {
        self.seats
    }

    fn status(&self) -> Status {
        match self.stones {
            [0, 0, 0] => Status::Over(Outcome::win(self.mover)),
            _ => Status::Turn(self.mover),
        }
    }

    fn for_each_move(&self, mut f: impl FnMut((usize, u8))) {
        for heap in 0..3 {
            (1..=self.stones[heap].min(3)).for_each(|count| f((heap, count)));
        }
    }

    fn play_unchecked(&mut self, (heap, count): (usize, u8)) {
        self.stones[heap] -= count;
        if count < 3 && self.stones != [0; 3] {
            self.mover = self.mover.next(self.seats);
        }
    }

    fn key(&self) -> Option<u64> {
        let [a, b, c] = self.stones;
        let bytes = [a, b, c, self.mover.index() as u8, self.seats as u8, 0, 0, 0];
        self.has_key.then_some(u64::from_le_bytes(bytes))
    }
}

impl Playable for Heaps {}

/// Either game, with nothing inlined. A searcher for the game itself is compiled for each kernel,
/// and takes far longer to build.
#[derive(Clone, Debug)]
pub struct Opaque(pub AnyGame);

impl Game for Opaque {
    type Move = AnyMove;

    fn seats(&self) -> usize {
        self.0.seats()
    }

    #[inline(never)]
    fn status(&self) -> Status {
        self.0.status()
    }

    fn for_each_move(&self, mut f: impl FnMut(AnyMove)) {
        #[inline(never)]
        fn each(game: &AnyGame, f: &mut dyn FnMut(AnyMove)) {
            game.for_each_move(f);
        }
        each(&self.0, &mut f);
    }

    #[inline(never)]
    fn count_moves(&self) -> usize {
        self.0.count_moves()
    }

    #[inline(never)]
    fn is_legal(&self, m: AnyMove) -> bool {
        self.0.is_legal(m)
    }

    #[inline(never)]
    fn play_unchecked(&mut self, m: AnyMove) {
        self.0.play_unchecked(m);
    }

    #[inline(never)]
    fn key(&self) -> Option<u64> {
        self.0.key()
    }

    #[inline(never)]
    fn repetition_key(&self) -> Option<u64> {
        self.0.repetition_key()
    }
}

/// A history that starts at `game`.
pub fn opaque(game: impl Into<AnyGame>) -> History<Opaque> {
    History::new(Opaque(game.into()))
}

/// Scores nothing, and borrows the solver.
#[derive(Clone, Default)]
pub struct Indifferent {
    pub solver: reversi::Solver,
    /// With this it takes over at once, but solves only the last few squares. With more it keeps
    /// nothing, as if its table were too small, and notes here how many steps it took.
    pub vain_steps: Option<Arc<Mutex<Vec<u64>>>>,
}

impl Evaluator<Reversi> for Indifferent {
    type State = ();

    fn score(&mut self, _: &(), _: &Reversi, _: Seat) -> Result<i32, EvalError> {
        Ok(0)
    }

    fn final_score(&self, outcome: Outcome, seat: Seat) -> Option<i32> {
        self.vain_steps.as_ref().and(outcome.margin_for(seat))
    }

    fn handover(&self, game: &Reversi) -> Option<Handover> {
        match self.vain_steps {
            Some(_) => Some(Handover::new(60, 1)),
            None => self.solver.handover(game),
        }
    }

    fn solve(
        &mut self,
        game: &Reversi,
        task: &mut SolveTask<reversi::Move>,
    ) -> Result<Option<Proof<reversi::Move>>, EvalError> {
        let Some(log) = self.vain_steps.as_ref().filter(|_| game.empty_squares().len() > 7) else {
            return self.solver.take_over(game, task, 1);
        };
        let steps = std::iter::repeat_with(|| std::thread::sleep(Duration::from_micros(100)));
        let steps = steps.take_while(|()| task.control().spend(1)).count();
        log.lock().unwrap().push(steps as u64);
        Ok(None)
    }
}

pub type Scorer<G> = fn(&G, Seat) -> i32;

/// One evaluator type for each game keeps the tests quick to compile.
pub fn judged_by<G: Game>(score: Scorer<G>) -> Opponent<G> {
    Opponent::with_evaluator(Heuristic::new(score)).memory(1 << 20).seed(1)
}

/// Arbitrary but fixed scores, which leave a faulty search nowhere to hide.
pub fn scrambled<G: Game>(game: &G, seat: Seat) -> i32 {
    let text = (game.key().unwrap_or(game.count_moves() as u64)) ^ seat.index() as u64;
    (text.wrapping_mul(0x2545_f491_4f6c_dd1d) >> 56) as i32 - 128
}

/// What each point of a margin adds to a win's value in [`minimax`].
const POINT: f64 = 1000.0;

/// Whether a reported score is the one for a `value` of [`minimax`].
pub fn is_score_for(scored: &ScoredMove<impl Copy>, value: f64) -> bool {
    let points = ((value.abs() - Score::Win(0).to_f64()) / POINT).ceil().max(0.0).copysign(value);
    let is_margin = scored.is_exact() && points != 0.0;
    scored.score().to_f64() == if is_margin { points } else { value - POINT * points }
}

/// The value for `hero` when all others play against it, with no pruning.
pub fn minimax<G: Game>(game: &G, hero: Seat, depth: u32, ply: u32, score: Scorer<G>) -> f64 {
    let mover = match game.status() {
        Status::Over(outcome) if outcome.is_draw() => return 0.0,
        Status::Over(outcome) => {
            let win =
                Score::Win(ply).to_f64() + POINT * f64::from(outcome.margin().unwrap_or(0).abs());
            return if outcome.winners().contains(hero) { win } else { -win };
        }
        Status::Turn(mover) => mover,
    };
    if depth == 0 {
        let is_the_rivals_view = game.seats() == 2 && mover != hero;
        return f64::from(if is_the_rivals_view { -score(game, mover) } else { score(game, hero) });
    }
    let values = game.legal_moves().into_iter();
    let values = values.map(|m| minimax(&after(game, m), hero, depth - 1, ply + 1, score));
    values.reduce(if mover == hero { f64::max } else { f64::min }).unwrap()
}

pub fn after<G: Game>(game: &G, m: G::Move) -> G {
    let mut next = game.clone();
    next.play(m).unwrap();
    next
}

/// Up to `plies` random moves from `start`, stopping short of the end.
pub fn wander<G: Game>(start: G, plies: usize, seed: u64) -> History<G> {
    let (mut history, mut random) = (History::new(start), RandomPlayer::new(seed));
    for _ in 0..plies {
        let m = random.choose(history.current()).unwrap();
        if after(history.current(), m).outcome().is_none() {
            history.play(m).unwrap();
        }
    }
    history
}

/// Reversi, then Focus for two, three and four.
pub fn starts() -> [AnyGame; 4] {
    let focus = |players| Focus::new(Rules::new(players).unwrap().short(true)).into();
    [Reversi::new().into(), focus(2), focus(3), focus(4)]
}

pub fn reversi_after(moves: &str) -> History<Reversi> {
    let mut history = History::default();
    history.play_text(moves).unwrap();
    history
}

pub fn level(number: u8) -> Level {
    Level::new(number).unwrap()
}

pub fn assert_playable<G: Game>(game: &G, line: &[G::Move]) {
    line.iter().fold(game.clone(), |game, &m| after(&game, m));
}

/// `refusal` reads a weights file, and gives its error.
pub fn assert_damage_is_named(file: &[u8], refusal: fn(&[u8]) -> Option<WeightsError>) {
    let with_flip_at = |place: usize| {
        let mut file = file.to_vec();
        file[place] ^= 2;
        refusal(&file)
    };
    assert!(matches!(with_flip_at(0), Some(WeightsError::NotWeights { .. })));
    assert_eq!(with_flip_at(9), Some(WeightsError::Version(512 + u32::from(file[8]))));
    for place in [12, 15, 16, 60, 64, file.len() / 2, file.len() - 1] {
        assert_eq!(with_flip_at(place), Some(WeightsError::Checksum), "byte {place}");
    }
    for length in [8, 13, 63, file.len() - 1] {
        let error = refusal(&file[..length]);
        assert!(matches!(error, Some(WeightsError::Length { found, .. }) if found == length));
        assert_eq!(error.unwrap().to_string().ends_with("within its header"), length < 64);
    }
}
