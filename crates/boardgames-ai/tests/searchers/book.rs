use crate::support::*;
use boardgames_ai::*;

fn grown<G: Playable>(start: G, positions: usize) -> Book<G> {
    let mut book = Book::new(start).unwrap();
    book.grow(positions, &mut searcher(), &Limits::new().depth(2)).unwrap();
    book
}

fn searcher<G: Playable>() -> Opponent<G> {
    Opponent::strongest().seed(1).memory(1 << 20)
}

/// Every position of the book, by every order of moves, with what the book says of it.
fn contents(book: &Book<AnyGame>, game: AnyGame, plies: u32) -> Vec<ScoredMove<AnyMove>> {
    let moves = if plies == 0 { Vec::new() } else { book.moves(&game) };
    let below = moves.iter().flat_map(|it| contents(book, after(&game, it.get()), plies - 1));
    below.chain(moves.clone()).collect()
}

#[test]
fn a_book_of_either_game_reads_back_whole() {
    for start in starts() {
        let book = grown(start, 25);
        let again = Book::<AnyGame>::from_bytes(&book.to_bytes()).unwrap();
        assert_eq!((book.len(), again.len(), again.start()), (25, 25, &start));
        assert_eq!(contents(&again, start, 4), contents(&book, start, 4));
        assert_eq!(again.to_bytes(), book.to_bytes());
    }
}

#[test]
fn scores_are_backed_up_and_shared_by_mirror_images() {
    let book = grown(AnyGame::from(Reversi::new()), 40);
    let game = AnyGame::from(*reversi_after("f5").current());
    assert_eq!(book.moves(&game).len(), 3);
    for scored in book.moves(&game) {
        let reply = book.moves(&after(&game, scored.get()));
        assert!(reply.first().is_none_or(|it| it.score().to_f64() == -scored.score().to_f64()));
        assert_playable(&game, scored.line());
        for symmetry in Symmetry::ALL {
            let image = game.transformed_move(scored.get(), symmetry);
            let moves = book.moves(&game.transformed(symmetry));
            assert!(moves.iter().any(|it| (it.get(), it.score()) == (image, scored.score())));
        }
    }
    assert!(book.moves(&game)[0].line().len() > 2);
}

#[test]
fn the_seed_picks_among_moves_within_the_loss() {
    let (book, history) = (grown(Reversi::new(), 10), reversi_after("f5d6"));
    let moves = book.moves(history.current());
    for loss in [0.0, 3.0, 64.0] {
        let pick = |seed| {
            let mut opponent = Opponent::new(level(1)).seed(seed).book(book.clone().max_loss(loss));
            let report = opponent.think(&history, &Limits::new()).unwrap();
            assert_eq!((report.algorithm(), report.nodes()), (Algorithm::Book, 0));
            report.best_move()
        };
        let picked: Vec<_> = (0..60).map(pick).collect();
        assert_eq!(picked, (0..60).map(pick).collect::<Vec<_>>());
        for scored in &moves {
            let is_near = moves[0].score().to_f64() - scored.score().to_f64() <= loss + 0.001;
            assert_eq!(picked.contains(&scored.get()), is_near, "{scored:?} at {loss}");
        }
    }
    let (mut opponent, shallow) = (searcher().book(book.clone()), Limits::new().depth(1));
    assert_eq!(opponent.hint(&history, &shallow).unwrap().algorithm(), Algorithm::AlphaBeta);
    let beyond = wander(Reversi::new(), 20, 1);
    assert_eq!(opponent.think(&beyond, &shallow).unwrap().algorithm(), Algorithm::AlphaBeta);
    let error = searcher().book(book.max_loss(-1.0)).think(&history, &shallow).unwrap_err();
    assert!(error.to_string().contains("the book's loss"), "{error}");
}

#[test]
fn however_short_the_search_bad_moves_do_not_share_a_good_one_s_score() {
    let reversi = AnyGame::from(*reversi_after("f5d6c3d3c4f4").current());
    for (game, limits) in [
        (reversi, Limits::new().nodes(2)),
        (reversi, Limits::new().depth(6)),
        (Focus::default().into(), Limits::new().depth(4)),
    ] {
        let mut book = Book::new(game).unwrap();
        book.grow(1, &mut searcher(), &limits).unwrap();
        let moves = book.moves(&game);
        let like_the_third = moves.iter().filter(|it| it.score() == moves[2].score()).count();
        assert!(
            moves.len() == game.count_moves() && like_the_third <= moves.len() / 3,
            "{moves:?}"
        );
    }
}

