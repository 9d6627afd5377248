//! Gives a game of your own, Connect Four, an opponent with ten levels.

use boardgames_ai::{
    AnyEvaluator, Game, Heuristic, Level, Opponent, Outcome, Playable, Seat, Status,
};
use std::{error::Error, fmt};

const COLUMNS: u32 = 7;
const ROWS: u32 = 6;
/// The bits from one column to the next. The spare ones keep lines from wrapping.
const STRIDE: u32 = 8;
const STEPS: [u32; 4] = [1, STRIDE - 1, STRIDE, STRIDE + 1];

#[derive(Clone)]
struct ConnectFour {
    discs: [u64; 2],
    mover: Seat,
}

impl ConnectFour {
    fn height(&self, column: u32) -> u32 {
        (((self.discs[0] | self.discs[1]) >> (column * STRIDE)) as u8).count_ones()
    }

    /// How many straight runs of `length` discs `seat` has.
    fn runs(&self, seat: Seat, length: u32) -> i32 {
        let own = self.discs[seat.index()];
        let along = |step: u32| (1..length).fold(own, |run, place| run & own >> (place * step));
        STEPS.iter().map(|&step| along(step).count_ones() as i32).sum()
    }
}

impl Game for ConnectFour {
    type Move = u32;

    fn seats(&self) -> usize {
        2
    }

    fn status(&self) -> Status {
        let last = self.mover.next(2);
        if self.runs(last, 4) > 0 {
            Status::Over(Outcome::win(last))
        } else if (self.discs[0] | self.discs[1]).count_ones() == COLUMNS * ROWS {
            Status::Over(Outcome::DRAW)
        } else {
            Status::Turn(self.mover)
        }
    }

    fn for_each_move(&self, f: impl FnMut(u32)) {
        if self.to_move().is_some() {
            (0..COLUMNS).filter(|&column| self.height(column) < ROWS).for_each(f);
        }
    }

    fn play_unchecked(&mut self, column: u32) {
        self.discs[self.mover.index()] |= 1 << (column * STRIDE + self.height(column));
        self.mover = self.mover.next(2);
    }

    /// Optional. With a key, alpha-beta keeps a table and MCTS reuses its tree.
    fn key(&self) -> Option<u64> {
        // Adding the filled squares to one side's gives each position its own number.
        Some(self.discs[0] + (self.discs[0] | self.discs[1]))
    }
}

/// With an empty `impl` the opponent would play by MCTS and random playouts.
impl Playable for ConnectFour {
    fn evaluator() -> AnyEvaluator<ConnectFour> {
        let lead = |game: &ConnectFour, seat: Seat| {
            let worth = |seat| game.runs(seat, 2) + 4 * game.runs(seat, 3);
            worth(seat) - worth(seat.next(2))
        };
        AnyEvaluator::new(Heuristic::new(lead).spread(8))
    }
}

impl fmt::Display for ConnectFour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in (0..ROWS).rev() {
            for square in (0..COLUMNS).map(|column| column * STRIDE + row) {
                let owner = self.discs.iter().position(|discs| discs >> square & 1 == 1);
                write!(f, " {}", owner.map_or('.', |seat| ['X', 'O'][seat]))?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = ConnectFour { discs: [0; 2], mover: Seat::FIRST };
    let mut players = [Opponent::new(Level::new(2)?), Opponent::new(Level::new(7)?)];
    while let Some(seat) = game.to_move() {
        let column = players[seat.index()].choose(&game)?;
        game.play(column)?;
    }
    let winner = game.outcome().and_then(Outcome::winner);
    println!(
        "{game}{}",
        winner.map_or("A draw.", |seat| ["Level 2 (X) wins.", "Level 7 (O) wins."][seat.index()])
    );
    Ok(())
}
