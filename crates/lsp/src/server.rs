//! The main loop: what the editor has open, what is stale, and who waits for what.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};

use crossbeam_channel::{Receiver, Sender, select};
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use lsp_types::notification::{
    Cancel, DidChangeConfiguration, DidChangeTextDocument, DidChangeWatchedFiles,
    DidCloseTextDocument, DidOpenTextDocument, DidSaveTextDocument, Exit, Notification as _,
    PublishDiagnostics,
};
use lsp_types::request::{
    CodeLensRefresh, Initialize, InlayHintRefreshRequest, Request as _, ShowDocument, Shutdown,
};
use lsp_types::{
    DidChangeTextDocumentParams, DidChangeWatchedFilesParams, DidOpenTextDocumentParams,
    PublishDiagnosticsParams, Uri,
};
use serde_json::{Value, from_value, json};
use warplens_driver::project::{COMPILE_COMMANDS_FILE, SETTINGS_FILE, is_device_c};
use warplens_driver::{catch_panic, paths};

use crate::buffer::Buffer;
use crate::engine::{self, Analysis, Change, Engine, Subject};
use crate::findings;
use crate::protocol::Ptx;
use crate::requests::{self, Query, Question};
use crate::watch::Watch;

const BETWEEN_LOOKS_AT_DISK: Duration = Duration::from_secs(1);

/// The requests that make a client ask again, with the capability that allows each.
const REFRESHES: [(&str, &str); 2] = [
    (
        "/workspace/inlayHint/refreshSupport",
        InlayHintRefreshRequest::METHOD,
    ),
    (
        "/workspace/codeLens/refreshSupport",
        CodeLensRefresh::METHOD,
    ),
];

/// How the client left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    AfterShutdown,
    Abrupt,
}

pub struct Server {
    client: Sender<Message>,
    capabilities: Value,
    workspaces: Vec<PathBuf>,
    /// The editor's choice of targets.
    arch: Option<String>,
    /// The one that was touched last comes last, and is analysed first.
    buffers: Vec<Buffer>,
    waiting: Vec<Query>,
    /// Nothing while the background thread has it.
    engine: Option<Box<Engine>>,
    /// What the engine has not been told yet.
    changes: Vec<Change>,
    cancelled: Arc<AtomicBool>,
    watch: Watch,
    /// Holds the PTX that clients are asked to show.
    scratch: Option<tempfile::TempDir>,
    requests_sent: i32,
    ending: Ending,
}

/// What the background thread hands back with the engine.
enum Done {
    /// Nothing if it was cancelled.
    Analysis(Uri, Option<Analysis>),
    Ptx(Query, Result<Ptx, String>),
}

type Returns = Sender<(Box<Engine>, Done)>;

impl Server {
    /// `params` are those of `initialize`.
    pub fn new(client: Sender<Message>, params: &Value) -> Self {
        let folders = params["workspaceFolders"].as_array().into_iter().flatten();
        let uris = folders
            .map(|folder| &folder["uri"])
            .chain([&params["rootUri"]]);
        let arch = chosen_arch(&params["initializationOptions"]);
        let engine = Box::<Engine>::default();
        Self {
            client,
            capabilities: params["capabilities"].clone(),
            workspaces: uris
                .filter_map(|uri| paths::from_uri(uri.as_str()?))
                .collect(),
            changes: vec![Change::Project(arch.clone())],
            arch,
            buffers: Vec::new(),
            waiting: Vec::new(),
            cancelled: engine.session.cancelled.clone(),
            engine: Some(engine),
            watch: Watch::default(),
            scratch: None,
            requests_sent: 0,
            ending: Ending::Abrupt,
        }
    }

    pub fn run(mut self, messages: &Receiver<Message>) -> Ending {
        let (returns, returned) = crossbeam_channel::unbounded();
        let ticks = crossbeam_channel::tick(BETWEEN_LOOKS_AT_DISK);
        loop {
            select! {
                recv(messages) -> message => match message {
                    Ok(Message::Notification(it)) if it.method == Exit::METHOD => break,
                    Ok(Message::Notification(it)) => self.notice(it),
                    Ok(Message::Request(it)) => self.accept(it),
                    Ok(Message::Response(_)) => {}
                    Err(_) => break,
                },
                recv(returned) -> result => if let Ok((engine, done)) = result {
                    self.take_back(engine);
                    self.finish(done);
                },
                recv(ticks) -> _ => self.look_at_disk(),
            }
            self.answer_waiting();
            // A burst of edits costs one analysis.
            if messages.is_empty() {
                self.start_work(&returns);
            }
        }
        self.cancelled.store(true, Ordering::Relaxed);
        self.ending
    }

