//! Reads a request, and answers it from an open file and its analysis.

use lsp_server::{ErrorCode, Request, RequestId, Response};
use lsp_types::request::{
    CodeActionRequest, CodeLensRequest, Completion, ExecuteCommand, HoverRequest, InlayHintRequest,
    Request as Method, SignatureHelpRequest,
};
use lsp_types::{CodeActionKind, Position, Range, TextDocumentPositionParams, Uri};
use serde_json::{Value, json};
use warplens_driver::{Unit, Verdict};
use warplens_target::{Target, TargetSet};

use crate::buffer::Buffer;
use crate::protocol::{PtxRequest, SHOW_PTX, Targets, TargetsRequest};
use crate::{assist, findings};

/// A request about one document.
pub struct Query {
    pub id: RequestId,
    pub uri: Uri,
    pub question: Question,
}

pub enum Question {
    Hover(Position),
    Completion(Position),
    SignatureHelp(Position),
    /// With the kinds that are wanted, if not all.
    CodeActions(Range, Option<Vec<CodeActionKind>>),
    InlayHints(Range),
    CodeLenses,
    Targets,
    Ptx {
        target: Option<String>,
        show: bool,
    },
}

type Refusal = (ErrorCode, String);

impl Query {
    pub fn read(request: Request) -> Result<Self, Box<Response>> {
        match question(&request.method, request.params) {
            Ok((uri, question)) => Ok(Self {
                id: request.id,
                uri,
                question,
            }),
            Err((code, message)) => Err(Response::new_err(request.id, code as i32, message).into()),
        }
    }
}

fn question(method: &str, params: Value) -> Result<(Uri, Question), Refusal> {
    let at = |it: TextDocumentPositionParams, question: fn(Position) -> Question| {
        (it.text_document.uri, question(it.position))
    };
    Ok(match method {
        HoverRequest::METHOD => at(parse(params)?, Question::Hover),
        Completion::METHOD => at(parse(params)?, Question::Completion),
        SignatureHelpRequest::METHOD => at(parse(params)?, Question::SignatureHelp),
        CodeActionRequest::METHOD => {
            let it: <CodeActionRequest as Method>::Params = parse(params)?;
            (
                it.text_document.uri,
                Question::CodeActions(it.range, it.context.only),
            )
        }
        InlayHintRequest::METHOD => {
            let it: <InlayHintRequest as Method>::Params = parse(params)?;
            (it.text_document.uri, Question::InlayHints(it.range))
        }
        CodeLensRequest::METHOD => {
            let it: <CodeLensRequest as Method>::Params = parse(params)?;
            (it.text_document.uri, Question::CodeLenses)
        }
        TargetsRequest::METHOD => {
            let it: <TargetsRequest as Method>::Params = parse(params)?;
            (it.uri, Question::Targets)
        }
        PtxRequest::METHOD => {
            let it: <PtxRequest as Method>::Params = parse(params)?;
            (
                it.uri,
                Question::Ptx {
                    target: it.target,
                    show: false,
                },
            )
        }
        ExecuteCommand::METHOD if params["command"] == SHOW_PTX => {
            let argument = |index: usize| params["arguments"][index].clone();
            let target = parse(argument(1))?;
            (parse(argument(0))?, Question::Ptx { target, show: true })
        }
        ExecuteCommand::METHOD => {
            return Err((
                ErrorCode::InvalidParams,
                format!("no command {}", params["command"]),
            ));
        }
        _ => return Err((ErrorCode::MethodNotFound, format!("no method {method}"))),
    })
}

fn parse<T: serde::de::DeserializeOwned>(value: Value) -> Result<T, Refusal> {
    serde_json::from_value(value).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))
}

impl Question {
    /// Help with typing needs only the file's targets, which any earlier analysis knows.
    pub fn can_be_answered(&self, buffer: &Buffer) -> bool {
        match self {
            Self::Hover(_) | Self::Completion(_) | Self::SignatureHelp(_) => {
                buffer.analysis.is_some()
            }
            _ => !buffer.is_stale,
        }
    }

    /// Whether an edit makes the question meaningless.
    pub fn has_a_place(&self) -> bool {
        !matches!(self, Self::CodeLenses | Self::Targets | Self::Ptx { .. })
    }

    /// `null` for PTX, which is the engine's work.
    pub fn answer(&self, buffer: &Buffer) -> Value {
        let selection = buffer.analysis.as_ref().and_then(|it| it.selection());
        match (self, &selection) {
            (Self::Hover(at), Some(selection)) => json!(assist::hover(buffer, selection, *at)),
            (Self::Completion(at), Some(selection)) => {
                json!(assist::completions(buffer, selection, *at))
            }
            (Self::SignatureHelp(at), Some(selection)) => {
                json!(assist::signature_help(buffer, selection, *at))
            }
            (Self::CodeActions(range, only), _) => {
                let mut actions = findings::quick_fixes(buffer, *range);
                actions.extend(findings::show_ptx_action(buffer, *range));
                if let Some(only) = only {
                    actions.retain(|it| it.kind.iter().any(|kind| only.contains(kind)));
                }
                json!(actions)
            }
            (Self::InlayHints(range), _) => json!(findings::inlay_hints(buffer, *range)),
            (Self::CodeLenses, _) => json!(findings::code_lenses(buffer)),
            (Self::Targets, _) => {
                let names = |set: TargetSet| set.iter().map(|it| it.to_string()).collect();
                json!(Targets {
                    selected: names(selection.map(|it| it.targets()).unwrap_or_default()),
                    all: names(TargetSet::ALL),
                })
            }
            _ => Value::Null,
        }
    }
}

/// The unit and the target whose PTX is shown for a buffer.
pub fn ptx_subject(buffer: &Buffer, target: Option<&str>) -> Result<(Unit, Target), String> {
    let not_checked = || "warplens does not check this file".to_owned();
    let analysis = buffer.analysis.as_ref().ok_or_else(not_checked)?;
    let report = analysis.report.as_ref()?;
    let (unit, checked) =
        (analysis.units.first().zip(report.units.first())).ok_or_else(not_checked)?;
    let newest = |targets: TargetSet| (targets & TargetSet::nvidia()).last();
    let target = match target {
        Some(name) => Target::from_name(name).ok_or(format!("unknown target `{name}`"))?,
        None => (newest(checked.verdicts.with(Verdict::Ok)).or(newest(unit.targets())))
            .ok_or("only NVIDIA targets have PTX, and this file has none")?,
    };
    Ok((unit.clone(), target))
}
