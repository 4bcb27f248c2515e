//! Notes the GPU compilers that a build runs for real, because no stand-in could take their place.
//!
//! It looks at the build's processes in Linux's `/proc`, far more often than a compiler finishes.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Child, ExitStatus};
use std::time::Duration;
use std::{fs, io, thread};

use super::stand_in::{Call, Role};

const PAUSE: Duration = Duration::from_millis(20);

/// Waits for the build to end.
pub fn real_compilers(build: &mut Child) -> io::Result<(ExitStatus, Vec<Call>)> {
    let (mut noted, mut calls) = (HashSet::new(), Vec::new());
    loop {
        if let Some(status) = build.try_wait()? {
            return Ok((status, calls));
        }
        let (children, mut pending) = (children_by_parent(), vec![build.id()]);
        while let Some(id) = pending.pop() {
            // What a compiler starts is its own business.
            if noted.contains(&id) {
                continue;
            }
            match compilation(id) {
                Some(call) => {
                    noted.insert(id);
                    calls.push(call);
                }
                None => pending.extend(children.get(&id).into_iter().flatten()),
            }
        }
        thread::sleep(PAUSE);
    }
}

fn children_by_parent() -> HashMap<u32, Vec<u32>> {
    let with_parent = |entry: fs::DirEntry| {
        let id = entry.file_name().to_str()?.parse().ok()?;
        let status = fs::read_to_string(entry.path().join("stat")).ok()?;
        // The name, in brackets, may hold anything. The state and the parent follow it.
        let parent = status.rsplit_once(") ")?.1.split(' ').nth(1)?;
        Some((id, parent.parse().ok()?))
    };
    let mut children: HashMap<u32, Vec<u32>> = HashMap::new();
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    for (id, parent) in entries.filter_map(with_parent) {
        children.entry(parent).or_default().push(id);
    }
    children
}

/// The command of a process that compiles for a GPU.
fn compilation(id: u32) -> Option<Call> {
    let process = PathBuf::from(format!("/proc/{id}"));
    let list = |name: &str| {
        let bytes = fs::read(process.join(name)).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        Some(Vec::from_iter(
            text.split_terminator('\0').map(str::to_owned),
        ))
    };
    let words = list("cmdline")?;
    let (program, arguments) = words.split_first()?;
    let role = Role::of(program)?;
    let environment = list("environ")?;
    let variable = |name: &str| {
        let mut pairs = environment.iter().filter_map(|it| it.split_once('='));
        Some(pairs.find(|it| it.0 == name)?.1.to_owned())
    };
    let directory = fs::read_link(process.join("cwd")).ok()?;
    let arguments = Vec::from_iter(arguments.iter().map(OsString::from));
    let call = Call::new(directory, program.clone(), &arguments, &variable);
    let is_for_gpu = role == Role::GpuCompiler || role == Role::HostCompiler && call.names_gpu();
    (is_for_gpu && call.is_compiling()).then_some(call)
}
