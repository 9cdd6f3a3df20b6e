//! Writes rows on a background thread, so that a slow or failing disk cannot affect play.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    sync::{
        Arc, OnceLock,
        mpsc::{self, Receiver, SyncSender},
    },
    thread,
    time::Duration,
};

use footwork_controller::files::FileError;

use super::{Row, older_file};

/// At this size the file is rotated, replacing the previous older file.
const FILE_BYTES: u64 = 4 << 20;

/// Rows past this many, waiting for a slow disk, are dropped.
const QUEUE_SIZE: usize = 1024;

/// How long leaving the game waits for the last rows.
const FLUSH_TIMEOUT: Duration = Duration::from_secs(1);

/// Appends rows to a file.
#[derive(Debug)]
pub struct Sink {
    rows: Option<SyncSender<Row>>,
    /// Closes when the thread has written everything.
    done: Receiver<()>,
    problem: Arc<OnceLock<FileError>>,
}

impl Sink {
    /// Starts appending to the file at `path`.
    pub fn open(path: PathBuf) -> Self {
        Self::with_limit(path, FILE_BYTES)
    }

    pub(super) fn with_limit(path: PathBuf, limit: u64) -> Self {
        let ((rows, queue), (working, done)) =
            (mpsc::sync_channel::<Row>(QUEUE_SIZE), mpsc::channel());
        let problem = Arc::new(OnceLock::new());
        let first_problem = problem.clone();
        thread::spawn(move || {
            for row in queue {
                if let Err(error) = append(&path, &row, limit) {
                    first_problem.get_or_init(|| {
                        FileError::new(&path, format_args!("cannot be written: {error}"))
                    });
                }
            }
            drop::<mpsc::Sender<()>>(working);
        });
        Self { rows: Some(rows), done, problem }
    }

    /// Queues a row. It never waits.
    pub fn send(&self, row: Row) {
        self.rows.iter().for_each(|rows| drop(rows.try_send(row.clone())));
    }

    /// The first failure to write, if there has been one. Later rows are still tried.
    pub fn problem(&self) -> Option<&FileError> {
        self.problem.get()
    }
}

impl Drop for Sink {
    fn drop(&mut self) {
        self.rows = None;
        self.done.recv_timeout(FLUSH_TIMEOUT).ok();
    }
}

fn append(path: &Path, row: &Row, limit: u64) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    if fs::metadata(path).is_ok_and(|file| file.len() >= limit) {
        fs::rename(path, older_file(path))?;
    }
    let mut file = File::options().create(true).read(true).append(true).open(path)?;
    // If a crash or a full disk truncated the last row, start the next on a new line.
    let mut last = [b'\n'];
    if file.metadata()?.len() > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
    }
    let start = if last == [b'\n'] { "" } else { "\n" };
    file.write_all(format!("{start}{}\n", serde_json::to_string(row)?).as_bytes())
}
