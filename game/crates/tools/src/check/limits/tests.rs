use std::fs;

use footwork_controller::movement::Tuning;
use footwork_testing::{cameras, data, mannequin, with_everything};
use serde_json::json;
use tempfile::TempDir;

use super::*;
use crate::check::{
    Limit, Names, Subject, Verdict,
    checks::{Checks, Measure},
    command_log::LatestRun,
    tests::{find, gap},
};
use crate::tune::Brief;

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

/// A file whose entries start on line 2.
fn file(entries: &str) -> String {
    format!("(checks: {{\n{entries}\n}})")
}

/// Loads the first file, for a level with one gap, which is labelled `wide`.
fn load(files: &[(&str, &str)]) -> Result<Limits, String> {
    let folder = folder_with(files);
    let folder_name = format!("{}{}", folder.path().display(), std::path::MAIN_SEPARATOR);
    Limits::load(&folder.path().join(files[0].0), &gap(2.0))
        .map_err(|error| error.to_string().replace(&folder_name, ""))
}

fn with_entries(entries: &str) -> Result<Limits, String> {
    load(&[("a.limits", &file(entries))])
}

fn rule(limits: &Limits, id: &str) -> Option<Rule> {
    limits.entry_for([id; 2]).map(|entry| entry.rule.clone())
}

fn at_least(value: f64) -> Option<Rule> {
    Some(Rule::Limit(Limit::AtLeast(value)))
}

#[test]
fn a_wildcard_matches_any_label_and_the_last_entry_wins() {
    let limits = with_entries(
        r#""stairs.*": Waived("No
            stairs"), "stairs.*.pace": AtLeast(1), "stairs.45.pace": AtLeast(2),
            "jump.coyote": AtLeast(3), "slopes.30.pace": Between(-1, 2.5)"#,
    )
    .unwrap();
    assert_eq!(
        rule(&limits, "stairs.45.reached"),
        Some(Rule::Waived { reason: "No stairs".into() })
    );
    assert_eq!(rule(&limits, "stairs.45.spiral.pace"), at_least(1.0));
    assert_eq!(rule(&limits, "stairs.45.pace"), at_least(2.0));
    assert_eq!(rule(&limits, "slopes.30.pace"), Some(Rule::Limit(Limit::Between(-1.0, 2.5))));
    assert_eq!(rule(&limits, "jump.coyote.outside"), None);
}

