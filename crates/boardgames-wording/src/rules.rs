//! How to play.

use crate::{counted, goals::focus_goal};
use boardgames_ai::{AnyGame, focus::Rules};

/// A topic, and a paragraph about it.
pub type Rule = (&'static str, String);

/// The rules that `game` is played under.
pub fn rules(game: &AnyGame) -> Vec<Rule> {
    game.as_focus().map_or_else(reversi_rules, |game| focus_rules(Some(game.rules())))
}

/// The rules of Reversi.
pub fn reversi_rules() -> Vec<Rule> {
    let rules = [
        ("Turns", "Black and White take turns to put down one disc of their colour."),
        (
            "Trapping",
            "The new disc must trap a straight line of the other colour, in any of the eight \
             directions, against a disc of your own. Every trapped line turns to your colour.",
        ),
        ("Passing", "With no such move you pass, and otherwise you may not."),
        (
            "Winning",
            "The game ends when neither player can move. More discs wins, and equal discs is a \
             draw. A disc in a corner can never be turned.",
        ),
        ("Notation", "A move is its square, such as f5: column f, row 5."),
    ];
    rules.map(|(topic, text)| (topic, text.into())).into()
}

/// The rules of Focus under these options, or with every option explained.
pub fn focus_rules(options: Option<Rules>) -> Vec<Rule> {
    let stop_short = "Pieces may go fewer squares than their count, so you also say how many \
                      to lift. 3d6-e6 lifts three.";
    let rules = [
        ("Stacks", Some("A stack belongs to the colour on top. One piece is a stack too.".into())),
        (
            "Moving",
            Some(
                "Pick one of your stacks, then a square left, right, up or down. The distance \
                 chooses the count: to go two squares, the top two pieces move. They jump over \
                 everything, and land on top of whatever is there."
                    .into(),
            ),
        ),
        (
            "Stopping short",
            match options {
                None => Some(format!("This is an option. {stop_short}")),
                Some(options) => options.is_up_to().then(|| stop_short.into()),
            },
        ),
        (
            "Capturing",
            Some(
                "A stack holds five pieces. Any more drop out from the bottom: yours go to your \
                 reserve, and the others are captured for good."
                    .into(),
            ),
        ),
        (
            "Reserve",
            Some("In place of a move, put a reserve piece on any square, even on a stack.".into()),
        ),
        (
            "Three players",
            options
                .is_none_or(|options| options.players() == 3)
                .then(|| "Each first puts a spare piece on an empty square.".into()),
        ),
        (
            "Winning",
            Some(
                "With no stack and no reserve you are skipped, until a piece of yours is \
                 uncovered. You win when nobody else can move."
                    .into(),
            ),
        ),
        ("Short game", short_game(options)),
        ("Draw", Some(draw(options))),
        ("Notation", Some("d6-f6 moves from d6 to f6, and @d4 places a piece on d4.".into())),
    ];
    rules.into_iter().filter_map(|(topic, text)| Some((topic, text?))).collect()
}

fn short_game(options: Option<Rules>) -> Option<String> {
    let warning = " Playing a reserve piece lowers that count of 10.";
    let Some(options) = options else {
        let [two, three, four] = [Rules::TWO_PLAYERS, Rules::THREE_PLAYERS, Rules::FOUR_PLAYERS]
            .map(|rules| focus_goal(rules.short(true)));
        return Some(format!(
            "This option adds a quicker way to win. With two players, {two}. With three, {three}. \
             With four, {four}.{warning}"
        ));
    };
    let warning = if options.players() > 2 { warning } else { "" };
    options.is_short().then(|| format!("You also win when you {}.{warning}", focus_goal(options)))
}

fn draw(options: Option<Rules>) -> String {
    let moves = match options.map(Rules::draw_limit) {
        None => "an agreed number of moves".into(),
        Some(Some(plies)) => counted(plies, "move"),
        Some(None) => return "This game cannot end in a draw.".into(),
    };
    format!("The game is drawn after {moves} in a row with no capture.")
}

/// The options in force, each as a short phrase.
pub fn variant(game: &AnyGame) -> Vec<String> {
    let Some(game) = game.as_focus() else { return Vec::new() };
    let rules = game.rules();
    let length = if rules.is_short() { "Short game" } else { "Full game" };
    let left = rules.draw_limit().map(|limit| limit - game.quiet_plies()).filter(|&left| left > 0);
    let draw = left.map(|left| format!("a draw in {} with no capture", counted(left, "move")));
    let stop_short = rules.is_up_to().then(|| "pieces may stop short".into());
    [Some(length.into()), stop_short, draw].into_iter().flatten().collect()
}
