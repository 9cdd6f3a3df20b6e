//! Summary statistics of a telemetry log.

use std::{
    collections::{BTreeMap, HashMap},
    fmt,
    path::Path,
};

use footwork_controller::{files, files::FileError};
use serde::Serialize;

use super::{CameraName, Row, RowEvent, VERSION};

/// The largest file that is read, in bytes.
const MAX_BYTES: u64 = 1 << 30;

/// Speeds are counted in this many equal bands up to a sprint, and one above it.
const BANDS: usize = 5;

/// No row holds a time or a speed above this.
const MAX_VALUE: f64 = 1e9;

/// The most notices that are kept.
const MAX_NOTICES: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
struct CameraTime {
    first_person_s: f64,
    third_person_s: f64,
    switches: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
struct Speeds {
    samples: u64,
    sprinting: u64,
    mean: f64,
    fastest: f64,
    /// How many samples are in each fifth of the sprint speed, and how many above it.
    bands: [u64; BANDS + 1],
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
struct Jumps {
    count: u64,
    coyote: u64,
    buffered: u64,
    coyote_share: f64,
    buffered_share: f64,
    landings: u64,
    hard_landings: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
struct Walls {
    runs: u64,
    jumps: u64,
    dashes: u64,
    peels: BTreeMap<&'static str, u64>,
}

/// The totals of a log. It displays as a short report, and serialises to JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Summary {
    camera: CameraTime,
    speed: Speeds,
    jumps: Jumps,
    wall_run: Walls,
    skipped_lines: u64,
    #[serde(skip)]
    notices: Vec<FileError>,
    /// The time and the camera mode at the latest row of each run of the game.
    #[serde(skip)]
    plays: HashMap<u64, (f64, Option<CameraName>)>,
}

impl Summary {
    /// Adds a file's rows. A line that cannot be read is skipped with a notice.
    pub fn read(&mut self, path: &Path) -> Result<(), FileError> {
        // A crash can leave zeros where the last rows would have been.
        let mut bytes = files::read(path, MAX_BYTES)?;
        if !bytes.starts_with(&[0xFF, 0xFE]) && !bytes.starts_with(&[0xFE, 0xFF]) {
            bytes.retain(|&byte| byte != 0);
        }
        let text = files::decode(&bytes, path, MAX_BYTES)?;
        let (mut rows, skipped_before) = (0, self.skipped_lines);
        let mut first_error = None;
        for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
            let cause = match serde_json::from_str::<Row>(line) {
                Ok(row) if row.version > VERSION => {
                    rows += 1;
                    format!("it is version {}, from a newer Footwork", row.version)
                }
                Ok(row) if !is_in_range(&row) => "its time or speed is out of range".to_owned(),
                Ok(row) => {
                    rows += 1;
                    self.add(row);
                    continue;
                }
                Err(error) if error.is_eof() => "it is cut off".to_owned(),
                Err(error) => error.to_string().replace(" line 1 ", " "),
            };
            self.skipped_lines += 1;
            first_error.get_or_insert_with(|| format!("line {number}: {cause}"));
            if self.notices.len() < MAX_NOTICES {
                self.notices.push(FileError::at(path, number, format_args!("skipped: {cause}")));
            }
        }
        match first_error.filter(|_| rows == 0 && self.skipped_lines > skipped_before + 1) {
            Some(error) => Err(FileError::new(
                path,
                format_args!("is not Footwork's telemetry: none of its lines is a row ({error})"),
            )),
            None => Ok(()),
        }
    }

    /// The first few lines that were skipped, and why.
    pub fn notices(&self) -> &[FileError] {
        &self.notices
    }

