//! The frame benchmark's results, and how they compare with its targets.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A frame at 60 Hz, in milliseconds.
const BUDGET_MS: f64 = 1000.0 / 60.0;

/// Where one frame's time went, in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Split {
    /// In Footwork's plugin.
    pub own_ms: f64,
    /// In the engine's update of the scene, its physics and the interface.
    pub update_ms: f64,
    /// In the renderer and the swap.
    pub drawing_ms: f64,
    /// The sum of all three.
    pub frame_ms: f64,
}

/// The results of one program's benchmark fly-through.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FlightResult {
    /// The name that the graphics driver reports.
    pub renderer: String,
    /// How many characters were moved and posed.
    pub characters: usize,
    /// The median of each part of a frame.
    pub median: Split,
    /// The 95th percentile of each part of a frame.
    pub p95: Split,
    /// Draw calls in a frame at the spawn point, including shadows and the HUD.
    pub draw_calls_at_spawn: usize,
    /// The most draw calls in any frame.
    pub most_draw_calls: usize,
    /// From the program's start to the end of its first frame.
    pub first_frame_s: f64,
    /// Peak resident memory up to the end of the fly-through.
    pub peak_memory_mb: f64,
    /// Resident memory after each minute of play that followed it.
    pub memory_by_minute_mb: Vec<f64>,
}

impl FlightResult {
    /// Combines several runs: the fastest frames, the fastest start, and the memory use of the last.
    pub fn best_of(flights: &[Self]) -> Self {
        let mut best = flights.last().cloned().unwrap_or_default();
        for flight in flights {
            if flight.median.frame_ms < best.median.frame_ms {
                (best.median, best.p95) = (flight.median, flight.p95);
            }
            best.first_frame_s = best.first_frame_s.min(flight.first_frame_s);
        }
        best
    }

    /// Sets `median` and `p95` from these frames.
    pub fn time(&mut self, frames: &[Split]) {
        let at = |fraction: f64| {
            let of = |part: fn(&Split) -> f64| {
                let mut times: Vec<_> = frames.iter().map(part).collect();
                times.sort_by(f64::total_cmp);
                let rank = (fraction * times.len() as f64).ceil() as usize;
                times.get(rank.saturating_sub(1)).copied().unwrap_or_default()
            };
            Split {
                own_ms: of(|it| it.own_ms),
                update_ms: of(|it| it.update_ms),
                drawing_ms: of(|it| it.drawing_ms),
                frame_ms: of(|it| it.own_ms + it.update_ms + it.drawing_ms),
            }
        };
        (self.median, self.p95) = (at(0.5), at(0.95));
    }
}

/// A measured value and its upper limit.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename = "Target")]
struct BenchTarget {
    id: &'static str,
    what: &'static str,
    measured: f64,
    limit: f64,
    met: bool,
}

/// The game's results next to a bare executor's. It displays as a table.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Comparison {
    footwork: FlightResult,
    bare: FlightResult,
    targets: Vec<BenchTarget>,
}

impl Comparison {
    /// Checks the game's results against the targets, with `bare` as the baseline.
    pub fn new(footwork: FlightResult, bare: FlightResult) -> Self {
        let target = |id, what, measured, limit| BenchTarget {
            id,
            what,
            measured,
            limit,
            met: measured <= limit,
        };
        let ratio = |of: fn(&FlightResult) -> f64| of(&footwork) / of(&bare);
        let own = 100.0 * footwork.median.own_ms / BUDGET_MS;
        let mut targets = vec![
            target("own_code", "Our code, % of a 60 Hz frame", own, 5.0),
            target(
                "draw_calls",
                "Draw calls at the spawn",
                footwork.draw_calls_at_spawn as f64,
                149.0,
            ),
            target("frame", "Frame, times the bare one", ratio(|it| it.median.frame_ms), 1.0),
            target(
                "first_frame",
                "First frame, times the bare one",
                ratio(|it| it.first_frame_s),
                1.25,
            ),
            target(
                "memory",
                "Peak memory, times the bare one",
                ratio(|it| it.peak_memory_mb),
                1.25,
            ),
        ];
        if let [first, later @ ..] = &footwork.memory_by_minute_mb[..]
            && let Some(most) = later.iter().copied().reduce(f64::max)
        {
            let growth = 100.0 * (most / first - 1.0);
            targets.push(target("growth", "Memory's growth after a minute, %", growth, 2.0));
        }
        Self { footwork, bare, targets }
    }

    /// Whether every target is met.
    pub fn is_all_met(&self) -> bool {
        self.targets.iter().all(|target| target.met)
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (own, bare) = (&self.footwork, &self.bare);
        writeln!(f, "{} characters, on {}\n", own.characters, own.renderer)?;
        writeln!(f, "{:<34} {:>18} {:>18}", "", "Footwork", "Bare executor")?;
        let mut row = |label: &str, cell: &dyn Fn(&FlightResult) -> String| {
            writeln!(f, "{label:<34} {:>18} {:>18}", cell(own), cell(bare))
        };
        let times = |part: fn(&Split) -> f64| {
            move |it: &FlightResult| format!("{:.2} ({:.2})", part(&it.median), part(&it.p95))
        };
        row("Frame, ms: median (95th centile)", &times(|it| it.frame_ms))?;
        row("  Our code", &times(|it| it.own_ms))?;
        row("  Engine update", &times(|it| it.update_ms))?;
        row("  Drawing", &times(|it| it.drawing_ms))?;
        row("Draw calls at the spawn (most)", &|it| {
            format!("{} ({})", it.draw_calls_at_spawn, it.most_draw_calls)
        })?;
        row("First frame, s", &|it| format!("{:.2}", it.first_frame_s))?;
        row("Peak memory, MB", &|it| format!("{:.0}", it.peak_memory_mb))?;
        if let [first, .., last] = own.memory_by_minute_mb[..] {
            let minutes = own.memory_by_minute_mb.len();
            writeln!(
                f,
                "Memory after 1 and {minutes} minutes of play: {first:.1} and {last:.1} MB"
            )?;
        }
        self.targets.iter().try_for_each(|BenchTarget { what, measured, limit, met, .. }| {
            let verdict = if *met { "met" } else { "MISSED" };
            write!(f, "\n{what:<34} {measured:>7.2}  at most {limit:<5} {verdict}")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn flight(drawing_ms: f64, memory: &[f64]) -> FlightResult {
        let frame =
            |own: u32| Split { own_ms: f64::from(own) / 100.0, drawing_ms, ..Split::default() };
        let mut flight =
            FlightResult { first_frame_s: 1.0, peak_memory_mb: 100.0, ..FlightResult::default() };
        flight.time(&(1..=100).rev().map(frame).collect::<Vec<_>>());
        FlightResult { memory_by_minute_mb: memory.to_vec(), ..flight }
    }

    #[test]
    fn a_slower_frame_and_growing_memory_miss_their_targets() {
        let own = flight(10.0, &[100.0, 103.0, 101.0]);
        assert_eq!([own.median.own_ms, own.p95.own_ms, own.median.frame_ms], [0.5, 0.95, 10.5]);
        let missed = |own, bare| -> Vec<_> {
            Comparison::new(own, bare).targets.iter().filter(|it| !it.met).map(|it| it.id).collect()
        };
        assert_eq!(missed(own, flight(9.0, &[])), ["frame", "growth"]);
        assert_eq!(missed(flight(9.0, &[100.0, 101.0]), flight(10.0, &[])), [""; 0]);
    }
}
