use super::*;

#[test]
fn a_slider_retunes_at_once_and_one_that_would_make_the_tuning_invalid_says_why() {
    let mut desk = Desk::paused(Hand::Pad, None);
    desk.choose(&["Workbench", "Tune"]).reach("Sprint", 0);
    assert!(desk.reads("no gap tells them apart"));
    for _ in 0..25 {
        desk.pad(PadButton::Left);
    }
    let speed = |order: &Order| if let Order::Retune(it) = order { it.sprint_speed } else { 0.0 };
    let speeds: Vec<_> = desk.orders.iter().map(speed).collect();
    assert_eq!((speeds.len(), speeds[0], speeds[18]), (19, 4.95, 4.05));
    assert!(desk.reads("must be above `walk_speed`"));
}

#[test]
fn each_device_alone_reaches_every_instrument() {
    for hand in HANDS {
        let mut desk = Desk::paused(hand, None);
        desk.choose(&[
            "Workbench",
            "Graph and trail",
            "Step one tick",
            "Ghost",
            "Tune",
            "Save to its file",
        ]);
        let [step, ghost] = [Action::Step, Action::Ghost].map(Order::Act);
        assert_eq!(desk.orders, [Order::ShowMotion, step, ghost, Order::SaveTuning]);
    }
}
