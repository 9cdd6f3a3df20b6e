use std::{error::Error, fmt::Debug, net::SocketAddr, ops::{Deref, DerefMut}, path::{Path, PathBuf}, str::FromStr, sync::Arc, time::{Duration, Instant}};

use footwork::*;
use footwork_core::{
    animation::{Figure, Rig}, bench::Flown, camera::{CameraSetup, Comfort, Report, Request, View}, check::Subject, clock::TickRate,
    collision::{Shape, Solid}, feedback::Feedback, files::FileError, form::Form, input::{Action, InputEvent, InputMapper, PadScript},
    install::{Bundle, Manifest}, level::Level, movement::{Body, Command, Event, Loadout, Placement, Tuning},
    net::{Conditions, Connection, Host, HostOptions, Invite, Rules}, pilot::Cinematic, scenario::Scenario, workbench::{Ghost, History, Tempo},
};
use fyrox::{
    asset::{Resource, ResourceData, manager::ResourceManager},
    core::{algebra::{Vector2, Vector3}, color::Color, pool::Handle, reflect::Reflect, type_traits::{ComponentProvider, TypeUuidProvider}, variable::InheritableVariable, visitor::Visit},
    event_loop::EventLoop, plugin::Plugin, resource::model::ModelResource,
    scene::{Scene, base::BaseBuilder, camera::Camera, graph::Graph, node::{Node, NodeTrait}, sound::SoundBufferResource},
    script::ScriptTrait,
};
use strum::VariantNames;

