//! The language server.

use lsp_server::ErrorCode;
use serde_json::{Value, json};

use crate::editor_client::Client;
use crate::harness::{CLEAR, DOT, assert_has, list, text};

const SETTINGS: (&str, &str) = ("warplens.toml", "targets = 'sm_60 sm_61 sm_80'");

const TEMPLATE: &str = "template <class T> __device__ T dot(T a) { return __dp4a(a, a, a); }\n";
const USER: &str = "#include \"dot.cuh\"\n__global__ void kernel(int *x) { *x = dot(*x); }\n";

fn range(line: u32, start: u32, end: u32) -> Value {
    json!({"start": {"line": line, "character": start}, "end": {"line": line, "character": end}})
}

#[test]
fn unsaved_text_is_checked_in_utf16_positions() {
    let mut client = Client::start(&[SETTINGS, ("é a.cu", CLEAR)]);
    let found = client.open("é a.cu", &DOT.replace("  *sum", "/*😀*/ *sum"));
    assert_eq!((found.len(), &found[0]["range"]), (1, &range(1, 14, 32)));
    assert_has(
        text(&found[0]["message"]),
        "fails on sm_60; fine on sm_61, sm_80",
    );
    let found = client.change("é a.cu", json!([{"range": range(1, 14, 32), "text": "a"}]));
    assert_eq!(found, [] as [Value; 0]);
}

#[test]
fn every_quick_fix_clears_its_finding() {
    let mut client = Client::start(&[SETTINGS]);
    client.open("a.cu", DOT);
    let actions = client.ask_at("codeAction", "a.cu", 1, 0);
    assert_eq!(list(&actions).len(), 2);
    for action in list(&actions) {
        let edits = list(&action["edit"]["changes"][client.uri("a.cu")])
            .iter()
            .rev();
        let changes = edits.map(|edit| json!({"range": edit["range"], "text": edit["newText"]}));
        assert_eq!(
            client.change("a.cu", changes.collect()).len(),
            0,
            "{action}"
        );
        assert_eq!(client.change("a.cu", json!([{"text": DOT}])).len(), 1);
    }
}

#[test]
fn a_header_alone_is_checked_in_a_unit_that_includes_it() {
    let mut client = Client::start(&[
        SETTINGS,
        ("other.cu", CLEAR),
        ("user.cu", USER),
        ("dot.cuh", TEMPLATE),
    ]);
    let found = client.open("dot.cuh", TEMPLATE);
    let chain = list(&found[0]["relatedInformation"]);
    assert_eq!(
        chain.last().unwrap()["location"]["uri"],
        client.uri("user.cu")
    );
}

#[test]
fn a_change_to_a_header_reaches_the_files_that_include_it() {
    let mended = TEMPLATE.replace("__dp4a(a, a, a)", "a");
    let mut client = Client::start(&[SETTINGS, ("user.cu", USER), ("dot.cuh", TEMPLATE)]);
    assert_eq!(client.open("user.cu", USER)[0]["range"], range(1, 38, 45));
    client.open("dot.cuh", TEMPLATE);
    client.change("dot.cuh", json!([{"text": mended}]));
    client.await_count("user.cu", 0);
    // Closing without saving brings back the text on disk, and that is watched.
    client.notify(
        "textDocument/didClose",
        json!({"textDocument": {"uri": client.uri("dot.cuh")}}),
    );
    client.await_count("user.cu", 1);
    client.folder.write("dot.cuh", mended);
    client.await_count("user.cu", 0);
}

#[test]
fn host_files_and_excluded_files_are_left_alone() {
    let mut client = Client::start(&[("warplens.toml", "excludes = 'old'")]);
    for name in ["main.cpp", "main.c", "main.h", "old/a.cu"] {
        assert_eq!(client.open(name, "#error host only\n").len(), 0, "{name}");
    }
}

#[test]
fn settings_are_reloaded() {
    let mut client = Client::start(&[]);
    assert_eq!(client.open("a.cu", DOT).len(), 0);
    client.folder.write("warplens.toml", "targets = 'sm_60'");
    assert_eq!(client.await_count("a.cu", 1)[0]["code"], "unavailable");
    let database = json!([{"directory": "..", "file": "a.cu", "command": "nvcc -arch=sm_70 a.cu"}]);
    client
        .folder
        .write("build/compile_commands.json", database.to_string());
    client.await_count("a.cu", 0);
    let settings = json!({"settings": {"warplens": {"arch": "sm_52"}}});
    client.notify("workspace/didChangeConfiguration", settings);
    assert_has(
        text(&client.await_count("a.cu", 1)[0]["message"]),
        "fails on sm_52",
    );
    let targets = client.ask("warplens/targets", json!({"uri": client.uri("a.cu")}));
    assert_eq!(targets["selected"], json!(["sm_52"]));
}

#[test]
fn broken_settings_are_shown_in_the_file() {
    let found = Client::start(&[("warplens.toml", "tragets = 1")]).open("a.cu", CLEAR);
    assert_has(text(&found[0]["message"]), "unknown field `tragets`");
}

