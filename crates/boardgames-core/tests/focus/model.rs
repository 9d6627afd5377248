//! Focus written plainly, with arrays and a `Vec` of moves. It shares no code with the crate.

const LETTERS: &[u8; 4] = b"GRBY";

/// A row from the top and a column from the left.
pub type Place = (i8, i8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Slide { from: Place, to: Place, count: u8 },
    Drop(Place),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    /// From the bottom.
    pieces: [u8; 5],
    height: u8,
}

impl Cell {
    pub fn pieces(&self) -> &[u8] {
        &self.pieces[..self.height as usize]
    }

    fn push(&mut self, piece: u8) {
        self.pieces[self.height as usize] = piece;
        self.height += 1;
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Model {
    pub cells: [[Cell; 8]; 8],
    /// By holder, then by colour.
    pub piles: [[u8; 4]; 4],
    pub thirteenth: [bool; 4],
    pub players: usize,
    /// The seat to move, or the winner.
    pub mover: usize,
    pub won: bool,
    pub quiet: u32,
    short: bool,
    up_to: bool,
    draw: Option<u32>,
}

fn on_board((row, column): Place) -> bool {
    let inside = (0..8).contains(&row) && (0..8).contains(&column);
    inside && row.min(7 - row) + column.min(7 - column) >= 2
}

fn places() -> impl Iterator<Item = Place> {
    (0..8).flat_map(|row| (0..8).map(move |column| (row, column))).filter(|&place| on_board(place))
}

fn colour(letter: u8) -> usize {
    LETTERS.iter().position(|&known| known == letter.to_ascii_uppercase()).expect("a colour")
}

impl Model {
    /// Reads the well-formed text of an unfinished position.
    pub fn parse(text: &str) -> Model {
        let fields: Vec<&str> = text.split_whitespace().collect();
        let mut model = Model { mover: colour(fields[1].as_bytes()[0]), ..Model::default() };
        let places: Vec<Place> = places().collect();
        let (mut next, mut in_stack) = (0, false);
        for letter in fields[0].bytes() {
            match letter {
                b'/' => {}
                b'(' => in_stack = true,
                b')' => (next, in_stack) = (next + 1, false),
                b'1'..=b'8' => next += (letter - b'0') as usize,
                _ => {
                    model.cell_mut(places[next]).push(colour(letter) as u8);
                    next += usize::from(!in_stack);
                }
            }
        }
        for (holder, pile) in fields[2].split('/').enumerate() {
            model.players += 1;
            model.thirteenth[holder] = pile.bytes().any(|letter| letter.is_ascii_lowercase());
            for letter in pile.bytes().filter(u8::is_ascii_uppercase) {
                model.piles[holder][colour(letter)] += 1;
            }
        }
        let number = |name| fields.iter().find_map(|field| field.strip_prefix(name)?.parse().ok());
        (model.short, model.up_to) = (fields.contains(&"short"), fields.contains(&"up-to"));
        (model.draw, model.quiet) = (number("draw="), number("quiet=").unwrap_or(0));
        model
    }

    pub fn is_over(&self) -> bool {
        self.won || self.draw == Some(self.quiet)
    }

    pub fn moves(&self) -> Vec<Action> {
        let mut moves = Vec::with_capacity(128);
        if self.is_over() {
            return moves;
        }
        if self.thirteenth[self.mover] {
            moves.extend(places().filter(|&to| self.cell(to).height == 0).map(Action::Drop));
            return moves;
        }
        for row in 0..8 {
            for column in 0..8 {
                if self.owns(self.mover, (row, column)) {
                    self.add_slides((row, column), &mut moves);
                }
            }
        }
        if self.piles[self.mover][self.mover] > 0 {
            moves.extend(places().map(Action::Drop));
        }
        moves
    }

    pub fn play(&mut self, action: Action) {
        let mover = self.mover;
        self.quiet += u32::from(self.draw.is_some());
        match action {
            Action::Drop(to) => {
                if !std::mem::take(&mut self.thirteenth[mover]) {
                    self.piles[mover][mover] -= 1;
                }
                self.land(mover as u8, to);
            }
            Action::Slide { from, to, count } => {
                let source = *self.cell(from);
                self.cell_mut(from).height -= count;
                for &piece in &source.pieces()[(source.height - count) as usize..] {
                    self.land(piece, to);
                }
            }
        }
        let mut others = (1..self.players).map(|step| (mover + step) % self.players);
        match others.find(|&seat| self.can_move(seat)) {
            Some(next) if !self.at_goal(mover) => self.mover = next,
            _ => self.won = true,
        }
    }

    pub fn perft(&self, depth: u32) -> u64 {
        if depth == 0 || self.is_over() {
            return 1;
        }
        let moves = self.moves();
        if depth == 1 {
            return moves.len() as u64;
        }
        let after = |action| {
            let mut next = *self;
            next.play(action);
            next.perft(depth - 1)
        };
        moves.into_iter().map(after).sum()
    }

    fn cell(&self, (row, column): Place) -> &Cell {
        &self.cells[row as usize][column as usize]
    }

    fn cell_mut(&mut self, (row, column): Place) -> &mut Cell {
        &mut self.cells[row as usize][column as usize]
    }

    fn owns(&self, seat: usize, place: Place) -> bool {
        self.cell(place).pieces().last() == Some(&(seat as u8))
    }

    fn add_slides(&self, from: Place, moves: &mut Vec<Action>) {
        for count in 1..=self.cell(from).height {
            for distance in if self.up_to { 1 } else { count as i8 }..=count as i8 {
                for (down, right) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
                    let to = (from.0 + down * distance, from.1 + right * distance);
                    if on_board(to) {
                        moves.push(Action::Slide { from, to, count });
                    }
                }
            }
        }
    }

    fn land(&mut self, piece: u8, to: Place) {
        if self.cell(to).height == 5 {
            let cell = self.cell_mut(to);
            let bottom = cell.pieces[0] as usize;
            cell.pieces.copy_within(1.., 0);
            cell.height -= 1;
            self.piles[self.mover][bottom] += 1;
            if bottom != self.mover {
                self.quiet = 0;
            }
        }
        self.cell_mut(to).push(piece);
    }

    fn can_move(&self, seat: usize) -> bool {
        self.thirteenth[seat]
            || self.piles[seat][seat] > 0
            || places().any(|place| self.owns(seat, place))
    }

    fn at_goal(&self, seat: usize) -> bool {
        let pile = self.piles[seat];
        let ten = pile.iter().sum::<u8>() >= 10;
        self.short
            && match self.players {
                2 => pile[1 - seat] >= 6,
                3 => ten,
                _ => ten || (0..4).all(|colour| colour == seat || pile[colour] >= 2),
            }
    }
}
