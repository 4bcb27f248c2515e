//! Splits a command line into words, by the rules of the system that wrote it.

/// Nothing if a quote is never closed.
pub fn split(command: &str) -> Option<Vec<String>> {
    // A no-break space, pasted from a web page, would hide the options on both sides of it.
    let command = &command.replace(['\u{a0}', '\r'], " ");
    if is_from_windows(command) {
        Some(split_windows(command))
    } else {
        shlex::split(command)
    }
}

/// No POSIX tool escapes a letter, a digit or a dot, so such a backslash separates folders. Between
/// quotes it may also be C's, as in `-DEND="\n"`.
fn is_from_windows(command: &str) -> bool {
    let mut chars = command.chars();
    let (mut quoted, mut previous) = (false, ' ');
    while let Some(c) = chars.next() {
        match c {
            '"' => quoted = !quoted,
            '\'' if !quoted => {
                let rest = chars.as_str();
                chars = rest.split_once('\'').map_or(rest, |it| it.1).chars();
            }
            '\\' => {
                let starts_name = chars
                    .next()
                    .is_some_and(|c| c.is_alphanumeric() || c == '.');
                if starts_name && (!quoted || matches!(previous, ':' | '.')) {
                    return true;
                }
            }
            _ => {}
        }
        previous = c;
    }
    false
}

/// The rules of Microsoft's C runtime: backslashes are special only before a double quote.
fn split_windows(command: &str) -> Vec<String> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut quoted = false;
    let mut chars = command.chars().peekable();
    while let Some(c) = chars.next() {
        if c.is_ascii_whitespace() && !quoted {
            words.extend(word.take());
            continue;
        }
        let word = word.get_or_insert_default();
        match c {
            '\\' => {
                let count = 1 + std::iter::from_fn(|| chars.next_if_eq(&'\\')).count();
                let before_quote = chars.peek() == Some(&'"');
                word.push_str(&"\\".repeat(if before_quote { count / 2 } else { count }));
                if before_quote && count % 2 == 1 {
                    word.extend(chars.next());
                }
            }
            '"' if quoted && chars.next_if_eq(&'"').is_some() => word.push('"'),
            '"' => quoted = !quoted,
            _ => word.push(c),
        }
    }
    words.extend(word);
    words
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn posix_quoting() {
        let words = split(r#"nvcc -I/my\ dir '-DA=b c' -DS=\"x\""#).unwrap();
        assert_eq!(words, ["nvcc", "-I/my dir", "-DA=b c", "-DS=\"x\""]);
        assert_eq!(split("nvcc 'open"), None);
        let words = split(r#"'-DA="\n"' -DB=\"\\n\" "-DC=\"\n\"" '-DN=2'"#).unwrap();
        assert_eq!(
            words,
            [r#"-DA="\n""#, r#"-DB="\n""#, r#"-DC="\n""#, "-DN=2"]
        );
        assert_eq!(split("nvcc\u{a0}-G\r\n").unwrap(), ["nvcc", "-G"]);
    }

    #[test]
    fn windows_quoting() {
        let words = split(r#""C:\Program Files\nvcc.exe" -I"..\a b\\" -DS=\"x\" "" it's"#).unwrap();
        let expected = [
            r"C:\Program Files\nvcc.exe",
            r"-I..\a b\",
            "-DS=\"x\"",
            "",
            "it's",
        ];
        assert_eq!(words, expected);
    }
}
