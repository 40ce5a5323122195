//! Runs goldpair in a pseudo-terminal, and times its frames.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::workspace::{Workspace, binary};

const ROWS: u16 = 40;
const COLUMNS: u16 = 140;
/// Only a failing benchmark waits this long.
const DEADLINE: Duration = Duration::from_secs(120);
/// As fast as a key that is held down.
const PAUSE_BETWEEN_KEYS: Duration = Duration::from_millis(30);

/// Output, stamped as it is read so that the emulator's work is not timed.
struct Chunk {
    bytes: Vec<u8>,
    arrived: Instant,
}

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Chunk>,
    emulator: vt100::Parser,
    _master: Box<dyn MasterPty + Send>,
}

impl Terminal {
    /// Prints the wait for the first pair under `label`, and gives it in seconds.
    pub fn at_first_pair(workspace: &Workspace, arguments: &str, label: &str) -> (Self, f64) {
        let start = Instant::now();
        let mut terminal = Self::start(workspace, arguments);
        terminal.wait_for_pair();
        let seconds = start.elapsed().as_secs_f64();
        let memory = terminal.megabytes().map(|peak| format!("{peak:5.0} MB"));
        println!("  {label:28}{seconds:6.2} s {}", memory.unwrap_or_default());
        (terminal, seconds)
    }

    pub fn start(workspace: &Workspace, arguments: &str) -> Self {
        let size = PtySize {
            rows: ROWS,
            cols: COLUMNS,
            ..PtySize::default()
        };
        let pty = native_pty_system().openpty(size).unwrap();
        let mut command = CommandBuilder::new(binary());
        command.args(arguments.split(' '));
        command.cwd(workspace.path(""));
        for (name, value) in workspace.environment() {
            command.env(name, value);
        }
        let child = pty.slave.spawn_command(command).unwrap();

        let mut reader = pty.master.try_clone_reader().unwrap();
        let (sender, output) = channel();
        std::thread::spawn(move || {
            let mut buffer = vec![0; 1 << 18];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(Chunk {
                    arrived: Instant::now(),
                    bytes: buffer[..length].to_vec(),
                });
            }
        });
        Self {
            child,
            keyboard: pty.master.take_writer().unwrap(),
            output,
            emulator: vt100::Parser::new(ROWS.try_into().unwrap(), COLUMNS.try_into().unwrap(), 0),
            _master: pty.master,
        }
    }

    /// Dismisses introductions until a pair is on view.
    pub fn wait_for_pair(&mut self) {
        loop {
            self.read_frame();
            let screen = self.emulator.screen().contents();
            if screen.contains('↔') {
                return;
            }
            if screen.contains("Enter continue") {
                self.press("\r");
            }
        }
    }

    /// The time from pressing a key until its whole frame has been read.
    pub fn time_key(&mut self, key: &str) -> Duration {
        self.read_until_silent_for(PAUSE_BETWEEN_KEYS);
        let pressed = Instant::now();
        self.press(key);
        self.read_frame() - pressed
    }

    /// The peak memory so far. Only Linux tells it.
    pub fn megabytes(&self) -> Option<f64> {
        let path = format!("/proc/{}/status", self.child.process_id()?);
        let status = std::fs::read_to_string(path).ok()?;
        let (_, rest) = status.split_once("VmHWM:")?;
        let kilobytes: f64 = rest.split_whitespace().next()?.parse().ok()?;
        Some(kilobytes / 1024.0)
    }

    /// Presses Ctrl-C, and checks the exit status.
    pub fn quit(mut self) {
        self.press("\x03");
        self.read_until_silent_for(Duration::from_secs(1));
        // An unsaved correction is dropped only at a second press.
        if self.child.try_wait().unwrap().is_none() {
            let _ = self.keyboard.write_all(b"\x03");
            self.read_until_silent_for(DEADLINE);
        }
        let status = self.child.wait().unwrap();
        let screen = self.emulator.screen().contents();
        assert!(status.success(), "{status}; the screen:\n{screen}");
    }

    fn press(&mut self, key: &str) {
        self.keyboard.write_all(key.as_bytes()).unwrap();
    }

    /// Also returns as soon as the program ends.
    fn read_until_silent_for(&mut self, silence: Duration) {
        while let Ok(chunk) = self.output.recv_timeout(silence) {
            self.emulator.process(&chunk.bytes);
        }
    }

    /// Gives the moment at which the frame was complete.
    fn read_frame(&mut self) -> Instant {
        let mut frame = Vec::new();
        loop {
            let Ok(chunk) = self.output.recv_timeout(DEADLINE) else {
                let screen = self.emulator.screen().contents();
                panic!("no frame came; the screen:\n{screen}");
            };
            self.emulator.process(&chunk.bytes);
            frame.extend(chunk.bytes);
            if is_whole(&frame) {
                return chunk.arrived;
            }
        }
    }
}

/// A frame ends by hiding or showing the cursor.
fn is_whole(frame: &[u8]) -> bool {
    frame.ends_with(b"\x1b[?25l") || frame.ends_with(b"\x1b[?25h")
}
