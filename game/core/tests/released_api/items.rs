use std::{fmt::{self, Debug}, hash::Hash, io, iter::FusedIterator, net::SocketAddr, path::{Path, PathBuf}, sync::Arc};

use arrayvec::ArrayVec;
use footwork_core::{*, glam::{DAffine3, DMat3, DQuat, DVec2, DVec3, Vec2, Vec4}, input::Key as Code};
use serde::{Serialize, de::DeserializeOwned};
use strum::{EnumCount, IntoEnumIterator, VariantArray};

pin! { animation::Animator;
    implements!(Clone + Send + Sync + Debug);
    fields!(It { options: animation::Options, .. });
    fn new(a: Arc<animation::Rig>) -> It { It::new(a) }
    fn rig(a: &It) -> &Arc<animation::Rig> { It::rig(a) }
    fn animate(a: &mut It, b: &character::Character, c: f64, d: animation::Gaze, e: &movement::Context<'_>) -> animation::Figure { It::animate(a, b, c, d, e) }
}
pin! { animation::Bone;
    implements!(Clone + Copy + Eq + PartialEq + Send + Sync + VariantArray + Debug);
    fn variants(it: It) { match it { It::Hips | It::Spine | It::Chest | It::UpperChest | It::Neck | It::Head | It::LeftShoulder | It::LeftUpperArm | It::LeftForearm | It::LeftHand | It::RightShoulder | It::RightUpperArm | It::RightForearm | It::RightHand | It::LeftThigh | It::LeftShin | It::LeftFoot | It::LeftToe | It::RightThigh | It::RightShin | It::RightFoot | It::RightToe => {} } }
    const _: [It; 22] = It::ALL;
    fn parent(a: It) -> Option<It> { It::parent(a) }
    fn arm(a: movement::Side) -> [It; 4] { It::arm(a) }
    fn leg(a: movement::Side) -> [It; 4] { It::leg(a) }
}
pin! { animation::Choice;
    implements!(Clone + Copy + Default + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::Blended | It::Ruled => {}
        It::Matched { cost } => { let _: f32 = cost; }
        _ => {} } }
}
pin! { animation::Database;
    implements!(Send + Sync + Debug);
    fn rows(a: &It) -> &[animation::Features] { It::rows(a) }
}
const _: fn(animation::Features) = |it| { let _: [Vec4; 7] = it; };
pin! { animation::Figure;
    implements!(Clone + Default + Send + Sync + Debug);
    fields!(It { joints: animation::Joints, scale: f64, yaw: f64, soles: [[DVec3; 3]; 2], footsteps: ArrayVec<animation::Footstep, 2>, playing: animation::Playing, .. });
    fn since(a: &It, b: &It, c: f64) -> It { It::since(a, b, c) }
    fn visible_in(a: &It, b: &camera::Shot) -> animation::Visible { It::visible_in(a, b) }
}
pin! { animation::Footstep;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug);
    fields!(It { side: movement::Side, place: DVec3, on: animation::Underfoot, speed: f64, .. });
}
pin! { animation::Gaze;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug);
    fields!(It { yaw: f64, view_yaw: f64, pitch: f64, spine_share: f64, facing_goal: f64, turn_rate: f64, .. });
    fn along(a: f64) -> It { It::along(a) }
}
pin! { animation::Index;
    implements!(Clone + Send + Sync + Debug);
    fn new(a: &[animation::Features]) -> It { It::new(a) }
    fn nearest(a: &It, b: &animation::Features) -> Option<animation::Nearest> { It::nearest(a, b) }
    fn nearest_by_brute_force(a: &It, b: &animation::Features) -> Option<animation::Nearest> { It::nearest_by_brute_force(a, b) }
}
pin! { animation::Joints;
    implements!(Clone + Copy + Default + PartialEq + Send + Sync + Debug);
    fields!(It { places: animation::PerBone<DVec3>, turns: animation::PerBone<DQuat> });
    fn new(a: &animation::PerBone<DVec3>, b: DVec3, c: animation::PerBone<DQuat>) -> It { It::new(a, b, c) }
    fn reach(a: &mut It, b: [animation::Bone; 3], c: DVec3, d: DQuat, e: DVec3) { It::reach(a, b, c, d, e) }
}
pin! { animation::Nearest;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug);
    fields!(It { row: usize, cost: f32 });
}
pin! { animation::Options;
    implements!(Clone + Copy + Default + Eq + PartialEq + Send + Sync + Debug + DeserializeOwned);
    fields!(It { motion_matching: bool, foot_locking: bool, .. });
}
pin! { animation::PerBone<u8>;
    implements!(Clone + Copy + Default + PartialEq + Send + Sync + Debug + std::ops::Index<animation::Bone> + std::ops::IndexMut<animation::Bone>);
    fn from_fn(a: impl FnMut(animation::Bone) -> u8) -> It { It::from_fn(a) }
}
pin! { animation::Playing;
    implements!(Clone + Default + Send + Sync + Debug);
    fields!(It { clip: Arc<str>, is_mirrored: bool, frame: u32, rate: f64, choice: animation::Choice, searches: u64, wished: [animation::Waypoint; 3], matched: [animation::Waypoint; 3], .. });
}
pin! { animation::Print;
    implements!(Clone + Copy + Default + PartialEq + Send + Sync + Debug);
    fields!(It { place: DVec3, yaw: f64, rock: DQuat });
}
pin! { animation::Rig;
    implements!(Send + Sync + Debug);
    const _: &str = It::EXTENSION;
    fn load(a: &Path) -> Result<It, files::FileError> { It::load(a) }
    fn model(a: &It) -> &Path { It::model(a) }
    fn bone_name<'s>(a: &'s It, b: animation::Bone) -> Option<&'s str> { It::bone_name(a, b) }
    fn scale_for(a: &It, b: &animation::Figure) -> f64 { It::scale_for(a, b) }
    fn bone_pose(a: &It, b: &animation::Figure, c: animation::Bone) -> DAffine3 { It::bone_pose(a, b, c) }
    fn database<'s>(a: &'s It, b: movement::Stance) -> &'s animation::Database { It::database(a, b) }
}
pin! { animation::Sole;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug);
    fields!(It { ankle: DVec3, heel: DVec3, ball: DVec3, tip: DVec3 });
    fn ankle(a: &It, b: &animation::Print, c: DQuat) -> (DVec3, DQuat) { It::ankle(a, b, c) }
}
pin! { animation::Underfoot;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::Wall => {}
        It::Floor(a) => { let _: collision::Surface = a; }
        _ => {} } }
    fn name(a: It) -> &'static str { It::name(a) }
}
pin! { animation::Visible;
    implements!(Clone + Copy + Default + Eq + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::Whole | It::Headless | It::ShadowOnly => {} } }
}
pin! { animation::Waypoint;
    implements!(Clone + Copy + Default + PartialEq + Send + Sync + Debug);
    fields!(It { place: DVec3, yaw: f64, .. });
}
pin! { bench::Comparison;
    implements!(Clone + PartialEq + Send + Sync + Debug + fmt::Display + Serialize);
    fn new(a: bench::Flown, b: bench::Flown) -> It { It::new(a, b) }
    fn is_all_met(a: &It) -> bool { It::is_all_met(a) }
}
pin! { bench::Flown;
    implements!(Clone + Default + PartialEq + Send + Sync + Debug + DeserializeOwned + Serialize);
    fields!(It { renderer: String, characters: usize, median: bench::Split, p95: bench::Split, draw_calls_at_spawn: usize, most_draw_calls: usize, first_frame_s: f64, peak_memory_mb: f64, memory_by_minute_mb: Vec<f64>, .. });
    fn best_of(a: &[It]) -> It { It::best_of(a) }
    fn time(a: &mut It, b: &[bench::Split]) { It::time(a, b) }
}
pin! { bench::Split;
    implements!(Clone + Copy + Default + PartialEq + Send + Sync + Debug + DeserializeOwned + Serialize);
    fields!(It { own_ms: f64, update_ms: f64, drawing_ms: f64, frame_ms: f64, .. });
}
pin! { camera::Ambient;
    implements!(Clone + PartialEq + Send + Sync + Debug);
    fields!(It { shake: Arc<camera::Shake>, weight: f64, .. });
}
pin! { camera::CameraRig;
    implements!(Clone + Default + PartialEq + Send + Sync + camera::Linked + Debug);
    fields!(It { name: Arc<str>, field_of_view: f64, widen: f64, wall_roll: f64, blend_seconds: f64, mount: camera::Mount, look: look::LookParams, composition: Option<camera::Composition>, lag: camera::Lag, collision: camera::Collision, sideways: camera::Sideways, pitch: camera::Pitch, follows: camera::Follows, ambient: Option<camera::Ambient>, exposure: Option<camera::ExposureRange>, .. });
}
pin! { camera::CameraSetup;
    implements!(Clone + Default + PartialEq + Send + Sync + Debug);
    fields!(It { first_person: Arc<camera::Preset>, third_person: Arc<camera::Preset>, settings: camera::Settings, .. });
    fn load(a: &Path) -> Result<It, files::FileError> { It::load(a) }
}
pin! { camera::Centring;
    implements!(Clone + Copy + Default + PartialEq + Send + Sync + Debug);
    fields!(It { ask: f64, slide: f64, turn: f64, .. });
}
pin! { camera::Collision;
    implements!(Clone + Copy + Default + PartialEq + Send + Sync + Debug + DeserializeOwned);
    fields!(It { probe_radius: f64, feelers: f64, occlusion_wait: f64, recovery_rate: f64, fade_within: f64, .. });
}
pin! { camera::Comfort;
    implements!(Clone + Copy + Default + PartialEq + Send + Sync + Debug);
    fields!(It { first_person_fov: Option<f64>, third_person_fov: Option<f64>, stabilisation: Option<f64>, head_bob: Option<bool>, bob_size: f64, motion_scale: f64, automatic_motion: bool, distance: f64, instant_switch: bool, default_view: Option<camera::View>, .. });
}
pin! { camera::Composition;
    implements!(Clone + Copy + Default + PartialEq + Send + Sync + Debug + DeserializeOwned);
    fields!(It { enabled: bool, screen_target: DVec2, max_slide: f64, dead_zone: f64, soft_zone: f64, trim_rate: f64, .. });
}
pin! { camera::Exposure;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug);
    fields!(It { least: f64, most: f64, speed: f64, .. });
}
pin! { camera::ExposureRange;
    implements!(Clone + Copy + Default + PartialEq + Send + Sync + Debug + DeserializeOwned);
    fields!(It { bias: f64, darkest: f64, brightest: f64, speed: f64, .. });
}
pin! { camera::Follows;
    implements!(Clone + Copy + Default + PartialEq + Send + Sync + Debug + DeserializeOwned);
    fields!(It { with_mouse: bool, travel: f64, slope: f64, look_at: f64, delay: f64, ramp: f64, .. });
}
pin! { camera::Frame;
    implements!(Clone + Copy + Send + Sync + Debug);
    fields!(It { dt: f64, aspect: f64 });
    fn wide(a: f64) -> It { It::wide(a) }
}
pin! { camera::Ladder;
    implements!(Clone + Copy + Default + Eq + PartialEq + Send + Sync + Debug + DeserializeOwned);
}
pin! { camera::Lag;
    implements!(Clone + Copy + Default + PartialEq + Send + Sync + Debug + DeserializeOwned);
    fields!(It { seconds: f64, look_ahead: f64, max_offset: f64, overshoot: f64, .. });
}
pin! { camera::Mount;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug + DeserializeOwned);
    fn variants(it: It) { match it { It::Eyes { below_top, forward, stabilisation, bob } => { let _: f64 = below_top; let _: f64 = forward; let _: f64 = stabilisation; let _: f64 = bob; }
        It::Arm { below_top, length, right, up } => { let _: f64 = below_top; let _: f64 = length; let _: f64 = right; let _: f64 = up; }
        _ => {} } }
}
const _: f64 = camera::NEAR_PLANE;
pin! { camera::Offer;
    implements!(Clone + Send + Sync + Debug);
    fields!(It { rung: camera::Rung, priority: i32, rig: Option<Arc<str>>, .. });
}
pin! { camera::Pitch;
    implements!(Clone + Copy + Default + PartialEq + Send + Sync + Debug + DeserializeOwned);
    fields!(It { resting: f64, softness: f64, room_limit: bool, frame_shift: f64, .. });
}
pin! { camera::Preset;
    implements!(Clone + Default + From<camera::CameraRig> + PartialEq + Send + Sync + camera::Linked + Debug);
    fields!(It { name: Arc<str>, rig: Option<Arc<camera::CameraRig>>, mouse: Option<Arc<camera::CameraRig>>, pad: Option<Arc<camera::CameraRig>>, states: [Option<Arc<camera::CameraRig>>; 4], ladder: camera::Ladder, .. });
}
pin! { camera::Probe;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug);
    fields!(It { purpose: camera::Purpose, from: DVec3, to: DVec3, .. });
}
pin! { camera::Purpose;
    implements!(Clone + Copy + Eq + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::Side | It::Middle | It::Ceiling | It::Feeler | It::Arm => {}
        _ => {} } }
}
pin! { camera::Report;
    implements!(Clone + Send + Sync + Debug);
    fields!(It { preset: Arc<str>, ladder: Vec<camera::Offer>, winner: Option<camera::Rung>, blend: Vec<(Arc<str>, f64)>, probes: Vec<camera::Probe>, room: [Option<f64>; 2], is_middle_clear: bool, centring: camera::Centring, shortened: [f64; 2], is_waiting: bool, abstained: bool, is_steering: bool, follows: f64, shakes: usize, sequence: Option<(Arc<str>, f64)>, .. });
}
pin! { camera::Request;
    implements!(Clone + Send + Sync + Debug);
    fn variants(it: It) { match it { It::ToggleView | It::SwapShoulder | It::Recentre | It::Skip | It::Stop => {}
        It::Shake { shake, strength } => { let _: Arc<camera::Shake> = shake; let _: f64 = strength; }
        It::WorldShake { shake, at, strength } => { let _: Arc<camera::Shake> = shake; let _: DVec3 = at; let _: f64 = strength; }
        It::StopShake(a) => { let _: Arc<camera::Shake> = a; }
        It::Play(a) => { let _: Arc<camera::Sequence> = a; }
        It::Claim(a) => { let _: Option<Arc<camera::Preset>> = a; }
        It::LookAt(a) => { let _: Option<camera::Subject> = a; }
        _ => {} } }
}
pin! { camera::Rung;
    implements!(Clone + Copy + Eq + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::Device | It::ViewMode | It::State | It::Volume | It::Sequence => {} } }
    const _: [It; 5] = It::ALL;
    fn name(a: It) -> &'static str { It::name(a) }
}
pin! { camera::Sequence;
    implements!(Clone + PartialEq + Send + Sync + camera::Linked + Debug);
    fn seconds(a: &It) -> f64 { It::seconds(a) }
}
pin! { camera::Settings;
    implements!(Clone + Default + PartialEq + Send + Sync + camera::Linked + Debug);
    fields!(It { fallback: Option<Arc<camera::Preset>>, motion_scale: f64, allow_exposure: bool, duck: f64, max_shake_position: f64, max_shake_rotation: f64, landing: Option<Arc<camera::Shake>>, dash: Option<Arc<camera::Shake>>, impact: Option<Arc<camera::Shake>>, blast: Option<Arc<camera::Shake>>, .. });
}
pin! { camera::Shake;
    implements!(Clone + PartialEq + Send + Sync + camera::Linked + Debug + DeserializeOwned);
    fn kick(a: DVec3, b: f64) -> It { It::kick(a, b) }
}
pin! { camera::Shot;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug);
    fields!(It { position: DVec3, pivot: DVec3, yaw: f64, pitch: f64, roll: f64, fov: f64, body_opacity: f64, exposure: Option<camera::Exposure>, .. });
    fn axes(a: &It) -> DMat3 { It::axes(a) }
    fn vertical_fov(a: &It) -> f64 { It::vertical_fov(a) }
}
pin! { camera::Shoulder;
    implements!(Clone + Copy + Eq + PartialEq + Send + Sync + Debug + DeserializeOwned + Serialize);
    fn variants(it: It) { match it { It::Fixed | It::Slide | It::Swap => {}
        _ => {} } }
}
pin! { camera::Sideways;
    implements!(Clone + Copy + Default + PartialEq + Send + Sync + Debug + DeserializeOwned);
    fields!(It { shoulder: camera::Shoulder, gap_reach: f64, max_shift: f64, yaw_assist: f64, .. });
}
pin! { camera::Sources;
    implements!(Clone + Default + Send + Sync + Debug);
    fn paths(a: &It) -> &[PathBuf] { It::paths(a) }
}
pin! { camera::State;
    implements!(Clone + Copy + Eq + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::Sprint | It::Crouch | It::WallRun | It::Downed => {} } }
}
pin! { camera::Subject;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug + DeserializeOwned);
    fn variants(it: It) { match it { It::Centre(a) => { let _: DVec3 = a; }
        It::Frame(a) => { let _: DVec3 = a; }
        _ => {} } }
}
pin! { camera::Tenure;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::WhileInside | It::UntilReplaced => {}
        It::Seconds(a) => { let _: f64 = a; }
        _ => {} } }
}
pin! { camera::View;
    implements!(Clone + Copy + Eq + PartialEq + Send + Sync + Debug + DeserializeOwned + Serialize);
    fn variants(it: It) { match it { It::FirstPerson | It::ThirdPerson => {} } }
    fn label(a: It) -> &'static str { It::label(a) }
}
pin! { camera::Volume;
    implements!(Clone + PartialEq + Send + Sync + Debug);
    fields!(It { id: u64, transform: DAffine3, tenure: camera::Tenure, priority: i32, in_first_person: bool, preset: Option<Arc<camera::Preset>>, subject: Option<camera::Subject>, shake: Option<(Arc<camera::Shake>, DVec3)>, sequence: Option<Arc<camera::Sequence>>, .. });
    fn new(a: u64, b: DAffine3) -> It { It::new(a, b) }
}
pin! { character::Character;
    implements!(Clone + Send + Sync + Debug);
    fn new(a: movement::Body, b: &movement::Context<'_>) -> It { It::new(a, b) }
    fn body(a: &It) -> &movement::Body { It::body(a) }
    fn body_mut(a: &mut It) -> &mut movement::Body { It::body_mut(a) }
    fn wall_report(a: &It) -> Option<&movement::WallReport> { It::wall_report(a) }
    fn tick(a: &mut It, b: &movement::Command, c: &movement::Context<'_>) -> movement::Events { It::tick(a, b, c) }
    fn pose(a: &It, b: f64) -> character::Pose { It::pose(a, b) }
}
pin! { character::Pose;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug);
    fields!(It { feet: DVec3, step_lag: f64, height: f64, facing: f64, turn_lag: f64, .. });
    fn with_figure(a: It, b: &animation::Figure) -> It { It::with_figure(a, b) }
}
pin! { check::Limit;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug + fmt::Display + Serialize);
    fn variants(it: It) { match it { It::AtMost(a) => { let _: f64 = a; }
        It::AtLeast(a) => { let _: f64 = a; }
        It::Under(a) => { let _: f64 = a; }
        It::Over(a) => { let _: f64 = a; }
        It::Exactly(a) => { let _: f64 = a; }
        It::Between(a, b) => { let _: f64 = a; let _: f64 = b; }
        It::None(a) => { let _: () = a; }
        _ => {} } }
}
pin! { check::Line;
    implements!(Clone + PartialEq + Send + Sync + Debug + Serialize);
    fields!(It { id: String, verdict: check::Verdict, measured: Option<f64>, limit: check::Limit, unit: &'static str, what: &'static str, case: String, .. });
    fn station(a: &It) -> Option<usize> { It::station(a) }
    fn measured_text(a: &It) -> String { It::measured_text(a) }
    fn limit_text(a: &It) -> String { It::limit_text(a) }
}
pin! { check::Names<'static>;
    implements!(Clone + Copy + Send + Sync + Debug);
    fields!(It { tuning: &'static str, level: &'static str, folder: &'static str });
}
pin! { check::Page;
    implements!(Clone + Send + Sync + Debug);
    fields!(It { html: String, scenarios: Vec<[String; 2]>, .. });
}
pin! { check::Report;
    implements!(Clone + PartialEq + Send + Sync + Debug + fmt::Display + Serialize);
    fields!(It { lines: Vec<check::Line>, .. });
    fn page(a: &It, b: check::Subject<'_>, c: check::Names<'_>) -> check::Page { It::page(a, b, c) }
    fn failures<'s>(a: &'s It) -> impl Iterator<Item = &'s check::Line> { It::failures(a) }
}
pin! { check::Subject<'static>;
    implements!(Clone + Copy + Send + Sync);
    fields!(It { level: &'static level::Level, loadout: &'static movement::Loadout, cameras: &'static camera::CameraSetup, rig: &'static Arc<animation::Rig> });
    fn check(a: check::Subject<'_>) -> check::Report { check::Subject::check(a) }
}
pin! { check::Verdict;
    implements!(Clone + Copy + Eq + PartialEq + Send + Sync + Debug + Serialize);
    fn variants(it: It) { match it { It::Pass | It::Fail | It::NeedsPerson => {}
        _ => {} } }
}
pin! { clock::Clock;
    implements!(Clone + Copy + Default + Send + Sync + Debug);
    fn new(a: clock::TickRate) -> It { It::new(a) }
    fn rate(a: &It) -> clock::TickRate { It::rate(a) }
    fn advance(a: &mut It, b: f64) -> u32 { It::advance(a, b) }
    fn blend(a: &It) -> f64 { It::blend(a) }
}
pin! { clock::Pacer;
    implements!(Clone + Copy + Default + Send + Sync + Debug);
    fn wait(a: &mut It, b: f64, c: f64) -> f64 { It::wait(a, b, c) }
}
pin! { clock::TickRate;
    implements!(Clone + Copy + Default + Eq + PartialEq + Send + Sync + TryFrom<f64> + Debug + DeserializeOwned + Serialize);
    fn dt(a: It) -> f64 { It::dt(a) }
}
const _: f64 = collision::MAX_EXTENT;
pin! { collision::Motion;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::Shuttle { by, seconds, pause } => { let _: DVec3 = by; let _: f64 = seconds; let _: f64 = pause; }
        It::Spin { center, degrees_per_second } => { let _: DVec3 = center; let _: f64 = degrees_per_second; }
        _ => {} } }
    fn at(a: &It, b: f64) -> DAffine3 { It::at(a, b) }
}
pin! { collision::Pad;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::Launch(a) => { let _: DVec3 = a; }
        It::Down { seconds } => { let _: f64 = seconds; }
        _ => {} } }
}
pin! { collision::Shape;
    implements!(Clone + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::Box { size } => { let _: DVec3 = size; }
        It::Capsule { ends, radius } => { let _: [DVec3; 2] = ends; let _: f64 = radius; }
        It::Cylinder { height, radius } => { let _: f64 = height; let _: f64 = radius; }
        It::Cone { height, radius } => { let _: f64 = height; let _: f64 = radius; }
        It::Hull(a) => { let _: Vec<DVec3> = a; }
        It::Mesh { vertices, triangles } => { let _: Vec<DVec3> = vertices; let _: Vec<[u32; 3]> = triangles; }
        _ => {} } }
}
pin! { collision::Solid;
    implements!(Clone + Send + Sync + Debug);
    fn new(a: &collision::Shape, b: DAffine3, c: collision::Surface) -> Result<It, collision::SolidError> { It::new(a, b, c) }
    fn with_traits(a: It, b: collision::Traits) -> It { It::with_traits(a, b) }
    fn with_motion(a: It, b: collision::Motion) -> Result<It, collision::SolidError> { It::with_motion(a, b) }
    fn loose(a: It) -> It { It::loose(a) }
}
pin! { collision::SolidError;
    implements!(Clone + PartialEq + Send + Sync + Debug + fmt::Display + std::error::Error);
    fn variants(it: It) { match it { It::Empty | It::OutOfRange | It::BadMotion => {}
        It::BadIndex { triangle, index, count } => { let _: usize = triangle; let _: u32 = index; let _: usize = count; }
        _ => {} } }
}
pin! { collision::SolidId;
    implements!(Clone + Copy + Default + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Debug + DeserializeOwned + Serialize + Hash);
}
pin! { collision::Surface;
    implements!(Clone + Copy + Default + Eq + PartialEq + Send + Sync + Debug + DeserializeOwned + Serialize);
    fn variants(it: It) { match it { It::Default | It::Mud | It::Ice => {} } }
    fn name(a: It) -> &'static str { It::name(a) }
}
pin! { collision::Traits;
    implements!(Clone + Copy + Default + PartialEq + Send + Sync + Debug);
    fields!(It { runnable: bool, carryable: bool, pad: Option<collision::Pad>, .. });
}
pin! { collision::World;
    implements!(Clone + Default + Send + Sync + Debug);
    fn new(a: impl IntoIterator<Item = collision::Solid>) -> It { It::new(a) }
    fn ids(a: &It) -> impl Iterator<Item = collision::SolidId> + use<> { It::ids(a) }
    fn insert(a: &mut It, b: collision::Solid) -> collision::SolidId { It::insert(a, b) }
    fn remove(a: &mut It, b: collision::SolidId) { It::remove(a, b) }
    fn place(a: &mut It, b: collision::SolidId, c: DAffine3) { It::place(a, b, c) }
    fn advance_to(a: &mut It, b: u64, c: clock::TickRate) { It::advance_to(a, b, c) }
    fn floor_below(a: &It, b: DVec3, c: f64) -> Option<f64> { It::floor_below(a, b, c) }
}
pin! { course::Attempt;
    implements!(Clone + PartialEq + Send + Sync + Debug);
    fields!(It { course: course::Course, seconds: f64, .. });
}
pin! { course::BestTimes;
    implements!(Clone + Default + Send + Sync + Debug);
    fn open(a: PathBuf) -> Result<It, files::FileError> { It::open(a) }
    fn get(a: &It, b: &str, c: &str) -> Option<f64> { It::get(a, b, c) }
    fn offer(a: &mut It, b: &course::Attempt, c: &str) -> Result<bool, files::FileError> { It::offer(a, b, c) }
}
pin! { course::Course;
    implements!(Clone + PartialEq + Send + Sync + Debug);
    fields!(It { name: String, .. });
    fn of(a: &level::Station) -> Option<It> { It::of(a) }
}
pin! { course::Stopwatch;
    implements!(Clone + Default + Send + Sync + Debug);
    fn new(a: &[level::Station]) -> It { It::new(a) }
    fn attempt(a: &It) -> Option<&course::Attempt> { It::attempt(a) }
    fn cancel(a: &mut It) { It::cancel(a) }
    fn tick(a: &mut It, b: &movement::Body, c: f64) -> Option<course::Attempt> { It::tick(a, b, c) }
}
pin! { feedback::Feedback;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::Dash => {}
        It::Landing { strength } => { let _: f64 = strength; }
        It::Impact { strength } => { let _: f64 = strength; }
        It::Blast { at, strength } => { let _: DVec3 = at; let _: f64 = strength; }
        _ => {} } }
    fn of(a: &[movement::Event]) -> impl Iterator<Item = It> { It::of(a) }
}
pin! { feedback::Rumble;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug);
    fields!(It { strength: f64, seconds: f64, .. });
}
pin! { files::FileError;
    implements!(Clone + Eq + PartialEq + Send + Sync + Debug + fmt::Display + std::error::Error);
    fn new(a: &Path, b: impl fmt::Display) -> It { It::new(a, b) }
    fn field(a: &It) -> Option<&str> { It::field(a) }
    fn cause(a: &It) -> &str { It::cause(a) }
}
pin! { files::InvalidValue;
    implements!(Clone + Eq + PartialEq + Send + Sync + Debug + fmt::Display + std::error::Error);
    fields!(It { field: &'static str, .. });
}
fn call_files_read(a: &Path, b: u64) -> Result<Vec<u8>, files::FileError> { files::read(a, b) }
fn call_files_stem(a: &Path) -> String { files::stem(a) }
fn call_files_unmarked(a: &[u8]) -> Option<String> { files::unmarked(a) }
pin! { form::Difference;
    implements!(Clone + PartialEq + Send + Sync + Debug + Serialize);
    fields!(It { group: String, field: String, a: String, b: String, .. });
}
pin! { form::Edit;
    implements!(Clone + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::Add | It::Remove => {}
        It::Numbers(a) => { let _: Vec<f64> = a; }
        It::Flag(a) => { let _: bool = a; }
        It::Text(a) => { let _: String = a; }
        It::Choose(a) => { let _: usize = a; }
        _ => {} } }
}
pin! { form::Entry;
    implements!(Clone + PartialEq + Send + Sync + Debug);
    fields!(It { key: String, label: String, heading: &'static str, help: &'static str, unit: &'static str, range: Option<[f64; 2]>, input: form::Input, is_own: bool, is_removable: bool, .. });
    fn depth(a: &It) -> usize { It::depth(a) }
    fn shown(a: &It) -> String { It::shown(a) }
}
pin! { form::Form;
    implements!(Clone + Default + PartialEq + Send + Sync + Debug);
    fn differences(a: &It, b: &It) -> Result<Vec<form::Difference>, files::FileError> { It::differences(a, b) }
    fn copying(a: &It, b: &It, c: &[String]) -> Result<It, files::FileError> { It::copying(a, b, c) }
    fn entries(a: &It) -> Vec<form::Entry> { It::entries(a) }
    fn load(a: &Path) -> Result<It, files::FileError> { It::load(a) }
    fn blank(a: &Path) -> Result<It, files::FileError> { It::blank(a) }
    fn path(a: &It) -> &Path { It::path(a) }
    fn text(a: &It) -> &str { It::text(a) }
    fn validate(a: &It) -> Result<(), files::FileError> { It::validate(a) }
    fn save(a: &It, b: &Path) -> Result<(), files::FileError> { It::save(a, b) }
    fn edited(a: &It, b: &str, c: form::Edit) -> It { It::edited(a, b, c) }
    fn with_tuning(a: &It, b: &movement::Tuning) -> It { It::with_tuning(a, b) }
}
pin! { form::Input;
    implements!(Clone + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::Group | It::List | It::Absent => {}
        It::Numbers { values, is_whole } => { let _: Vec<f64> = values; let _: bool = is_whole; }
        It::Flag(a) => { let _: bool = a; }
        It::Text(a) => { let _: String = a; }
        It::Choice { chosen, options } => { let _: usize = chosen; let _: Vec<&'static str> = options; }
        _ => {} } }
}
fn call_home_folder() -> Option<PathBuf> { home::folder() }
fn call_home_log_note(a: impl fmt::Display) { home::log::note(a) }
fn call_home_log_open(a: &Path, b: String) { home::log::open(a, b) }
pin! { input::Action;
    implements!(Clone + Copy + EnumCount + Eq + IntoEnumIterator + PartialEq + Send + Sync + Debug + Hash);
    fn variants(it: It) { match it { It::MoveForward | It::MoveLeft | It::MoveBack | It::MoveRight | It::Jump | It::Sprint | It::Crouch | It::Dodge | It::LookUp | It::LookLeft | It::LookDown | It::LookRight | It::CameraToggle | It::SwapShoulder | It::Recentre | It::Attack | It::Interact | It::Drop | It::Throw | It::Ability1 | It::Ability2 | It::Ability3 | It::Ability4 | It::Menu | It::Help | It::NextSection | It::NextTuning | It::Tour | It::Overlay | It::MotionMatching | It::SwapTuning | It::Freeze | It::Step | It::SlowMotion | It::SaveRecording | It::Ghost => {}
        _ => {} } }
}
pin! { input::Device;
    implements!(Clone + Copy + Default + Eq + PartialEq + Send + Sync + Debug + DeserializeOwned);
    fn variants(it: It) { match it { It::Keyboard | It::Pad => {} } }
}
pin! { input::FrameInput;
    implements!(Clone + Default + PartialEq + Send + Sync + Debug);
    fields!(It { stick: DVec2, turn: DVec2, pressed: Vec<input::Action>, .. });
}
pin! { input::InputEvent;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::Key(a, b) => { let _: Code = a; let _: bool = b; }
        It::KeyName(a, b) => { let _: Code = a; let _: char = b; }
        It::Typed(a) => { let _: char = a; }
        It::Wheel(a) => { let _: f64 = a; }
        It::Pointer(a) => { let _: DVec2 = a; }
        It::PadFound(a) => { let _: input::PadId = a; }
        It::MouseButton(a, b) => { let _: input::MouseButton = a; let _: bool = b; }
        It::MouseMotion(a) => { let _: DVec2 = a; }
        It::PadButton(a, b, c) => { let _: input::PadId = a; let _: input::PadButton = b; let _: f64 = c; }
        It::PadAxis(a, b, c) => { let _: input::PadId = a; let _: input::PadAxis = b; let _: f64 = c; }
        It::PadLost(a) => { let _: input::PadId = a; }
        It::Focus(a) => { let _: bool = a; }
        _ => {} } }
}
pin! { input::InputMapper;
    implements!(Clone + Default + Send + Sync + Debug);
    fn handle(a: &mut It, b: input::InputEvent) { It::handle(a, b) }
    fn frame(a: &mut It, b: f64) -> input::FrameInput { It::frame(a, b) }
    fn take_buttons(a: &mut It) -> movement::Buttons { It::take_buttons(a) }
    fn last_device(a: &It) -> input::Device { It::last_device(a) }
    fn pad_in_use(a: &It) -> Option<input::PadId> { It::pad_in_use(a) }
    fn name_pad(a: &mut It, b: input::PadId, c: &str) { It::name_pad(a, b, c) }
    fn prompt(a: &It, b: input::Action) -> Option<String> { It::prompt(a, b) }
}
pin! { input::MouseButton;
    implements!(Clone + Copy + Eq + IntoEnumIterator + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::Left | It::Right | It::Middle | It::Back | It::Forward => {}
        _ => {} } }
}
pin! { input::PadAxis;
    implements!(Clone + Copy + Eq + PartialEq + Send + Sync + Debug + DeserializeOwned);
    fn variants(it: It) { match it { It::LeftX | It::LeftY | It::RightX | It::RightY => {} } }
}
pin! { input::PadButton;
    implements!(Clone + Copy + EnumCount + Eq + IntoEnumIterator + PartialEq + Send + Sync + Debug + DeserializeOwned);
    fn variants(it: It) { match it { It::A | It::B | It::X | It::Y | It::LeftBumper | It::RightBumper | It::LeftTrigger | It::RightTrigger | It::LeftStick | It::RightStick | It::Select | It::Start | It::Up | It::Down | It::Left | It::Right => {}
        _ => {} } }
}
pin! { input::PadId;
    implements!(Clone + Copy + Eq + PartialEq + Send + Sync + Debug);
    fn fields(it: input::PadId) { let input::PadId(a) = it; let _: usize = a; }
}
pin! { input::PadScript;
    implements!(Clone + Send + Sync + Debug);
    fn load(a: &Path) -> Result<It, files::FileError> { It::load(a) }
    fn advance(a: &mut It, b: f64) -> Vec<input::InputEvent> { It::advance(a, b) }
}
pin! { input::WarmUp;
    implements!(Clone + Copy + Default + Send + Sync + Debug);
    fn is_over(a: It) -> bool { It::is_over(a) }
    fn admits(a: It, b: input::InputEvent) -> bool { It::admits(a, b) }
    fn frame(a: &mut It, b: f64) -> f64 { It::frame(a, b) }
}
pin! { install::Bundle<'static>;
    implements!(Clone + Copy + Send + Sync + Debug);
    fields!(It { id: &'static str, files: &'static [(&'static str, &'static [u8])] });
    fn unpack(a: &install::Bundle<'_>, b: &Path) -> Result<PathBuf, files::FileError> { install::Bundle::unpack(a, b) }
}
pin! { install::Manifest;
    implements!(Clone + Default + Send + Sync + Debug);
    fn of(a: &Path) -> It { It::of(a) }
    fn all_present(a: &It) -> Result<(), files::FileError> { It::all_present(a) }
    fn changed(a: &It) -> Vec<files::FileError> { It::changed(a) }
    fn write(a: &Path, b: &[PathBuf]) -> io::Result<()> { It::write(a, b) }
    fn line(a: &Path, b: &Path) -> io::Result<String> { It::line(a, b) }
}
pin! { level::Claim;
    implements!(Clone + Copy + Eq + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::Section | It::Checkpoint | It::Stairs | It::JumpTiming | It::Runway | It::Turning | It::Beam | It::Course => {}
        It::Slope(a) => { let _: level::Grade = a; }
        It::Gap { walk, sprint } => { let _: level::Crossing = walk; let _: level::Crossing = sprint; }
        It::Ledge(a) => { let _: level::Landing = a; }
        It::Doorway(a) => { let _: level::Fit = a; }
        It::WallRun(a) => { let _: level::WallClaim = a; }
        _ => {} } }
}
pin! { level::Crossing;
    implements!(Clone + Copy + Eq + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::Unclaimed | It::Makes | It::Never => {} } }
}
pin! { level::Fit;
    implements!(Clone + Copy + Eq + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::Sprinting | It::Standing | It::Crouched => {} } }
}
pin! { level::Grade;
    implements!(Clone + Copy + Eq + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::Walkable | It::Effort | It::TooSteep => {} } }
}
pin! { level::Landing;
    implements!(Clone + Copy + Eq + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::Soft | It::Hard | It::Damaging => {} } }
}
pin! { level::Level;
    implements!(Clone + Default + Send + Sync + Debug);
    fields!(It { world: collision::World, stations: Vec<level::Station>, volumes: Vec<camera::Volume>, .. });
    fn new(a: collision::World, b: Vec<level::Station>) -> It { It::new(a, b) }
    fn checkpoints(a: &It) -> Vec<movement::Placement> { It::checkpoints(a) }
    fn section_after(a: &It, b: &movement::Body) -> Option<usize> { It::section_after(a, b) }
    fn entrance(a: &It, b: &movement::Tuning) -> movement::Placement { It::entrance(a, b) }
}
pin! { level::Station;
    implements!(Clone + PartialEq + Send + Sync + Debug);
    fields!(It { name: String, placement: movement::Placement, route: Vec<DVec3>, claim: level::Claim, .. });
    fn new(a: String, b: movement::Placement, c: Vec<DVec3>, d: level::Claim) -> It { It::new(a, b, c, d) }
    fn title(a: &It) -> String { It::title(a) }
}
pin! { level::WallClaim;
    implements!(Clone + Copy + Eq + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::Runs | It::Corner | It::Lip | It::Refuses | It::Dash => {}
        _ => {} } }
}
pin! { look::Look;
    implements!(Clone + Copy + Default + PartialEq + Send + Sync + Debug);
    fields!(It { body_yaw: f64, head_yaw: f64, pitch: f64 });
    fn view_yaw(a: &It) -> f64 { It::view_yaw(a) }
}
pin! { look::LookInput;
    implements!(Clone + Copy + Default + Send + Sync + Debug);
    fields!(It { turn: DVec2, moving: bool, strafing: bool, carrying: bool, dt: f64 });
}
pin! { look::LookParams;
    implements!(Clone + Copy + Default + PartialEq + Send + Sync + Debug + DeserializeOwned + Serialize);
    fields!(It { yaw_dead_zone: f64, carry_dead_zone: f64, moving_dead_zone_scale: f64, max_turn_rate: f64, recentre_rate: f64, recentring: look::Recentring, pitch_min: f64, pitch_max: f64, spine_pitch_share: f64, .. });
}
pin! { look::Recentring;
    implements!(Clone + Copy + Eq + PartialEq + Send + Sync + Debug + DeserializeOwned + Serialize);
    fn variants(it: It) { match it { It::Body | It::View => {} } }
}
fn call_math_heading(a: f64) -> DVec2 { math::heading(a) }
fn call_math_level(a: DVec2) -> DVec3 { math::level(a) }
fn call_math_rotation(a: f64, b: f64, c: f64) -> DMat3 { math::rotation(a, b, c) }
fn call_math_wrap_degrees(a: f64) -> f64 { math::wrap_degrees(a) }
fn call_math_yaw_of(a: DVec2) -> f64 { math::yaw_of(a) }
fn call_math_yaw_turn(a: f64) -> DQuat { math::yaw_turn(a) }
pin! { metrics::Arc;
    implements!(Clone + PartialEq + Send + Sync + Debug);
    fields!(It { leap: metrics::Leap, path: Vec<DVec3>, landing: Option<DVec3>, falls: bool, .. });
}
pin! { metrics::Blank;
    implements!(Clone + Copy + Eq + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::Size(a) => { let _: metrics::Size = a; }
        It::Metric(a) => { let _: metrics::Metric = a; }
        It::Scale(a) => { let _: usize = a; }
        _ => {} } }
}
pin! { metrics::Leap;
    implements!(Clone + Copy + Eq + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::Walk | It::Sprint | It::LateSprint => {} } }
}
pin! { metrics::Metric;
    implements!(Clone + Copy + Eq + IntoEnumIterator + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::JumpHeight | It::AirTime | It::MaxGapCrouch | It::MaxGapWalk | It::MaxGapSprint | It::ComfortableGapCrouch | It::ComfortableGapWalk | It::ComfortableGapSprint | It::MaxStep | It::MaxLedge | It::StopWalk | It::StopSprint | It::TurnRadius | It::MinDoor | It::MinCeiling | It::MinCeilingCrouched | It::WallRunLength => {}
        _ => {} } }
    fn all() -> impl Iterator<Item = It> { It::all() }
    fn id(a: It) -> String { It::id(a) }
    fn unit(a: It) -> &'static str { It::unit(a) }
    fn label(a: It) -> &'static str { It::label(a) }
    fn measure(a: It, b: &movement::Loadout) -> Option<f64> { It::measure(a, b) }
    fn shown(a: It, b: Option<f64>) -> String { It::shown(a, b) }
}
pin! { metrics::MetricIter;
    implements!(Clone + DoubleEndedIterator + ExactSizeIterator + FusedIterator + Iterator + Send + Sync + Debug);
}
pin! { metrics::Metrics;
    implements!(Clone + PartialEq + Send + Sync + Debug + fmt::Display + Serialize);
    fn of(a: &movement::Loadout) -> It { It::of(a) }
    fn get(a: &It, b: metrics::Metric) -> Option<f64> { It::get(a, b) }
}
pin! { metrics::Size;
    implements!(Clone + Copy + Eq + PartialEq + Send + Sync + TryFrom<&'static str> + Debug + Hash + std::str::FromStr);
    fn variants(it: It) { match it { It::Gap | It::Riser | It::Slope | It::Drop | It::DoorWidth | It::DoorHeight | It::Beam => {}
        _ => {} } }
    fn at(a: It, b: &level::Station, c: &collision::World) -> Option<f64> { It::at(a, b, c) }
}
fn call_metrics_arcs(a: &collision::World, b: &movement::Loadout, c: movement::Placement) -> Vec<metrics::Arc> { metrics::arcs(a, b, c) }
fn call_metrics_caption(a: &str, b: impl FnMut(metrics::Blank) -> Option<f64>) -> String { metrics::caption(a, b) }
pin! { movement::Abilities;
    implements!(Clone + Default + PartialEq + Send + Sync + files::RonFile + Debug + DeserializeOwned + Serialize);
    fields!(It { dodge: movement::Burst, dodge_invulnerable: movement::Window, blink: movement::Burst, charge: movement::Burst, charge_hit: movement::Window, cooldown: f64, carry_reach: f64, carry_speed: f64, throw_speed: f64, .. });
}
pin! { movement::Body;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug + DeserializeOwned + Serialize);
    fields!(It { feet: DVec3, velocity: DVec3, facing: f64, mode: movement::Mode, stance: movement::Stance, sprinting: bool, recovery: f64, squeezed: bool, checkpoint: movement::Placement, .. });
    fn at(a: movement::Placement, b: &movement::Context<'_>) -> It { It::at(a, b) }
    fn with_velocity(a: It, b: DVec3) -> It { It::with_velocity(a, b) }
    fn sent_to(a: &It, b: movement::Placement, c: &movement::Context<'_>) -> It { It::sent_to(a, b, c) }
    fn is_grounded(a: &It) -> bool { It::is_grounded(a) }
    fn speed(a: &It) -> f64 { It::speed(a) }
    fn carrying(a: &It) -> Option<collision::SolidId> { It::carrying(a) }
    fn grip(a: &It, b: &movement::Tuning) -> Option<DVec3> { It::grip(a, b) }
    fn launch(a: &mut It, b: DVec3) { It::launch(a, b) }
    fn set_downed(a: &mut It, b: Option<movement::Lasting>) { It::set_downed(a, b) }
    fn is_downed(a: &It) -> bool { It::is_downed(a) }
    fn start_root_motion(a: &mut It, b: movement::RootMotion) { It::start_root_motion(a, b) }
    fn root_motion(a: &It) -> Option<&movement::RootMotion> { It::root_motion(a) }
    fn is_invulnerable(a: &It) -> bool { It::is_invulnerable(a) }
    fn is_hitting(a: &It) -> bool { It::is_hitting(a) }
    fn stat(a: &It, b: movement::Stat) -> f64 { It::stat(a, b) }
    fn apply_effect(a: &mut It, b: movement::Effect) -> Result<(), movement::EffectsFull> { It::apply_effect(a, b) }
    fn remove_effects(a: &mut It, b: movement::EffectId) { It::remove_effects(a, b) }
    fn wall_query(a: &It) -> movement::WallQuery { It::wall_query(a) }
}
pin! { movement::Burst;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug + DeserializeOwned + Serialize);
    fields!(It { distance: f64, seconds: f64, .. });
}
pin! { movement::Button;
    implements!(Clone + Copy + Eq + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::Sprint | It::Crouch | It::Throw | It::Jump | It::Dodge | It::Attack | It::Interact | It::Drop | It::Ability1 | It::Ability2 | It::Ability3 | It::Ability4 => {}
        _ => {} } }
}
pin! { movement::Buttons;
    implements!(Clone + Copy + Default + Eq + FromIterator<movement::Button> + PartialEq + Send + Sync + Debug + DeserializeOwned + Serialize);
    const _: It = It::NONE;
    fn with(a: It, b: movement::Button) -> It { It::with(a, b) }
    fn has(a: It, b: movement::Button) -> bool { It::has(a, b) }
}
pin! { movement::Change;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug + DeserializeOwned + Serialize);
    fn variants(it: It) { match it { It::Add(a) => { let _: f64 = a; }
        It::Multiply(a) => { let _: f64 = a; }
        It::Override(a) => { let _: f64 = a; } } }
}
pin! { movement::Command;
    implements!(Clone + Copy + Default + Eq + PartialEq + Send + Sync + Debug + DeserializeOwned + Serialize);
    fields!(It { buttons: movement::Buttons, .. });
    fn toward(a: It, b: DVec2) -> It { It::toward(a, b) }
    fn with_stick(a: It, b: DVec2) -> It { It::with_stick(a, b) }
    fn with_facing(a: It, b: f64) -> It { It::with_facing(a, b) }
    fn with_aim(a: It, b: DVec2) -> It { It::with_aim(a, b) }
    fn with(a: It, b: movement::Button) -> It { It::with(a, b) }
    fn wish(a: &It) -> DVec2 { It::wish(a) }
    fn stick(a: &It) -> DVec2 { It::stick(a) }
    fn facing(a: &It) -> f64 { It::facing(a) }
    fn aim(a: &It) -> DVec2 { It::aim(a) }
    fn without_presses(a: It) -> It { It::without_presses(a) }
}
pin! { movement::Context<'static>;
    implements!(Clone + Copy + Send + Sync + Debug);
    fields!(It { tuning: &'static movement::Tuning, wall_run: Option<&'static movement::WallTuning>, abilities: Option<&'static movement::Abilities>, world: &'static collision::World, rate: clock::TickRate, checkpoints: &'static [movement::Placement], others: Option<movement::Others<'static>>, .. });
    fn new<'a>(a: &'a movement::Tuning, b: &'a collision::World) -> movement::Context<'a> { movement::Context::new(a, b) }
}
pin! { movement::Crowd;
    implements!(Clone + Default + Send + Sync + Debug);
    fn fill<'a>(a: &mut It, b: impl IntoIterator<Item = (&'a movement::Body, &'a movement::Tuning)>) { It::fill(a, b) }
    fn seen_by<'s>(a: &'s It, b: usize) -> movement::Others<'s> { It::seen_by(a, b) }
}
pin! { movement::Dash;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug + DeserializeOwned + Serialize);
    fields!(It { from: movement::WallRun, range_left: f64, .. });
}
pin! { movement::Effect;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug + DeserializeOwned + Serialize);
    fields!(It { id: movement::EffectId, stat: movement::Stat, change: movement::Change, lasting: movement::Lasting });
}
pin! { movement::EffectId;
    implements!(Clone + Copy + Eq + PartialEq + Send + Sync + Debug + DeserializeOwned + Serialize);
    fn fields(it: movement::EffectId) { let movement::EffectId(a) = it; let _: u32 = a; }
}
pin! { movement::EffectsFull;
    implements!(Clone + Copy + Eq + PartialEq + Send + Sync + Debug + fmt::Display + std::error::Error);
}
pin! { movement::Event;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::HardLand | It::Respawn | It::Squeezed | It::WallJump | It::WallDash | It::Dodge | It::Blink | It::Charge | It::Launch | It::Downed => {}
        It::Jump { coyote, buffered } => { let _: bool = coyote; let _: bool = buffered; }
        It::Land { fall_height } => { let _: f64 = fall_height; }
        It::FallDamage { fall_height } => { let _: f64 = fall_height; }
        It::Push { solid, point, velocity } => { let _: collision::SolidId = solid; let _: DVec3 = point; let _: DVec3 = velocity; }
        It::WallEnter { side } => { let _: movement::Side = side; }
        It::WallPeel { reason } => { let _: movement::Reason = reason; }
        It::Hit { solid, point, velocity } => { let _: Option<collision::SolidId> = solid; let _: DVec3 = point; let _: DVec3 = velocity; }
        It::PickUp { solid } => { let _: collision::SolidId = solid; }
        It::Drop { solid } => { let _: collision::SolidId = solid; }
        It::Throw { solid, velocity } => { let _: collision::SolidId = solid; let _: DVec3 = velocity; }
        _ => {} } }
    fn name(a: &It) -> &'static str { It::name(a) }
}
pin! { movement::Events;
    implements!(Clone + Default + PartialEq + Send + Sync + Debug + std::ops::Deref);
}
pin! { movement::Flight;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug + DeserializeOwned + Serialize);
    fields!(It { peak: f64, coyote: f64, leapt: bool, .. });
}
pin! { movement::Lasting;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug + DeserializeOwned + Serialize);
    fn variants(it: It) { match it { It::Held => {}
        It::For(a) => { let _: f64 = a; } } }
}
pin! { movement::Loadout;
    implements!(Clone + Default + PartialEq + Send + Sync + Debug + DeserializeOwned + Serialize);
    fields!(It { tuning: movement::Tuning, wall_run: Option<movement::WallTuning>, abilities: Option<movement::Abilities>, .. });
    fn new(a: movement::Tuning, b: Option<movement::WallTuning>, c: Option<movement::Abilities>) -> It { It::new(a, b, c) }
    fn context<'a>(a: &'a It, b: &'a collision::World) -> movement::Context<'a> { It::context(a, b) }
}
pin! { movement::Mode;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug + DeserializeOwned + Serialize);
    fn variants(it: It) { match it { It::Ground(a) => { let _: movement::Support = a; }
        It::Air(a) => { let _: movement::Flight = a; }
        It::WallRun(a) => { let _: movement::WallRun = a; }
        It::WallDash(a) => { let _: movement::Dash = a; }
        _ => {} } }
    fn name(a: &It) -> &'static str { It::name(a) }
}
pin! { movement::Others<'static>;
    implements!(Clone + Copy + Send + Sync + Debug);
}
pin! { movement::Placement;
    implements!(Clone + Copy + Default + PartialEq + Send + Sync + Debug + DeserializeOwned + Serialize);
    fields!(It { feet: DVec3, yaw: f64 });
}
pin! { movement::Probe;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug);
    fields!(It { from: DVec3, to: DVec3, passed: bool, .. });
}
pin! { movement::Probes;
    implements!(Clone + Default + PartialEq + Send + Sync + Debug + std::ops::Deref);
}
pin! { movement::Reason;
    implements!(Clone + Copy + Eq + PartialEq + Send + Sync + Debug + DeserializeOwned + Serialize);
    fn variants(it: It) { match it { It::NotRunnable | It::NotSprinting | It::Angle | It::SameWall | It::TooHigh | It::WallEnd | It::Corner | It::Lip | It::Timeout | It::Floor | It::Crouch | It::NoInput | It::NoOppositeWall => {}
        _ => {} } }
    fn label(a: It) -> &'static str { It::label(a) }
}
pin! { movement::RootMotion;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug + DeserializeOwned + Serialize);
    fn force(a: DVec2, b: f64) -> It { It::force(a, b) }
    fn move_to(a: DVec2, b: f64) -> It { It::move_to(a, b) }
    fn invulnerable(a: It, b: movement::Window) -> It { It::invulnerable(a, b) }
    fn hitting(a: It, b: movement::Window) -> It { It::hitting(a, b) }
}
const _: f64 = movement::SKIN;
pin! { movement::Side;
    implements!(Clone + Copy + Default + Eq + PartialEq + Send + Sync + Debug + DeserializeOwned + Serialize);
    fn variants(it: It) { match it { It::Left | It::Right => {} } }
}
pin! { movement::Stance;
    implements!(Clone + Copy + Eq + PartialEq + Send + Sync + Debug + DeserializeOwned + Serialize);
    fn variants(it: It) { match it { It::Standing | It::Crouched => {}
        _ => {} } }
    fn height(a: It, b: &movement::Tuning) -> f64 { It::height(a, b) }
}
pin! { movement::Stat;
    implements!(Clone + Copy + Eq + PartialEq + Send + Sync + Debug + DeserializeOwned + Serialize);
    fn variants(it: It) { match it { It::MoveSpeed | It::JumpPower | It::Grip => {}
        _ => {} } }
}
pin! { movement::Step;
    implements!(Clone + PartialEq + Send + Sync + Debug);
    fields!(It { body: movement::Body, events: movement::Events, stepped: f64, turned: f64, wall_report: Option<movement::WallReport>, .. });
}
pin! { movement::Support;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug + DeserializeOwned + Serialize);
    fields!(It { height: f64, normal: DVec3, surface: collision::Surface, solid: collision::SolidId, velocity: DVec3, .. });
}
pin! { movement::Tuning;
    implements!(Clone + Default + PartialEq + Send + Sync + files::RonFile + Debug + DeserializeOwned + Serialize);
    fields!(It { walk_speed: f64, sprint_speed: f64, crouch_speed: f64, acceleration: f64, braking: f64, air_control: f64, jump_speed: f64, gravity_scale: f64, coyote_time: f64, jump_buffer: f64, step_height: f64, walkable_angle: f64, perch_radius: f64, hard_landing_height: f64, hard_landing_recovery: f64, fall_damage_height: f64, capsule_radius: f64, capsule_height: f64, crouched_height: f64, .. });
    fn gravity(a: &It) -> f64 { It::gravity(a) }
}
pin! { movement::WallQuery;
    implements!(Clone + Copy + Default + PartialEq + Send + Sync + Debug);
    fields!(It { active: bool, side: movement::Side, wall_normal: DVec3, run_tangent: DVec3, speed_along_tangent: f64, vertical_speed: f64, peeling: bool, dash_transfer: bool, .. });
}
pin! { movement::WallReport;
    implements!(Clone + PartialEq + Send + Sync + Debug);
    fields!(It { reason: Option<movement::Reason>, peeled: bool, probes: movement::Probes, .. });
}
pin! { movement::WallRun;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug + DeserializeOwned + Serialize);
    fields!(It { normal: DVec3, side: movement::Side, elapsed: f64, entry_height: f64, .. });
    fn tangent(a: &It) -> DVec3 { It::tangent(a) }
}
pin! { movement::WallTuning;
    implements!(Clone + Default + PartialEq + Send + Sync + files::RonFile + Debug + DeserializeOwned + Serialize);
    fields!(It { reach: f64, entry_angle: f64, entry_lift: f64, gravity: f64, duration: f64, lookahead: f64, samples: u8, turn_gate: f64, jump_out: f64, dash_range: f64, dash_speed: f64, climb_limit: f64, peel_window: f64, .. });
}
pin! { movement::Window;
    implements!(Clone + Copy + Default + PartialEq + Send + Sync + Debug + DeserializeOwned + Serialize);
    fields!(It { from: f64, to: f64 });
}
fn call_movement_step(a: &movement::Body, b: &movement::Command, c: &movement::Context<'_>) -> movement::Step { movement::step(a, b, c) }
pin! { net::Access;
    implements!(Clone + Copy + Default + Eq + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::ByAddress | It::Invited | It::Open => {}
        _ => {} } }
}
pin! { net::Client;
    implements!(Clone + Send + Sync + Debug);
    fn new(a: &level::Level) -> It { It::new(a) }
    fn ending(a: &It) -> Option<&net::Ending> { It::ending(a) }
    fn id(a: &It) -> Option<net::PlayerId> { It::id(a) }
    fn rules(a: &It) -> Option<&net::Rules> { It::rules(a) }
    fn character(a: &It) -> Option<&character::Character> { It::character(a) }
    fn servers_body(a: &It) -> Option<&movement::Body> { It::servers_body(a) }
    fn tick(a: &It) -> u64 { It::tick(a) }
    fn blend(a: &It) -> f64 { It::blend(a) }
    fn world(a: &It) -> &collision::World { It::world(a) }
    fn remotes<'s>(a: &'s It) -> impl Iterator<Item = &'s net::Remote> + Clone { It::remotes(a) }
    fn props(a: &It) -> impl Iterator<Item = (collision::SolidId, DAffine3)> { It::props(a) }
    fn stats(a: &It) -> &net::Stats { It::stats(a) }
    fn go_to_station(a: &mut It, b: usize) { It::go_to_station(a, b) }
    fn play(a: &mut It, b: impl FnOnce(&mut character::Character, &movement::Context<'_>) -> movement::Events) -> movement::Events { It::play(a, b) }
    fn draw(a: &mut It, b: f64) { It::draw(a, b) }
}
pin! { net::Conditions;
    implements!(Clone + Copy + Default + PartialEq + Send + Sync + Debug + fmt::Display);
    fields!(It { latency_ms: f64, jitter_ms: f64, loss: f64, burst: f64, .. });
    fn new(a: f64, b: f64, c: f64) -> It { It::new(a, b, c) }
}
pin! { net::Connection;
    implements!(Send + Sync);
    fields!(It { client: net::Client, conditions: net::Conditions, .. });
    fn open(a: net::Client, b: SocketAddr, c: Option<net::Invite>) -> Result<It, String> { It::open(a, b, c) }
    fn server(a: &It) -> SocketAddr { It::server(a) }
    fn begin_frame(a: &mut It, b: f64) -> u32 { It::begin_frame(a, b) }
    fn end_frame(a: &mut It) { It::end_frame(a) }
}
const _: u16 = net::DEFAULT_PORT;
pin! { net::Ending;
    implements!(Clone + PartialEq + Send + Sync + Debug + fmt::Display);
    fn variants(it: It) { match it { It::Absent | It::Full | It::Lost | It::TimedOut | It::Closed => {}
        It::Unanswered { had_invite } => { let _: bool = had_invite; }
        It::Protocol(a) => { let _: u32 = a; }
        It::Level(a) => { let _: String = a; }
        _ => {} } }
}
pin! { net::Host;
    implements!(Send + Sync);
    fields!(It { server: net::Server, conditions: net::Conditions, .. });
    fn open(a: &net::HostOptions, b: &level::Level, c: &str, d: net::Rules) -> Result<It, String> { It::open(a, b, c, d) }
    fn address(a: &It) -> SocketAddr { It::address(a) }
    fn invite(a: &It) -> Option<net::Invite> { It::invite(a) }
    fn run(a: &mut It, b: &mut collision::World) { It::run(a, b) }
}
pin! { net::HostOptions;
    implements!(Clone + Default + Send + Sync + Debug);
    fields!(It { bind: SocketAddr, access: net::Access, max_clients: usize, conditions: net::Conditions, .. });
}
pin! { net::Invite;
    implements!(Clone + Copy + Eq + PartialEq + Send + Sync + Debug + fmt::Display + std::str::FromStr);
    fn issue() -> It { It::issue() }
}
const _: usize = net::MOST_CLIENTS;
pin! { net::PlayerId;
    implements!(Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Debug + fmt::Display + DeserializeOwned + Serialize);
    fn fields(it: net::PlayerId) { let net::PlayerId(a) = it; let _: u16 = a; }
}
pin! { net::Remote;
    implements!(Clone + Send + Sync + Debug);
    fields!(It { id: net::PlayerId, character: character::Character, gaze: animation::Gaze, events: Vec<movement::Event>, .. });
}
pin! { net::Rules;
    implements!(Clone + PartialEq + Send + Sync + Debug + DeserializeOwned + Serialize);
    fields!(It { name: String, loadout: movement::Loadout, .. });
    fn new(a: &str, b: movement::Loadout) -> It { It::new(a, b) }
}
pin! { net::Server;
    implements!(Send + Sync + Debug);
    fn new(a: &level::Level, b: &str, c: net::Rules, d: usize) -> It { It::new(a, b, c, d) }
    fn tick(a: &It) -> u64 { It::tick(a) }
    fn invented(a: &It) -> u64 { It::invented(a) }
    fn rules(a: &It) -> &net::Rules { It::rules(a) }
    fn set_rules(a: &mut It, b: net::Rules) { It::set_rules(a, b) }
    fn players<'s>(a: &'s It) -> impl Iterator<Item = (net::PlayerId, &'s movement::Body, &'s [movement::Event])> + Clone { It::players(a) }
    fn body_mut<'s>(a: &'s mut It, b: net::PlayerId) -> Option<&'s mut movement::Body> { It::body_mut(a, b) }
    fn run(a: &mut It, b: &mut collision::World) { It::run(a, b) }
}
pin! { net::Stats;
    implements!(Clone + Copy + Default + PartialEq + Send + Sync + Debug);
    fields!(It { seconds: f64, ticks: u64, corrections: u64, corrections_over_1cm: u64, largest_correction: f64, bytes_down: u64, bytes_a_second: f64, round_trip: f64, loss: f64, buffered: u8, .. });
}
pin! { net::Troop;
    implements!(Send + Sync);
    fn open(a: level::Level, b: SocketAddr, c: Option<net::Invite>, d: usize, e: net::Conditions) -> Result<It, String> { It::open(a, b, c, d, e) }
    fn frame(a: &mut It, b: f64) { It::frame(a, b) }
    fn room(a: &It) -> usize { It::room(a) }
    fn is_joining(a: &It) -> bool { It::is_joining(a) }
    fn is_over(a: &It) -> bool { It::is_over(a) }
    fn report(a: &It) -> net::TroopReport { It::report(a) }
}
pin! { net::TroopReport;
    implements!(Clone + Send + Sync + Debug + Serialize);
    fields!(It { connected: usize, ticks: u64, corrections: u64, corrections_over_1cm: u64, max_correction_m: f64, bytes_per_second_down: f64, round_trip_ms: f64, problems: Vec<String>, .. });
}
fn call_net_resolve(a: &str) -> Result<SocketAddr, String> { net::resolve(a) }
pin! { noise::Cause;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::WallStep | It::WallEnter | It::Jump | It::Landing => {}
        It::Step(a) => { let _: collision::Surface = a; }
        _ => {} } }
}
pin! { noise::Noise;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug);
    fields!(It { cause: noise::Cause, gain: f64, pitch: f64, .. });
    fn of_step(a: &animation::Footstep) -> It { It::of_step(a) }
    fn of_event(a: &movement::Event) -> Option<It> { It::of_event(a) }
}
fn call_obj_load(a: &Path) -> Result<collision::Shape, files::FileError> { obj::load(a) }
pin! { pilot::Cinematic<'static>;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug);
    fields!(It { caption: &'static str, is_skippable: bool, .. });
}
pin! { pilot::Cue;
    implements!(Clone + Copy + Default + PartialEq + Send + Sync + Debug);
    fields!(It { steer: pilot::Steer, turn: DVec2, buttons: movement::Buttons, toggle_camera: bool, swap_shoulder: bool, recentre: bool, command: Option<movement::Command>, .. });
}
pin! { pilot::Pilot;
    implements!(Clone + Send + Sync + Debug);
    fn new(a: camera::View, b: f64, c: f64) -> It { It::new(a, b, c) }
    fn look(a: &It) -> &look::Look { It::look(a) }
    fn gaze(a: &It, b: &camera::CameraSetup) -> animation::Gaze { It::gaze(a, b) }
    fn view(a: &It) -> camera::View { It::view(a) }
    fn first_view(a: &It) -> camera::View { It::first_view(a) }
    fn ask(a: &mut It, b: camera::Request) { It::ask(a, b) }
    fn feel(a: &mut It, b: feedback::Feedback, c: &camera::CameraSetup) { It::feel(a, b, c) }
    fn use_device(a: &mut It, b: input::Device) { It::use_device(a, b) }
    fn set_comfort(a: &mut It, b: camera::Comfort) { It::set_comfort(a, b) }
    fn set_paused(a: &mut It, b: bool) { It::set_paused(a, b) }
    fn visit(a: &mut It, b: &[camera::Volume], c: f64) { It::visit(a, b, c) }
    fn cinematic(a: &It) -> Option<pilot::Cinematic<'_>> { It::cinematic(a) }
    fn report(a: &It, b: &camera::CameraSetup) -> Option<camera::Report> { It::report(a, b) }
    fn cut_to(a: &mut It, b: f64) { It::cut_to(a, b) }
    fn turn(a: &mut It, b: DVec2, c: pilot::Steer, d: &camera::CameraSetup, e: f64) { It::turn(a, b, c, d, e) }
    fn drive(a: &mut It, b: &mut character::Character, c: pilot::Steer, d: movement::Buttons, e: &camera::CameraSetup, f: &movement::Context<'_>) -> movement::Events { It::drive(a, b, c, d, e, f) }
    fn play(a: &mut It, b: &pilot::Cue, c: &mut character::Character, d: &camera::CameraSetup, e: &movement::Context<'_>) -> movement::Events { It::play(a, b, c, d, e) }
    fn shoot(a: &mut It, b: &character::Pose, c: &camera::CameraSetup, d: &collision::World, e: camera::Frame) -> camera::Shot { It::shoot(a, b, c, d, e) }
}
pin! { pilot::Steer;
    implements!(Clone + Copy + Default + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::Stick(a) => { let _: DVec2 = a; }
        It::Toward(a) => { let _: DVec2 = a; } } }
}
pin! { scenario::Recording;
    implements!(Clone + PartialEq + Send + Sync + Debug);
    fn seconds(a: &It) -> f64 { It::seconds(a) }
    fn save(a: &It, b: &Path, c: &str) -> Result<PathBuf, files::FileError> { It::save(a, b, c) }
}
pin! { scenario::Run<'static>;
    fn new<'a>(a: &'a scenario::Scenario, b: &mut level::Level, c: &'a movement::Loadout, d: &'a camera::CameraSetup, e: Arc<animation::Rig>) -> scenario::Run<'a> { scenario::Run::new(a, b, c, d, e) }
    fn tick<'a>(a: &mut scenario::Run<'a>, b: &mut collision::World) -> Option<scenario::TraceLine> { scenario::Run::tick(a, b) }
    fn body<'s, 'a>(a: &'s scenario::Run<'a>) -> &'s movement::Body { scenario::Run::body(a) }
    fn expectations<'a>(a: &scenario::Run<'a>) -> usize { scenario::Run::expectations(a) }
    fn failures<'a>(a: &scenario::Run<'a>) -> Vec<files::FileError> { scenario::Run::failures(a) }
}
pin! { scenario::Scenario;
    implements!(Clone + Send + Sync + Debug + DeserializeOwned);
    fn load(a: &Path) -> Result<It, files::FileError> { It::load(a) }
    fn error_at(a: &It, b: &str, c: impl fmt::Display) -> files::FileError { It::error_at(a, b, c) }
    fn folder(a: &It) -> &Path { It::folder(a) }
    fn path(a: &It) -> &Path { It::path(a) }
    fn tuning(a: &It) -> Option<&str> { It::tuning(a) }
    fn loadout(a: &It) -> Option<&movement::Loadout> { It::loadout(a) }
    fn is_recorded(a: &It) -> bool { It::is_recorded(a) }
    fn checkpoints(a: &It, b: &level::Level) -> Vec<movement::Placement> { It::checkpoints(a, b) }
    fn moves(a: &It, b: u64) -> impl Iterator<Item = (collision::SolidId, DAffine3)> { It::moves(a, b) }
    fn set_world(a: &It, b: &mut collision::World, c: u64) { It::set_world(a, b, c) }
    fn cut(a: &It, b: u64, c: &mut character::Character, d: &movement::Context<'_>) { It::cut(a, b, c, d) }
    fn level(a: &It) -> Option<PathBuf> { It::level(a) }
    fn solids(a: &It) -> &[scenario::ScenarioSolid] { It::solids(a) }
    fn rate(a: &It) -> clock::TickRate { It::rate(a) }
    fn animation(a: &It) -> animation::Options { It::animation(a) }
    fn ticks(a: &It) -> u64 { It::ticks(a) }
    fn cues(a: &It) -> impl Iterator<Item = pilot::Cue> + Send + use<> { It::cues(a) }
    fn ticks_before(a: &It) -> u64 { It::ticks_before(a) }
    fn character(a: &It, b: &movement::Context<'_>) -> character::Character { It::character(a, b) }
    fn pilot(a: &It) -> pilot::Pilot { It::pilot(a) }
}
pin! { scenario::ScenarioSolid;
    implements!(Clone + Send + Sync + Debug + DeserializeOwned);
    fields!(It { shape: collision::Shape, transform: DAffine3, surface: collision::Surface, wall_run: bool, motion: Option<collision::Motion>, solid: collision::Solid, .. });
}
pin! { scenario::TraceLine;
    implements!(Clone + Send + Sync + Debug + Serialize);
    fields!(It { tick: u64, feet: DVec3, velocity: DVec3, mode: movement::Mode, height: f64, body_yaw: f64, events: movement::Events, .. });
    fn new(a: u64, b: &movement::Body, c: &movement::Tuning, d: &look::Look, e: &camera::Shot, f: movement::Events) -> It { It::new(a, b, c, d, e, f) }
    fn with_figure(a: It, b: &animation::Figure) -> It { It::with_figure(a, b) }
}
pin! { scenario::TraceWriter;
    implements!(Send);
    fn create(a: &Path) -> Result<It, files::FileError> { It::create(a) }
    fn write(a: &mut It, b: &scenario::TraceLine) -> Result<(), files::FileError> { It::write(a, b) }
    fn flush(a: &mut It) -> Result<(), files::FileError> { It::flush(a) }
}
pin! { settings::Change;
    implements!(Clone + PartialEq + Send + Sync + Debug);
    fields!(It { id: String, value: String, .. });
}
pin! { settings::Display;
    implements!(Clone + Copy + Default + PartialEq + Send + Sync + Debug);
    fields!(It { window_mode: settings::WindowMode, vsync: bool, frame_cap: f64, quality: settings::Quality, render_scale: f64, text_size: f64, volume: f64, .. });
}
const _: &str = settings::FILE_NAME;
pin! { settings::Quality;
    implements!(Clone + Copy + Eq + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::Automatic | It::Low | It::Medium | It::High => {}
        _ => {} } }
}
pin! { settings::WindowMode;
    implements!(Clone + Copy + Eq + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::Windowed | It::Fullscreen => {}
        _ => {} } }
}
pin! { soak::CameraSoak<'static>;
    implements!(Send + Sync);
    fn new<'a>(a: level::Level, b: &'a movement::Loadout, c: &'a camera::CameraSetup, d: u64) -> Option<soak::CameraSoak<'a>> { soak::CameraSoak::new(a, b, c, d) }
    fn tick<'a>(a: &mut soak::CameraSoak<'a>) -> Result<(), soak::Clipped> { soak::CameraSoak::tick(a) }
}
pin! { soak::Clipped;
    implements!(Clone + Send + Sync + Debug + fmt::Display + std::error::Error);
    fields!(It { tick: u64, camera: DVec3, feet: DVec3, .. });
}
pin! { soak::Failure;
    implements!(Clone + Send + Sync + Debug);
    fields!(It { fault: soak::Fault, tick: u64, body: movement::Body, .. });
    fn scenario(a: &It, b: &str, c: &str) -> String { It::scenario(a, b, c) }
}
pin! { soak::Fault;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug + fmt::Display + std::error::Error);
    fn variants(it: It) { match it { It::NotFinite | It::Crosses | It::Hovers | It::Stuck => {}
        It::Penetrates(a) => { let _: f64 = a; }
        It::GainsSpeed(a) => { let _: f64 = a; }
        It::Jumps(a) => { let _: f64 = a; }
        _ => {} } }
}
pin! { soak::Soak<'static>;
    implements!(Send + Sync);
    fn new<'a>(a: collision::World, b: &'a movement::Loadout, c: u64) -> Option<soak::Soak<'a>> { soak::Soak::new(a, b, c) }
    fn tick<'a>(a: &mut soak::Soak<'a>) -> Result<(), Box<soak::Failure>> { soak::Soak::tick(a) }
}
const _: &str = telemetry::FILE_NAME;
pin! { telemetry::Recorder;
    implements!(Send + Sync + Debug);
    fn new(a: u64, b: camera::View) -> It { It::new(a, b) }
    fn follow(a: &mut It, b: &movement::Body, c: &movement::Tuning, d: &[movement::Event], e: camera::View, f: f64) { It::follow(a, b, c, d, e, f) }
    fn setting_changed(a: &mut It, b: &str, c: &str) { It::setting_changed(a, b, c) }
    fn end(a: &mut It) { It::end(a) }
    fn take_rows(a: &mut It) -> impl Iterator<Item = telemetry::Row> { It::take_rows(a) }
}
pin! { telemetry::Row;
    implements!(Clone + PartialEq + Send + Sync + Debug + DeserializeOwned + Serialize);
}
pin! { telemetry::Sink;
    implements!(Send + Debug);
    fn open(a: PathBuf) -> It { It::open(a) }
    fn send(a: &It, b: telemetry::Row) { It::send(a, b) }
    fn problem(a: &It) -> Option<&files::FileError> { It::problem(a) }
}
pin! { telemetry::Summary;
    implements!(Clone + Default + PartialEq + Send + Sync + Debug + fmt::Display + Serialize);
    fn read(a: &mut It, b: &Path) -> Result<(), files::FileError> { It::read(a, b) }
    fn notices(a: &It) -> &[files::FileError] { It::notices(a) }
}
fn call_telemetry_older_file(a: &Path) -> PathBuf { telemetry::older_file(a) }
pin! { tune::Brief;
    implements!(Clone + Default + Send + Sync + Debug);
    fn want(a: &mut It, b: tune::Goal) { It::want(a, b) }
    fn pass(a: &mut It, b: &str) -> Result<(), String> { It::pass(a, b) }
    fn keep(a: &mut It, b: &str) -> Result<(), String> { It::keep(a, b) }
    fn is_empty(a: &It) -> bool { It::is_empty(a) }
    fn metrics(a: &It) -> impl Iterator<Item = metrics::Metric> { It::metrics(a) }
    fn solve(a: &It, b: check::Subject<'_>, c: &dyn Fn(&str)) -> Result<movement::Tuning, Vec<tune::Conflict>> { It::solve(a, b, c) }
}
pin! { tune::Changed;
    implements!(Clone + PartialEq + Send + Sync + Debug + Serialize);
    fields!(It { field: &'static str, from: f64, to: f64, .. });
}
pin! { tune::Conflict;
    implements!(Clone + PartialEq + Send + Sync + Debug + fmt::Display + Serialize);
    fields!(It { outcomes: Vec<String>, kept: Vec<&'static str>, .. });
}
pin! { tune::Goal;
    implements!(Clone + PartialEq + Send + Sync + Debug + std::str::FromStr);
    fn exactly(a: metrics::Metric, b: f64) -> It { It::exactly(a, b) }
}
fn call_tune_changes(a: &movement::Tuning, b: &movement::Tuning) -> Vec<tune::Changed> { tune::changes(a, b) }
pin! { ui::Area;
    implements!(Clone + Copy + Default + PartialEq + Send + Sync + Debug);
    fields!(It { min: Vec2, max: Vec2 });
    fn size(a: It) -> Vec2 { It::size(a) }
    fn centre(a: It) -> Vec2 { It::centre(a) }
    fn contains(a: It, b: Vec2) -> bool { It::contains(a, b) }
    fn overlaps(a: It, b: It) -> bool { It::overlaps(a, b) }
}
pin! { ui::Build;
    implements!(Clone + Default + PartialEq + Send + Sync + Debug);
    fields!(It { tuning: String, loadout: movement::Loadout, cameras: camera::CameraSetup, rig: Option<Arc<animation::Rig>> });
}
pin! { ui::Colour;
    implements!(Clone + Copy + Eq + PartialEq + Send + Sync + Debug);
    fn fields(it: ui::Colour) { let ui::Colour(a) = it; let _: [u8; 4] = a; }
}
pin! { ui::Font;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug);
    fields!(It { size: f32, is_bold: bool });
}
pin! { ui::Hud;
    implements!(Clone + Send + Sync + Debug);
    fn new(a: bool) -> It { It::new(a) }
    fn announce(a: &mut It, b: &str) { It::announce(a, b) }
    fn toggle_controls(a: &mut It) { It::toggle_controls(a) }
    fn follow(a: &mut It, b: &[movement::Event], c: f64) { It::follow(a, b, c) }
    fn draw(a: &It, b: &ui::Readout<'_>, c: &input::InputMapper, d: &ui::Menu) -> Vec<ui::Mark> { It::draw(a, b, c, d) }
}
pin! { ui::Mark;
    implements!(Clone + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::Fill { area, radius, colour } => { let _: ui::Area = area; let _: f32 = radius; let _: ui::Colour = colour; }
        It::Outline { area, radius, width, colour } => { let _: ui::Area = area; let _: f32 = radius; let _: f32 = width; let _: ui::Colour = colour; }
        It::Line { from, to, width, colour } => { let _: Vec2 = from; let _: Vec2 = to; let _: f32 = width; let _: ui::Colour = colour; }
        It::Text { area, font, colour, text } => { let _: ui::Area = area; let _: ui::Font = font; let _: ui::Colour = colour; let _: String = text; } } }
}
pin! { ui::Menu;
    implements!(Send + Sync);
    fields!(It { pauses_by_itself: bool, other_tuning: String, .. });
    fn draw(a: &mut It, b: &input::InputMapper) -> Vec<ui::Mark> { It::draw(a, b) }
    fn conditions(a: &It) -> net::Conditions { It::conditions(a) }
    fn set_conditions(a: &mut It, b: net::Conditions) { It::set_conditions(a, b) }
    fn set_standing(a: &mut It, b: ui::Standing) { It::set_standing(a, b) }
    fn paste(a: &mut It, b: &str) { It::paste(a, b) }
    fn new(a: ui::Venue, b: ui::Screen, c: &mut input::InputMapper) -> It { It::new(a, b, c) }
    fn welcome(a: &mut It, b: &mut input::InputMapper) { It::welcome(a, b) }
    fn close(a: &mut It, b: &mut input::InputMapper) { It::close(a, b) }
    fn is_open(a: &It) -> bool { It::is_open(a) }
    fn comfort(a: &It) -> camera::Comfort { It::comfort(a) }
    fn scene_shift(a: &It) -> f32 { It::scene_shift(a) }
    fn display(a: &It) -> settings::Display { It::display(a) }
    fn rumble(a: &It, b: &[movement::Event]) -> Option<feedback::Rumble> { It::rumble(a, b) }
    fn follow(a: &mut It, b: ui::Build, c: camera::View) { It::follow(a, b, c) }
    fn set_screen(a: &mut It, b: ui::Screen) { It::set_screen(a, b) }
    fn say(a: &mut It, b: &str) { It::say(a, b) }
    fn handle(a: &mut It, b: input::InputEvent, c: &mut input::InputMapper) { It::handle(a, b, c) }
    fn frame(a: &mut It, b: f64, c: &mut input::InputMapper) -> Vec<ui::Order> { It::frame(a, b, c) }
}
pin! { ui::Order;
    implements!(Clone + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::SaveTuning | It::ShowMotion | It::Leave | It::Paste | It::Quit => {}
        It::GoTo(a) => { let _: usize = a; }
        It::Tuning(a) => { let _: usize = a; }
        It::Rumble(a) => { let _: feedback::Rumble = a; }
        It::Changed(a) => { let _: settings::Change = a; }
        It::Announce(a) => { let _: String = a; }
        It::Retune(a) => { let _: movement::Tuning = a; }
        It::Act(a) => { let _: input::Action = a; }
        It::Host(a) => { let _: ui::Reach = a; }
        It::Join { address, invite } => { let _: String = address; let _: Option<net::Invite> = invite; }
        It::Copy(a) => { let _: String = a; }
        _ => {} } }
}
pin! { ui::Reach;
    implements!(Clone + Copy + Eq + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::ThisComputer | It::Network => {} } }
}
pin! { ui::Readout<'static>;
    implements!(Clone + Default + Send + Sync + Debug);
    fields!(It { body: Option<&'static movement::Body>, tuning: &'static str, view: Option<camera::View>, remark: Option<String>, graph: Option<&'static workbench::History>, attempt: Option<&'static course::Attempt>, best_time: Option<f64>, overlay: Option<[String; 2]>, problems: &'static [files::FileError], cinematic: Option<pilot::Cinematic<'static>>, .. });
}
pin! { ui::Screen;
    implements!(Clone + Send + Sync);
    fields!(It { size: Vec2, display_scale: f32, ruler: Arc<dyn ui::Ruler> });
}
pin! { ui::Standing;
    implements!(Clone + Copy + Default + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::Solo | It::Joining => {}
        It::Guest(a) => { let _: SocketAddr = a; }
        It::Host { port, invite } => { let _: u16 = port; let _: Option<net::Invite> = invite; }
        _ => {} } }
    fn is_online(a: It) -> bool { It::is_online(a) }
}
pin! { ui::Venue;
    implements!(Clone + Default + Send + Sync + Debug);
    fields!(It { home: Option<PathBuf>, level: level::Level, level_name: String, tunings: Vec<String>, .. });
}
pin! { workbench::Ghost;
    implements!(Clone + Send + Sync + Debug);
    fn new(a: scenario::Scenario, b: &level::Level, c: movement::Loadout) -> It { It::new(a, b, c) }
    fn pass(a: &mut It, b: f64, c: &camera::CameraSetup) { It::pass(a, b, c) }
    fn character(a: &It) -> &character::Character { It::character(a) }
    fn blend(a: &It) -> f64 { It::blend(a) }
    fn gaze(a: &It, b: &camera::CameraSetup) -> animation::Gaze { It::gaze(a, b) }
    fn context(a: &It) -> movement::Context<'_> { It::context(a) }
}
pin! { workbench::History;
    implements!(Clone + Default + Send + Sync + Debug);
    fn note(a: &mut It, b: u64, c: movement::Body, d: &character::Character, e: &[movement::Event], f: camera::View, g: &movement::Context<'_>) { It::note(a, b, c, d, e, f, g) }
    fn last(a: &It, b: f64) -> impl ExactSizeIterator<Item = workbench::Moment> + Clone { It::last(a, b) }
    fn recording(a: &It) -> Option<scenario::Recording> { It::recording(a) }
}
pin! { workbench::Moment;
    implements!(Clone + Copy + PartialEq + Send + Sync + Debug);
    fields!(It { feet: DVec3, speed: f64, is_cut: bool, waymark: Option<(workbench::Waymark, DVec3)>, .. });
}
pin! { workbench::Tempo;
    implements!(Clone + Copy + Default + PartialEq + Send + Sync + Debug);
    fn toggle_freeze(a: &mut It) { It::toggle_freeze(a) }
    fn step(a: &mut It) { It::step(a) }
    fn slow_down(a: &mut It) { It::slow_down(a) }
    fn pass(a: &mut It, b: f64, c: f64) -> f64 { It::pass(a, b, c) }
    fn label(a: &It) -> Option<String> { It::label(a) }
}
pin! { workbench::Waymark;
    implements!(Clone + Copy + Eq + PartialEq + Send + Sync + Debug);
    fn variants(it: It) { match it { It::TakeOff | It::Apex | It::Landing => {} } }
}
