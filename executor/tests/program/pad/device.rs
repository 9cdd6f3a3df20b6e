//! A gamepad that is mocked at the kernel's interface, so that udev, evdev and gilrs all run for real.
//!
//! umockdev lists the device and answers its `ioctl` calls. Its node is a named pipe, into which a
//! test writes the kernel's own event records while the game runs.

use std::{
    fs::{self, File},
    io::Write,
    os::unix::net::UnixDatagram,
    path::{Path, PathBuf},
    process::Command,
};

use footwork_input::PadButton;
use walkdir::WalkDir;

use super::layouts::{Axis, HAT, Layout};

const NODE: &str = "/dev/input/event31";
const DESCRIPTION: &str = "P: /devices/virtual/input/input31/event31
N: input/event31
E: DEVNAME=/dev/input/event31
E: ID_INPUT=1
E: ID_INPUT_JOYSTICK=1
E: SUBSYSTEM=input
A: dev=13:95
";

const EV_SYN: u16 = 0;
const EV_KEY: u16 = 1;
const EV_ABS: u16 = 3;
const EV_FF: u16 = 0x15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stick {
    Left,
    Right,
}

pub struct MockPad {
    layout: &'static Layout,
    folder: PathBuf,
    pipe: File,
    /// Records that the next `send` writes at once, so that the game reads them in one frame.
    queued: Vec<u8>,
}

impl MockPad {
    /// Keeps its files in `folder`.
    pub fn new(layout: &'static Layout, folder: &Path) -> Self {
        fs::write(folder.join("pad.umockdev"), DESCRIPTION).unwrap();
        fs::write(folder.join("pad.ioctl"), ioctl_answers(layout)).unwrap();
        // ALSA's search for sound cards overflows umockdev's table of open files.
        fs::write(folder.join("alsa.conf"), "pcm.!default { type null }\n").unwrap();
        let pipe = folder.join("pad.events");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let pipe = File::options().read(true).write(true).open(pipe).unwrap();
        Self { layout, folder: folder.to_owned(), pipe, queued: Vec::new() }
    }

