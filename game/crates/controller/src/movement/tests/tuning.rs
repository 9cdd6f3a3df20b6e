use std::path::Path;

use crate::{files::RonFile, movement::Tuning, testing::shipped};

fn read(bytes: impl AsRef<[u8]>) -> Result<Tuning, String> {
    Tuning::from_bytes(bytes.as_ref(), Path::new("a.tuning")).map_err(|error| error.to_string())
}

fn edited(from: &str, to: &str) -> String {
    let text = Tuning::default().to_ron().unwrap();
    assert!(text.contains(from));
    read(text.replace(from, to)).unwrap_err()
}

#[test]
fn the_gym_preset_stays_lively() {
    let gym: Tuning = shipped("tuning/gym.tuning");
    assert!(gym.sprint_speed >= 1.2 * gym.walk_speed && gym.gravity_scale <= 3.0);
    assert!(gym.jump_speed * gym.jump_speed / (2.0 * gym.gravity()) >= 0.5);
    assert_eq!(shipped::<Tuning>("tuning/athletic.tuning"), Tuning::default());
}

#[test]
fn values_that_cannot_work_are_refused_at_their_line() {
    for (from, to, error) in [
        (
            "sprint_speed: 6.5",
            "sprint_speed: 4",
            "a.tuning:3: `sprint_speed` is 4, but must be above `walk_speed`, which is 4.5",
        ),
        ("crouch_speed: 2.5", "crouch_speed: 0", "a.tuning:4: `crouch_speed` is 0"),
        ("coyote_time: 0.1", "coyote_time: -0.1", "a.tuning:10: `coyote_time` is -0.1"),
        ("jump_buffer: 0.12", "jump_buffer: 0.3", "a.tuning:11: `jump_buffer` is 0.3"),
        ("walkable_angle: 45.0", "walkable_angle: 90", "a.tuning:13: `walkable_angle` is 90"),
        ("walkable_angle: 45.0", "walkable_angle: 0", "a.tuning:13: `walkable_angle` is 0"),
        ("braking: 20.48", "braking: NaN", "a.tuning:6: `braking` is NaN"),
        ("braking:", "breaking:", "a.tuning:6: unknown field `breaking`; did you mean `braking`?"),
        ("braking: 20.48,", "", "a.tuning:25: `braking` is missing"),
    ] {
        let found = edited(from, to);
        assert!(found.starts_with(error), "{found}");
    }
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let text = format!("// é\n{}", Tuning::default().to_ron().unwrap().replace("45.0", "45"));
    let marked = format!("\u{feff}{text}");
    let saved: [Vec<u8>; 6] = [
        marked.clone().into(),
        text.replace('\n', "\r\n").replace("    ", "\t").into(),
        text.replace('\n', "\r").into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        // Latin-1.
        text.chars().map(|letter| letter as u8).collect(),
    ];
    for bytes in saved {
        assert_eq!(read(bytes), Ok(Tuning::default()));
    }
}
