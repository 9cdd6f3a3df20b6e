//! What every command says of itself.

use crate::run::*;

#[test]
fn every_command_explains_its_options_and_statuses_and_refuses_a_wrong_call_with_2() {
    let run = |arguments: &[&str]| finish(&mut executor(&root(), arguments));
    assert!(run(&["--version"]).out.starts_with(concat!(
        "footwork ",
        env!("CARGO_PKG_VERSION"),
        " ("
    )));
    let overview = run(&["--help"]).out;
    let listed = overview.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next());
    let commands: Vec<_> = names.filter(|name| *name != "help").collect();
    assert!(commands.contains(&"sim") && commands.contains(&"verify"), "{commands:?}");
    for command in commands.into_iter().map(Some).chain([None]) {
        let with = |option| run(&command.into_iter().chain([option]).collect::<Vec<_>>());
        let Finished { status, out, .. } = with("--help");
        assert!(status == 0 && out.contains("Exit status: 0"), "{out}");
        let lines: Vec<_> = out.lines().collect();
        for pair in lines.windows(2).filter(|pair| pair[0].trim_start().starts_with("--")) {
            let is_explained = pair[0].trim().contains("  ") || pair[1].starts_with("          ");
            assert!(is_explained, "{command:?}: {}", pair[0]);
        }
        assert_eq!(["--version", "--no-such-option"].map(|it| with(it).status), [0, 2]);
    }
}
