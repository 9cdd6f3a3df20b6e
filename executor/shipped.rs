// The build script and the packager both include this.

/// Whether a file of the data folder goes to players.
///
/// Fyrox writes its registry again at every start, and the rest are left by editors and desktops.
fn is_shipped(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    !(name == "resources.registry" || name.starts_with('.') || name.ends_with('~'))
}
