//! Runs the game in Fyrox's executor, and lets a test on another thread act once in each update.
//!
//! The engine's clock is adjusted so that every frame seems to last as long as the test says, however
//! fast the machine is. The executor's own loop still decides what updates follow from that.

use footwork::input::{InputEvent, Key};
use footwork::{CharacterMessage, FootstepMessage};
use fyrox::{
    core::{log::Log, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    dpi::PhysicalSize,
    engine::{executor::Executor, GraphicsContextParams},
    event::Event,
    event_loop::EventLoop,
    graph::SceneGraph,
    platform::x11::EventLoopBuilderExtX11,
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
    scene::{base::BaseBuilder, camera::Camera, pivot::PivotBuilder},
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
    window::WindowAttributes,
};
use std::{
    panic::{self, AssertUnwindSafe},
    process,
    sync::{
        atomic::{AtomicU32, Ordering},
        mpsc::{self, Receiver, Sender},
        Mutex,
    },
    thread,
    time::{Duration, Instant},
};
use warden::Game;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Headless,
    FramesASecond(u32),
}

type ScriptJob = Box<dyn FnOnce(&mut ScriptContext) + Send>;

enum Job {
    InPlugin(Box<dyn FnOnce(&mut PluginContext) + Send>),
    InScript(ScriptJob),
}

/// The job that the next `Probe` to be updated runs.
static SCRIPT_JOB: Mutex<Option<ScriptJob>> = Mutex::new(None);

/// The messages that scripts have been sent.
pub static EVENTS: Mutex<Vec<CharacterMessage>> = Mutex::new(Vec::new());
pub static FOOTSTEPS: Mutex<Vec<FootstepMessage>> = Mutex::new(Vec::new());

static FRAMES: AtomicU32 = AtomicU32::new(0);

pub fn frames_come_at_the_rate_that_was_asked_for(engine: &Engine) {
    let rate: f32 = std::env::var(crate::RATE).unwrap().parse().unwrap();
    let before = FRAMES.load(Ordering::Relaxed);
    engine.wait(2.0);
    let frames = FRAMES.load(Ordering::Relaxed) - before;
    crate::scene::assert_near(frames, (2.0 * rate).into(), (0.2 * rate).into());
}

/// The test's side. Each of its calls takes one update of the engine.
pub struct Engine(Sender<Job>);

impl Engine {
    /// Runs `job` in a plugin's `update`, after the game's.
    pub fn plugin<R: Send + 'static>(
        &self,
        job: impl FnOnce(&mut PluginContext) -> R + Send + 'static,
    ) -> R {
        let (sender, result) = mpsc::channel();
        self.0.send(Job::InPlugin(Box::new(move |it| _ = sender.send(job(it))))).unwrap();
        result.recv().unwrap()
    }

    /// Runs `job` in a script's `on_update`.
    pub fn script<R: Send + 'static>(
        &self,
        job: impl FnOnce(&mut ScriptContext) -> R + Send + 'static,
    ) -> R {
        let (sender, result) = mpsc::channel();
        self.0.send(Job::InScript(Box::new(move |it| _ = sender.send(job(it))))).unwrap();
        result.recv_timeout(Duration::from_secs(60)).expect("no scene runs its scripts")
    }

    /// Runs `job` in a script on every update, for `seconds` of the engine's time.
    pub fn during<R: Send + 'static>(
        &self,
        seconds: f32,
        job: impl FnOnce(&mut ScriptContext) -> R + Clone + Send + 'static,
    ) -> Vec<R> {
        let (mut left, mut results) = (seconds, Vec::new());
        while left > 1e-4 {
            let job = job.clone();
            let (dt, result) = self.script(|it| (it.dt, job(it)));
            left -= dt;
            results.push(result);
        }
        results
    }

    pub fn wait(&self, seconds: f32) {
        let mut left = seconds;
        while left > 1e-4 {
            left -= self.plugin(|it| it.dt);
        }
    }

    /// Waits for `holds` to be true, for at most `seconds`.
    #[track_caller]
    pub fn until(
        &self,
        seconds: f32,
        holds: impl FnOnce(&mut ScriptContext) -> bool + Clone + Send + 'static,
    ) {
        let mut left = seconds;
        while left > 0.0 {
            let holds = holds.clone();
            match self.script(|it| (it.dt, holds(it))) {
                (_, true) => return,
                (dt, false) => left -= dt,
            }
        }
        panic!("it was not so within {seconds} s");
    }

    pub fn game<R: Send + 'static>(&self, job: impl FnOnce(&mut Game) -> R + Send + 'static) -> R {
        self.script(|it| job(it.plugins.get_mut::<Game>()))
    }

    pub fn input(&self, events: impl IntoIterator<Item = InputEvent> + Send + 'static) {
        self.game(|game| events.into_iter().for_each(|event| game.footwork.handle_input(event)));
    }

    pub fn hold(&self, key: Key, is_down: bool) {
        self.input([InputEvent::Key(key, is_down)]);
    }

    pub fn tap(&self, keys: &[Key]) {
        keys.iter().for_each(|&key| self.input([true, false].map(|it| InputEvent::Key(key, it))));
    }
}