#[test]
fn hover_knows_builtins_functions_and_instructions() {
    let source = r#"__global__ void k(int *x) {
  *x = __nvvm_redux_sync_add(*x, 1);
  *x = __dp4a(1, 2, 3);
  asm volatile("cp.async.wait_all;");
}"#;
    let mut client = Client::start(&[SETTINGS]);
    client.open("a.cu", source);
    let mut hover = |line, column| client.ask_at("hover", "a.cu", line, column);
    let builtin = hover(1, 9)["contents"]["value"].clone();
    for part in [
        "int __nvvm_redux_sync_add(",
        "Works on sm_80",
        "llvm.nvvm.redux.sync.add",
        "redux.sync.add.s32",
    ] {
        assert_has(text(&builtin), part);
    }
    assert_has(text(&hover(2, 9)["contents"]["value"]), "**not on sm_60**");
    assert_has(
        text(&hover(3, 20)["contents"]["value"]),
        "**not on sm_60, sm_61**",
    );
    assert_eq!(hover(3, 20)["range"], range(3, 16, 33));
    assert_eq!(hover(0, 16), Value::Null);
    assert_eq!(hover(900, 900), Value::Null);
}

#[test]
fn hover_puts_the_failing_overload_first() {
    let mut client = Client::start(&[SETTINGS]);
    client.open("a.cu", include_str!("../../editors/sample/pool.cu"));
    let hover = client.ask_at("hover", "a.cu", 5, 4);
    let first = text(&hover["contents"]["value"])
        .split("---")
        .next()
        .unwrap();
    assert_has(first, "atomicAdd(__half *");
}

#[test]
fn completion_and_signature_help_mark_what_some_target_lacks() {
    let mut client = Client::start(&[SETTINGS]);
    client.open("a.cu", "__global__ void k() {\n__nvvm_redux_sync_add(1, ");
    let completions = client.ask_at("completion", "a.cu", 1, 20);
    let [item] = list(&completions["items"]) else {
        panic!("{completions}")
    };
    assert_eq!(item["label"], "__nvvm_redux_sync_add");
    assert_eq!(item["labelDetails"]["description"], "not on sm_60, sm_61");
    let help = client.ask_at("signatureHelp", "a.cu", 1, 25);
    let signature = &help["signatures"][0];
    assert_eq!(
        (
            &help["activeParameter"],
            list(&signature["parameters"]).len()
        ),
        (&json!(1), 2)
    );
    assert_has(
        text(&signature["documentation"]["value"]),
        "not on sm_60, sm_61",
    );
}

#[test]
fn a_kernel_has_a_hint_and_a_command_for_its_ptx() {
    let mut client = Client::start(&[SETTINGS]);
    client.open("a.cu", DOT);
    assert_eq!(
        client.ask_at("inlayHint", "a.cu", 0, 0)[0]["label"],
        "builds for sm_61, sm_80"
    );
    let command = client.ask_at("codeLens", "a.cu", 0, 0)[0]["command"].clone();
    assert_has(
        text(&client.ask("workspace/executeCommand", command)["text"]),
        ".target sm_80",
    );
    let id = client.send(
        "warplens/ptx",
        json!({"uri": client.uri("a.cu"), "target": "sm_60"}),
    );
    assert_has(
        &client.response(id).error.unwrap().message,
        "a.cu:2:10: error:",
    );
}

#[test]
fn half_typed_code_gives_few_findings() {
    let source = include_str!("../../editors/sample/pool.cu");
    let mut client = Client::start(&[SETTINGS]);
    client.open("a.cu", source);
    for cut in (0..source.len()).step_by(7) {
        let without_a_character = [&source[..cut], &source[cut + 1..]].concat();
        for typed in [&source[..cut], &without_a_character] {
            let found = client.change("a.cu", json!([{"text": typed}]));
            assert!(found.len() <= 4, "{typed}\n{found:#?}");
            assert!(
                found.iter().all(|it| it["code"] != "internal"),
                "{typed}\n{found:#?}"
            );
        }
    }
}

#[test]
fn a_request_that_waits_for_an_analysis_can_be_cancelled() {
    let mut client = Client::start(&[SETTINGS]);
    let many: String = (0..20_000)
        .map(|n| DOT.replace("dot", &format!("dot{n}")))
        .collect();
    let document =
        json!({"uri": client.uri("a.cu"), "languageId": "cuda", "version": 0, "text": many});
    client.notify("textDocument/didOpen", json!({"textDocument": document}));
    let id = client.send(
        "textDocument/codeLens",
        json!({"textDocument": {"uri": client.uri("a.cu")}}),
    );
    client.notify("$/cancelRequest", json!({"id": id}));
    assert_eq!(
        client.response(id).error.unwrap().code,
        ErrorCode::RequestCanceled as i32
    );
}

#[test]
fn bad_messages_do_not_end_the_server() {
    let mut client = Client::start(&[]);
    client.notify("textDocument/didChange", json!({"textDocument": 1}));
    for (method, code) in [
        ("textDocument/hover", ErrorCode::InvalidParams),
        ("no/such", ErrorCode::MethodNotFound),
    ] {
        let id = client.send(method, json!({}));
        assert_eq!(client.response(id).error.unwrap().code, code as i32);
    }
    assert_eq!(client.ask_at("hover", "never opened.cu", 0, 0), Value::Null);
    client.ask("shutdown", Value::Null);
    assert_eq!(client.exit(), Some(0));
    assert_eq!(Client::start(&[]).exit(), Some(1));
}