#[test]
fn a_file_beside_a_tuning_is_found_with_its_extension_in_any_case() {
    let folder = folder_with(&[("Mine.LIMITS", &file(r#""jump.coyote": AtLeast(3)"#))]);
    let limits = Limits::beside(Some(&folder.path().join("Mine.TUNING")), None, &gap(2.0)).unwrap();
    assert_eq!(rule(&limits, "jump.coyote"), at_least(3.0));
}

#[test]
fn each_fault_in_a_file_is_named_with_its_line() {
    for (entry, cause) in [
        (r#""gap.wide.walk": AtMost(1)"#, "unknown group `gap`; did you mean `gaps`?"),
        (r#""gaps.wide.wlak": AtMost(1)"#, "did you mean `gaps.wide.walk`?"),
        (r#""jump.coyotee": AtMost(1)"#, "did you mean `jump.coyote`?"),
        (r#""stopping.crouched": AtMost(1)"#, "expected one of stopping.walk, stopping.sprint"),
        (
            r#""gaps.wied.walk": AtMost(1)"#,
            "no station of this level; did you mean `gaps.wide.walk`?",
        ),
        (r#""landing": Waived("Soft")"#, "write `landing.*`"),
        (r#""": Waived("Soft")"#, "unknown group"),
        (r#""landing.*": AtMost(1)"#, "different units"),
        (r#""comfort.five_minutes": AtMost(1)"#, "judged by a person"),
        (r#""air.reversal": Waived,"#, "for `air.reversal`, a waiver needs a reason"),
        (r#""air.reversal": Waived()"#, "a waiver needs a reason"),
        (r#""air.reversal": Waived(" ")"#, "a waiver needs a reason"),
        (r#""air.reversal": Waive("Floaty")"#, "or Waived(\"the reason\")"),
        (r#""air.reversal": 5,"#, "write AtMost(n)"),
        (r#""air.reversal": Over(0,5)"#, "`Over` takes one number"),
        (r#""air.reversal": Over(NaN)"#, "`Over` takes one number"),
        (r#""air.reversal": Between(2, 1)"#, "the lower first"),
        (r#""air.reversal": Over(1), "air.reversal": Over(2)"#, "given twice"),
    ] {
        let error = with_entries(entry).unwrap_err();
        assert!(error.starts_with("a.limits:2: ") && error.contains(cause), "{entry}: {error}");
    }
}

#[test]
fn a_base_comes_first_and_one_that_is_missing_or_loops_is_refused() {
    let child =
        "\u{feff}(\r\nbase: \"b.limits\", // Shared\r\nchecks: {\"jump.buffer\": AtLeast(1)})";
    let base =
        file(r#""jump.*": Waived("Any"), "jump.coyote": AtLeast(2), "gaps.far.walk": Over(1)"#);
    let limits = load(&[("a.limits", child), ("b.limits", &base)]).unwrap();
    assert_eq!(rule(&limits, "jump.buffer"), at_least(1.0));
    assert_eq!(rule(&limits, "jump.coyote"), at_least(2.0));
    let missing = load(&[("a.limits", child)]).unwrap_err();
    assert!(missing.starts_with("a.limits:2: the base `b.limits` is missing"), "{missing}");
    let looping = load(&[("b.limits", child)]).unwrap_err();
    assert!(looping.starts_with("b.limits:2: the base `b.limits` is in a loop"), "{looping}");
}

#[test]
fn the_levels_file_overrides_the_tunings_and_only_it_must_name_the_levels_stations() {
    let of_tuning =
        r#""jump.coyote": AtLeast(1), "jump.buffer": AtLeast(1), "gaps.far.walk": Over(1)"#;
    let folder = folder_with(&[
        ("hero.limits", &file(of_tuning)),
        ("yard.limits", &file(r#""jump.buffer": AtLeast(2)"#)),
    ]);
    let beside = |tuning: &str, level: &str| {
        let [tuning, level] = [tuning, level].map(|name| folder.path().join(name));
        Limits::beside(Some(&tuning), Some(&level), &gap(2.0))
    };
    let limits = beside("hero.tuning", "yard.rgs").unwrap();
    assert_eq!(rule(&limits, "jump.coyote"), at_least(1.0));
    assert_eq!(rule(&limits, "jump.buffer"), at_least(2.0));
    assert!(beside("yard.tuning", "hero.glb").unwrap_err().cause().contains("no station"));
    assert_eq!(beside("yard.tuning", "yard.rgs").unwrap().files().len(), 1);
    assert_eq!(beside("plain.tuning", "plain.rgs").unwrap().files().len(), 0);
}

#[test]
fn the_worst_run_is_chosen_by_the_changed_limit_and_a_copy_of_a_station_can_have_its_own() {
    let limits =
        with_entries(r#""gaps.wide.walk": AtLeast(2), "gaps.wide.walk.3": AtLeast(1)"#).unwrap();
    let mut checks = Checks::new(&limits, &LatestRun::default());
    let measure = Measure::new("walk", Limit::AtMost(0.0), "", "");
    for station in 0..3 {
        [1.0, 5.0].into_iter().for_each(|value| checks.record("gaps.wide", measure, value, ""));
        checks.finish_station(Some(station));
    }
    let results: Vec<_> = checks.into_vec().iter().map(|it| (it.measured, it.verdict)).collect();
    assert_eq!(results, [Verdict::Fail, Verdict::Fail, Verdict::Pass].map(|it| (Some(1.0), it)));
}

#[test]
fn every_form_of_the_report_shows_waivers_changed_limits_and_entries_that_match_nothing() {
    let entries = r#""gaps.wide.walk": Waived("A <long> jump"), "gaps.wide.sprint": AtLeast(900),
        "gaps.wied.walk": AtMost(1), "stairs.45.pace": AtLeast(1)"#;
    let (folder, level) = (folder_with(&[("a.limits", &file(entries))]), gap(2.0));
    let limits = Limits::beside(Some(&folder.path().join("a.tuning")), None, &level).unwrap();
    let (loadout, cameras, rig) = (with_everything(Tuning::default()), cameras(), mannequin());
    let subject = Subject { level: &level, loadout: &loadout, cameras: &cameras, rig: &rig };
    let report = subject.check_against(&limits, &|_| {});

    let failed = report.failures().map(|it| &it.id).filter(|id| id.starts_with("gaps"));
    assert_eq!(failed.collect::<Vec<_>>(), ["gaps.wide.sprint"]);
    assert!(find(&report.lines, "gaps.wide.walk").measured.unwrap() > 0.0);
    let page = report.page(subject, Names { tuning: "a", level: "a.rgs", folder: "" }).html;
    for (text, reason) in [(report.to_string(), "A <long> jump"), (page, "A &lt;long&gt; jump")] {
        for part in [
            &format!("Waived: {reason}"),
            "Default limit: at least 4 ticks",
            "a.limits:3: `gaps.wied.walk` matches no check in this level; did you mean `gaps.wide.walk`?",
        ] {
            assert!(text.contains(part), "{part} is not in {text}");
        }
    }
    let json = serde_json::to_value(&report).unwrap();
    let (waived, changed) = (&json["lines"][0], &json["lines"][1]);
    assert_eq!([&waived["verdict"], &waived["waiver"]], ["waived", "A <long> jump"]);
    assert_eq!(changed["limit"], 900.0);
    assert_eq!(changed["default_limit"], json!({"rule": "at_least", "limit": 4.0}));
    assert_eq!(json["limits_files"], json!([changed["limits_file"]]));
    assert_eq!(report.notices.len(), 1);
}

#[test]
fn the_shipped_example_loads() {
    let limits = Limits::load(&data("tuning/example.limits"), &Level::default()).unwrap();
    assert_eq!(rule(&limits, "jump.coyote"), at_least(6.0));
}

#[test]
fn the_tuning_solver_leaves_a_waived_check_alone_and_meets_a_changed_limit() {
    let (level, loadout) = (gap(2.0), with_everything(Tuning::default()));
    let (cameras, rig) = (cameras(), mannequin());
    let subject = Subject { level: &level, loadout: &loadout, cameras: &cameras, rig: &rig };
    let solved = |entries: &str| {
        let mut brief = Brief::default();
        brief.pass("gaps").unwrap();
        brief.set_limits(with_entries(entries).unwrap());
        brief.solve(subject, &|_| {}).unwrap()
    };
    assert_ne!(solved(""), loadout.tuning);
    assert_eq!(solved(r#""gaps.wide.walk": Waived("Easy")"#), loadout.tuning);

    let walk_window = |loadout| Subject { loadout, ..subject }.at_station(0)[0].measured.unwrap();
    let most = walk_window(&loadout) - 2.0;
    let tuned = loadout.with_tuning(solved(&format!(r#""gaps.wide.walk": AtMost({most})"#)));
    assert!((1.0..=most).contains(&walk_window(&tuned)));
}
