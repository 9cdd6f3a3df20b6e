//! Runs every character of a scene, once for each drawn frame.
//!
//! Fyrox calls scripts only on its own update, whose `dt` is not always fixed, and never per frame.
//! So the scripts hold the settings, and this reads them, ticks the core and moves the nodes.

mod actor;
mod extra;
mod ghost;
mod lens;
mod model;
mod online;
mod player;
mod puppet;
mod voices;

pub use player::Input;

use footwork_core::{
    camera::{Comfort, Frame, Report, Request, View},
    clock::Clock,
    course::{Attempt, Stopwatch},
    files::FileError,
    home::log,
    input::{Action, InputMapper},
    movement::{Crowd, Placement, Tuning, WallReport},
    pilot::Cinematic,
    scenario::{Scenario, TraceLine},
    ui::Build,
    workbench::{History, Tempo},
};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

use crate::{Animation, Captions, Character, Controller, LiveLevel, scripts};
use actor::Actor;
use ghost::Haunting;
use online::Online;
use player::{Player, Tick};
use puppet::Puppet;

/// How often the files in use are looked at for changes, in seconds.
const REFRESH_INTERVAL: f64 = 0.1;

/// The characters of one scene, and the player who controls one of them.
pub struct Runtime {
    /// The player's devices and scenario.
    pub input: Input,
    /// While it is, no tick of solo play runs. The camera still takes up changes of its settings.
    pub is_paused: bool,
    /// The player's camera settings. A scenario is shown without them.
    pub comfort: Comfort,
    /// How fast solo play goes.
    pub tempo: Tempo,
    live: LiveLevel,
    captions: Captions,
    history: History,
    haunting: Option<Haunting>,
    /// The scenario that is playing, if it was recorded.
    replay: Option<Scenario>,
    crowd: Crowd,
    stopwatch: Stopwatch,
    finished: Option<Attempt>,
    checkpoints: Vec<Placement>,
    clock: Clock,
    actors: Vec<Actor>,
    player: Option<Player>,
    ticks: u64,
    /// The tick that the platforms stand in. A scenario and a server each have their own count.
    world_tick: u64,
    online: Option<Online>,
    since_refresh: f64,
    problems: Vec<FileError>,
    trace: Option<Vec<TraceLine>>,
}

impl Runtime {
    /// A runtime for the scene that `live` was read from.
    pub fn new(live: LiveLevel) -> Self {
        Self {
            input: Input { devices: InputMapper::default(), scenario: None },
            is_paused: false,
            comfort: Comfort::default(),
            checkpoints: live.level.checkpoints(),
            stopwatch: Stopwatch::new(&live.level.stations),
            finished: None,
            tempo: Tempo::default(),
            live,
            captions: Captions::default(),
            history: History::default(),
            haunting: None,
            replay: None,
            crowd: Crowd::default(),
            world_tick: 0,
            online: None,
            clock: Clock::default(),
            actors: Vec::new(),
            player: None,
            ticks: 0,
            since_refresh: 0.0,
            problems: Vec::new(),
            trace: None,
        }
    }

    /// Runs a frame that lasted `dt` seconds, and returns the actions pressed during it.
    pub fn frame(&mut self, graph: &mut Graph, dt: f64, window: Vector2<f32>) -> Vec<Action> {
        self.refresh_files(graph, dt);
        self.follow_scene(graph);

        let due_online = self.begin_online_frame(dt);
        let is_paused = self.is_paused && due_online.is_none();
        let input = self.input.devices.frame(dt);
        if let Some(player) = self.player.as_mut().filter(|_| self.input.scenario.is_none()) {
            player.pilot.set_comfort(self.comfort);
            player.pilot.set_paused(is_paused);
            player.pilot.use_device(self.input.devices.last_device());
            if !is_paused {
                player.look(&input, dt);
            }
        }
        let played = self.tempo.pass(if is_paused { 0.0 } else { dt }, self.clock.rate().dt());
        let due = due_online.unwrap_or_else(|| self.clock.advance(played));
        for ticks_to_come in (0..due).rev() {
            // The last tick is posed at the frame's own time, part of the way through it.
            self.tick(graph, ticks_to_come > 0);
        }
        let blend = self.end_online_frame(graph, dt).unwrap_or(self.clock.blend());
        self.move_ghost(graph, played);
        self.show(graph, dt, blend, window);
        input.pressed
    }

