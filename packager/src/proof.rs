//! Trying a package where a player might put it, against the development build.
//!
//! It is unpacked to a read-only folder with spaces and accents in its name, and started from
//! another folder, through a link where the platform has them.

use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use image::RgbImage;
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::{Outcome, about, archive, contents::program_name, project, screen::Screen};

/// It uses every feature of the character and the level.
const SCENARIO: &str = "scenarios/gym/everything.ron";

/// A picture of the gym has more colours than this, and an empty one has far fewer.
const FEWEST_COLOURS: usize = 500;

/// Two pictures of one frame differ by less than this on average, out of 255.
const LARGEST_DIFFERENCE: f64 = 0.5;

#[derive(Clone, Copy)]
enum Build {
    Packaged,
    Development,
}

pub struct Proof {
    room: TempDir,
    package: PathBuf,
    program: PathBuf,
    reference: PathBuf,
}

impl Proof {
    pub fn unpack(packed: &Path, name: &str, reference: PathBuf) -> Outcome<Self> {
        let room = tempfile::tempdir()?;
        let games = room.path().join("Jeux vidéo à moi");
        archive::unpack(packed, &games)?;
        let package = games.join(name);
        // Away from the project, its level can only be the one that the build brings.
        let scenario = project().join(SCENARIO);
        let text = fs::read_to_string(&scenario).map_err(about(&scenario))?;
        fs::write(room.path().join("run.ron"), text.replace("../../data/", "data/"))?;
        let program = link(&package.join(program_name()), room.path())?;
        set_read_only(&package, true)?;
        Ok(Self { room, package, program, reference })
    }

    pub fn run(&self, draws: bool) -> Outcome {
        if cfg!(windows) {
            println!("Checking that it needs no Visual C++ runtime");
            needs_no_runtime(&fs::read(&self.program).map_err(about(&self.program))?)?;
        }
        println!("Checking that its data is whole");
        finish(self.command(Build::Packaged).arg("verify"))?;
        println!("Running the checklist");
        finish(self.command(Build::Packaged).arg("check"))?;

        println!("Comparing its trace with the development build's");
        let [packaged, development] = [Build::Packaged, Build::Development].map(|build| {
            finish(self.command(build).arg("sim").arg(self.file("run.ron")).args(["--trace", "-"]))
        });
        same_trace(&packaged?, &development?)?;
        if !draws {
            println!("Not drawing the gym, as asked");
            return Ok(());
        }

        println!("Drawing the gym with both");
        let screen = Screen::open()?;
        let (trace, picture) = self.watch(Build::Packaged, &screen)?;
        let (their_trace, their_picture) = self.watch(Build::Development, &screen)?;
        same_trace(&trace, &their_trace)?;
        same_picture(&picture, &their_picture)
    }

    fn file(&self, name: &str) -> PathBuf {
        self.room.path().join(name)
    }

    fn command(&self, build: Build) -> Command {
        let (program, folder) = match build {
            Build::Packaged => (&self.program, self.room.path()),
            Build::Development => (&self.reference, project()),
        };
        let mut command = Command::new(program);
        command.current_dir(folder).env("FOOTWORK_HOME", self.file("home"));
        command
    }

    /// Plays the scenario in a window, and gives its trace and its last frame.
    fn watch(&self, build: Build, screen: &Screen) -> Outcome<(String, RgbImage)> {
        let (picture, mut command) = (self.file("frame.png"), self.command(build));
        screen.take(&mut command);
        command.arg("--scenario").arg(self.file("run.ron")).arg("--picture").arg(&picture);
        let trace =
            finish(command.args(["--trace", "-", "--size", "640x360", "--quality", "low"]))?;
        let frame = image::open(&picture)?.into_rgb8();
        fs::remove_file(picture)?;
        Ok((trace, frame))
    }
}

impl Drop for Proof {
    fn drop(&mut self) {
        // So that it can be removed.
        set_read_only(&self.package, false).ok();
    }
}

