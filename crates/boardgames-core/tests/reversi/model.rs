//! Reversi on an array, as plainly as it can be written.

const EMPTY: char = '-';
pub const PASS: usize = 64;

#[derive(Clone, Debug)]
pub struct Model {
    pub cells: [char; 64],
    pub mover: char,
}

impl Model {
    pub fn text(&self) -> String {
        format!("{} {}", String::from_iter(self.cells), self.mover)
    }

    fn other(&self) -> char {
        if self.mover == 'X' { 'O' } else { 'X' }
    }

    /// The squares that a disc on `square` would turn, in order.
    pub fn flips(&self, square: usize) -> Vec<usize> {
        let mut flips = Vec::new();
        if square == PASS || self.cells[square] != EMPTY {
            return flips;
        }
        for (down, right) in [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
        {
            let ray = (1..)
                .map(|steps| (square as i32 / 8 + steps * down, square as i32 % 8 + steps * right))
                .take_while(|(row, column)| (0..8).contains(row) && (0..8).contains(column))
                .map(|(row, column)| (row * 8 + column) as usize);
            let length = ray.clone().take_while(|&at| self.cells[at] == self.other()).count();
            if ray.clone().nth(length).is_some_and(|end| self.cells[end] == self.mover) {
                flips.extend(ray.take(length));
            }
        }
        flips.sort();
        flips
    }

    fn placements(&self) -> Vec<usize> {
        (0..64).filter(|&square| !self.flips(square).is_empty()).collect()
    }

    pub fn moves(&self) -> Vec<usize> {
        let placements = self.placements();
        if placements.is_empty() && !self.after(PASS).placements().is_empty() {
            return vec![PASS];
        }
        placements
    }

    pub fn after(&self, square: usize) -> Model {
        let mut cells = self.cells;
        if square != PASS {
            for changed in self.flips(square).into_iter().chain([square]) {
                cells[changed] = self.mover;
            }
        }
        Model { cells, mover: self.other() }
    }

    pub fn margin(&self) -> i32 {
        let count = |letter| self.cells.iter().filter(|&&cell| cell == letter).count() as i32;
        match count('X') - count('O') {
            0 => 0,
            lead if lead > 0 => lead + count(EMPTY),
            lead => lead - count(EMPTY),
        }
    }
}