    /// The node of the character that the player controls.
    pub fn player(&self) -> Option<Handle<Node>> {
        self.player.as_ref().map(|player| player.node)
    }

    /// The player's camera mode.
    pub fn view(&self) -> Option<View> {
        self.player.as_ref().map(|player| player.pilot.view())
    }

    /// The mode that the scene starts the player in.
    pub(crate) fn first_view(&self) -> Option<View> {
        self.player.as_ref().map(|player| player.pilot.first_view())
    }

    /// The working of the player's camera in the last frame.
    pub fn camera_report(&self) -> Option<Report> {
        self.player.as_ref().and_then(|player| player.pilot.report(&player.cameras))
    }

    /// What a sequence is showing, while it has taken the player's input away.
    pub fn cinematic(&self) -> Option<Cinematic<'_>> {
        self.player.as_ref()?.pilot.cinematic()
    }

    pub(crate) fn player_tuning(&self) -> Option<&Tuning> {
        self.player_actor().map(|actor| &actor.loadout.tuning)
    }

    pub(crate) fn physics_time(&self) -> std::time::Duration {
        self.live.physics_time()
    }

    /// The last thing that the player's wall running decided.
    pub(crate) fn wall_report(&self) -> Option<&WallReport> {
        self.player_actor()?.character.wall_report()
    }

    /// The player's attempt at a course, while it lasts.
    pub(crate) fn attempt(&self) -> Option<&Attempt> {
        self.stopwatch.attempt()
    }

    /// The attempt that the player has finished since the last call, if any.
    pub(crate) fn take_finished(&mut self) -> Option<Attempt> {
        self.finished.take()
    }

    fn player_actor(&self) -> Option<&Actor> {
        self.actors.iter().find(|actor| Some(actor.node) == self.player())
    }

    /// The player's last half minute.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// The files whose latest version was refused. Their last good values stay in use.
    pub fn problems(&self) -> &[FileError] {
        &self.problems
    }

    /// Puts the player at a scenario's start, and plays it in place of the devices until it ends.
    pub(crate) fn start_scenario(&mut self, graph: &mut Graph, scenario: &Scenario) {
        self.clock = Clock::new(scenario.rate());
        self.checkpoints = scenario.checkpoints(&self.live.level);
        self.world_tick = scenario.ticks_before();
        self.input.scenario = Some(Box::new(scenario.cues()));
        self.replay = scenario.is_recorded().then(|| scenario.clone());
        self.follow_scene(graph);
        self.live.replay(graph, scenario, 0);
        if let Some(script) =
            self.player().and_then(|node| graph[node].try_get_script_mut::<Animation>())
        {
            *script.motion_matching &= scenario.animation().motion_matching;
            *script.foot_locking &= scenario.animation().foot_locking;
        }
        if let Some(player) = &mut self.player
            && let Some(actor) = self.actors.iter_mut().find(|actor| actor.node == player.node)
        {
            player.pilot = scenario.pilot();
            actor.replace(scenario.character(&actor.loadout.context(&self.live.level.world)));
        }
    }

    /// Runs `ticks` at once, and shows the result of the last.
    pub(crate) fn skip(&mut self, graph: &mut Graph, ticks: u64, window: Vector2<f32>) {
        (0..ticks).for_each(|_| self.tick(graph, true));
        while self.captions.is_measuring() {
            std::thread::yield_now();
            self.follow_scene(graph);
        }
        self.show(graph, 0.0, 1.0, window);
    }

    /// Starts or continues a trace of the player, and returns its lines since the last call.
    pub(crate) fn take_trace(&mut self) -> Vec<TraceLine> {
        self.trace.replace(Vec::new()).unwrap_or_default()
    }

    /// Moves the player to the next section, and gives its title; `None` if there is none.
    pub fn go_to_next_section(&mut self) -> Option<String> {
        let index = self.live.level.section_after(self.player_actor()?.character.body())?;
        self.go_to_station(index)
    }

    /// Moves the player to the station at this place in the level's list, and gives its title.
    pub(crate) fn go_to_station(&mut self, index: usize) -> Option<String> {
        let station = self.live.level.stations.get(index)?.clone();
        self.online.iter_mut().for_each(|online| online.connection.client.go_to_station(index));
        self.put_player(station.placement).map(|()| station.title())
    }

    /// Ends any scenario or sequence, and moves the player there.
    pub(crate) fn put_player(&mut self, at: Placement) -> Option<()> {
        let player = self.player.as_mut()?;
        let actor = self.actors.iter_mut().find(|actor| actor.node == player.node)?;
        self.input.scenario = None;
        actor.place(at, &self.live.level.world);
        player.pilot.ask(Request::Stop);
        player.pilot.cut_to(at.yaw);
        self.stopwatch.cancel();
        Some(())
    }

    /// What the player's character is made of, under the name of its tuning.
    pub(crate) fn build(&self, tuning: &str) -> Option<Build> {
        let (player, actor) = self.player.as_ref().zip(self.player_actor())?;
        Some(Build {
            tuning: tuning.to_owned(),
            loadout: actor.loadout.clone(),
            cameras: player.cameras.clone(),
            rig: actor.puppet.as_ref().map(|puppet| puppet.rig().clone()),
        })
    }

    fn refresh_files(&mut self, graph: &Graph, dt: f64) {
        self.since_refresh += dt;
        if self.since_refresh < REFRESH_INTERVAL {
            return;
        }
        self.since_refresh = 0.0;
        let known = std::mem::take(&mut self.problems);
        self.problems.extend(self.live.problems().cloned());
        let models =
            self.actors.iter().filter_map(|actor| actor.puppet.as_ref()?.problem().cloned());
        for problem in graph.linear_iter().flat_map(scripts::refresh_files).chain(models) {
            if !self.problems.contains(&problem) {
                self.problems.push(problem);
            }
        }
        self.problems.iter().filter(|problem| !known.contains(problem)).for_each(log::note);
    }

    /// Takes in colliders and characters that were added, removed, moved or given other settings.
    fn follow_scene(&mut self, graph: &mut Graph) {
        self.live.follow(graph);
        let is_character =
            |node: &Node| node.has_script::<Character>() && node.is_globally_enabled();
        self.actors.retain(|actor| graph.try_get_node(actor.node).is_ok_and(is_character));
        for (handle, node) in graph.pair_iter().filter(|(_, node)| is_character(node)) {
            if self.actors.iter().all(|actor| actor.node != handle) {
                self.actors.push(Actor::new(graph, node, &self.live.level.world));
            }
        }

        let is_player = |actor: &&Actor| {
            let script = graph[actor.node].try_get_script::<Character>();
            script.is_some_and(|script| *script.controller == Controller::Player)
        };
        let chosen = self.actors.iter().find(is_player);
        if chosen.map(|actor| actor.node) != self.player() {
            self.player = chosen.map(|actor| Player::new(&graph[actor.node], actor));
        }

        for actor in &mut self.actors {
            let teleported = actor.follow_node(graph, &self.live.level.world);
            if let Some(player) = self.player.as_mut().filter(|player| player.node == actor.node) {
                player.follow_node(&mut graph[actor.node], teleported);
                let recorded = self.replay.as_ref().and_then(Scenario::loadout);
                recorded.into_iter().for_each(|loadout| actor.loadout.clone_from(loadout));
                let rules = self.online.as_ref().and_then(|it| it.connection.client.rules());
                self.captions.follow(
                    graph,
                    &self.live.level,
                    rules.map_or(&actor.loadout, |it| &it.loadout),
                );
            } else {
                actor.drop_requests(graph);
            }
        }
    }

    /// Whether poses are made at ticks, as in `sim`, and a frame shows one between two of them.
    fn is_posed_by_tick(&self) -> bool {
        self.input.is_scripted() || self.trace.is_some()
    }

    fn tick(&mut self, graph: &mut Graph, is_posed: bool) {
        (self.ticks, self.world_tick) = (self.ticks + 1, self.world_tick + 1);
        let order = self.input.next_order();
        let is_by_tick = self.is_posed_by_tick();
        let (tick, rate) = (self.world_tick, self.clock.rate());
        let mut online = self.online.as_mut().filter(|online| online.is_playing());
        self.replay.take_if(|_| !self.input.is_scripted());
        let replay = self.replay.as_ref().map(|it| (it, tick - it.ticks_before()));
        // Whatever is loose is moved by the server, or by the recording, if there is one.
        let has_physics = online.is_none() && replay.is_none();
        let characters =
            || self.actors.iter().map(|actor| (actor.character.body(), &actor.loadout.tuning));
        self.crowd.fill(characters());
        if has_physics {
            self.live.run_physics(graph, (tick, rate), characters());
        }
        match replay {
            Some((scenario, tick)) => self.live.replay(graph, scenario, tick),
            None => self.live.level.world.advance_to(tick, rate),
        }

        for (index, actor) in self.actors.iter_mut().enumerate().filter(|(_, actor)| actor.moves) {
            let loadout = actor.loadout.clone();
            let mut context = loadout.context(&self.live.level.world);
            context.rate = rate;
            context.others = Some(self.crowd.seen_by(index));
            context.checkpoints = &self.checkpoints;
            let mut player = self.player.as_mut().filter(|player| player.node == actor.node);
            replay.inspect(|(scenario, tick)| scenario.cut(*tick, &mut actor.character, &context));
            let before = *actor.character.body();
            let events = match (&mut player, &mut online) {
                (Some(player), Some(online)) => online
                    .play(&mut actor.character, |it, context| player.drive(it, order, context)),
                (Some(player), None) => player.drive(&mut actor.character, order, &context),
                (None, _) => actor.obey_script(&mut graph[actor.node], &context),
            };
            let figure = (is_posed || is_by_tick)
                .then(|| actor.animate(player.as_deref(), 1.0, &context).cloned())
                .flatten();
            if let Some(player) = player {
                self.history.note(
                    tick,
                    before,
                    &actor.character,
                    &events,
                    player.pilot.view(),
                    &context,
                );
                player.pilot.visit(&self.live.level.volumes, rate.dt());
                self.finished =
                    self.stopwatch.tick(actor.character.body(), rate.dt()).or(self.finished.take());
                if is_by_tick {
                    let tick = Tick { number: self.ticks, order, events: events.clone() };
                    let line = player.end_tick(tick, &actor.character, figure.as_ref(), &context);
                    self.trace.iter_mut().for_each(|trace| trace.push(line.clone()));
                }
            }
            if has_physics {
                self.live.act(graph, (actor.character.body(), &loadout.tuning), &events, rate);
            }
            actor.events.extend(events.iter());
        }
    }

    fn show(&mut self, graph: &mut Graph, dt: f64, blend: f64, window: Vector2<f32>) {
        let time = (self.world_tick as f64 + blend - 1.0).max(0.0);
        self.live.show(graph, time * self.clock.rate().dt());
        // A scenario's camera has already moved with its ticks, exactly as it does in `sim`.
        let dt = if self.input.scenario.is_some() { 0.0 } else { dt };
        let (frame, world) =
            (Frame { dt, aspect: f64::from(window.x / window.y.max(1.0)) }, &self.live.level.world);
        let is_by_tick = self.is_posed_by_tick();
        for actor in &mut self.actors {
            let (blend, loadout) = (if actor.moves { blend } else { 1.0 }, actor.loadout.clone());
            let player = self.player.as_mut().filter(|player| player.node == actor.node);
            let is_posed = is_by_tick && actor.puppet.as_ref().is_some_and(Puppet::is_posed);
            if !is_posed {
                let mut context = loadout.context(world);
                context.rate = self.clock.rate();
                actor.animate(player.as_deref(), blend, &context);
            }
            let figure = actor
                .puppet
                .as_mut()
                .map(|puppet| puppet.take_figure(if is_posed { blend } else { 1.0 }));
            let pose = actor.character.pose(blend);
            let sight = player.map(|player| player.sight(&pose, figure.as_ref(), world, frame));
            actor.show(graph, &pose, figure, sight.as_ref(), window);
        }
    }
}
