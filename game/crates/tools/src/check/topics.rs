//! The checklist's topics, with the text that a person reads.

use footwork_camera::{
    View,
    View::{FirstPerson, ThirdPerson},
};
use footwork_player::level::Claim;

/// One thing to judge by feel. The ids of its checks start with the topic's id.
#[derive(Debug, PartialEq)]
#[doc(hidden)]
pub struct Topic {
    pub id: &'static str,
    pub title: &'static str,
    pub claim: &'static str,
    /// The camera modes that it is judged in.
    pub views: &'static [View],
}

impl Topic {
    /// Whether it is measured at stations of this kind.
    pub fn is_proved_at(&self, claim: Claim) -> bool {
        let topics: &[_] = match claim {
            Claim::Stairs => &["stairs"],
            Claim::Slope(_) => &["slopes"],
            Claim::Gap { .. } => &["gaps"],
            Claim::Ledge(_) => &["landing"],
            Claim::JumpTiming => &["jump"],
            Claim::Runway => &["stopping", "air", "first_person", "third_person"],
            Claim::Turning => &["stopping"],
            Claim::Beam => &["air"],
            Claim::Doorway(_) => &["doorways"],
            Claim::WallRun(_) | Claim::Course => &["wall_run"],
            Claim::Ladder => &["ladders"],
            Claim::Water => &["water"],
            Claim::Circuit => &["circuit"],
            _ => &[],
        };
        topics.contains(&self.id)
    }
}

const fn topic(id: &'static str, title: &'static str, claim: &'static str) -> Topic {
    Topic { id, title, claim, views: &[FirstPerson, ThirdPerson] }
}

/// In the order of the report.
#[doc(hidden)]
pub static TOPICS: [Topic; 16] = [
    topic(
        "stairs",
        "Stairs",
        "Every flight, at a walk and a sprint, is taken without a catch, a judder or a hop at the top.",
    ),
    topic(
        "slopes",
        "Slopes",
        "Up to 45° can be walked, and 60° sheds you. A 30° climb is felt, and does not stop you.",
    ),
    topic(
        "gaps",
        "Gaps",
        "A walk clears 150 and 200 cm. Only a sprint clears 250, and nothing clears 300.",
    ),
    topic(
        "jump",
        "Jump timing",
        "A press just after an edge still jumps, and so does one just before landing.",
    ),
    topic(
        "landing",
        "Landing",
        "100 and 200 cm cost nothing. 300 bends the knees and holds you a moment. 500 also hurts.",
    ),
    topic(
        "stopping",
        "Stops and turns",
        "A stop is short but not dead, and a sprint turns in an arc.",
    ),
    topic("air", "Air control", "A jump can be steered onto the beam, and cannot be turned round."),
    topic(
        "doorways",
        "Doorways",
        "The wide one is taken at a sprint, the tight one standing, and the low one only crouched.",
    ),
    Topic {
        views: &[FirstPerson],
        ..topic(
            "first_person",
            "First person",
            "The view is steady, your feet are there when you look down, and a glance does not turn you.",
        )
    },
    Topic {
        views: &[ThirdPerson],
        ..topic(
            "third_person",
            "Third person",
            "The camera stays out of walls, and shows the whole body. The body faces where it is going, and the head follows the look.",
        )
    },
    topic(
        "wall_run",
        "Wall running",
        "A run starts when you mean it to, ends for a reason that you can see, and leaves the look free.",
    ),
    topic(
        "ladders",
        "Ladders",
        "A ladder is taken from below and from above, and not in passing. The top is stepped onto smoothly.",
    ),
    topic(
        "water",
        "Water",
        "You float with your head out, can dive, and get out by a slope, a low edge or a ladder. A high dive does not hurt.",
    ),
    topic(
        "circuit",
        "Circuit",
        "The circuit can be run within par without an ability, and each obstacle leads into the next.",
    ),
    topic(
        "network",
        "Network",
        "On a server at 100 ms with 5% loss, other players move smoothly and you see no correction.",
    ),
    topic("comfort", "Comfort", "Five minutes of walking the whole gym leave you feeling well."),
];
