//! The language server: the command line's analysis, over an editor's unsaved buffers.
//!
//! One loop owns the open files and answers requests. It lends the [`engine`] to a background
//! thread for one analysis at a time, and an edit cancels the analysis that is under way.
//!
//! Invariants:
//! - Diagnostics are published only for the text that the editor has now, with its version.
//! - A request that needs an analysis waits for it, and can be cancelled while it waits.
//! - No message and no source text ends the server.

mod assist;
mod buffer;
mod engine;
mod findings;
mod protocol;
mod requests;
mod server;
mod transport;
mod watch;

use std::sync::Arc;
use std::{io, thread};

use crossbeam_channel::{Receiver, Sender, unbounded};
use lsp_server::{ErrorCode, Message, Response};
use lsp_types::notification::{Exit, Notification as _};
use lsp_types::request::{Initialize, Request as _};
pub use server::Ending;
use transport::Transport;

type Error = Box<dyn std::error::Error + Send + Sync>;

/// Serves one client on standard input and output.
pub fn serve_stdio() -> Result<Ending, Error> {
    let transport = Arc::<Transport>::default();
    let ((arrivals, messages), (client, departures)) = (unbounded(), unbounded());
    let reader = transport.clone();
    // It is not joined: a client may send `exit` and leave the stream open.
    thread::Builder::new().spawn(move || reader.read_all(io::stdin().lock(), &arrivals))?;
    let writer = thread::Builder::new().spawn(move || transport.write_all(&departures))?;
    let ending = match initialize(&messages, &client) {
        Some(params) => server::Server::new(client.clone(), &params).run(&messages),
        None => Ending::Abrupt,
    };
    drop(client);
    // A client that has stopped reading is no fault of the server's.
    drop(writer.join());
    Ok(ending)
}

/// Answers `initialize` and gives its parameters. The protocol says what becomes of earlier messages.
fn initialize(messages: &Receiver<Message>, client: &Sender<Message>) -> Option<serde_json::Value> {
    for message in messages {
        match message {
            Message::Request(it) if it.method == Initialize::METHOD => {
                client
                    .send(Response::new_ok(it.id, protocol::initialize_result()).into())
                    .ok()?;
                return Some(it.params);
            }
            Message::Request(it) => {
                let code = ErrorCode::ServerNotInitialized as i32;
                let refusal = Response::new_err(it.id, code, "`initialize` comes first".into());
                client.send(refusal.into()).ok()?;
            }
            Message::Notification(it) if it.method == Exit::METHOD => break,
            _ => {}
        }
    }
    None
}
