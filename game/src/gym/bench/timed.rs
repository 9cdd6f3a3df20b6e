//! The plugin that stands round the game's, and times it and the engine.
//!
//! However long a frame takes, it is one tick of play and one update of the engine.

use std::{
    fmt,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
        mpsc::Sender,
    },
    thread,
    time::{Duration, Instant},
};

use footwork_tools::bench::{FlightResult, Split};
use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    engine::GraphicsContext,
    event::Event,
    plugin::{
        Plugin, PluginContext, PluginRegistrationContext,
        error::{GameError, GameResult},
    },
};

use super::{Flight, cast::Cast, route::Route};
use crate::{
    Character,
    gym::{GymPlugin, graphics, vsync},
};

/// This many frames are drawn at the spawn before the flight, and are not timed.
const SETTLING: u32 = 10;

/// After the flight, this many frames are played for each that is drawn: six to a minute.
const HURRY: u32 = 600;
const DRAWN_A_MINUTE: u32 = 3600 / HURRY;

#[derive(Visit, Reflect)]
#[reflect(non_cloneable)]
pub(super) struct Timed {
    #[visit(skip)]
    #[reflect(hidden)]
    run: Run,
}

struct Run {
    plugin: GymPlugin,
    flight: Flight,
    land: Sender<FlightResult>,
    route: Option<Route>,
    cast: Cast,
    peak_memory: Arc<AtomicUsize>,
    /// How many frames have been drawn, and how many updates have run since the last.
    drawn: u32,
    updates: u32,
    updating_since: Instant,
    drawing_since: Option<Instant>,
    frame: Split,
    frames: Vec<Split>,
    flown: FlightResult,
}

impl Timed {
    pub fn new(plugin: GymPlugin, flight: Flight, land: Sender<FlightResult>) -> Self {
        let run = Run {
            plugin,
            flight,
            land,
            route: None,
            cast: Cast::default(),
            peak_memory: watch_memory(),
            drawn: 0,
            updates: 0,
            updating_since: Instant::now(),
            drawing_since: None,
            frame: Split::default(),
            frames: Vec::new(),
            flown: FlightResult::default(),
        };
        Self { run }
    }
}

fn resident_bytes() -> usize {
    memory_stats::memory_stats().map_or(0, |memory| memory.physical_mem)
}

/// The most that has been resident, kept up to date for as long as it is held.
fn watch_memory() -> Arc<AtomicUsize> {
    let peak = Arc::new(AtomicUsize::new(0));
    let watched = Arc::downgrade(&peak);
    thread::spawn(move || {
        while watched
            .upgrade()
            .map(|it| it.fetch_max(resident_bytes(), Ordering::Relaxed))
            .is_some()
        {
            thread::sleep(Duration::from_millis(10));
        }
    });
    peak
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

impl Run {
    /// How many frames have been drawn since the flight's end; `None` before that.
    fn since_flight(&self) -> Option<u32> {
        self.drawn.checked_sub(SETTLING + self.flight.frames)
    }

    fn play(&mut self, context: &mut PluginContext) {
        let Some(game) = &mut self.plugin.game else { return };
        let scene = game.scene;
        self.cast.direct(game, &mut context.scenes[scene].graph);
        let (began, physics) = (Instant::now(), game.runtime.physics_time());
        game.frame(context);
        // Fyrox's physics is stepped from the game's tick, where the bare executor's update does it.
        let physics = game.runtime.physics_time() - physics;
        self.frame.own_ms += milliseconds(began.elapsed() - physics);
        self.frame.update_ms += milliseconds(physics);
    }

    fn end_frame(&mut self, drawing: Duration, context: &mut PluginContext) {
        let GraphicsContext::Initialized(graphics) = context.graphics_context else { return };
        let (mut frame, flown) = (std::mem::take(&mut self.frame), &mut self.flown);
        let calls = graphics.renderer.get_statistics().geometry.draw_calls;
        frame.drawing_ms = milliseconds(drawing);
        (self.drawn, self.updates) = (self.drawn + 1, 0);
        match self.drawn {
            1 => flown.first_frame_s = self.flight.started.elapsed().as_secs_f64(),
            ..SETTLING => {}
            SETTLING => flown.draw_calls_at_spawn = calls,
            drawn if drawn <= SETTLING + self.flight.frames => {
                self.frames.push(frame);
                flown.most_draw_calls = flown.most_draw_calls.max(calls);
                flown.peak_memory_mb = self.peak_memory.load(Ordering::Relaxed) as f64 / 1e6;
            }
            _ => {}
        }
        let Some(since) = self.since_flight() else { return };
        if since > 0 && since.is_multiple_of(DRAWN_A_MINUTE) {
            self.flown.memory_by_minute_mb.push(resident_bytes() as f64 / 1e6);
        }
        if since == self.flight.minutes * DRAWN_A_MINUTE {
            let nodes = context.scenes.iter().flat_map(|scene| scene.graph.linear_iter());
            let characters = nodes.filter(|node| node.has_script::<Character>()).count();
            self.flown.characters = if self.flight.is_bare { 0 } else { characters };
            self.flown.renderer = graphics::renderer_name(&graphics.renderer);
            self.flown.time(&self.frames);
            self.land.send(self.flown.clone()).ok();
            context.loop_controller.exit();
        }
    }
}

impl fmt::Debug for Timed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Timed").finish_non_exhaustive()
    }
}

