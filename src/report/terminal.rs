//! Standard output and standard error. Colour shows only on a terminal, and not under `NO_COLOR`.

use anstream::stream::{AsLockedWrite, RawStream};
use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{self, Write};
use std::sync::OnceLock;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const CAUTION: Style = AnsiColor::Yellow.on_default().bold();
pub const HELP: Style = AnsiColor::Cyan.on_default();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

const PIECE_BYTES: usize = 1 << 16;

static OUTPUT_ERROR: OnceLock<io::Error> = OnceLock::new();

/// Prints results. The run goes on if they cannot be written, since it may have files to finish.
pub fn print(text: &str) {
    if OUTPUT_ERROR.get().is_none()
        && let Err(error) = write(anstream::stdout(), text)
    {
        _ = OUTPUT_ERROR.set(error);
    }
}

/// Prints results of any length without holding them. `write` gets an error once they cannot be written.
pub fn stream(write: impl FnOnce(&mut Pieces) -> io::Result<()>) {
    let mut pieces = Pieces(Vec::new());
    match write(&mut pieces) {
        Ok(()) => print(&String::from_utf8_lossy(&pieces.0)),
        Err(error) => _ = OUTPUT_ERROR.set(error),
    }
}

/// Prints whole lines, so that no character or colour is cut in two.
pub struct Pieces(Vec<u8>);

impl Pieces {
    #[cold]
    fn print_lines(&mut self, newest: &[u8]) -> io::Result<()> {
        if let Some(at) = memchr::memrchr(b'\n', newest) {
            let end = self.0.len() - newest.len() + at + 1;
            print(&String::from_utf8_lossy(&self.0[..end]));
            self.0.drain(..end);
        }
        OUTPUT_ERROR.get().map_or(Ok(()), |error| Err(error.kind().into()))
    }
}

impl Write for Pieces {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.extend_from_slice(bytes);
        if self.0.len() < PIECE_BYTES { Ok(()) } else { self.print_lines(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Prints progress and diagnostics. If that fails there is nowhere left to say so.
pub fn tell(text: &str) {
    _ = write(anstream::stderr(), text);
}

fn write<S: RawStream + AsLockedWrite>(mut stream: AutoStream<S>, text: &str) -> io::Result<()> {
    // Left to the stream, each stretch between two colours would be a system call.
    if stream.current_choice() == ColorChoice::Never {
        let mut plain = stream.into_inner();
        return plain.write_all(uncoloured(text).as_bytes()).and_then(|()| plain.flush());
    }
    stream.write_all(text.as_bytes()).and_then(|()| stream.flush())
}

/// Why results were lost. A reader that closed its pipe wanted no more, which is no error.
pub fn output_error() -> Option<&'static io::Error> {
    OUTPUT_ERROR.get().filter(|error| error.kind() != io::ErrorKind::BrokenPipe)
}

/// Text with its colours taken out, for a file.
pub fn uncoloured(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

/// Hidden unless standard error is a terminal. `unit` is a plural noun.
pub fn progress_bar(title: &str, length: usize, unit: &str) -> ProgressBar {
    let template =
        format!("{{prefix:.bold}} {{wide_bar:.cyan}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left");
    let style = ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length as u64).with_style(style).with_prefix(title.to_owned())
}
