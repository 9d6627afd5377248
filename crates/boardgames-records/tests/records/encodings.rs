use crate::*;
use boardgames_core::Seat;
use boardgames_records::{Format, Participant, ReadErrorKind, Writer};
use encoding_rs::{EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252};
use std::io::{self, Read};

/// Long enough to cross the reader's buffer, with a name that is not ASCII.
fn sample(format: Format) -> String {
    let record = one(WIPE_OUT).with_player(Seat::FIRST, Participant::person().with_name("Björn"));
    let mut writer = Writer::new(Vec::new(), format);
    (0..400).for_each(|_| writer.write(&record).unwrap());
    String::from_utf8(writer.finish().unwrap()).unwrap()
}

fn games(bytes: impl Read) -> Vec<Record> {
    Reader::new(bytes).unwrap().map(Result::unwrap).collect()
}

#[test]
fn every_encoding_and_line_ending_gives_the_same_games() {
    for &format in Format::WRITABLE {
        let text = sample(format);
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16 =
            |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        let forms: [Vec<u8>; 8] = [
            text.replace('\n', "\r").into(),
            text.replace('\n', " \n\n").into(),
            format!("Games of 2024\n\n{text}\u{1a}").into(),
            text.chars().map(|c| c as u8).collect(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(&text, u16::to_le_bytes),
            marked.into(),
        ];
        let clean = games(text.as_bytes());
        assert_eq!(clean.len(), 400);
        for (index, form) in forms.iter().enumerate() {
            assert!(games(&form[..]) == clean, "{format}, form {index}");
        }
    }
}

fn named(name: &str, encoding: &'static Encoding) -> Vec<u8> {
    encoding.encode(&format!("[Black \"{name}\"]\n1. f5 *\n")).0.into_owned()
}

fn black_names(file: &[u8]) -> Vec<String> {
    games(file).iter().filter_map(|game| Some(names(game)[0]?.to_owned())).collect()
}

#[test]
fn a_lone_name_shows_its_encoding() {
    assert_eq!(names(&case("sjis.pgn")), [Some("山田"), Some("佐藤")]);
    let western =
        ["Hélène", "Anaïs", "Forlì", "Benoît", "Bjørn", "Guðrún", "O’Neil", "£5\u{a0}cup"];
    let others = [
        ("高橋", SHIFT_JIS),
        ("Иванов", WINDOWS_1251),
        ("Чуев", WINDOWS_1251),
        ("王伟", GBK),
        ("李大伟", GBK),
        ("김대중", EUC_KR),
        ("王小明", GBK),
        ("김민수", EUC_KR),
    ];
    for (name, encoding) in western.map(|name| (name, WINDOWS_1252)).into_iter().chain(others) {
        assert_eq!(black_names(&named(name, encoding)), [name]);
    }
}

/// How many of the games between two of `players` are not read back as they were written.
fn misread_pairs(players: &str, encoding: &'static Encoding) -> (usize, usize) {
    let players: Vec<_> = players.split(' ').collect();
    let pairs = (0..players.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    let is_misread = |&(a, b): &(usize, usize)| {
        let text = format!("[Black \"{}\"]\n[White \"{}\"]\n1. f5 *\n", players[a], players[b]);
        names(&games(&encoding.encode(&text).0[..])[0]) != [Some(players[a]), Some(players[b])]
    };
    (pairs.clone().filter(is_misread).count(), pairs.count())
}

#[test]
fn two_short_japanese_names_nearly_always_show_shift_jis() {
    let common = "佐藤 鈴木 高橋 田中 伊藤 渡辺 山本 中村 小林 加藤 吉田 山田 佐々木 山口 松本 \
        井上 木村 林 斎藤 清水 山崎 森 池田 橋本 阿部 石川 山下 中島 石井 小川 前田 岡田 長谷川 \
        藤田 後藤 近藤 村上 遠藤 青木 坂本";
    let (misread, all) = misread_pairs(common, SHIFT_JIS);
    assert!(misread * 25 < all, "{misread} of {all}");
}

#[test]
fn western_names_and_marks_stay_western() {
    let western = "Hélène Émile Åsa Müller Weiß Muñoz João Jääskeläinen Šimon Žižek Šašek ÉCOLE \
        d’Arc l’œuvre “Ann” ‘A’ „Über“ Ann–Bob rock’n’roll «Open» 1ª ½-½ €100 …… –– ••• é \
        Þór Þórður Íñigo “É” “Al”";
    assert_eq!(misread_pairs(western, WINDOWS_1252).0, 0);
}

#[test]
fn a_short_western_word_is_never_taken_for_another_script() {
    let letters = "ÀÅÆÇÉÖÜÞŠŽŒàâäåæçèéêíðñóöøùüþßœšžaT";
    let marks = [("", ""), ("“", "”"), ("‘", "’"), ("„", "“"), ("«", "»"), ("", "’s"), ("l’", "…")];
    for (a, b) in letters.chars().flat_map(|a| letters.chars().skip(11).map(move |b| (a, b))) {
        for name in marks.map(|(open, close)| format!("{open}{a}{b}{close}")) {
            let file = named(&name, WINDOWS_1252);
            // A few are UTF-8 too, which comes first.
            assert!(str::from_utf8(&file).is_ok() || black_names(&file) == [&*name], "{name}");
        }
    }
}

#[test]
fn a_second_byte_that_looks_like_a_bracket_or_a_backslash_is_not_one() {
    let name = "十勝 望 ソフト";
    let game = one("f5").with_player(Seat::FIRST, Participant::person().with_name(name));
    for format in [Format::Ggf, Format::Pgn, Format::Sgf, Format::Json] {
        assert_eq!(black_names(&SHIFT_JIS.encode(&game.to_text(format).unwrap()).0), [name]);
    }
}

#[test]
fn an_encoding_may_show_late_or_change_where_files_were_joined() {
    let plain = "[Event \"?\"]\n1. f5 *\n".repeat(4000).into_bytes();
    let [latin, utf8] = [WINDOWS_1252, UTF_8].map(|encoding| named("Björn", encoding));
    let file = [&plain[..], &latin, &utf8, &latin, &plain, &utf8].concat();
    assert_eq!(black_names(&file), ["Björn"; 4]);
    let ggf = "(;GM[Othello]PB[Björn]B[F5];)";
    assert_eq!(black_names(&[ggf.as_bytes(), &WINDOWS_1252.encode(ggf).0].concat()), ["Björn"; 2]);
    let long = "山".repeat(50_000);
    assert_eq!(black_names(&named(&long, UTF_8)), [long]);
}

#[test]
fn other_files_are_refused() {
    assert_refused(b"\x7fELF\x02\x01\x01\0\0\0", "neither WTHOR nor text");
    assert_refused("Dear Ann,\nhow are you?", "it starts with \"Dear Ann,\"");
    assert_refused(" \n", "no game");
    assert_refused("f5\nf5", "more than one game");
}

struct Broken;

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("the disk is gone"))
    }
}

#[test]
fn a_failed_read_is_not_taken_for_the_end_of_a_game() {
    let mut reader = Reader::new(b"f5d6c3".chain(Broken)).unwrap();
    let error = reader.next().unwrap().unwrap_err();
    assert_eq!((error.kind(), error.reason()), (ReadErrorKind::Io, "the disk is gone"));
    assert!(reader.next().is_none());
    assert_eq!(Reader::new(Broken).unwrap_err().kind(), ReadErrorKind::Io);
}