fn quality(a: footwork::Quality) -> footwork_core::settings::Quality { a }
pin! { Flight;
    implements!(Clone + Copy + Debug + Send + Sync);
    fields!(It { is_bare: bool, size: [u32; 2], quality: Quality, frames: u32, minutes: u32, started: Instant });
}
pin! { Footwork;
    implements!(Debug + Default + Plugin + Reflect + Send + Visit);
    fn playing(a: impl Into<PathBuf>) -> It { It::playing(a) }
}
pin! { Haunt;
    implements!(Clone + Debug + Send + Sync);
    fields!(It { scenario: Scenario, loadout: Loadout });
}
pin! { Joining;
    implements!(Clone + Debug + Send + Sync);
    fields!(It { address: SocketAddr, invite: Option<Invite> });
}
pin! { Launch;
    implements!(Clone + Debug + Default + Send + Sync);
    fields!(It { level: Option<PathBuf>, tuning: Option<PathBuf>, scenario: Option<Scenario>, haunt: Option<Haunt>, start: Option<Placement>, picture: Option<Picture>, trace: Option<PathBuf>, size: Option<[u32; 2]>, quality: Option<Quality>, pad_script: Option<PadScript>, joining: Option<Joining>, conditions: Conditions, home: Option<PathBuf>, telemetry: bool, .. });
}
pin! { Picture;
    implements!(Clone + Debug + Send + Sync);
    fields!(It { path: PathBuf, tick: u64 });
}
fn call_fly(a: &Project, b: Flight) -> Result<Flown, Box<dyn Error>> { footwork::fly(a, b) }
fn call_open_display() -> Result<EventLoop<()>, String> { footwork::open_display() }
fn call_play(a: &Project, b: Launch) -> Result<(), Box<dyn Error>> { footwork::play(a, b) }
pin! { Blueprint;
    implements!(Clone + Default + Send + Sync);
    fields!(It { level: Level, stations: Vec<Handle<Node>>, .. });
    fn read(a: &Graph, b: &Path) -> Result<It, FileError> { It::read(a, b) }
    fn with<'a>(a: &'a It, b: &'a Cast) -> Subject<'a> { It::with(a, b) }
}
pin! { Cast;
    implements!(Clone + Send + Sync);
    fields!(It { loadout: Loadout, .. });
    fn of(a: &Graph, b: &Project) -> Result<It, FileError> { It::of(a, b) }
    fn loadout_of(a: &Graph, b: &Project) -> Result<Loadout, FileError> { It::loadout_of(a, b) }
}
pin! { Captions;
    implements!(Default + Send + Sync);
    fn forget_level(a: &mut It) { It::forget_level(a) }
    fn is_measuring(a: &It) -> bool { It::is_measuring(a) }
    fn follow(a: &mut It, b: &mut Graph, c: &Level, d: &Loadout) { It::follow(a, b, c, d) }
}
fn call_pad_event(a: &gilrs::Event) -> Option<InputEvent> { footwork::pad_event(a) }
pin! { LiveLevel;
    implements!(Send + Sync);
    fields!(It { level: Level, .. });
    fn read(a: &Graph, b: &Path, c: Vec<Solid>) -> Result<It, FileError> { It::read(a, b, c) }
    fn follow(a: &mut It, b: &mut Graph) { It::follow(a, b) }
    fn run_physics<'a>(a: &mut It, b: &mut Graph, c: (u64, TickRate), d: impl Iterator<Item = (&'a Body, &'a Tuning)>) { It::run_physics(a, b, c, d) }
    fn act(a: &It, b: &mut Graph, c: (&Body, &Tuning), d: &[Event], e: TickRate) { It::act(a, b, c, d, e) }
}
pin! { SceneReader;
    implements!(Clone + Send + Sync);
    fn headless() -> It { It::headless() }
    fn resources(a: &It) -> &ResourceManager { It::resources(a) }
    fn scene(a: &It, b: &Path) -> Result<Scene, FileError> { It::scene(a, b) }
    fn prefab(a: &It, b: &Path) -> Result<ModelResource, FileError> { It::prefab(a, b) }
    fn load_everything(a: &It) -> Result<usize, Vec<FileError>> { It::load_everything(a) }
}
pin! { Project;
    implements!(Clone + Debug + Send + Sync);
    fn enter() -> Result<It, FileError> { It::enter() }
    fn enter_or_unpack(a: Option<Bundle<'_>>) -> Result<It, FileError> { It::enter_or_unpack(a) }
    fn root(a: &It) -> &Path { It::root(a) }
    fn manifest(a: &It) -> Manifest { It::manifest(a) }
    fn resolve(a: &It, b: &Path) -> PathBuf { It::resolve(a, b) }
    fn output(a: &It, b: &Path) -> Result<PathBuf, FileError> { It::output(a, b) }
    fn gym(a: &It) -> PathBuf { It::gym(a) }
    fn level_file(a: &It, b: Option<&Path>) -> PathBuf { It::level_file(a, b) }
    fn portable(a: &It, b: &Path) -> String { It::portable(a, b) }
    fn chosen_tuning(a: &It, b: Option<&str>) -> Result<PathBuf, String> { It::chosen_tuning(a, b) }
    fn tuning_file(a: &It, b: Option<&str>, c: &Path) -> Result<PathBuf, String> { It::tuning_file(a, b, c) }
    fn scenario_loadout(a: &It, b: &Scenario) -> Result<Loadout, FileError> { It::scenario_loadout(a, b) }
    fn loadout(a: &It, b: &Path) -> Result<Loadout, FileError> { It::loadout(a, b) }
    fn cameras(a: &It) -> Result<CameraSetup, FileError> { It::cameras(a) }
    fn rig(a: &It, b: Option<&Path>) -> Result<Arc<Rig>, FileError> { It::rig(a, b) }
    fn level<'r>(a: &It, b: &Path, c: impl FnOnce() -> &'r SceneReader) -> Result<Stage, FileError> { It::level(a, b, c) }
    fn scenario_level<'r>(a: &It, b: &Scenario, c: impl FnOnce() -> &'r SceneReader) -> Result<Stage, FileError> { It::scenario_level(a, b, c) }
}
pin! { Stage;
    implements!(Send);
    fields!(It { live: LiveLevel, scene: Option<Scene>, mesh: Option<Shape>, .. });
}
pin! { AbilitiesAsset;
    implements!(Clone + Debug + Default + Reflect + ResourceData + Send + Sync + TypeUuidProvider + Visit);
    const _: &str = It::FILE;
    fn load(a: &Path) -> Result<Resource<It>, FileError> { It::load(a) }
}
pin! { CameraModeAsset;
    implements!(Clone + Debug + Default + Reflect + ResourceData + Send + Sync + TypeUuidProvider + Visit);
    const _: &str = It::FILE;
    fn load(a: &Path) -> Result<Resource<It>, FileError> { It::load(a) }
}
pin! { CameraSettingsAsset;
    implements!(Clone + Debug + Default + Reflect + ResourceData + Send + Sync + TypeUuidProvider + Visit);
    const _: &str = It::FILE;
    fn load(a: &Path) -> Result<Resource<It>, FileError> { It::load(a) }
}
pin! { FormField;
    implements!(Clone + Debug + Default + PartialEq + Reflect + Send + Sync);
    fn fields(a: Form) -> It { FormField(a) }
}
pin! { RigAsset;
    implements!(Clone + Debug + Default + Reflect + ResourceData + Send + Sync + TypeUuidProvider + Visit);
    const _: &str = It::FILE;
    fn load(a: &Path) -> Result<Resource<It>, FileError> { It::load(a) }
}
pin! { SequenceAsset;
    implements!(Clone + Debug + Default + Reflect + ResourceData + Send + Sync + TypeUuidProvider + Visit);
    const _: &str = It::FILE;
    fn load(a: &Path) -> Result<Resource<It>, FileError> { It::load(a) }
}
pin! { ShakeAsset;
    implements!(Clone + Debug + Default + Reflect + ResourceData + Send + Sync + TypeUuidProvider + Visit);
    const _: &str = It::FILE;
    fn load(a: &Path) -> Result<Resource<It>, FileError> { It::load(a) }
}
pin! { TuningAsset;
    implements!(Clone + Debug + Default + Reflect + ResourceData + Send + Sync + TypeUuidProvider + Visit);
    const _: &str = It::FILE;
    fn load(a: &Path) -> Result<Resource<It>, FileError> { It::load(a) }
}
pin! { WallTuningAsset;
    implements!(Clone + Debug + Default + Reflect + ResourceData + Send + Sync + TypeUuidProvider + Visit);
    const _: &str = It::FILE;
    fn load(a: &Path) -> Result<Resource<It>, FileError> { It::load(a) }
}
fn call_sync_forms(a: &ResourceManager) -> bool { footwork::sync_forms(a) }
pin! { Input;
    implements!(Send);
    fields!(It { devices: InputMapper, .. });
}
pin! { Runtime;
    implements!(Send);
    fields!(It { input: Input, is_paused: bool, comfort: Comfort, tempo: Tempo, .. });
    fn haunt(a: &mut It, b: &mut Graph, c: Ghost, d: &ModelResource) { It::haunt(a, b, c, d) }
    fn dismiss_ghost(a: &mut It, b: &mut Graph) { It::dismiss_ghost(a, b) }
    fn join(a: &mut It, b: &mut Graph, c: Connection, d: ModelResource) { It::join(a, b, c, d) }
    fn leave(a: &mut It, b: &mut Graph) { It::leave(a, b) }
    fn connection(a: &It) -> Option<&Connection> { It::connection(a) }
    fn new(a: LiveLevel) -> It { It::new(a) }
    fn frame(a: &mut It, b: &mut Graph, c: f64, d: Vector2<f32>) -> Vec<Action> { It::frame(a, b, c, d) }
    fn player(a: &It) -> Option<Handle<Node>> { It::player(a) }
    fn view(a: &It) -> Option<View> { It::view(a) }
    fn camera_report(a: &It) -> Option<Report> { It::camera_report(a) }
    fn cinematic(a: &It) -> Option<Cinematic<'_>> { It::cinematic(a) }
    fn history(a: &It) -> &History { It::history(a) }
    fn problems(a: &It) -> &[FileError] { It::problems(a) }
    fn go_to_next_section(a: &mut It) -> Option<String> { It::go_to_next_section(a) }
}
pin! { Abilities;
    implements!(Clone + ComponentProvider + Debug + Default + Reflect + ScriptTrait + Send + TypeUuidProvider + Visit);
    fields!(It { tuning: InheritableVariable<Option<Resource<AbilitiesAsset>>>, .. });
    const _: &str = It::TUNING;
}
pin! { Animation;
    implements!(Clone + ComponentProvider + Debug + Default + Reflect + ScriptTrait + Send + TypeUuidProvider + Visit);
    fields!(It { rig: InheritableVariable<Option<Resource<RigAsset>>>, model: InheritableVariable<Handle<Node>>, motion_matching: InheritableVariable<bool>, foot_locking: InheritableVariable<bool>, .. });
    const _: &str = It::RIG;
    const _: &str = It::MODEL;
    const _: &str = It::MOTION_MATCHING;
    const _: &str = It::FOOT_LOCKING;
    fn figure(a: &It) -> Option<&Figure> { It::figure(a) }
}
pin! { Attention;
    implements!(AsRef<str> + Clone + Copy + Debug + Default + Eq + FromStr + PartialEq + Reflect + Send + Sync + TypeUuidProvider + VariantNames + Visit);
    fn variants(it: It) { match it { It::None | It::Centre | It::Frame => {}
        _ => {} } }
}
pin! { CameraMode;
    implements!(Clone + ComponentProvider + Debug + Default + Reflect + ScriptTrait + Send + TypeUuidProvider + Visit);
    fields!(It { camera: InheritableVariable<Handle<Camera>>, first_person: InheritableVariable<Option<Resource<CameraModeAsset>>>, third_person: InheritableVariable<Option<Resource<CameraModeAsset>>>, start_in_third_person: InheritableVariable<bool>, settings: InheritableVariable<Option<Resource<CameraSettingsAsset>>>, tour: InheritableVariable<Option<Resource<SequenceAsset>>>, .. });
    const _: &str = It::CAMERA;
    const _: &str = It::FIRST_PERSON;
    const _: &str = It::THIRD_PERSON;
    const _: &str = It::START_IN_THIRD_PERSON;
    const _: &str = It::SETTINGS;
    const _: &str = It::TOUR;
    fn ask(a: &mut It, b: Request) { It::ask(a, b) }
}
pin! { CameraVolume;
    implements!(Clone + ComponentProvider + Debug + Default + Reflect + ScriptTrait + Send + TypeUuidProvider + Visit);
    fields!(It { kind: InheritableVariable<VolumeKind>, seconds: InheritableVariable<f32>, priority: InheritableVariable<i32>, preset: InheritableVariable<Option<Resource<CameraModeAsset>>>, in_first_person: InheritableVariable<bool>, attention: InheritableVariable<Attention>, shake: InheritableVariable<Option<Resource<ShakeAsset>>>, sequence: InheritableVariable<Option<Resource<SequenceAsset>>>, .. });
    const _: &str = It::KIND;
    const _: &str = It::SECONDS;
    const _: &str = It::PRIORITY;
    const _: &str = It::PRESET;
    const _: &str = It::IN_FIRST_PERSON;
    const _: &str = It::ATTENTION;
    const _: &str = It::SHAKE;
    const _: &str = It::SEQUENCE;
}
pin! { Carryable;
    implements!(Clone + ComponentProvider + Debug + Default + Reflect + ScriptTrait + Send + Sync + TypeUuidProvider + Visit);
}
pin! { Character;
    implements!(Clone + ComponentProvider + Debug + Default + Reflect + ScriptTrait + Send + TypeUuidProvider + Visit);
    fields!(It { controller: InheritableVariable<Controller>, command: Option<Command>, .. });
    const _: &str = It::CONTROLLER;
    fn feel(a: &mut It, b: Feedback) { It::feel(a, b) }
}
pin! { Controller;
    implements!(AsRef<str> + Clone + Copy + Debug + Default + Eq + FromStr + PartialEq + Reflect + Send + Sync + TypeUuidProvider + VariantNames + Visit);
    fn variants(it: It) { match it { It::Player | It::Script => {}
        _ => {} } }
}
pin! { GapClaim;
    implements!(AsRef<str> + Clone + Copy + Debug + Default + Eq + FromStr + PartialEq + Reflect + Send + Sync + TypeUuidProvider + VariantNames + Visit);
    fn variants(it: It) { match it { It::Unclaimed | It::Makes | It::Never => {} } }
}
pin! { Marker;
    implements!(Clone + ComponentProvider + Debug + Default + Reflect + ScriptTrait + Send + Sync + TypeUuidProvider + Visit);
}
pin! { Movement;
    implements!(Clone + ComponentProvider + Debug + Default + Reflect + ScriptTrait + Send + TypeUuidProvider + Visit);
    fields!(It { tuning: InheritableVariable<Option<Resource<TuningAsset>>>, .. });
    const _: &str = It::TUNING;
    fn body(a: &It) -> Option<&Body> { It::body(a) }
    fn body_mut(a: &mut It) -> Option<&mut Body> { It::body_mut(a) }
    fn events(a: &It) -> &[Event] { It::events(a) }
}
pin! { Pad;
    implements!(Clone + ComponentProvider + Debug + Default + Reflect + ScriptTrait + Send + TypeUuidProvider + Visit);
    fields!(It { kind: InheritableVariable<PadKind>, velocity: InheritableVariable<Vector3<f32>>, seconds: InheritableVariable<f32>, .. });
    const _: &str = It::KIND;
    const _: &str = It::VELOCITY;
    const _: &str = It::SECONDS;
}
pin! { PadKind;
    implements!(AsRef<str> + Clone + Copy + Debug + Default + Eq + FromStr + PartialEq + Reflect + Send + Sync + TypeUuidProvider + VariantNames + Visit);
    fn variants(it: It) { match it { It::Launch | It::Down => {}
        _ => {} } }
}
pin! { Platform;
    implements!(Clone + ComponentProvider + Debug + Default + Reflect + ScriptTrait + Send + TypeUuidProvider + Visit);
    fields!(It { kind: InheritableVariable<PlatformKind>, travel: InheritableVariable<Vector3<f32>>, seconds: InheritableVariable<f32>, pause: InheritableVariable<f32>, degrees_per_second: InheritableVariable<f32>, .. });
    const _: &str = It::KIND;
    const _: &str = It::TRAVEL;
    const _: &str = It::SECONDS;
    const _: &str = It::PAUSE;
    const _: &str = It::DEGREES_PER_SECOND;
}
pin! { PlatformKind;
    implements!(AsRef<str> + Clone + Copy + Debug + Default + Eq + FromStr + PartialEq + Reflect + Send + Sync + TypeUuidProvider + VariantNames + Visit);
    fn variants(it: It) { match it { It::Shuttle | It::Spin => {}
        _ => {} } }
}
pin! { Sounds;
    implements!(Clone + ComponentProvider + Debug + Default + Reflect + ScriptTrait + Send + TypeUuidProvider + Visit);
    fields!(It { volume: InheritableVariable<f32>, step: InheritableVariable<Option<SoundBufferResource>>, mud_step: InheritableVariable<Option<SoundBufferResource>>, ice_step: InheritableVariable<Option<SoundBufferResource>>, wall_step: InheritableVariable<Option<SoundBufferResource>>, wall_enter: InheritableVariable<Option<SoundBufferResource>>, jump: InheritableVariable<Option<SoundBufferResource>>, landing: InheritableVariable<Option<SoundBufferResource>>, .. });
    const _: &str = It::VOLUME;
    const _: &str = It::STEP;
    const _: &str = It::MUD_STEP;
    const _: &str = It::ICE_STEP;
    const _: &str = It::WALL_STEP;
    const _: &str = It::WALL_ENTER;
    const _: &str = It::JUMP;
    const _: &str = It::LANDING;
}
pin! { Station;
    implements!(Clone + ComponentProvider + Debug + Default + Reflect + ScriptTrait + Send + TypeUuidProvider + Visit);
    fields!(It { label: InheritableVariable<String>, kind: InheritableVariable<StationKind>, .. });
    const _: &str = It::LABEL;
    const _: &str = It::KIND;
}
pin! { StationKind;
    implements!(AsRef<str> + Clone + Copy + Debug + Default + Eq + FromStr + PartialEq + Reflect + Send + Sync + TypeUuidProvider + VariantNames + Visit);
    fn variants(it: It) { match it { It::Checkpoint | It::Section | It::Stairs | It::WalkableSlope | It::EffortSlope | It::SteepSlope | It::SoftLedge | It::HardLedge | It::DamagingLedge | It::JumpTiming | It::Runway | It::Turning | It::Beam | It::WideDoorway | It::TightDoorway | It::LowDoorway | It::RunnableWall | It::CornerWall | It::LipWall | It::PlainWall | It::DashWall | It::Course => {}
        It::Gap { walk, sprint } => { let _: GapClaim = walk; let _: GapClaim = sprint; }
        _ => {} } }
    const _: &str = It::GAP_WALK;
    const _: &str = It::GAP_SPRINT;
}
pin! { SurfaceKind;
    implements!(AsRef<str> + Clone + Copy + Debug + Default + Eq + FromStr + PartialEq + Reflect + Send + Sync + TypeUuidProvider + VariantNames + Visit);
    fn variants(it: It) { match it { It::Default | It::Mud | It::Ice => {}
        _ => {} } }
}
pin! { SurfacePatch;
    implements!(Clone + ComponentProvider + Debug + Default + Reflect + ScriptTrait + Send + TypeUuidProvider + Visit);
    fields!(It { surface: InheritableVariable<SurfaceKind>, wall_run: InheritableVariable<bool>, .. });
    const _: &str = It::SURFACE;
    const _: &str = It::WALL_RUN;
}
pin! { VolumeKind;
    implements!(AsRef<str> + Clone + Copy + Debug + Default + Eq + FromStr + PartialEq + Reflect + Send + Sync + TypeUuidProvider + VariantNames + Visit);
    fn variants(it: It) { match it { It::Hold | It::Preset | It::Trigger => {}
        _ => {} } }
}
pin! { WallRun;
    implements!(Clone + ComponentProvider + Debug + Default + Reflect + ScriptTrait + Send + TypeUuidProvider + Visit);
    fields!(It { tuning: InheritableVariable<Option<Resource<WallTuningAsset>>>, .. });
    const _: &str = It::TUNING;
}
pin! { Served;
    implements!(Send);
    fields!(It { host: Host, .. });
    fn open(a: Stage, b: &str, c: Rules, d: &HostOptions) -> Result<It, String> { It::open(a, b, c, d) }
    fn tick(a: &mut It) { It::tick(a) }
    fn keep_time(a: &mut It) -> Duration { It::keep_time(a) }
}
pin! { Sign;
    implements!(Clone + ComponentProvider + Debug + Default + Deref + DerefMut + NodeTrait + Reflect + Send + TypeUuidProvider + Visit);
    fields!(It { text: InheritableVariable<String>, size: InheritableVariable<f32>, color: InheritableVariable<Color>, .. });
    const _: &str = It::BASE;
    const _: &str = It::TEXT;
    const _: &str = It::SIZE;
    const _: &str = It::COLOR;
    fn new(a: BaseBuilder, b: &str, c: f32, d: Color) -> It { It::new(a, b, c, d) }
    fn says(a: &It) -> &str { It::says(a) }
}
