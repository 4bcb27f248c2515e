//! A client of `warplens lsp`, over its real standard streams.

use std::collections::VecDeque;
use std::io::{BufReader, Write};
use std::process::{Child, ChildStdin};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use lsp_server::{Message, Notification, Request, Response};
use serde_json::{Value, json};
use warplens_driver::paths;

use crate::harness::{Folder, command, list};

/// Only a broken server makes a test wait this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Client {
    pub folder: Folder,
    server: Child,
    input: ChildStdin,
    output: Receiver<Message>,
    /// What has arrived while something else was waited for.
    unread: VecDeque<Message>,
    counter: i32,
}

impl Client {
    pub fn start(files: &[(&str, &str)]) -> Self {
        let mut client = Self::connect(files);
        client.initialize();
        client.notify("initialized", json!({}));
        client
    }

    /// Sends nothing yet.
    pub fn connect(files: &[(&str, &str)]) -> Self {
        let folder = Folder::with(files);
        let mut server = command(&folder.path(""), "lsp").spawn().unwrap();
        let mut stdout = BufReader::new(server.stdout.take().unwrap());
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            // An error with no `id` is no `Message`.
            std::iter::from_fn(|| Message::read(&mut stdout).transpose())
                .filter_map(Result::ok)
                .try_for_each(|it| sender.send(it).ok())
        });
        Self {
            input: server.stdin.take().unwrap(),
            unread: VecDeque::new(),
            counter: 0,
            folder,
            server,
            output,
        }
    }

    pub fn initialize(&mut self) {
        self.ask(
            "initialize",
            json!({"capabilities": {}, "rootUri": self.uri("")}),
        );
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.input.write_all(bytes).unwrap();
    }

    pub fn send_frame(&mut self, body: &[u8]) {
        self.send_bytes(format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes());
        self.send_bytes(body);
    }

    pub fn uri(&self, name: &str) -> String {
        paths::uri(&self.folder.path(name))
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params))
            .write(&mut self.input)
            .unwrap();
    }

    /// Gives the request's id.
    pub fn send(&mut self, method: &str, params: Value) -> i32 {
        self.counter += 1;
        let request = Request::new(self.counter.into(), method.into(), params);
        Message::from(request).write(&mut self.input).unwrap();
        self.counter
    }

    pub fn response(&mut self, id: i32) -> Response {
        self.wait_for(|message| match message {
            Message::Response(response) if response.id == id.into() => Some(response.clone()),
            _ => None,
        })
    }

    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        let id = self.send(method, params);
        let response = self.response(id);
        assert!(response.error.is_none(), "{response:?}");
        response.result.unwrap_or_default()
    }

    /// A `textDocument/` request about a place. Lines and columns count from 0.
    pub fn ask_at(&mut self, method: &str, name: &str, line: u32, character: u32) -> Value {
        let position = json!({"line": line, "character": character});
        let params = json!({
            "textDocument": {"uri": self.uri(name)},
            "position": position,
            "range": {"start": position, "end": position},
            "context": {"diagnostics": []},
        });
        self.ask(&format!("textDocument/{method}"), params)
    }

    /// Gives the diagnostics.
    pub fn open(&mut self, name: &str, text: &str) -> Vec<Value> {
        let document = json!({"uri": self.uri(name), "languageId": "", "version": 0, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
        self.diagnostics_when(name, |_| true)
    }

    /// Gives the diagnostics of the new version.
    pub fn change(&mut self, name: &str, changes: Value) -> Vec<Value> {
        self.counter += 1;
        let version = self.counter;
        let document = json!({"uri": self.uri(name), "version": version});
        self.notify(
            "textDocument/didChange",
            json!({"textDocument": document, "contentChanges": changes}),
        );
        self.diagnostics_when(name, |published| published["version"] == version)
    }

    /// Waits until a file is published with this many diagnostics.
    pub fn await_count(&mut self, name: &str, count: usize) -> Vec<Value> {
        self.diagnostics_when(name, |published| {
            list(&published["diagnostics"]).len() == count
        })
    }

    /// Gives the exit status.
    pub fn exit(&mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code()
    }

    /// Earlier publications for the file are passed over for good.
    fn diagnostics_when(&mut self, name: &str, is_wanted: impl Fn(&Value) -> bool) -> Vec<Value> {
        self.published(&self.uri(name), is_wanted)
    }

    pub fn published(&mut self, uri: &str, is_wanted: impl Fn(&Value) -> bool) -> Vec<Value> {
        loop {
            let published = self.wait_for(|message| match message {
                Message::Notification(it) if it.params["uri"] == uri => Some(it.params.clone()),
                _ => None,
            });
            if is_wanted(&published) {
                return list(&published["diagnostics"]).to_vec();
            }
        }
    }

    fn wait_for<T>(&mut self, pick: impl Fn(&Message) -> Option<T>) -> T {
        loop {
            if let Some(index) = self.unread.iter().position(|it| pick(it).is_some()) {
                return pick(&self.unread.remove(index).unwrap()).unwrap();
            }
            self.unread
                .push_back(self.output.recv_timeout(PATIENCE).unwrap());
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        drop(self.server.kill().and_then(|()| self.server.wait()));
    }
}
