//! Reading and decoding files, and places in them.

use warplens_preprocess::{Disk, NoBuiltins, Position, Sources, decode};

#[test]
fn editors_encodings_give_the_same_text() {
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        Vec::from_iter("\u{feff}int é;".encode_utf16().flat_map(to_bytes))
    };
    for bytes in [
        Vec::from("\u{feff}int é;"),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        assert_eq!(decode(&bytes).unwrap(), "int é;");
    }
    assert_eq!(decode(b"/* caf\xe9*/ x").unwrap(), "/* caf\u{fffd}*/ x");
    assert_eq!(decode(b"a\rb").unwrap(), "a\nb");
    assert!(
        decode(b"\x7fELF\x02\x01\0\0\0")
            .unwrap_err()
            .to_string()
            .contains("binary")
    );
}

#[test]
fn columns_count_characters() {
    let sources = Sources::new(Disk, &NoBuiltins);
    let file = sources.file(sources.add("a.cu", "x\r\n/* é */ y // z\r\n"));
    assert_eq!(
        file.position(file.tokens()[1].span.start),
        Position { line: 2, column: 9 }
    );
    assert_eq!(sources.text(file.line_span(2).unwrap()), "/* é */ y // z");
    assert_eq!(sources.text(file.comments()[0]), "/* é */");
}

#[test]
fn a_file_is_read_once_until_it_is_forgotten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.h");
    let mut sources = Sources::new(Disk, &NoBuiltins);
    assert!(sources.load(&path).is_err());
    assert!(sources.load(folder.path()).is_err());
    for text in ["old", "new"] {
        sources.forget(&path);
        std::fs::write(&path, text).unwrap();
        let id = sources.load(&path).unwrap();
        std::fs::write(&path, "unseen").unwrap();
        assert_eq!(sources.load(&folder.path().join("./a.h")).unwrap(), id);
        assert_eq!(
            (sources.file(id).text(), sources.loaded()),
            (text, vec![id])
        );
    }
}

#[test]
fn the_shown_path_does_not_depend_on_which_unit_came_first() {
    let folder = tempfile::tempdir().unwrap();
    let header = folder.path().join("a.h");
    std::fs::write(&header, "").unwrap();
    let sources = Sources::new(Disk, &NoBuiltins);
    let id = sources.load(&folder.path().join("././a.h")).unwrap();
    assert_eq!(sources.load(&header).unwrap(), id);
    assert_eq!(
        sources.shortest_spelling(id).as_os_str(),
        header.as_os_str()
    );
}