    fn accept(&mut self, request: Request) {
        if self.ending == Ending::AfterShutdown {
            return self.refuse(
                request.id,
                ErrorCode::InvalidRequest,
                "the server is shut down",
            );
        }
        if request.method == Shutdown::METHOD {
            self.ending = Ending::AfterShutdown;
            self.drop_waiting(ErrorCode::RequestCanceled, |_| true);
            return self.send(Response::new_ok(request.id, ()));
        }
        if request.method == Initialize::METHOD {
            return self.refuse(
                request.id,
                ErrorCode::InvalidRequest,
                "the server is initialized",
            );
        }
        match Query::read(request) {
            Ok(query) => self.waiting.push(query),
            Err(refusal) => self.send(*refusal),
        }
    }

    fn notice(&mut self, Notification { method, mut params }: Notification) {
        let mut handle = || -> serde_json::Result<()> {
            match method.as_str() {
                DidOpenTextDocument::METHOD => self.open(from_value(params.take())?),
                DidChangeTextDocument::METHOD => self.edit(from_value(params.take())?),
                DidSaveTextDocument::METHOD => self.saved(&document_of(&params)?),
                DidCloseTextDocument::METHOD => self.close(&document_of(&params)?),
                DidChangeWatchedFiles::METHOD => {
                    let it: DidChangeWatchedFilesParams = from_value(params.take())?;
                    let uris = it.changes.iter().map(|change| change.uri.as_str());
                    uris.filter_map(paths::from_uri)
                        .for_each(|it| self.changed_on_disk(it));
                }
                DidChangeConfiguration::METHOD if params["settings"]["warplens"].is_object() => {
                    self.arch = chosen_arch(&params["settings"]["warplens"]);
                    self.reload();
                }
                Cancel::METHOD => {
                    let id: RequestId = from_value(params["id"].clone())?;
                    self.drop_waiting(ErrorCode::RequestCanceled, |query| query.id == id);
                }
                _ => {}
            }
            Ok(())
        };
        if let Err(problem) = handle() {
            eprintln!("warplens: ignoring a malformed {method}: {problem}");
        }
    }

    fn open(&mut self, params: DidOpenTextDocumentParams) {
        let buffer = Buffer::new(params.text_document);
        self.buffers.retain(|other| other.uri != buffer.uri);
        self.look_at_disk();
        for path in engine::project_files(buffer.path()) {
            self.watch.add(&path, SystemTime::now());
        }
        // A header may be checked in the context of this file from now on.
        let is_unit = |it: &Buffer| {
            (it.analysis.iter().flat_map(|analysis| &analysis.units))
                .any(|unit| unit.path == it.path())
        };
        self.invalidate(|other| !is_unit(other));
        self.text_changed(buffer);
    }

    fn edit(&mut self, params: DidChangeTextDocumentParams) {
        let uri = params.text_document.uri;
        let Some(mut buffer) = self.take_buffer(&uri) else {
            return;
        };
        buffer.version = params.text_document.version;
        params
            .content_changes
            .into_iter()
            .for_each(|change| buffer.apply(change));
        let is_outdated = |query: &Query| query.uri == uri && query.question.has_a_place();
        self.drop_waiting(ErrorCode::ContentModified, is_outdated);
        self.text_changed(buffer);
    }

    fn text_changed(&mut self, buffer: Buffer) {
        let (path, identity) = (buffer.path().to_owned(), buffer.identity.clone());
        self.changes
            .retain(|it| !matches!(it, Change::Text(other, _) if *other == path));
        self.changes
            .push(Change::Text(path, buffer.document.text().to_owned()));
        self.buffers.push(buffer);
        self.invalidate_readers(&identity);
    }

    fn saved(&mut self, uri: &Uri) {
        self.look_at_disk();
        self.invalidate(|buffer| buffer.uri == *uri);
    }

    fn close(&mut self, uri: &Uri) {
        if let Some(buffer) = self.take_buffer(uri) {
            self.publish(PublishDiagnosticsParams::new(
                buffer.uri.clone(),
                Vec::new(),
                None,
            ));
            self.changes.push(Change::OnDisk(buffer.path().to_owned()));
            let is_used = |file: &PathBuf| {
                let reads = |it: &Buffer| it.analysis.iter().any(|it| it.files.contains(file));
                (self.buffers.iter()).any(|it| it.identity == *file || reads(it))
            };
            let read = buffer.analysis.iter().flat_map(|it| &it.files);
            let unused = read.filter(|file| !is_used(file)).cloned().collect();
            self.changes.push(Change::Unused(unused));
            self.invalidate_readers(&buffer.identity);
        }
    }

