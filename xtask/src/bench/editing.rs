//! Types into real units through the language server, as an editor does.

use std::io::BufReader;
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::corpus::units::{building, write_database};
use crate::suite::Options;
use crate::tools::corpus::Project;
use crate::tools::{self, warplens};

const TARGETS: &str = "sm_50 sm_52 sm_53 sm_60 sm_61 sm_70 sm_75 sm_80 sm_86 sm_89 sm_90 sm_90a \
                       sm_100 sm_100a sm_100f sm_120 sm_120a";

pub fn run(options: &Options) -> Result<()> {
    let edits = if options.full { 1000 } else { 100 };
    println!("candle's reduce.cu, 17 targets");
    let path = Project::Candle.path()?.join("src/reduce.cu");
    type_into(&path, Some(TARGETS), edits)?;
    for (project, edits) in [(Project::Gsplat, edits), (Project::FlashAttention, 10)] {
        let (unit, folder) = (building(project)?.swap_remove(0), tempfile::tempdir()?);
        println!("{}'s {unit}, sm_80", project.name());
        // The server looks for the database above the file, and the project's folder is not ours.
        let (original, copy) = (project.path()?.join(&unit), folder.path().join("unit.cu"));
        std::fs::copy(&original, &copy)?;
        write_database(
            folder.path(),
            project,
            &[copy.display().to_string()],
            "sm_80",
        )?;
        let neighbours = std::fs::read_dir(original.parent().context("no folder")?)?;
        for path in neighbours
            .flatten()
            .map(|it| it.path())
            .filter(|it| it.is_file())
        {
            std::fs::copy(
                &path,
                folder.path().join(path.file_name().unwrap_or_default()),
            )?;
        }
        type_into(&copy, None, edits)?;
    }
    Ok(())
}

fn type_into(path: &Path, targets: Option<&str>, edits: usize) -> Result<()> {
    let uri = format!("file://{}", path.display());
    let mut server = Server::start(targets)?;
    let text = std::fs::read_to_string(path)?;
    let document = json!({"uri": uri, "languageId": "cuda", "version": 0, "text": text});
    server.notify("textDocument/didOpen", json!({"textDocument": document}))?;
    let first = server.diagnostics(0)?;
    ensure!(
        first.is_empty() == targets.is_none(),
        "the findings are not the known ones"
    );
    server.replace_first_line(&uri, 1, 0, "\n")?;

    let mut milliseconds = Vec::new();
    let mut memory = Vec::new();
    for edit in 1..=edits {
        // Each edit brings a name that the server has never seen.
        let line = format!("__device__ int typed{edit}(int x) {{ return x + {edit}; }}\n");
        let start = Instant::now();
        server.replace_first_line(&uri, edit + 1, 1, &line)?;
        let found = server.diagnostics(edit + 1)?;
        milliseconds.push(start.elapsed().as_secs_f64() * 1000.0);
        ensure!(
            found.len() == first.len(),
            "edit {edit} changed the findings"
        );
        if edit % (edits / 10) == 0 {
            memory.push(server.resident_megabytes()?.to_string());
        }
    }
    milliseconds.sort_by(f64::total_cmp);
    let [median, slow] = [50, 95].map(|percent| milliseconds[edits * percent / 100]);
    println!("{edits} edits: median {median:.0} ms, 95th percentile {slow:.0} ms");
    println!(
        "resident MB after each tenth of the edits: {}",
        memory.join(" ")
    );
    server.notify(
        "textDocument/didClose",
        json!({"textDocument": {"uri": uri}}),
    )?;
    std::thread::sleep(Duration::from_secs(1));
    println!("after closing it: {} MB", server.resident_megabytes()?);
    Ok(())
}

struct Server {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Server {
    fn start(targets: Option<&str>) -> Result<Self> {
        let mut command = warplens()?;
        let mut process = (command
            .arg("lsp")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped()))
        .spawn()?;
        let mut server = Self {
            input: process.stdin.take().context("no pipe")?,
            output: BufReader::new(process.stdout.take().context("no pipe")?),
            process,
        };
        let params = json!({"capabilities": {}, "initializationOptions": {"arch": targets}});
        Message::from(Request::new(0.into(), "initialize".into(), params))
            .write(&mut server.input)?;
        server.notify("initialized", json!({}))?;
        Ok(server)
    }

    fn notify(&mut self, method: &str, params: Value) -> Result<()> {
        Ok(Message::from(Notification::new(method.into(), params)).write(&mut self.input)?)
    }

    fn replace_first_line(
        &mut self,
        uri: &str,
        version: usize,
        lines: u32,
        text: &str,
    ) -> Result<()> {
        let [start, end] = [0, lines].map(|line| json!({"line": line, "character": 0}));
        let params = json!({
            "textDocument": {"uri": uri, "version": version},
            "contentChanges": [{"range": {"start": start, "end": end}, "text": text}],
        });
        self.notify("textDocument/didChange", params)
    }

    fn diagnostics(&mut self, version: usize) -> Result<Vec<Value>> {
        loop {
            let message = Message::read(&mut self.output)?.context("the server ended")?;
            if let Message::Notification(mut published) = message
                && published.params["version"] == version
            {
                return Ok(serde_json::from_value(
                    published.params["diagnostics"].take(),
                )?);
            }
        }
    }

    fn resident_megabytes(&self) -> Result<u64> {
        let mut ps = std::process::Command::new("ps");
        ps.args(["-o", "rss=", "-p", &self.process.id().to_string()]);
        Ok(tools::run(&mut ps)?.into_stdout()?.trim().parse::<u64>()? / 1024)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        drop(self.process.kill().and_then(|()| self.process.wait()));
    }
}