#[cfg(unix)]
fn link(program: &Path, folder: &Path) -> Outcome<PathBuf> {
    let link = folder.join("link");
    std::os::unix::fs::symlink(program, &link)?;
    Ok(link)
}

/// On Windows a link takes rights that few users have.
#[cfg(not(unix))]
fn link(program: &Path, _: &Path) -> Outcome<PathBuf> {
    Ok(program.to_owned())
}

fn set_read_only(folder: &Path, is_read_only: bool) -> Outcome {
    for entry in WalkDir::new(folder) {
        let entry = entry?;
        let mut permissions = entry.metadata()?.permissions();
        permissions.set_readonly(is_read_only);
        fs::set_permissions(entry.path(), permissions)?;
    }
    Ok(())
}

/// What a command printed, if it succeeded.
fn finish(command: &mut Command) -> Outcome<String> {
    let output = command.output().map_err(about(command.get_program().as_ref()))?;
    let [out, err] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    if output.status.success() {
        return Ok(out.into_owned());
    }
    let said: Vec<_> =
        out.lines().filter(|line| !line.starts_with('{')).chain(err.lines()).collect();
    let arguments: Vec<_> = command.get_args().map(|it| it.to_string_lossy()).collect();
    Err(format!("`{}` ended with {}:\n{}", arguments.join(" "), output.status, said.join("\n"))
        .into())
}

/// A Windows program holds the name of each library that it imports, as plain text.
fn needs_no_runtime(program: &[u8]) -> Outcome {
    const LIBRARY: &[u8] = b"vcruntime140.dll";
    if program.windows(LIBRARY.len()).any(|bytes| bytes.eq_ignore_ascii_case(LIBRARY)) {
        return Err(
            "it needs the Visual C++ runtime. Does RUSTFLAGS replace .cargo/config.toml?".into()
        );
    }
    Ok(())
}

fn same_trace(packaged: &str, development: &str) -> Outcome {
    let mut pairs = packaged.lines().zip(development.lines());
    match pairs.find(|(own, other)| own != other) {
        Some((own, other)) => {
            Err(format!("the traces part:\n  packaged     {own}\n  development  {other}").into())
        }
        None if packaged.is_empty() || packaged != development => {
            Err("a trace is cut short".into())
        }
        None => Ok(()),
    }
}

fn same_picture(packaged: &RgbImage, development: &RgbImage) -> Outcome {
    let colours = packaged.pixels().collect::<HashSet<_>>().len();
    if colours < FEWEST_COLOURS {
        return Err(
            format!("its picture has only {colours} colours, so the gym was not drawn").into()
        );
    }
    let gaps = packaged.iter().zip(development.iter()).map(|(a, b)| f64::from(a.abs_diff(*b)));
    let mean = gaps.sum::<f64>() / packaged.len() as f64;
    match mean < LARGEST_DIFFERENCE && packaged.dimensions() == development.dimensions() {
        true => Ok(()),
        false => {
            Err(format!("its picture differs from the development build's, by {mean:.1} of 255")
                .into())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_that_imports_the_visual_cpp_runtime_fails() {
        assert!(needs_no_runtime(b"MZ\0KERNEL32.dll\0").is_ok());
        assert!(needs_no_runtime(b"MZ\0KERNEL32.dll\0VCRUNTIME140.dll\0").is_err());
    }

    #[test]
    fn traces_that_part_or_stop_and_pictures_that_are_blank_or_differ_all_fail() {
        assert!(same_trace("1\n2\n", "1\n2\n").is_ok());
        for (packaged, development) in [("1\n3\n", "1\n2\n"), ("1\n", "1\n2\n"), ("", "")] {
            assert!(same_trace(packaged, development).is_err());
        }
        let scene = |light| RgbImage::from_fn(64, 64, |x, y| [x as u8, y as u8, light].into());
        assert!(same_picture(&scene(0), &scene(1)).is_ok());
        assert!(same_picture(&scene(0), &scene(9)).is_err());
        assert!(same_picture(&RgbImage::new(64, 64), &RgbImage::new(64, 64)).is_err());
    }
}
