use crate::{ENDING, Result};
use boardgames_ai::*;
use std::time::{Duration, Instant};

const _: () = assert!(Limits::MAX_DEPTH >= 128 && Limits::MAX_NODES >= 10u64.pow(15));
const _: () = assert!(Settings::MAX_THREADS >= 1024 && Settings::MAX_MEMORY >= 1 << 40);
const _: () = assert!(Settings::MIN_MEMORY <= 64 << 10);

#[test]
fn levels_and_settings() -> Result {
    assert!(Level::all().map(Level::get).take(10).eq(1..=10));
    assert_eq!([Level::new(1)?, "1".parse()?, 1.try_into()?], [Level::MIN; 3]);
    for algorithm in [Algorithm::AlphaBeta, Algorithm::BestReply, Algorithm::Mcts] {
        assert!(Algorithm::ALL.contains(&algorithm.name().parse()?));
    }
    let opponent =
        Opponent::<Focus>::strongest().level(Level::MIN).seed(7).algorithm(Algorithm::Mcts);
    let opponent = opponent.threads(2).memory(1 << 20).selective(false);
    let mut opponent = opponent.root_noise(0.3, 0.25).temperature(1.0);
    opponent.settings_mut().threads = 3;
    let stored: Settings = serde_json::from_str(&serde_json::to_string(opponent.settings())?)?;
    stored.check()?;
    let again = Opponent::<Focus>::from(Focus::evaluator()).with_settings(stored);
    let Settings {
        level,
        seed,
        algorithm,
        threads,
        memory,
        selective,
        root_noise,
        temperature,
        ..
    } = *again.settings();
    assert_eq!((level, seed, algorithm), (Some(Level::MIN), Some(7), Some(Algorithm::Mcts)));
    assert_eq!((threads, memory, selective), (3, 1 << 20, false));
    assert_eq!((root_noise, temperature), (Some((0.3, 0.25)), 1.0));
    Ok(())
}

#[test]
fn limits_and_reports() -> Result {
    let (hour, stop) = (Duration::from_secs(3600), Cancel::new());
    let limits = Limits::new().depth(60).nodes(1 << 30).time(hour).deadline(Instant::now() + hour);
    let limits = limits.clock(hour, Duration::ZERO).cancel(&stop).top(1).every_move();
    limits.check()?;
    let history = History::new(ENDING.parse::<Reversi>()?);
    let mut opponent =
        Opponent::strongest().on_progress(|report| assert!(!report.line().is_empty()));
    assert!(
        history.current().is_legal(opponent.spawn_hint(&history, &limits)?.wait()?.best_move())
    );
    let report: Report<reversi::Move> = opponent.hint(&history, &limits)?;
    assert!(
        report.is_exact() && report.depth() > 0 && report.nodes() > 0 && report.elapsed() < hour
    );
    assert_eq!((report.algorithm(), report.score()), (Algorithm::AlphaBeta, Score::Points(12.0)));
    let best: &ScoredMove<_> = &report.moves()[0];
    assert_eq!(
        (best.get(), best.line(), best.score()),
        (report.best_move(), report.line(), report.score())
    );
    assert_eq!((best.chance(), best.is_exact(), best.visits()), (1.0, true, None));
    assert!(Score::Win(3).to_f64() > Score::Loss(3).to_f64());
    stop.cancel();
    assert!(stop.is_cancelled());
    Ok(())
}

#[test]
fn thinking_without_blocking() -> Result {
    fn is_awaitable<T>(
        _: &(impl Future<Output = std::result::Result<T, SearchError>> + Send + Unpin),
    ) {
    }

    let (history, endless) = (History::<Reversi>::default(), Limits::new().unbounded());
    let mut opponent = Opponent::strongest().executor(|job| drop(std::thread::spawn(job)));
    let mut thinking: Thinking<Reversi> = opponent.spawn(&history, &endless)?;
    is_awaitable(&thinking);
    assert!(
        thinking.try_take().is_none() && thinking.progress().is_none_or(|news| !news.is_exact())
    );
    thinking.cancel();
    let mut slices: Slices<Reversi> = opponent.sliced(&history, &endless)?;
    assert!(slices.run(Duration::from_millis(1)).is_none());
    let pondering = opponent.ponder(&history)?;
    let thought = opponent.think(&history, &Limits::new().nodes(100));
    opponent.forget();
    for report in [thinking.wait(), slices.finish(), pondering.wait(), thought] {
        history.current().check(report?.best_move())?;
    }
    Ok(())
}
