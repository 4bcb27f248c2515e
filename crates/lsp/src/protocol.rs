//! What the server offers, and the two requests that it adds to the protocol.

use lsp_types::Uri;
use lsp_types::request::Request;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// A command whose arguments are a document's URI and, if wanted, a target.
pub const SHOW_PTX: &str = "warplens.showPtx";

pub fn initialize_result() -> Value {
    json!({
        "serverInfo": {"name": "warplens", "version": env!("CARGO_PKG_VERSION")},
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": {
                "openClose": true,
                "change": lsp_types::TextDocumentSyncKind::INCREMENTAL,
                "save": true,
            },
            "hoverProvider": true,
            "completionProvider": {},
            "signatureHelpProvider": {"triggerCharacters": ["(", ","]},
            "codeActionProvider": {"codeActionKinds": ["quickfix", "source"]},
            "codeLensProvider": {},
            "inlayHintProvider": true,
            "executeCommandProvider": {"commands": [SHOW_PTX]},
        },
    })
}

pub enum TargetsRequest {}

#[derive(Serialize, Deserialize)]
pub struct TargetsParams {
    pub uri: Uri,
}

#[derive(Serialize, Deserialize)]
pub struct Targets {
    /// Those that the document is checked for.
    pub selected: Vec<String>,
    pub all: Vec<String>,
}

impl Request for TargetsRequest {
    type Params = TargetsParams;
    type Result = Targets;
    const METHOD: &str = "warplens/targets";
}

pub enum PtxRequest {}

#[derive(Serialize, Deserialize)]
pub struct PtxParams {
    pub uri: Uri,
    /// By default, the newest NVIDIA target for which the document builds.
    pub target: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Ptx {
    pub target: String,
    pub text: String,
}

impl Request for PtxRequest {
    type Params = PtxParams;
    type Result = Ptx;
    const METHOD: &str = "warplens/ptx";
}