    fn look_at_disk(&mut self) {
        for path in self.watch.changes() {
            self.changed_on_disk(path);
        }
    }

    fn changed_on_disk(&mut self, path: PathBuf) {
        let identity = paths::identity(&path);
        let mut analyses = self.buffers.iter().flat_map(|buffer| &buffer.analysis);
        let holds_options = analyses.any(|it| it.option_files.contains(&identity));
        if holds_options || path.ends_with(SETTINGS_FILE) || path.ends_with(COMPILE_COMMANDS_FILE) {
            self.reload();
        } else if !self.buffers.iter().any(|it| it.identity == identity) {
            self.changes.push(Change::OnDisk(path));
            // It may be a header that was missing until now, so nobody is known to read it.
            self.invalidate(|_| true);
        }
    }

    fn reload(&mut self) {
        self.changes.push(Change::Project(self.arch.clone()));
        self.invalidate(|_| true);
    }

    fn invalidate_readers(&mut self, identity: &Path) {
        self.invalidate(|buffer| {
            let reads_it = |analysis: &Analysis| analysis.files.contains(identity);
            buffer.identity == identity || buffer.analysis.as_ref().is_some_and(reads_it)
        });
    }

    /// The analysis under way may rest on old text too, so it is given up.
    fn invalidate(&mut self, is_affected: impl Fn(&Buffer) -> bool) {
        self.cancelled.store(true, Ordering::Relaxed);
        for buffer in &mut self.buffers {
            buffer.is_stale |= is_affected(buffer);
        }
    }

    fn answer_waiting(&mut self) {
        for query in std::mem::take(&mut self.waiting) {
            let is_for_the_engine = matches!(query.question, Question::Ptx { .. });
            match self.buffer(&query.uri) {
                None if is_for_the_engine => {
                    self.refuse(
                        query.id,
                        ErrorCode::InvalidParams,
                        "the document is not open",
                    );
                }
                None => self.send(Response::new_ok(query.id, ())),
                Some(buffer) if !is_for_the_engine && query.question.can_be_answered(buffer) => {
                    match catch_panic(|| query.question.answer(buffer)) {
                        Ok(answer) => self.send(Response::new_ok(query.id, answer)),
                        Err(panic) => self.refuse(query.id, ErrorCode::InternalError, &panic),
                    }
                }
                Some(_) => self.waiting.push(query),
            }
        }
    }

    fn start_work(&mut self, returns: &Returns) {
        if self.engine.is_none() || self.ending == Ending::AfterShutdown {
            return;
        }
        if let Some(buffer) = self.buffers.iter().rfind(|buffer| buffer.is_stale) {
            let (uri, subject) = (buffer.uri.clone(), self.subject(buffer));
            self.lend_engine(returns, move |engine| {
                let failed = |panic| Some(Analysis::failed(panic, SystemTime::now()));
                Done::Analysis(
                    uri,
                    catch_panic(|| engine.analyse(&subject)).unwrap_or_else(failed),
                )
            });
        } else if let Some(query) = self.waiting.pop() {
            // With every analysis current, only requests for PTX still wait.
            let subject = match (&query.question, self.buffer(&query.uri)) {
                (Question::Ptx { target, .. }, Some(buffer)) => {
                    requests::ptx_subject(buffer, target.as_deref())
                }
                _ => Err("the document is not open".to_owned()),
            };
            self.lend_engine(returns, move |engine| {
                let compile = || subject.and_then(|(unit, target)| engine.compile(unit, target));
                Done::Ptx(query, catch_panic(compile).flatten())
            });
        } else if let (Some(engine), Some(Change::Unused(_))) =
            (&mut self.engine, self.changes.last())
        {
            self.changes.drain(..).for_each(|it| engine.apply(it));
        }
    }

    fn subject(&self, buffer: &Buffer) -> Subject {
        let path = buffer.path();
        let is_c = path.extension().is_some_and(|extension| extension == "c");
        Subject {
            path: path.to_owned(),
            is_cuda: buffer.is_cuda,
            is_device_c: is_c && is_device_c(buffer.document.text()),
            open_files: self
                .buffers
                .iter()
                .rev()
                .map(|it| it.path().into())
                .collect(),
            workspace: self
                .workspaces
                .iter()
                .find(|it| path.starts_with(it))
                .cloned(),
        }
    }

    fn lend_engine(
        &mut self,
        returns: &Returns,
        work: impl FnOnce(&mut Engine) -> Done + Send + 'static,
    ) {
        let Some(mut engine) = self.engine.take() else {
            return;
        };
        self.changes
            .drain(..)
            .for_each(|change| engine.apply(change));
        self.cancelled.store(false, Ordering::Relaxed);
        let returns = returns.clone();
        std::thread::spawn(move || {
            let done = work(&mut engine);
            // Nobody listens once the client has left.
            drop(returns.send((engine, done)));
        });
    }

