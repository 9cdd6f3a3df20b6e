use footwork_controller::movement::{Button, Loadout, Tuning};
use footwork_modes::{Climb, Swim};
use footwork_player::level::{Claim, Fit, Grade, Landing, Level, WallClaim};
use footwork_testing::*;

use crate::check::{
    tests::{find, gap, ledge, level, steep_slope},
    *,
};

fn runway() -> Level {
    level([floor()], "a", Claim::Runway, &[[0.0; 3]])
}

fn flight() -> Level {
    level(stairs(0.2, 0.5), "20", Claim::Stairs, &[[0.0; 3], [0.0, 2.4, 10.0]])
}

fn walls(claim: WallClaim) -> Level {
    let walls = [[1.0, 1.5], [-2.5, -2.0]]
        .map(|[from, to]| runnable(block([from, 0.0, -5.0], [to, 9.0, 40.0])));
    let path = [[0.4, 0.0, -4.0], [0.5, 0.0, 2.0]];
    level(walls.into_iter().chain([floor()]), "a", Claim::WallRun(claim), &path)
}

/// One that is claimed to take an effort.
fn slope(degrees: f64) -> Level {
    let crest = 3.0 / footwork_controller::math::tan(degrees);
    let path = [[0.0, 0.0, -3.0], [0.0; 3], [0.0, 3.0, crest], [0.0, 3.0, crest + 3.0]];
    level(
        ramp(0.0, degrees, 3.0).into_iter().chain([floor()]),
        "a",
        Claim::Slope(Grade::Effort),
        &path,
    )
}

/// A level for each kind of station that measures a quantity.
fn levels() -> Vec<Level> {
    let posts = [1.0, -1.0].map(|side| block([side * 0.8, 0.0, 0.0], [side * 5.0, 3.0, 0.3]));
    let through = [[0.0, 0.0, -5.0], [0.0, 0.0, 5.0]];
    let beam =
        [block([-3.0, 0.0, -9.0], [3.0, 2.0, 0.0]), block([-0.15, 0.0, 0.0], [0.15, 2.0, 20.0])];
    vec![
        runway(),
        flight(),
        steep_slope(),
        gap(3.0),
        ledge(2.0, Claim::JumpTiming),
        ledge(3.0, Claim::Ledge(Landing::Hard)),
        walls(WallClaim::Runs),
        walls(WallClaim::Dash),
        level([floor()], "a", Claim::Turning, &[[0.0; 3]]),
        slope(30.0),
        level(posts.into_iter().chain([floor()]), "a", Claim::Doorway(Fit::Sprinting), &through),
        level(
            beam.into_iter().chain([floor()]),
            "a",
            Claim::Beam,
            &[[0.0, 2.0, -5.0], [0.0, 2.0, 4.0]],
        ),
        level(tower(), "a", Claim::Ladder, &[[0.0, 0.0, -2.0], [0.0, 4.0, 4.0]]),
        level(pool(), "a", Claim::Water, &[[-7.0, 4.3, 0.0], [0.0, 4.0, 0.0], [-7.0, 4.3, 0.0]]),
    ]
}

fn loadout(change: impl FnOnce(&mut Tuning)) -> Loadout {
    let tuning = changed(Tuning::default(), change);
    with_everything(tuning).with_mode(Climb::default()).with_mode(Swim::default())
}

/// The checks of a level's one station, and their page.
fn checked(level: &Level, loadout: &Loadout) -> (Vec<Check>, Page) {
    let subject = Subject { level, loadout, cameras: &cameras(), rig: &mannequin() };
    let report = Report { lines: subject.at_station(0), limits_files: vec![], notices: vec![] };
    let page = report.page(subject, Names { tuning: "a", level: "a.rgs", folder: "" });
    (report.lines, page)
}

/// The text between the first `from` and the next `to`.
fn between<'a>(html: &'a str, from: &str, to: &str) -> &'a str {
    html.split_once(from).and_then(|(_, rest)| rest.split(to).next()).expect(from)
}

#[test]
fn every_check_of_a_quantity_plots_the_value_that_it_was_judged_by() {
    for level in levels() {
        let (checks, page) = checked(&level, &loadout(|_| {}));
        assert!(!page.html.contains("NaN"));
        for check in checks.iter().filter(|check| !check.unit.is_empty()) {
            let series = check.series.as_ref().expect(&check.id);
            let svg = plot::measured_quantity(check, series);
            assert!(page.html.contains(&svg), "{}", check.id);
            for part in ["<polyline class=\"limit\"", "class=\"value\""] {
                assert!(svg.contains(part), "{} has no {part}", check.id);
            }
        }
    }
}

#[test]
fn a_failed_pace_plots_the_speed_with_its_mean_above_both_limits() {
    let (checks, page) = checked(&slope(10.0), &loadout(|_| {}));
    assert_eq!(find(&checks, "slopes.a.pace").verdict, Verdict::Fail);
    let svg = between(between(&page.html, "<h2>Failed", "<h2"), "<svg", "</svg>");
    assert!(svg.contains("aria-label=\"Speed") && svg.contains("Limit: 70 to 90 %"), "{svg}");
    let heights = |class: &str| -> Vec<f64> {
        let start = format!("<polyline class=\"{class}\"");
        svg.split(&start).skip(1).map(|it| -between(it, ",", " ").parse::<f64>().unwrap()).collect()
    };
    let (limits, mean) = (heights("limit"), heights("value")[0]);
    // Ten degrees leave 98.5% of the speed.
    assert_near(70.0 + 20.0 * (mean - limits[0]) / (limits[1] - limits[0]), 98.5, 0.3);
}

#[test]
fn the_page_opens_with_a_row_for_each_topic_that_links_to_its_failures() {
    let (_, page) = checked(&runway(), &loadout(|it| it.braking = 15.0));
    let summary = between(&page.html, "</h1>", "<h2");
    let rows: Vec<_> = summary.split("<tr class=").skip(1).collect();
    assert_eq!(rows.len(), 4, "{summary}");
    for part in ["\"fail\"", "Stops and turns", "1 fail, 1 pass", "-13%", "\"#stopping.walk\""] {
        assert!(rows[0].contains(part), "{part} is not in {}", rows[0]);
    }
    assert!(rows[1].starts_with("\"pass\"") && rows[1].contains("air.reversal"));
    for link in summary.split("href=\"#").skip(1) {
        assert!(page.html.contains(&format!(" id=\"{}\"", between(link, "", "\""))), "{link}");
    }
}

#[test]
fn a_stations_name_stays_text_in_links_and_captions() {
    let mut level = gap(3.0);
    level.stations[0].name = "\"><script>".into();
    let (_, page) = checked(&level, &loadout(|_| {}));
    assert!(page.html.contains("gaps.&quot;&gt;&lt;script&gt;.walk: the run from the side"));
    assert!(!page.html.contains("<script"));
}

#[test]
fn a_jump_window_replays_the_last_press_that_must_work() {
    let loadout = loadout(|_| {});
    let (checks, _) = checked(&ledge(2.0, Claim::JumpTiming), &loadout);
    let first_press = |id| {
        let played = find(&checks, id).take.as_ref().unwrap().recording(&loadout).played;
        played.iter().position(|it| it.command.buttons.has(Button::Jump)).unwrap()
    };
    assert_eq!(first_press("jump.coyote.outside"), first_press("jump.coyote") + 2);
}
