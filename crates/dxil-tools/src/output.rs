//! Writing output files, whole or not at all. `-` is standard output.

use std::fs::{self, File, Permissions};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::console::Console;
use crate::input::is_standard_stream;
use crate::limits::MAX_LINKS;

/// Makes `bytes` the contents of a file. After a failure the old file, which may be the input, is as it was.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    if !is_standard_stream(path) {
        return write_file(path, bytes).with_context(|| format!("cannot write {}", path.display()));
    }
    ensure!(
        !(io::stdout().is_terminal() && bytes.contains(&0)),
        "the output is binary, and standard output is a terminal; name a file with `-o`, or use a pipe"
    );
    let mut stdout = Console::plain_stdout();
    stdout.write_all(bytes)?;
    Ok(stdout.flush()?)
}

fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let permissions = match fs::metadata(path) {
        // A device or a pipe, such as /dev/null, must stay what it is.
        Ok(old) if !old.is_file() => return File::options().write(true).open(path)?.write_all(bytes),
        // A rename would replace it regardless.
        Ok(old) if old.permissions().readonly() => return Err(io::Error::other("the file is read-only")),
        Ok(old) => Some(old.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    replace(&follow_links(path), bytes, permissions)
}

/// The file that a path leads to. Unlike [`fs::canonicalize`], it need not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.with_file_name(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS + 1).last().unwrap_or_default()
}

/// Puts a new file at `path` in one step. A symbolic link there is replaced, not followed.
pub(crate) fn replace(path: &Path, bytes: &[u8], permissions: Option<Permissions>) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    // Made like any new file, so that the umask applies and errors do not name the temporary path.
    let mut new = tempfile::Builder::new().prefix(".dxil-").make_in(folder, |path| File::create_new(path))?;
    if let Some(permissions) = permissions {
        new.as_file().set_permissions(permissions)?;
    }
    new.as_file_mut().write_all(bytes)?;
    // Some file systems report a full disk only now.
    new.as_file().sync_all()?;
    new.persist(path)?;
    Ok(())
}
