//! Frames and messages on the standard streams. Whatever arrives, reading goes on.

use std::collections::HashMap;
use std::io::{self, BufRead, Read, Write};
use std::sync::{Mutex, PoisonError};

use crossbeam_channel::{Receiver, Sender};
use lsp_server::{ErrorCode, Message};
use lsp_types::Uri;
use serde_json::{Value, json};

/// Twice the largest source file, for JSON's escapes.
const MOST_MESSAGE_BYTES: u64 = 1 << 28;
const MOST_HEADER_BYTES: u64 = 1 << 16;
const LENGTH_HEADER: &str = "content-length:";

/// The members whose strings are URIs.
const URI_KEYS: &[&str] = &["uri", "rootUri", "arguments"];

/// Clients send URIs with raw blanks and brackets, and expect them back as they wrote them.
#[derive(Default)]
pub struct Transport {
    /// By the valid URI that stands for each.
    spellings: Mutex<HashMap<String, String>>,
}

impl Transport {
    /// Until the input ends or nobody listens. What is no message is answered with an error.
    pub fn read_all(&self, mut input: impl BufRead, messages: &Sender<Message>) -> io::Result<()> {
        while let Some(length) = next_length(&mut input)? {
            let mut body = Vec::new();
            (&mut input).take(length).read_to_end(&mut body)?;
            match self.parse(&body) {
                Ok(message) => messages.send(message).map_err(io::Error::other)?,
                Err(refusal) => write_frame(&refusal)?,
            }
        }
        Ok(())
    }

    pub fn write_all(&self, messages: &Receiver<Message>) -> io::Result<()> {
        for message in messages {
            let mut value = serde_json::to_value(message)?;
            value["jsonrpc"] = "2.0".into();
            let spellings = self
                .spellings
                .lock()
                .unwrap_or_else(PoisonError::into_inner);
            if !spellings.is_empty() {
                restore_uris(&mut value, &spellings);
            }
            drop(spellings);
            write_frame(&value)?;
        }
        Ok(())
    }

    fn parse(&self, body: &[u8]) -> Result<Message, Value> {
        let refusal = |id: Value, code: ErrorCode, problem: serde_json::Error| {
            let error = json!({"code": code as i32, "message": problem.to_string()});
            json!({"jsonrpc": "2.0", "id": id, "error": error})
        };
        let text = String::from_utf8_lossy(body);
        let parsed = serde_json::from_str(&text)
            .or_else(|_| serde_json::from_str(&without_lone_surrogates(&text)));
        let mut value: Value =
            parsed.map_err(|it| refusal(Value::Null, ErrorCode::ParseError, it))?;
        self.mend_uris(&mut value, false);
        let id = value.get("id").cloned().unwrap_or_default();
        // Any object with an `id` would pass for a response.
        if value
            .get("method")
            .is_some_and(|method| !method.is_string())
        {
            let problem = serde::de::Error::custom("`method` is no string");
            return Err(refusal(id, ErrorCode::InvalidRequest, problem));
        }
        serde_json::from_value(value).map_err(|it| refusal(id, ErrorCode::InvalidRequest, it))
    }

    fn mend_uris(&self, value: &mut Value, is_uri: bool) {
        match value {
            Value::String(uri) if is_uri && uri.contains(':') && !is_plain(uri) => {
                let valid = escaped(uri);
                let mut spellings = self
                    .spellings
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner);
                spellings.insert(valid.clone(), std::mem::replace(uri, valid));
            }
            Value::Array(items) => items.iter_mut().for_each(|it| self.mend_uris(it, is_uri)),
            Value::Object(members) => {
                for (key, member) in members {
                    self.mend_uris(member, URI_KEYS.contains(&key.as_str()));
                }
            }
            _ => {}
        }
    }
}

/// Reads up to the end of a header that has a length. Text before it is passed over, which finds the
/// next frame after one whose length was wrong.
fn next_length(input: &mut impl BufRead) -> io::Result<Option<u64>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if input.take(MOST_HEADER_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, number)) = line.rsplit_once(LENGTH_HEADER) {
            length = number
                .trim()
                .parse()
                .ok()
                .filter(|&it| it <= MOST_MESSAGE_BYTES);
        } else if line.trim().is_empty() && length.is_some() {
            return Ok(length);
        }
    }
}

fn write_frame(value: &Value) -> io::Result<()> {
    let (body, mut out) = (value.to_string(), io::stdout().lock());
    write!(out, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    out.flush()
}

/// An editor's buffer may hold half a pair. Its replacement is one UTF-16 unit too, so columns hold.
fn without_lone_surrogates(json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let (mut mended, mut rest) = (String::new(), json);
    while let Some(at) = rest.find('\\') {
        mended.push_str(&rest[..at]);
        rest = &rest[at..];
        let (length, is_lone) = match (unit(rest), rest.get(6..).and_then(unit)) {
            (Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => (12, false),
            (Some(0xd800..0xe000), _) => (6, true),
            _ => (rest.ceil_char_boundary(2), false),
        };
        mended.push_str(if is_lone { "\\ufffd" } else { &rest[..length] });
        rest = &rest[length..];
    }
    mended + rest
}

fn is_plain(uri: &str) -> bool {
    uri.parse::<Uri>().is_ok()
}

/// With an escape for each byte that a URI may not hold.
fn escaped(uri: &str) -> String {
    let bytes = uri.as_bytes();
    let is_escape = |at: usize| {
        bytes
            .get(at + 1..at + 3)
            .is_some_and(|it| it.iter().all(u8::is_ascii_hexdigit))
    };
    let spelled = bytes.iter().enumerate().map(|(at, &byte)| match byte {
        b'%' if is_escape(at) => "%".to_owned(),
        _ if byte.is_ascii_alphanumeric() || b"/:-._~".contains(&byte) => char::from(byte).into(),
        _ => format!("%{byte:02X}"),
    });
    spelled.collect()
}

/// URIs stand as strings, and as the keys of a workspace edit.
fn restore_uris(value: &mut Value, spellings: &HashMap<String, String>) {
    let restored = |text: String| spellings.get(&text).cloned().unwrap_or(text);
    match value {
        Value::String(text) => *text = restored(std::mem::take(text)),
        Value::Array(items) => items.iter_mut().for_each(|it| restore_uris(it, spellings)),
        Value::Object(members) => {
            members
                .values_mut()
                .for_each(|it| restore_uris(it, spellings));
            let renamed = std::mem::take(members).into_iter();
            *members = renamed
                .map(|(key, member)| (restored(key), member))
                .collect();
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_half_a_pair_is_replaced() {
        let mended = without_lone_surrogates(r#""\ud83d\ude00 \ud83d\n\ude00 \\ud83d é\"#);
        assert_eq!(mended, r#""\ud83d\ude00 \ufffd\n\ufffd \\ud83d é\"#);
    }
}
