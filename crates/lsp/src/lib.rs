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
mod watch;

use lsp_server::Connection;
pub use server::Ending;

type Error = Box<dyn std::error::Error + Send + Sync>;

/// Serves one client on standard input and output.
pub fn serve_stdio() -> Result<Ending, Error> {
    let (connection, threads) = Connection::stdio();
    let (id, params) = connection.initialize_start()?;
    let server = server::Server::new(connection.sender.clone(), &params);
    connection.initialize_finish(id, protocol::initialize_result())?;
    let ending = server.run(&connection.receiver);
    drop(connection);
    threads.join()?;
    Ok(ending)
}