/// A game's own script. One is added to every scene.
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9d0c5b1e-63a7-4f82-8c4d-17e2b6f9a350")]
struct Probe {}

impl ScriptTrait for Probe {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        context.message_dispatcher.subscribe_to::<CharacterMessage>(context.handle);
        context.message_dispatcher.subscribe_to::<FootstepMessage>(context.handle);
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        SCRIPT_JOB.lock().unwrap().take().into_iter().for_each(|job| job(context));
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        _: &mut ScriptMessageContext,
    ) -> GameResult {
        EVENTS.lock().unwrap().extend(message.downcast_ref::<CharacterMessage>());
        FOOTSTEPS.lock().unwrap().extend(message.downcast_ref::<FootstepMessage>());
        Ok(())
    }
}

#[derive(Visit, Reflect, Debug)]
#[reflect(non_cloneable)]
struct Tester {
    #[visit(skip)]
    #[reflect(hidden)]
    state: TesterState,
}

#[derive(Debug)]
struct TesterState {
    mode: Mode,
    jobs: Receiver<Job>,
    updates: u64,
    last_pass: Option<Instant>,
    has_drawn: bool,
}

impl Plugin for Tester {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        context.serialization_context.script_constructors.add::<Probe>("Probe");
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let state = &mut self.state;
        if SCRIPT_JOB.lock().unwrap().is_none() {
            match state.jobs.recv() {
                Ok(Job::InPlugin(job)) => job(context),
                Ok(Job::InScript(job)) => *SCRIPT_JOB.lock().unwrap() = Some(job),
                Err(_) => context.loop_controller.exit(),
            }
        }
        for graph in context.scenes.iter_mut().map(|scene| &mut scene.graph) {
            if !graph.linear_iter().any(|node| node.has_script::<Probe>()) {
                PivotBuilder::new(BaseBuilder::new().with_name("Probe").with_script(Probe {}))
                    .build(graph);
            }
        }
        // A headless executor sleeps between updates, unless the next is due already.
        state.updates += 1;
        if state.mode == Mode::Headless && !state.updates.is_multiple_of(20) {
            *context.lag = 2.001 / 60.0;
        }
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, context: PluginContext) -> GameResult {
        let state = &mut self.state;
        // The executor is about to add the real time since its last pass to the lag.
        if let (Event::AboutToWait, Mode::FramesASecond(rate)) = (event, state.mode) {
            let real = state
                .last_pass
                .replace(Instant::now())
                .map_or(0.0, |it| it.elapsed().as_secs_f32());
            let frame = if std::mem::take(&mut state.has_drawn) { 1.0 / rate as f32 } else { 0.0 };
            *context.lag += frame - real;
        }
        Ok(())
    }

    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        self.state.has_drawn = true;
        FRAMES.fetch_add(1, Ordering::Relaxed);
        // With no camera, a software renderer draws hundreds of frames a second.
        for graph in context.scenes.iter_mut().map(|scene| &mut scene.graph) {
            graph
                .linear_iter_mut()
                .filter_map(|it| it.cast_mut::<Camera>())
                .for_each(|it| _ = it.set_enabled(false));
        }
        Ok(())
    }
}

/// Runs the game until `test` returns, and then ends the process.
pub fn run(mode: Mode, test: fn(&Engine)) {
    Log::set_log_info(false);
    let event_loop = (mode != Mode::Headless)
        .then(|| EventLoop::builder().with_any_thread(true).build().unwrap());
    let window_attributes = WindowAttributes::default().with_inner_size(PhysicalSize::new(64, 48));
    let mut executor = Executor::from_params(
        event_loop,
        GraphicsContextParams { window_attributes, vsync: false, ..Default::default() },
    );
    executor.set_resource_hot_reloading_enabled(false);
    let (sender, jobs) = mpsc::channel();
    executor.add_plugin(Game::default());
    executor.add_plugin(Tester {
        state: TesterState { mode, jobs, updates: 0, last_pass: None, has_drawn: false },
    });
    thread::spawn(move || {
        let engine = Engine(sender);
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
            // With no window manager, nothing gives the window the focus.
            engine.input([InputEvent::Focus(true)]);
            test(&engine);
        }));
        process::exit(outcome.is_err().into());
    });
    executor.run();
    panic!("the game ended before the test did");
}