    /// The same command, on a machine that has this pad plugged in.
    pub fn plugged_into(&self, game: &Command) -> Command {
        let mut command = Command::new("umockdev-run");
        command.current_dir(&self.folder);
        command.args(["--device", "pad.umockdev", "--ioctl", &format!("{NODE}=pad.ioctl"), "--"]);
        let use_pipe = format!(r#"ln -sf "$PWD/pad.events" "$UMOCKDEV_DIR{NODE}" && exec "$@""#);
        command.args(["sh", "-c", &use_pipe, "sh"]).arg(game.get_program()).args(game.get_args());
        for (name, value) in game.get_envs() {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        command.env("ALSA_CONFIG_PATH", self.folder.join("alsa.conf")).env("TMPDIR", &self.folder);
        command
    }

    pub fn press(&mut self, button: PadButton) {
        self.queue_button(button, true);
        self.send();
    }

    pub fn release(&mut self, button: PadButton) {
        self.queue_button(button, false);
        self.send();
    }

    /// Presses and releases each button in turn.
    pub fn tap(&mut self, buttons: &[PadButton]) {
        for &button in buttons {
            self.queue_button(button, true);
            self.queue_button(button, false);
        }
        self.send();
    }

    /// `tilt` is right and up, from -1 to 1.
    pub fn tilt(&mut self, stick: Stick, tilt: [f64; 2]) {
        self.queue_stick(stick, tilt);
        self.send();
    }

    /// Pushes a stick and lets it spring back.
    pub fn flick(&mut self, stick: Stick, tilt: [f64; 2]) {
        self.queue_stick(stick, tilt);
        self.tilt(stick, [0.0; 2]);
    }

    pub fn unplug(&self) {
        self.announce("remove");
    }

    pub fn plug_in(&self) {
        self.announce("add");
    }

    /// Sends udev's own message to the socket that umockdev has given the game's udev monitor.
    fn announce(&self, action: &str) {
        const MAGIC: u32 = 0xFEED_CAFE;
        const HASH_OF_INPUT: u32 = 0xC1A2_8470;
        const HEADER: u32 = 40;
        let properties = format!(
            "ACTION={action}\0DEVPATH=/devices/virtual/input/input31/event31\0DEVNAME={NODE}\0\
             SUBSYSTEM=input\0SEQNUM=1\0ID_INPUT_JOYSTICK=1\0"
        );
        let sizes = [HEADER, HEADER, properties.len() as u32].map(u32::to_ne_bytes);
        let filters = [HASH_OF_INPUT, 0, 0, 0].map(u32::to_be_bytes);
        let parts = [
            &b"libudev\0"[..],
            &MAGIC.to_be_bytes(),
            sizes.as_flattened(),
            filters.as_flattened(),
            properties.as_bytes(),
        ];
        let mut files = WalkDir::new(&self.folder).min_depth(2).max_depth(2).into_iter().flatten();
        let socket = files.find(|file| file.file_name().to_string_lossy().starts_with("event"));
        UnixDatagram::unbound().unwrap().send_to(&parts.concat(), socket.unwrap().path()).unwrap();
    }

    fn queue_stick(&mut self, stick: Stick, [right, up]: [f64; 2]) {
        let axes = &self.layout.sticks[2 * stick as usize..];
        self.queue_axis(axes[0], (1.0 + right) / 2.0);
        self.queue_axis(axes[1], (1.0 - up) / 2.0);
        self.queue(EV_SYN, 0, 0);
    }

    fn queue_button(&mut self, button: PadButton, is_down: bool) {
        let key = self.layout.keys.iter().find(|(own, _)| *own == button);
        let trigger = self.layout.triggers.iter().find(|(own, _)| *own == button);
        let sign = i32::from(is_down);
        match button {
            PadButton::Left => self.queue(EV_ABS, HAT[0].code, -sign),
            PadButton::Right => self.queue(EV_ABS, HAT[0].code, sign),
            PadButton::Up => self.queue(EV_ABS, HAT[1].code, -sign),
            PadButton::Down => self.queue(EV_ABS, HAT[1].code, sign),
            _ => key.into_iter().for_each(|&(_, code)| self.queue(EV_KEY, code, sign)),
        }
        // A trigger travels. Two thirds of the way is a press.
        if let Some(&(_, axis)) = trigger {
            let depths = if is_down { [0.1, 0.4, 0.67] } else { [0.4, 0.1, 0.0] };
            depths.into_iter().for_each(|depth| self.queue_axis(axis, depth));
        }
        self.queue(EV_SYN, 0, 0);
    }

    fn queue_axis(&mut self, Axis { code, min, max }: Axis, fraction: f64) {
        self.queue(EV_ABS, code, min + (f64::from(max - min) * fraction).round() as i32);
    }

    /// A `struct input_event`, with no time in it.
    fn queue(&mut self, kind: u16, code: u16, value: i32) {
        self.queued.extend([0; 2 * size_of::<usize>()]);
        self.queued.extend([kind, code].map(u16::to_ne_bytes).as_flattened());
        self.queued.extend(value.to_ne_bytes());
    }

    fn send(&mut self) {
        self.pipe.write_all(&std::mem::take(&mut self.queued)).unwrap();
    }
}

/// What the device answers about itself, in umockdev's format: a call, its result, and its data.
fn ioctl_answers(layout: &Layout) -> String {
    let keys = layout.keys.iter().map(|&(_, code)| code).chain(layout.spare_keys.iter().copied());
    let triggers = layout.triggers.iter().map(|&(_, axis)| axis);
    let axes: Vec<_> = layout.sticks.into_iter().chain(triggers).chain(HAT).collect();
    let mut name = layout.name.as_bytes().to_vec();
    name.resize(128, 0);

    let mut answers = vec![
        answer("EVIOCGID", 0, layout.id.map(u16::to_ne_bytes).as_flattened()),
        answer("EVIOCGNAME(0)", layout.name.len() + 1, &name),
        bit_mask(EV_KEY, 96, keys),
        bit_mask(EV_ABS, 8, axes.iter().map(|axis| axis.code)),
        bit_mask(EV_FF, 16, []),
    ];
    for Axis { code, min, max } in axes {
        let info = [0, min, max, 0, 0, 0].map(i32::to_ne_bytes);
        answers.push(answer(&format!("EVIOCGABS({code})"), 0, info.as_flattened()));
    }
    format!("@DEV {NODE}\n{}", answers.concat())
}

fn bit_mask(kind: u16, length: usize, codes: impl IntoIterator<Item = u16>) -> String {
    let mut bytes = vec![0; length];
    codes.into_iter().for_each(|code| bytes[usize::from(code / 8)] |= 1 << (code % 8));
    answer(&format!("EVIOCGBIT({kind})"), length, &bytes)
}

fn answer(call: &str, result: usize, data: &[u8]) -> String {
    let hex: Vec<_> = data.iter().map(|byte| format!("{byte:02X}")).collect();
    format!("{call} {result} {}\n", hex.concat())
}