    fn add(&mut self, row: Row) {
        let (time, camera) = self.plays.entry(row.play).or_insert((row.time, None));
        let lasted = (row.time - std::mem::replace(time, row.time)).max(0.0);
        match camera {
            Some(CameraName::FirstPerson) => self.camera.first_person_s += lasted,
            Some(CameraName::ThirdPerson) => self.camera.third_person_s += lasted,
            None => {}
        }
        let (jumps, speeds) = (&mut self.jumps, &mut self.speed);
        match row.happening {
            RowEvent::PlayStart { camera_mode } => *camera = Some(camera_mode),
            RowEvent::CameraModeChanged { to, .. } => {
                (*camera, self.camera.switches) = (Some(to), self.camera.switches + 1)
            }
            RowEvent::MovementSample { speed, camera_mode, sprinting, sprint_speed, .. } => {
                *camera = Some(camera_mode);
                speeds.samples += 1;
                speeds.sprinting += u64::from(sprinting);
                speeds.mean += (speed - speeds.mean) / speeds.samples as f64;
                speeds.fastest = speeds.fastest.max(speed);
                speeds.bands[((speed / sprint_speed * BANDS as f64 - 1e-3) as usize).min(BANDS)] +=
                    1;
            }
            RowEvent::Jump { coyote, buffered } => {
                jumps.count += 1;
                jumps.coyote += u64::from(coyote);
                jumps.buffered += u64::from(buffered);
                (jumps.coyote_share, jumps.buffered_share) =
                    (fraction(jumps.coyote, jumps.count), fraction(jumps.buffered, jumps.count));
            }
            RowEvent::Land { hard, .. } => {
                jumps.landings += 1;
                jumps.hard_landings += u64::from(hard);
            }
            RowEvent::WallEnter { .. } => self.wall_run.runs += 1,
            RowEvent::WallPeel { reason } => {
                *self.wall_run.peels.entry(reason.label()).or_default() += 1
            }
            RowEvent::WallJump => self.wall_run.jumps += 1,
            RowEvent::WallDash => self.wall_run.dashes += 1,
            RowEvent::PlayEnd | RowEvent::SettingsChanged { .. } | RowEvent::Unknown => {}
        }
    }
}

fn is_in_range(row: &Row) -> bool {
    let fits = |value| (0.0..=MAX_VALUE).contains(&value);
    fits(row.time)
        && !matches!(row.happening, RowEvent::MovementSample { speed, .. } if !fits(speed))
}

fn fraction(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { camera, speed, jumps, wall_run, .. } = self;
        let percent = |fraction: f64| format!("{:.0}%", 100.0 * fraction);
        let played = (camera.first_person_s + camera.third_person_s).max(f64::MIN_POSITIVE);
        writeln!(f, "Camera: {} switches", camera.switches)?;
        for (name, seconds) in
            [("first person", camera.first_person_s), ("third person", camera.third_person_s)]
        {
            writeln!(f, "  {name:<24}{:>5}  {seconds:.0} s", percent(seconds / played))?;
        }
        let sprinting = percent(fraction(speed.sprinting, speed.samples));
        writeln!(
            f,
            "Speed: {} samples, mean {:.1} m/s, fastest {:.1} m/s, {sprinting} sprinting",
            speed.samples, speed.mean, speed.fastest
        )?;
        for (band, &count) in speed.bands.iter().enumerate() {
            let name = match band {
                BANDS => "above a sprint".to_owned(),
                _ => format!("{} to {}% of a sprint", band * 100 / BANDS, (band + 1) * 100 / BANDS),
            };
            writeln!(f, "  {name:<24}{:>5}", percent(fraction(count, speed.samples)))?;
        }
        let (coyote, buffered) = (percent(jumps.coyote_share), percent(jumps.buffered_share));
        writeln!(f, "Jumps: {}, {coyote} in coyote time, {buffered} buffered", jumps.count)?;
        writeln!(f, "Landings: {}, {} hard", jumps.landings, jumps.hard_landings)?;
        write!(
            f,
            "Wall runs: {}, left by {} jumps and {} dashes",
            wall_run.runs, wall_run.jumps, wall_run.dashes
        )?;
        wall_run
            .peels
            .iter()
            .try_for_each(|(reason, count)| write!(f, "\n  {reason:<24}{count:>5}"))
    }
}
