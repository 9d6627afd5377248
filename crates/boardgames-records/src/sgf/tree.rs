//! Walks a game's tree, and keeps the properties along its first branches.

use crate::text::Input;
use crate::{MAX_GAME_BYTES, Place, ReadError, ReadErrorKind};

/// Enough for a mark on every square after every move.
const MAX_VALUES: usize = 100_000;

/// One value of a property. A property with several values comes once for each.
pub(super) struct Property {
    /// In upper case.
    pub name: String,
    pub value: String,
    pub place: Place,
    /// The root is node 0.
    pub node: usize,
}

#[derive(Default)]
pub(super) struct MainLine {
    pub properties: Vec<Property>,
    pub has_variations: bool,
}

/// Whether the game that `bytes` starts with is SGF, and not GGF, which opens in the same way.
pub(crate) fn starts_here(bytes: &[u8]) -> bool {
    let head = String::from_utf8_lossy(bytes);
    let mut is_likely = false;
    for (before, value) in head.split(']').filter_map(|property| property.split_once('[')) {
        if before.contains(')') {
            break;
        }
        let name =
            identifier(before.trim_end().rsplit([';', ' ', '\n', '\r']).next().unwrap_or(""));
        match name.as_str() {
            "GM" => return value.trim().parse::<u32>().is_ok(),
            "BO" | "TY" => return false,
            "FF" | "SZ" | "AB" | "AW" => is_likely = true,
            "B" | "W" => is_likely |= before.contains(';') && !before.contains('('),
            _ => {}
        }
    }
    is_likely
}

/// Old files spell names out, as `GaMe`, and only the capitals count.
fn identifier(word: &str) -> String {
    let capitals: String = word.chars().filter(char::is_ascii_uppercase).collect();
    if capitals.is_empty() { word.to_ascii_uppercase() } else { capitals }
}

/// Reads from just after a game's `(` to its `)`.
pub(super) fn main_line(input: &mut Input) -> Result<MainLine, ReadError> {
    let (mut line, mut fault) = (MainLine::default(), None);
    let (mut budget, mut depth, mut nodes, mut is_main) = (MAX_GAME_BYTES, 1, 0_usize, true);
    let (mut word, mut name, mut place) = (String::new(), String::new(), input.place());
    while depth > 0 {
        if word.is_empty() {
            place = input.place();
        }
        match next_in_game(input, &mut budget)? {
            b'(' => (depth, line.has_variations) = (depth + 1, line.has_variations || !is_main),
            b')' => (depth, is_main) = (depth - 1, false),
            b';' => (nodes, name) = (nodes + 1, String::new()),
            b'[' => {
                if !word.is_empty() {
                    name = identifier(&std::mem::take(&mut word));
                    name.truncate(16);
                }
                let value = read_value(input, &mut budget)?;
                if name.is_empty() {
                    fault.get_or_insert(ReadError::malformed("this value has no name").at(place));
                } else if line.properties.len() == MAX_VALUES {
                    fault.get_or_insert_with(too_many_values);
                } else if is_main {
                    let (name, node) = (name.clone(), nodes.saturating_sub(1));
                    line.properties.push(Property { name, value, place, node });
                }
            }
            b']' => {
                fault.get_or_insert(ReadError::malformed("expected NAME[value]").at(place));
            }
            byte if byte.is_ascii_alphabetic() => word.push(byte.into()),
            _ => {}
        }
    }
    fault.map_or(Ok(line), Err)
}

fn too_many_values() -> ReadError {
    let reason = format!("its main line has more than the limit of {MAX_VALUES} values");
    ReadError::new(ReadErrorKind::TooLarge, reason)
}

fn read_value(input: &mut Input, budget: &mut usize) -> Result<String, ReadError> {
    let mut value = Vec::new();
    loop {
        match next_in_game(input, budget)? {
            b']' => return Ok(String::from_utf8_lossy(&value).into_owned()),
            // A line break that is escaped only wraps the text.
            b'\\' => value.extend(input.next_byte().filter(|&byte| byte != b'\n')),
            byte => value.push(byte),
        }
    }
}

/// Stops before the next game's root, so that a game cut short does not swallow it.
fn next_in_game(input: &mut Input, budget: &mut usize) -> Result<u8, ReadError> {
    *budget = budget.checked_sub(1).ok_or_else(ReadError::too_many_bytes)?;
    let at_root = matches!(input.peek(5), b"(;GM[" | b"(;FF[");
    let byte = if at_root { None } else { input.next_byte() };
    byte.ok_or_else(|| ReadError::malformed("the game is cut short: it has no closing \")\""))
}
