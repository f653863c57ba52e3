//! Writing a file whole, or not at all.

use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{self, Path, PathBuf};

/// Writes beside the old file, and renames only when all is written.
pub fn save(path: &Path, contents: &str) -> io::Result<()> {
    let Some(target) = replaceable(path) else {
        return OpenOptions::new()
            .create(true)
            .append(true)
            .open(path)?
            .write_all(contents.as_bytes());
    };
    // A file that may not be written may not be replaced either.
    let permissions = match OpenOptions::new().write(true).open(&target) {
        Ok(old) => Some(old.metadata()?.permissions()),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    // Created as any other file is, so that the umask sets its permissions.
    let create = |path: &Path| fs::File::create_new(path);
    let mut new = match tempfile::Builder::new().make_in(target.with_file_name("."), create) {
        // A writable file in a folder that is not can only be written in place.
        Err(error) if error.kind() == ErrorKind::PermissionDenied => {
            return fs::write(path, contents);
        }
        new => new?,
    };
    if let Some(permissions) = permissions {
        new.as_file().set_permissions(permissions)?;
    }
    new.as_file_mut().write_all(contents.as_bytes())?;
    new.persist(target)?;
    Ok(())
}

/// The ordinary file, old or new, that `path` leads to. A pipe or a device has none.
fn replaceable(path: &Path) -> Option<PathBuf> {
    match fs::symlink_metadata(path) {
        // Windows makes `\\.\NUL` of `NUL`, in any folder.
        _ if path::absolute(path).is_ok_and(|full| full.to_string_lossy().starts_with(r"\\.\")) => {
            None
        }
        Err(_) => Some(path.to_owned()),
        Ok(metadata) if metadata.is_file() => Some(path.to_owned()),
        Ok(_) if path.starts_with("/dev") || path.starts_with("/proc") => None,
        Ok(_) => path.canonicalize().ok().filter(|target| target.is_file()),
    }
}
