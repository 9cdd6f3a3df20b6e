//! The core's modules depend on one another one way, in the order of ARCHITECTURE.md.

use std::{
    fs,
    path::{Path, PathBuf},
};

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// The first name of each path that follows `crate::`.
fn used_in(text: &str) -> Vec<&str> {
    fn name(path: &str) -> &str {
        path.trim_start().split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap()
    }
    let mut names = Vec::new();
    for path in text.split("crate::").skip(1) {
        let mut depth = 0;
        names.push(name(path));
        for (at, letter) in path.char_indices() {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            match (depth, letter) {
                (0, _) => break,
                (1, '{' | ',') => names.push(name(&path[at + 1..])),
                _ => {}
            }
        }
    }
    names.into_iter().filter(|name| !name.is_empty()).collect()
}

#[test]
fn each_module_is_on_the_map_and_uses_only_those_before_it() {
    assert_eq!(used_in("use crate::{a::{x, y}, b};\ncrate::c::z(q, r)"), ["a", "b", "c"]);
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let map = fs::read_to_string(folder.join("../../ARCHITECTURE.md")).unwrap();
    let section = map.split("\n## ").find(|it| it.starts_with("The core")).unwrap();
    let cells = section.lines().filter_map(|line| line.split('|').nth(1));
    let order: Vec<_> = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();

    for path in sources(&folder.join("src")) {
        let within = path.strip_prefix(folder.join("src")).unwrap().with_extension("");
        let module = within.iter().next().unwrap().to_str().unwrap();
        if ["lib", "testing"].contains(&module) || within.iter().any(|part| part == "tests") {
            continue;
        }
        let place = order.iter().position(|it| *it == module).expect(module);
        let text = fs::read_to_string(&path).unwrap();
        let code = text.split("mod tests {").next().unwrap().lines();
        let code: Vec<_> = code.filter(|line| !line.trim_start().starts_with("//")).collect();
        for used in used_in(&code.join("\n")) {
            assert!(order[..=place].contains(&used), "{} uses {used}", path.display());
        }
    }
}
