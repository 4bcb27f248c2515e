//! The language server stays up, and stays fresh.

use serde_json::{Value, json};

use crate::editor_client::Client;
use crate::harness::{CLEAR, DOT};

const FOR_SM_60: (&str, &str) = ("warplens.toml", "targets = 'sm_60'");

#[test]
fn no_bytes_end_the_server() {
    let mut client = Client::start(&[FOR_SM_60]);
    let deep = "[".repeat(100_000);
    for body in [
        &b"{\"id\": 1, "[..],
        b"",
        b"\xff\xfe",
        b"[]",
        b"7",
        b"{}",
        deep.as_bytes(),
    ] {
        client.send_frame(body);
    }
    client.send_bytes(b"noise\r\n\r\nContent-Length: many\r\n\r\n{}");
    client.send_bytes(b"Content-Length: 1\r\n\r\n{\"cut\": 1}");
    assert_eq!(client.open("a.cu", DOT).len(), 1);
}

#[test]
fn a_lone_surrogate_keeps_its_column() {
    let mut client = Client::start(&[FOR_SM_60]);
    let text = DOT.replace("*sum =", "/*HALF*/ *sum =");
    let document = json!({"uri": client.uri("a.cu"), "languageId": "", "version": 0, "text": text});
    let open = json!({"method": "textDocument/didOpen", "params": {"textDocument": document}});
    client.send_frame(open.to_string().replace("HALF", "\\ud83d").as_bytes());
    assert_eq!(
        client.await_count("a.cu", 1)[0]["range"]["start"]["character"],
        15
    );
}

#[test]
fn the_handshake_may_be_out_of_order() {
    let mut client = Client::connect(&[FOR_SM_60]);
    client.notify("$/setTrace", json!({}));
    let early = client.send("shutdown", Value::Null);
    assert_eq!(client.response(early).error.unwrap().code, -32002);
    client.initialize();
    assert_eq!(client.open("a.cu", DOT).len(), 1);
    client.ask("shutdown", Value::Null);
    assert_eq!(client.exit(), Some(0));
}

#[test]
fn a_uri_comes_back_as_it_was_written() {
    let mut client = Client::start(&[FOR_SM_60]);
    let uri = client.uri("") + "my [new] café 100%.cu";
    let document = json!({"uri": uri, "languageId": "", "version": 0, "text": DOT});
    client.notify("textDocument/didOpen", json!({"textDocument": document}));
    let range = client.published(&uri, |_| true)[0]["range"].clone();
    let params =
        json!({"textDocument": {"uri": uri}, "range": range, "context": {"diagnostics": []}});
    let actions = client.ask("textDocument/codeAction", params);
    assert!(actions[0]["edit"]["changes"][&uri].is_array(), "{actions}");
}

#[test]
fn a_header_that_is_generated_later_is_noticed() {
    let mut client = Client::start(&[("warplens.toml", "includes = 'build/generated'")]);
    assert_eq!(
        client
            .open("a.cu", &format!("#include \"config.h\"\n{CLEAR}"))
            .len(),
        1
    );
    client.folder.write("build/generated/config.h", "");
    client.await_count("a.cu", 0);
}

#[test]
fn a_changed_response_file_is_noticed() {
    let database =
        json!([{"directory": ".", "file": "a.cu", "command": "nvcc -c @flags.rsp a.cu"}]);
    let mut client = Client::start(&[
        ("compile_commands.json", &database.to_string()),
        ("flags.rsp", "-arch=sm_60"),
        ("a.cu", DOT),
    ]);
    assert_eq!(client.open("a.cu", DOT).len(), 1);
    client.folder.write("flags.rsp", "-arch=sm_100");
    client.await_count("a.cu", 0);
}
