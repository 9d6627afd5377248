use super::{Focus, GREEN, Rules, SetupError, Square, Stack, color_of_letter};
use crate::Seat;

/// A builder for positions. Play need not be able to reach them.
///
/// ```
/// use boardgames_core::focus::{GREEN, RED, Rules, Setup, Stack};
/// use boardgames_core::Notation;
///
/// let game = Setup::new(Rules::TWO_PLAYERS)
///     .stack("d4".parse()?, Stack::single(GREEN))
///     .pile(RED, RED, 2)
///     .to_move(RED)
///     .build()?;
/// assert_eq!(game.position_text(), "4/6/8/8/3G4/8/6/4 R -/RR");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Setup {
    rules: Rules,
    stacks: [Stack; 64],
    piles: [[u8; 4]; 4],
    thirteenths: [bool; 4],
    mover: Seat,
    quiet: u32,
}

/// The squares from the top row down, for two, three and four players.
const STARTS: [&str; 3] = [
    "....GGRRGG.RRGGRR..GGRRGG..RRGGRR..GGRRGG.RRGGRR....",
    "....GGRRBB.BBGGRR..RRBBGG..GGRRBB..BBGGRR.RRBBGG....",
    "GGBRRRRBRBGGGGBRBRRRRRBRBRYGYGYYYYYGYGBBBBGYGYYYYGBB",
];

impl Setup {
    /// An empty board and empty piles, with Green to move.
    pub const fn new(rules: Rules) -> Setup {
        let (stacks, piles) = ([Stack::EMPTY; 64], [[0; 4]; 4]);
        Setup { rules, stacks, piles, thirteenths: [false; 4], mover: GREEN, quiet: 0 }
    }

    /// The start of a game, with Green to move.
    pub fn start(rules: Rules) -> Setup {
        let mut setup = Setup::new(rules);
        for (square, letter) in Square::all().zip(STARTS[rules.players() - 2].chars()) {
            setup =
                setup.stack(square, color_of_letter(letter).map_or(Stack::EMPTY, Stack::single));
        }
        Seat::all(3).fold(setup, |setup, seat| setup.thirteenth(seat, rules.players() == 3))
    }

    /// Changes the rules and moves no piece.
    pub const fn rules(self, rules: Rules) -> Setup {
        Setup { rules, ..self }
    }

    /// Puts `stack` on `square`, in place of what was there.
    pub const fn stack(mut self, square: Square, stack: Stack) -> Setup {
        self.stacks[square.index()] = stack;
        self
    }

    /// Sets how many pieces of `color` are in the pile of `holder`. Its own are its reserve.
    pub fn pile(mut self, holder: Seat, color: Seat, count: usize) -> Setup {
        self.piles[holder.index()][color.index()] = count.try_into().unwrap_or(u8::MAX);
        self
    }

    /// Sets whether a seat has yet to place its thirteenth piece.
    pub const fn thirteenth(mut self, seat: Seat, in_hand: bool) -> Setup {
        self.thirteenths[seat.index()] = in_hand;
        self
    }

    /// Sets the seat to move. In a position that is won, the winner takes its place.
    pub const fn to_move(self, mover: Seat) -> Setup {
        Setup { mover, ..self }
    }

    /// Sets how many plies have gone by without a capture, under a draw limit.
    pub const fn quiet_plies(self, quiet: u32) -> Setup {
        Setup { quiet, ..self }
    }

    /// Checks the position and builds it.
    ///
    /// # Errors
    ///
    /// The [`SetupError`] that says what is wrong with the pieces, the quiet plies or the turn.
    pub fn build(&self) -> Result<Focus, SetupError> {
        self.check_pieces()?;
        if self.quiet > self.rules.draw_limit().unwrap_or(0) {
            return Err(SetupError::QuietPlies(self.quiet));
        }
        let mut game = self.lay_out();
        let seats = Seat::all(self.rules.players());
        let mut at_goal = seats.clone().filter(|&seat| game.pile(seat).meets_goal(self.rules));
        let mut active = seats.filter(|&seat| game.can_move(seat));
        match ([at_goal.next(), at_goal.next()], [active.next(), active.next()]) {
            ([_, Some(_)], _) => return Err(SetupError::TwoWinners),
            (_, [None, _]) => return Err(SetupError::NobodyCanMove),
            ([Some(winner), _], _) | (_, [Some(winner), None]) => {
                game.give_turn(winner);
                game.turn.win();
            }
            _ if self.rules.draw_limit() == Some(self.quiet) => game.turn.draw(),
            _ if !game.can_move(self.mover) => return Err(SetupError::MoverStuck(self.mover)),
            _ => {}
        }
        Ok(game)
    }

    fn check_pieces(&self) -> Result<(), SetupError> {
        if self.rules.players() != 3 && self.thirteenths.contains(&true) {
            return Err(SetupError::Thirteenth);
        }
        for seat in Seat::all(4) {
            let on_board: usize = self.stacks.iter().map(|stack| stack.count(seat)).sum();
            let in_piles: usize = self.piles.iter().map(|pile| pile[seat.index()] as usize).sum();
            let pieces = on_board + in_piles + usize::from(self.thirteenths[seat.index()]);
            let takes_part = pieces > 0 || self.piles[seat.index()] != [0; 4] || self.mover == seat;
            if takes_part && seat.index() >= self.rules.players() {
                return Err(SetupError::Absent(seat));
            }
            if pieces > self.rules.pieces_each() {
                return Err(SetupError::TooManyPieces(seat));
            }
        }
        Ok(())
    }

    /// The position as it is given, unchecked and with the game going on.
    fn lay_out(&self) -> Focus {
        let mut game =
            Focus { piles: self.piles, quiet: self.quiet as u16, ..Focus::blank(self.rules) };
        Square::all().for_each(|square| game.put(square, self.stacks[square.index()]));
        for seat in Seat::all(4).filter(|seat| self.thirteenths[seat.index()]) {
            game.turn.toggle_thirteenth(seat);
        }
        game.give_turn(self.mover);
        game
    }
}

impl Focus {
    /// The start of a game, with Green to move.
    pub fn new(rules: Rules) -> Focus {
        Setup::start(rules).lay_out()
    }

    /// The start of a game in which `first` begins.
    ///
    /// # Errors
    ///
    /// [`SetupError::Absent`] if that seat does not play under `rules`.
    pub fn starting_with(rules: Rules, first: Seat) -> Result<Focus, SetupError> {
        Setup::start(rules).to_move(first).build()
    }

    /// This position as a [`Setup`], to be changed.
    pub fn to_setup(&self) -> Setup {
        Setup {
            rules: self.rules,
            stacks: self.stacks,
            piles: self.piles,
            thirteenths: [0, 1, 2, 3].map(|n| self.turn.has_thirteenth(super::color_of_bits(n))),
            mover: self.turn.mover(),
            quiet: self.quiet_plies(),
        }
    }

    /// This position with `seat` to move, out of turn.
    ///
    /// It shows what a seat threatens, and lets a search skip turns. `None` if that seat cannot
    /// move or the game is over.
    #[doc(alias = "null_move")]
    #[inline(always)]
    pub fn with_mover(&self, seat: Seat) -> Option<Focus> {
        let mut game = *self;
        game.give_turn(seat);
        (!self.turn.is_over() && self.can_move(seat)).then_some(game)
    }
}

impl Default for Focus {
    /// The start of the full game for two.
    fn default() -> Focus {
        Focus::new(Rules::TWO_PLAYERS)
    }
}