impl Plugin for Timed {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        self.run.plugin.register(context)
    }

    fn init(&mut self, _: Option<&str>, context: PluginContext) -> GameResult {
        let run = &mut self.run;
        run.plugin.receive_game();
        let Some(scene) = context.scenes.iter_mut().next() else { return Ok(()) };
        run.route = Route::of(&scene.graph);
        if let Some(game) = &mut run.plugin.game {
            game.run_unattended();
            run.cast = Cast::new(game, scene).map_err(|error| GameError::str(error.to_string()))?;
        }
        Ok(())
    }

    fn on_graphics_context_initialized(&mut self, mut context: PluginContext) -> GameResult {
        vsync::set(false);
        match (&mut self.run.plugin.game, &mut *context.graphics_context) {
            (Some(game), _) => game.window_opened(&mut context),
            (None, GraphicsContext::Initialized(graphics)) => {
                graphics::set_engine_quality(&mut graphics.renderer, self.run.flight.quality)
            }
            _ => {}
        }
        Ok(())
    }

    /// The first event after a frame was begun comes when that has been drawn.
    fn on_os_event(&mut self, _: &Event<()>, mut context: PluginContext) -> GameResult {
        if let Some(since) = self.run.drawing_since.take() {
            self.run.end_frame(since.elapsed(), &mut context);
        }
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let run = &mut self.run;
        run.updates += 1;
        let is_hurried = run.since_flight().is_some() && run.updates < HURRY;
        if is_hurried {
            run.play(context);
        }
        // The executor takes a step off this, and goes on while one is left.
        *context.lag = if is_hurried { 2.5 * context.dt } else { 0.0 };
        run.updating_since = Instant::now();
        Ok(())
    }

    fn post_update(&mut self, _: &mut PluginContext) -> GameResult {
        self.run.frame.update_ms += milliseconds(self.run.updating_since.elapsed());
        Ok(())
    }

    fn before_rendering(&mut self, mut context: PluginContext) -> GameResult {
        let run = &mut self.run;
        run.play(&mut context);
        if let GraphicsContext::Initialized(graphics) = context.graphics_context
            && let Some((route, scene)) = run.route.as_ref().zip(context.scenes.iter_mut().next())
        {
            let fraction =
                f64::from(run.drawn.saturating_sub(SETTLING)) / f64::from(run.flight.frames);
            route.show(&mut scene.graph, fraction, graphics.renderer.get_frame_bounds());
        }
        *context.lag = context.dt;
        run.drawing_since = Some(Instant::now());
        Ok(())
    }
}
