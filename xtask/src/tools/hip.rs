//! HIP's headers.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use super::{install, step};

/// The header that hipRTC 6.3 puts before every program. Its library holds it as one long text.
pub fn hip_device_header() -> Result<PathBuf> {
    let package = install::conda("hip6", "--no-deps hip-runtime-amd=6.3.3")?;
    let folder = install::folder("hip6-header", |folder| {
        let library = std::fs::read(package.join("lib/libhiprtc-builtins.so.6"))?;
        let longest = library
            .split(|&byte| byte == 0)
            .max_by_key(|it| it.len())
            .unwrap_or_default();
        let start = longest
            .iter()
            .position(|&byte| byte == b'#')
            .context("the library has no header")?;
        let end = longest
            .iter()
            .rposition(|&byte| byte == b'\n')
            .unwrap_or(start);
        std::fs::create_dir(folder)?;
        Ok(std::fs::write(folder.join("hip.h"), &longest[start..=end])?)
    })?;
    Ok(folder.join("hip.h"))
}

/// The folder with `hip/hip_runtime.h` of Debian's HIP, which is 5.2 in Debian 12. It is unpacked and
/// not installed, since warplens would then find it for every other test.
pub fn hip_headers() -> Result<PathBuf> {
    let folder = install::folder("hip5", |folder| {
        let scratch = tempfile::tempdir()?;
        step(Command::new("apt-get").args(["update", "-qq"]))?;
        let script = "apt-get download -qq libamdhip64-dev && dpkg -x ./*.deb \"$0\"";
        let mut shell = Command::new("sh");
        step(shell.current_dir(&scratch).args(["-c", script]).arg(folder))
    })?;
    Ok(folder.join("usr/include"))
}
