//! Times the reading of game files. Every game is replayed, as the readers always do.

use boardgames_core::{Game, Reversi, reversi::Move};
use boardgames_records::{Format, Reader, Record, Writer, WthorNames};
use criterion::{Criterion, Throughput};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use std::{hint::black_box, time::Duration};

const GAMES: u16 = 10_000;

fn main() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let games: Vec<Vec<Move>> = (0..GAMES).map(|_| random_game(&mut rng)).collect();
    let archive = wthor(&games);
    let names = names();
    let read = |file| {
        let reader = Reader::new(file).expect("a known format").with_names(names.clone());
        reader.map(|game| game.expect("a legal game"))
    };
    let records: Vec<Record> = read(&archive[..]).collect();
    let texts = Format::WRITABLE.iter().map(|&format| (format, written(&records, format)));
    let files: Vec<_> = [(Format::Wthor, archive.clone())].into_iter().chain(texts).collect();

    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    let mut group = criterion.benchmark_group("records/read");
    group.throughput(Throughput::Elements(GAMES.into()));
    for (format, file) in &files {
        group.bench_function(format.name(), |bencher| {
            bencher.iter(|| read(&file[..]).for_each(|record| drop(black_box(record))));
        });
    }
    group.finish();
    criterion.final_summary();
}

fn random_game(rng: &mut Xoshiro256PlusPlus) -> Vec<Move> {
    let mut game = Reversi::new();
    let next = || game.legal_moves().choose(rng).copied().inspect(|&m| game.play_unchecked(m));
    std::iter::from_fn(next).collect()
}

fn header() -> Vec<u8> {
    [&[20, 25, 1, 1][..], &u32::from(GAMES).to_le_bytes(), &[0, 0, 0, 0, 8, 0, 24, 0]].concat()
}

fn wthor(games: &[Vec<Move>]) -> Vec<u8> {
    let mut file = header();
    for (index, game) in (0..GAMES).zip(games) {
        file.extend([index % 100, index % 1000, index / 10].iter().flat_map(|n| n.to_le_bytes()));
        file.extend([32, 32]);
        let squares = game.iter().filter_map(|m| m.square());
        let codes = squares.map(|square| 10 * square.row() + square.column() + 11);
        file.extend(codes.chain([0; 60]).take(60));
    }
    file
}

fn names() -> WthorNames {
    let file = |width: usize| {
        let entries =
            (0..1000).flat_map(|index| format!("Name {index:\0<0$}", width - 5).into_bytes());
        header().into_iter().chain(entries).collect::<Vec<u8>>()
    };
    let players = WthorNames::new().with_players(&file(20)[..]);
    players.and_then(|names| names.with_tournaments(&file(26)[..])).expect("sound name files")
}

fn written(records: &[Record], format: Format) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new(), format);
    records.iter().for_each(|record| writer.write(record).expect("a game of Reversi"));
    writer.finish().expect("a write to memory")
}
