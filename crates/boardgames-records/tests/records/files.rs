use crate::*;
use boardgames_core::Focus;
use boardgames_records::{AtomicFile, Format, WriteError};
use std::{fs, io::Write};

#[test]
fn a_failed_or_abandoned_write_leaves_the_old_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game");
    fs::write(&path, "old").unwrap();
    let refused = Record::new(Focus::default()).save(&path, Format::Ggf);
    assert!(matches!(refused, Err(WriteError::ReversiOnly(Format::Ggf))));
    AtomicFile::create(&path).unwrap().write_all(&[b'x'; 100_000]).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn saving_follows_a_link_and_keeps_the_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let (path, link) = (folder.path().join("game"), folder.path().join("link"));
    symlink("game", &link).unwrap();
    one("f5").save(&link, Format::Transcript).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    one("f5d6").save(&link, Format::Transcript).unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&path).unwrap(), "f5d6\n");
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);
}