#[test]
fn shards_and_played_games_add_to_a_book() {
    let (trunk, limits) = (grown(Reversi::new(), 12), Limits::new().depth(2));
    let mut whole = trunk.clone();
    for index in 1..=3 {
        let mut part = trunk.clone();
        part.grow_shard(10, (index, 3), &mut searcher(), &limits).unwrap();
        whole.merge(&part).unwrap();
    }
    // Two parts may meet in a transposition.
    assert!((39..=42).contains(&whole.len()), "{}", whole.len());

    let game = wander(Reversi::new(), 20, 2);
    whole.add_game(&game, 15, &mut searcher(), &limits).unwrap();
    let whole = Book::<Reversi>::from_bytes(&whole.to_bytes()).unwrap();
    let known = game.positions().iter().take_while(|game| !whole.moves(game).is_empty());
    assert_eq!(known.count(), 15);

    let (mut trunk, elsewhere) = (trunk, *game.current());
    let added = trunk.add_game(&elsewhere.into(), 5, &mut searcher(), &limits);
    assert!(matches!(added, Err(BookError::OtherStart)));
    assert!(matches!(trunk.merge(&grown(elsewhere, 1)), Err(BookError::OtherStart)));
    let stop = Cancel::new();
    stop.cancel();
    trunk.grow(5, &mut searcher(), &limits.cancel(&stop)).unwrap();
    assert_eq!(trunk.len(), 12);
}

#[test]
fn a_whole_book_of_your_own_game_plays_perfectly() {
    let start = Heaps::new([4, 3, 2], 2);
    let mut book = Book::new(start.clone()).unwrap();
    book.grow(1000, &mut judged_by(scrambled), &Limits::new().depth(1)).unwrap();
    let book = Book::from_bare_bytes(start.clone(), &book.to_bare_bytes()).unwrap();
    assert_eq!(book.moves(&start).len(), start.count_moves());
    for scored in book.moves(&start) {
        let value = minimax(&after(&start, scored.get()), Seat::FIRST, 9, 0, scrambled);
        assert_eq!(matches!(scored.score(), Score::Win(_)), value > 0.0, "{scored:?}");
    }
    let other = Book::from_bare_bytes(Heaps::new([1, 1, 1], 2), &book.to_bare_bytes());
    assert!(matches!(other, Err(BookError::Moves)));
    assert!(matches!(Book::new(Heaps { has_key: false, ..start }), Err(BookError::NoKey)));
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let file = grown(Reversi::new(), 4).to_bytes();
    let refusal = |file: &[u8]| Book::<Reversi>::from_bytes(file).unwrap_err();
    for place in 0..file.len() {
        let mut damaged = file.clone();
        damaged[place] ^= 2;
        match (place, refusal(&damaged), refusal(&file[..place])) {
            (..8, BookError::NotBook, BookError::NotBook) => {}
            (8..12, BookError::Version(_), BookError::Length { .. }) => {}
            (16..24, BookError::Length { .. }, BookError::Length { .. }) => {}
            (12.., BookError::Checksum, BookError::Length { .. }) => {}
            other => panic!("{other:?}"),
        }
    }
    assert!(matches!(Book::<Focus>::from_bytes(&file), Err(BookError::Start(_))));
}

#[cfg(feature = "reversi-book")]
#[test]
fn the_embedded_book_is_small_and_varies_play() {
    let book = Book::embedded();
    assert!(book.to_bytes().len() <= 1_000_000);
    let after_eleven_plies = |seed| {
        let (mut opponent, mut history) =
            (searcher().seed(seed).book(book.clone()), History::default());
        while history.ply() < 11 {
            let report = opponent.think(&history, &Limits::new().depth(1).top(1)).unwrap();
            history.play(report.best_move()).unwrap();
        }
        *history.current()
    };
    let reached: std::collections::HashSet<_> = (0..30).map(after_eleven_plies).collect();
    assert!(reached.len() >= 15, "{}", reached.len());
}
