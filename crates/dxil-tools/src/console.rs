//! Standard output and standard error: buffered, coloured only where that is wanted, and calm about a closed pipe.

use std::fmt;
use std::io::{self, BufWriter, Write};

use anstream::stream::{AsLockedWrite, RawStream};
use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const GOOD: Style = AnsiColor::BrightGreen.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::BrightRed.on_default().bold();

const BUFFER_BYTES: usize = 64 << 10;

/// One of the two output streams. Text from a shader goes through [`Safe`](crate::safe::Safe) first.
///
/// Once the reader has closed a pipe, output is dropped and the command goes on, so its exit status stays true.
pub(crate) struct Console {
    buffer: BufWriter<Stream>,
    colour: bool,
}

impl Console {
    pub(crate) fn stdout() -> Self {
        Self::auto(io::stdout(), "standard output")
    }

    /// Standard output for bytes that must arrive unchanged, which with colour on an old Windows console they do not.
    pub(crate) fn plain_stdout() -> Self {
        Self::new(io::stdout(), "standard output", false)
    }

    pub(crate) fn stderr() -> Self {
        Self::auto(io::stderr(), "standard error")
    }

    fn auto(stream: impl RawStream + AsLockedWrite + 'static, name: &'static str) -> Self {
        match AutoStream::choice(&stream) {
            ColorChoice::Never => Self::new(stream, name, false),
            _ => Self::new(AutoStream::always(stream), name, true),
        }
    }

    fn new(sink: impl Write + 'static, name: &'static str, colour: bool) -> Self {
        let stream = Stream { sink: Box::new(sink), name, progress: None };
        Self { buffer: BufWriter::with_capacity(BUFFER_BYTES, stream), colour }
    }

    /// Whether this is a terminal, give or take `NO_COLOR` and `CLICOLOR_FORCE`.
    pub(crate) fn has_colour(&self) -> bool {
        self.colour
    }

    /// `text` in a style, if there is colour.
    pub(crate) fn paint<T: fmt::Display>(&self, style: Style, text: T) -> impl fmt::Display + use<T> {
        let colour = self.colour;
        fmt::from_fn(move |f| if colour { write!(f, "{style}{text}{style:#}") } else { write!(f, "{text}") })
    }

    /// Shows a line on standard error in place of the last such, or none. Other output keeps clear of it.
    pub(crate) fn set_progress(&mut self, line: Option<String>) {
        let progress = &mut self.buffer.get_mut().progress;
        if progress.as_ref().map(String::len) > line.as_ref().map(String::len) {
            erase(progress);
        }
        *progress = line;
        draw(progress);
    }

    /// Called at the end of a line, so that the buffer does not fill in the middle of one, where the bar would erase it.
    pub(crate) fn make_room(&mut self) -> io::Result<()> {
        if self.buffer.buffer().len() > BUFFER_BYTES / 2 { self.flush() } else { Ok(()) }
    }

    /// Runs something that writes to the other stream, after all that was written to this one.
    pub(crate) fn interrupt<T>(&mut self, write: impl FnOnce() -> T) -> io::Result<T> {
        self.flush()?;
        Ok(clear_of(&self.buffer.get_ref().progress, write))
    }
}

impl Write for Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.buffer.write(bytes)
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.buffer.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.buffer.flush()
    }
}

struct Stream {
    sink: Box<dyn Write>,
    name: &'static str,
    progress: Option<String>,
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match clear_of(&self.progress, || self.sink.write_all(bytes).and_then(|()| self.sink.flush())) {
            Ok(()) => {}
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.sink = Box::new(io::sink()),
            Err(error) => return Err(io::Error::new(error.kind(), format!("cannot write {}: {error}", self.name))),
        }
        Ok(bytes.len())
    }

    /// Every write has flushed already.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn clear_of<T>(progress: &Option<String>, write: impl FnOnce() -> T) -> T {
    erase(progress);
    let result = write();
    draw(progress);
    result
}

/// Leaves the cursor at the start of the line. A line that cannot be shown is no reason to stop the work.
fn draw(line: &Option<String>) {
    if let Some(line) = line {
        _ = io::stderr().write_all(format!("{line}\r").as_bytes());
    }
}

fn erase(line: &Option<String>) {
    draw(&line.as_ref().map(|line| " ".repeat(line.len())));
}