    fn take_back(&mut self, engine: Box<Engine>) {
        for path in engine.session.take_absent_files() {
            self.watch.add_absent(path);
        }
        self.engine = Some(engine);
    }

    fn finish(&mut self, done: Done) {
        match done {
            Done::Analysis(uri, Some(analysis)) if !self.cancelled.load(Ordering::Relaxed) => {
                self.adopt(&uri, analysis);
            }
            Done::Analysis(..) => {}
            Done::Ptx(query, Ok(ptx)) => {
                let wants_showing = matches!(query.question, Question::Ptx { show: true, .. });
                let shown = match wants_showing && self.client_can("/window/showDocument/support") {
                    true => self.show(&query.uri, &ptx),
                    false => Ok(()),
                };
                match shown {
                    Ok(()) => self.send(Response::new_ok(query.id, ptx)),
                    Err(error) => {
                        self.refuse(query.id, ErrorCode::RequestFailed, &error.to_string())
                    }
                }
            }
            Done::Ptx(query, Err(why)) => self.refuse(query.id, ErrorCode::RequestFailed, &why),
        }
    }

    fn adopt(&mut self, uri: &Uri, analysis: Analysis) {
        for file in analysis.files.iter().chain(&analysis.option_files) {
            self.watch.add(file, analysis.started);
        }
        let Some(buffer) = self.buffers.iter_mut().find(|it| it.uri == *uri) else {
            return;
        };
        buffer.analysis = Some(analysis);
        buffer.is_stale = false;
        let (diagnostics, version) = (findings::diagnostics(buffer), Some(buffer.version));
        self.publish(PublishDiagnosticsParams::new(
            uri.clone(),
            diagnostics,
            version,
        ));
        for (capability, method) in REFRESHES {
            if self.client_can(capability) {
                self.request(method, Value::Null);
            }
        }
    }

    /// Writes the PTX to a file of its own, and asks the client to open that.
    fn show(&mut self, source: &Uri, ptx: &Ptx) -> std::io::Result<()> {
        let stem = self.buffer(source).and_then(|it| it.path().file_stem());
        let name = format!("{}.{}.ptx", stem.unwrap_or_default().display(), ptx.target);
        let folder = match &self.scratch {
            Some(folder) => folder,
            None => self
                .scratch
                .insert(tempfile::TempDir::with_prefix("warplens")?),
        };
        let path = folder.path().join(name);
        std::fs::write(&path, &ptx.text)?;
        self.request(
            ShowDocument::METHOD,
            json!({"uri": paths::uri(&path), "takeFocus": true}),
        );
        Ok(())
    }

    fn buffer(&self, uri: &Uri) -> Option<&Buffer> {
        self.buffers.iter().find(|buffer| buffer.uri == *uri)
    }

    fn take_buffer(&mut self, uri: &Uri) -> Option<Buffer> {
        let index = self.buffers.iter().position(|buffer| buffer.uri == *uri)?;
        Some(self.buffers.remove(index))
    }

    fn drop_waiting(&mut self, code: ErrorCode, is_dropped: impl Fn(&Query) -> bool) {
        let dropped: Vec<_> = self
            .waiting
            .extract_if(.., |query| is_dropped(query))
            .collect();
        for query in dropped {
            self.refuse(query.id, code, "the request is no longer current");
        }
    }

    fn client_can(&self, capability: &str) -> bool {
        self.capabilities.pointer(capability) == Some(&Value::Bool(true))
    }

    fn request(&mut self, method: &str, params: Value) {
        self.requests_sent += 1;
        self.send(Request::new(
            self.requests_sent.into(),
            method.into(),
            params,
        ));
    }

    fn publish(&self, params: PublishDiagnosticsParams) {
        self.send(Notification::new(PublishDiagnostics::METHOD.into(), params));
    }

    fn refuse(&self, id: RequestId, code: ErrorCode, message: &str) {
        self.send(Response::new_err(id, code as i32, message.to_owned()));
    }

    /// If the client has gone, the loop learns it from its next read.
    fn send(&self, message: impl Into<Message>) {
        drop(self.client.send(message.into()));
    }
}

fn document_of(params: &Value) -> serde_json::Result<Uri> {
    from_value(params["textDocument"]["uri"].clone())
}

fn chosen_arch(settings: &Value) -> Option<String> {
    let arch = settings["arch"].as_str()?.trim();
    (!arch.is_empty()).then(|| arch.to_owned())
}
