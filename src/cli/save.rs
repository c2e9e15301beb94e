//! Writes a file so that a failure or a signal never leaves a part of it.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use super::signals;

/// As many symbolic links as Linux follows.
const MAX_LINKS: usize = 40;

/// Replaces a file in one step. A device or a stream is written to directly.
pub fn write_file(path: &Path, mut content: impl Read) -> io::Result<()> {
    match replaceable(path)? {
        Some(path) => replace(&path, content),
        None => io::copy(&mut content, &mut stream(path)?).map(drop),
    }
}

/// A long output. It gathers in a file with no name, so a signal need not wait for its end.
pub struct Spool {
    pub file: File,
    /// `None` for a device or a stream, which `file` then is.
    target: Option<PathBuf>,
}

impl Spool {
    pub fn open(path: &Path) -> io::Result<Spool> {
        let target = replaceable(path)?;
        let file = match &target {
            Some(target) => tempfile::tempfile_in(folder(target))?,
            None => stream(path)?,
        };
        Ok(Spool { file, target })
    }

    pub fn save(mut self) -> io::Result<()> {
        let Some(target) = &self.target else { return Ok(()) };
        self.file.rewind()?;
        replace(target, self.file)
    }
}

fn replace(path: &Path, mut content: impl Read) -> io::Result<()> {
    let _until_the_draft_is_gone = signals::postpone();
    // Opened here, and not by `tempfile`, to get the permissions of any new file.
    let create = |name: &Path| OpenOptions::new().write(true).create_new(true).open(name);
    let mut draft = tempfile::Builder::new().prefix(".prove-").make_in(folder(path), create)?;
    if let Ok(existing) = fs::metadata(path) {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    io::copy(&mut content, draft.as_file_mut())?;
    // Or a power cut could leave the new name on an empty file.
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

fn stream(path: &Path) -> io::Result<File> {
    OpenOptions::new().append(true).open(path)
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The file to make or replace. `None` if the path is anything but a plain file.
fn replaceable(path: &Path) -> io::Result<Option<PathBuf>> {
    match (followed(path), fs::metadata(path)) {
        (_, Ok(existing)) if !existing.is_file() => Ok(None),
        (Some(_), Ok(existing)) if existing.permissions().readonly() => {
            Err(io::Error::other("the file is read-only"))
        }
        (target, _) => Ok(target),
    }
}

/// The path that symbolic links lead to. `None` if they loop, or stand for an open stream.
fn followed(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_path_buf();
    for _ in 0..MAX_LINKS {
        if path.starts_with("/dev/fd") || path.starts_with("/proc") {
            return None;
        }
        let Ok(target) = fs::read_link(&path) else { return Some(path) };
        path = path.parent()?.join(target);
    }
    None
}
