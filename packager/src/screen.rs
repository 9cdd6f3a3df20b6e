//! Somewhere to draw. On Linux it is a virtual display, so that a server can make packages.

use std::{
    env::consts::OS,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
};

use crate::Outcome;

#[derive(Default)]
pub struct Screen {
    server: Option<Child>,
    number: String,
}

impl Screen {
    pub fn open() -> Outcome<Self> {
        let mut screen = Self::default();
        if OS == "linux" {
            let mut server = Command::new("Xvfb");
            server.args([
                "-displayfd",
                "1",
                "-screen",
                "0",
                "1280x720x24",
                "-nolisten",
                "tcp",
                "-noreset",
            ]);
            let server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
            let server = server
                .map_err(|it| format!("cannot run Xvfb: {it}. Install it, or use --no-window"))?;
            let said = screen.server.insert(server).stdout.as_mut().ok_or("Xvfb says nothing")?;
            BufReader::new(said).read_line(&mut screen.number)?;
        }
        Ok(screen)
    }

    /// Has a command draw here.
    pub fn take(&self, command: &mut Command) {
        if self.server.is_some() {
            command
                .env("DISPLAY", format!(":{}", self.number.trim()))
                .env_remove("WAYLAND_DISPLAY");
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        self.server.take().map(|mut server| server.kill().and_then(|()| server.wait()));
    }
}
