use super::*;

#[test]
fn a_slider_retunes_at_once_and_one_that_would_make_the_tuning_invalid_says_why() {
    let mut ui = TestMenu::paused(TestDevice::Pad, None);
    ui.choose(&["Workbench", "Tune"]).focus_on("Sprint", 0);
    assert!(ui.shows("no gap tells them apart"));
    for _ in 0..25 {
        ui.pad(PadButton::Left);
    }
    let speed = |command: &MenuCommand| {
        if let MenuCommand::Retune(it) = command { it.sprint_speed } else { 0.0 }
    };
    let speeds: Vec<_> = ui.commands.iter().map(speed).collect();
    assert_eq!((speeds.len(), speeds[0], speeds[18]), (19, 4.95, 4.05));
    assert!(ui.shows("must be above `walk_speed`"));
}

#[test]
fn each_device_alone_reaches_every_workbench_tool() {
    for device in DEVICES {
        let mut ui = TestMenu::paused(device, None);
        ui.choose(&[
            "Workbench",
            "Graph and trail",
            "Step one tick",
            "Ghost",
            "Tune",
            "Save to its file",
        ]);
        let [step, ghost] = [Action::Step, Action::Ghost].map(MenuCommand::Act);
        assert_eq!(ui.commands, [MenuCommand::ShowMotion, step, ghost, MenuCommand::SaveTuning]);
    }
}
