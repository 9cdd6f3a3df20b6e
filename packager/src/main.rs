//! Makes the archive that players get, and lets it out only once it has proved itself.

mod archive;
mod cargo;
mod contents;
mod notices;
mod proof;
mod screen;

use std::{
    env::consts::{ARCH, OS},
    error::Error,
    fs,
    path::{self, Path, PathBuf},
    process::ExitCode,
};

use cargo::Profile;
use clap::Parser;
use footwork_tools::install::Manifest;
use proof::Proof;

/// The most that the optimised build's archive may be, in bytes.
const LARGEST_ARCHIVE: u64 = 30_000_000;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// Builds Footwork, packs it with its data, unpacks it elsewhere and tries it.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 the archive is made, 1 it failed its proof, 2 it could not be made."
)]
struct Arguments {
    /// The folder for the archive and its checksum [default: dist, in the project]
    #[arg(long, value_name = "FOLDER")]
    output: Option<PathBuf>,
    /// Pack this program, in place of an optimised build
    #[arg(long, value_name = "FILE")]
    program: Option<PathBuf>,
    /// Compare it with this program, in place of a development build
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// Pack this data folder, in place of the project's
    #[arg(long, value_name = "FOLDER")]
    data: Option<PathBuf>,
    /// Leave out the part of the proof that draws, on a machine with no OpenGL 3.3
    #[arg(long)]
    no_window: bool,
}

fn main() -> ExitCode {
    package(Arguments::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::from(2)
    })
}

/// The folder that holds the workspace.
fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the packager is in the workspace")
}

/// Has an error say which file it is about.
fn about<E: Error>(path: &Path) -> impl FnOnce(E) -> String {
    move |error| format!("{}: {error}", path.display())
}

fn package(arguments: Arguments) -> Outcome<ExitCode> {
    let given_or = |given: &Option<PathBuf>, profile| match given {
        Some(path) => Ok(fs::metadata(path).and(path::absolute(path)).map_err(about(path))?),
        None => cargo::build(profile),
    };
    let program = given_or(&arguments.program, Profile::Optimised)?;
    let reference = given_or(&arguments.reference, Profile::Development)?;
    let output = arguments.output.unwrap_or(project().join("dist"));
    fs::create_dir_all(&output).map_err(about(&output))?;

    let name = format!("footwork-{}-{OS}-{ARCH}", env!("CARGO_PKG_VERSION"));
    println!("Packing {name}");
    let draft = tempfile::tempdir_in(&output).map_err(about(&output))?;
    let (folder, file) = (draft.path().join(&name), PathBuf::from(format!("{name}.tar.gz")));
    contents::gather(&folder, &program, &arguments.data.unwrap_or(project().join("data")))?;
    let packed = draft.path().join(&file);
    archive::pack(&folder, &packed)?;

    let size = fs::metadata(&packed)?.len();
    let proved = match arguments.program.is_none() && size > LARGEST_ARCHIVE {
        true => Err(format!("it is {size} bytes, and the limit is {LARGEST_ARCHIVE}").into()),
        false => Proof::unpack(&packed, &name, reference)?.run(!arguments.no_window),
    };
    if let Err(fault) = proved {
        eprintln!("The package failed, and is not kept: {fault}");
        return Ok(ExitCode::from(1));
    }
    fs::rename(&packed, output.join(&file)).map_err(about(&output))?;
    fs::write(output.join(format!("{name}.tar.gz.sha256")), Manifest::line(&output, &file)?)?;
    println!("Made {}, {:.1} MB", output.join(&file).display(), size as f64 / 1e6);
    Ok(ExitCode::SUCCESS)
}
