//! Another program, spoken to in lines, which may die or fall silent at any time.

use crate::input::{Line, MAX_LINE_BYTES, lines};
use crate::output::shortened;
use anyhow::{Context, Result, anyhow, bail};
use std::io::{BufReader, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

/// How long a program may take to exit once its input or output has closed.
const EXIT_WAIT: Duration = Duration::from_millis(250);

pub(super) struct Process {
    child: Child,
    /// Written by a thread, since a program that does not read would block the writer.
    input: Option<Sender<String>>,
    output: Receiver<Line>,
    last_complaint: Arc<Mutex<String>>,
    /// How long each later command may wait for its answer.
    pub timeout: Duration,
    /// The last command, and when its answer is overdue.
    pending: (String, Instant),
}

impl Process {
    /// `command` is not empty. No shell sees it.
    pub(super) fn start(command: &[String], timeout: Duration) -> Result<Process> {
        let mut child = Command::new(&command[0])
            .args(&command[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {}", command[0]))?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut stdin, stdout), stderr) = pipes.context("the program has no pipes")?;
        let (input, to_write) = mpsc::channel::<String>();
        let (read, output) = mpsc::sync_channel(16);
        let complaint = Arc::new(Mutex::new(String::new()));
        let process = Process {
            child,
            input: Some(input),
            output,
            last_complaint: Arc::clone(&complaint),
            timeout,
            pending: (String::new(), Instant::now()),
        };
        thread::Builder::new()
            .spawn(move || to_write.iter().try_for_each(|line| stdin.write_all(line.as_bytes())))?;
        thread::Builder::new().spawn(move || {
            lines(BufReader::new(stdout)).map_while(Result::ok).try_for_each(|line| read.send(line))
        })?;
        thread::Builder::new().spawn(move || {
            for line in lines(BufReader::new(stderr)).map_while(Result::ok) {
                if let (Line::Text(text), Ok(mut last)) = (line, complaint.lock()) {
                    *last = shortened(&text, 200);
                }
            }
        })?;
        Ok(process)
    }

    /// Sends a line, and starts the time for its answer. A dead program shows at the next read.
    pub(super) fn send(&mut self, line: &str) {
        self.pending = (shortened(line, 40), Instant::now() + self.timeout);
        let _ = self.input.as_ref().map(|input| input.send(format!("{line}\n")));
    }

    pub(super) fn read(&mut self) -> Result<String> {
        // Checked first, because a program that prints without end never lets the wait run out.
        let left = self.pending.1.checked_duration_since(Instant::now());
        match left.map_or(Err(RecvTimeoutError::Timeout), |left| self.output.recv_timeout(left)) {
            Ok(Line::Text(text)) => Ok(text),
            Ok(Line::TooLong) => bail!("it sent a line of more than {MAX_LINE_BYTES} bytes"),
            Err(RecvTimeoutError::Timeout) => {
                bail!("it timed out: no answer to `{}` in {:?}", self.pending.0, self.timeout)
            }
            Err(RecvTimeoutError::Disconnected) => Err(self.cause_of_death()),
        }
    }

    fn cause_of_death(&mut self) -> anyhow::Error {
        let fate = match self.wait_for_exit() {
            Some(status) => format!("crashed or quit ({status})"),
            None => "closed its output".into(),
        };
        let said = self.last_complaint.lock().map(|last| last.clone()).unwrap_or_default();
        let said = if said.is_empty() { said } else { format!(", saying: {said}") };
        anyhow!("it {fate} before answering `{}`{said}", self.pending.0)
    }

    fn wait_for_exit(&mut self) -> Option<ExitStatus> {
        let started = Instant::now();
        loop {
            // Sleeping first also lets the program's last words be read.
            thread::sleep(Duration::from_millis(5));
            let status = self.child.try_wait().ok().flatten();
            if status.is_some() || started.elapsed() > EXIT_WAIT {
                return status;
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("quit");
        self.input = None;
        if self.wait_for_exit().is_none() {
            let _ = self.child.kill().and_then(|()| self.child.wait());
        }
    }
}
