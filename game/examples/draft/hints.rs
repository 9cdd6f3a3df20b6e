//! The line that each section of the gym shows on the HUD.

const HINTS: [(&str, &str); 16] = [
    ("Start", "Move {move} and look {look}. Retry {retry} takes you to the circuit."),
    ("Stairs", "Run up each flight, then sprint {sprint}. Does the view stay smooth?"),
    ("Spirals", "Hug the column on the way up, and switch camera {camera_toggle} at the top."),
    ("Slopes", "Walk up each slope. Jump {jump} at the steepest, and slide back."),
    ("Gaps", "Jump {jump} the gaps. 250 cm needs a sprint {sprint}."),
    ("Ledges", "Drop from each ledge. Jump {jump} just after the edge: it still counts."),
    ("Doorways", "Sprint {sprint} through the wide one. Crouch {crouch} for the low one."),
    ("Beams", "Cross a beam, then jump {jump} to the next and steer in the air."),
    (
        "Corridor",
        "Sprint {sprint} and let go at a mark. Then try a dodge {dodge} and a blink {ability1}.",
    ),
    ("Surfaces", "Sprint {sprint} onto the ice and try to stop. Then try the mud."),
    ("Arena", "Take the launch pad, charge {ability2}, and pick up {interact} the crate."),
    ("Trouble", "Try to get stuck: ride the platforms, push the crates, jump {jump} into corners."),
    ("Wall run", "Sprint {sprint} beside a banded wall and jump {jump}. Dash {dodge} to cross."),
    ("Camera", "Switch to third person {camera_toggle}, and try to push the camera into a wall."),
    ("Ladders and pool", "Walk into a ladder to climb it. In the water, crouch {crouch} to dive."),
    ("Circuit", "Go through the gate to run a timed lap. Retry {retry} starts it again."),
];

/// The hint of the section with this title.
pub fn of_section(title: &str) -> &'static str {
    let hint = HINTS.iter().find(|(section, _)| *section == title);
    hint.unwrap_or_else(|| panic!("write a hint for the {title} section")).1
}
