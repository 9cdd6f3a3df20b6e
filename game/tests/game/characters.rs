//! Other characters in a Fyrox scene, and handing the skeleton to a ragdoll or an animation player.

use std::{path::Path, sync::Arc};

use footwork::{
    Blueprint, Cast, CharacterPrefab, Project, RigAsset,
    convert::{to_core, to_engine},
};
use footwork_animation::{Bone, ClipEventKind, ClipRequest, Rig};
use footwork_controller::glam::{DAffine3, DQuat, DVec3};
use footwork_input::Key;
use footwork_testing::characters::{Naming, TestCharacter};
use fyrox::{
    core::math::curve::{Curve, CurveKey, CurveKeyKind},
    core::{
        algebra::{Point3, Vector3},
        futures::executor::block_on,
        pool::Handle,
        visitor::Visitor,
    },
    generic_animation::{
        container::{TrackDataContainer, TrackValueKind},
        track::{Track, TrackBinding},
        value::ValueBinding,
    },
    graph::SceneGraph,
    resource::model::{Model, ModelResourceExtension},
    scene::{
        animation::{Animation as Clip, AnimationContainer, AnimationPlayerBuilder},
        base::BaseBuilder,
        mesh::{
            Mesh,
            buffer::{VertexAttributeUsage, VertexReadTrait},
        },
        node::Node,
        pivot::PivotBuilder,
    },
};
use tempfile::{TempDir, tempdir};

use crate::play::{Play, assert_near};

fn rig(play: &Play) -> Arc<Rig> {
    let cast = Cast::of(&play.scene.graph, &Project::enter().unwrap()).unwrap();
    Blueprint::default().with(&cast).rig.clone()
}

fn bone(play: &mut Play, bone: Bone) -> Handle<Node> {
    let model = *play.animation().model;
    let unreal = TestCharacter { naming: Naming::Unreal, ..TestCharacter::default() };
    let names = [unreal, TestCharacter::default()].map(|it| it.name_of(bone).unwrap());
    let found = |name: String| play.scene.graph.find_by_name(model, &name).map(|it| it.0);
    names.into_iter().chain([format!("{bone:?}")]).find_map(found).unwrap()
}

fn position(play: &mut Play, of: Bone) -> DVec3 {
    let node = bone(play, of);
    to_core(play.scene.graph[node].global_position())
}

fn wearing(folder: &TempDir, file: &str, character: &TestCharacter) -> Play {
    let (mut play, file) = (Play::gym(), folder.path().join(file));
    character.write(&file);
    CharacterPrefab::load(&file).unwrap().put_on(&mut play.scene, play.player);
    play.run(0.5);
    play
}

/// A small one in centimetres, with Z up and facing backwards.
fn awkward() -> TestCharacter {
    let rotation =
        DQuat::from_rotation_x(90_f64.to_radians()) * DQuat::from_rotation_y(180_f64.to_radians());
    let placement =
        DAffine3::from_scale_rotation_translation(DVec3::splat(60.0), rotation, DVec3::X * 40.0);
    TestCharacter { naming: Naming::Unreal, arms_down: 45.0, placement, ..TestCharacter::default() }
}

/// The box round every vertex of the player's enabled meshes, skinned as Fyrox's shader does it.
fn drawn_bounds(play: &Play) -> [DVec3; 2] {
    let (graph, mut bounds) = (&play.scene.graph, [DVec3::INFINITY, DVec3::NEG_INFINITY]);
    let meshes = graph.traverse_iter(play.player).filter_map(|it| it.1.cast::<Mesh>());
    for surface in meshes.filter(|it| it.is_globally_enabled()).flat_map(Mesh::surfaces) {
        for vertex in surface.data().data_ref().vertex_buffer.iter() {
            let index = vertex.read_4_u8(VertexAttributeUsage::BoneIndices).unwrap()[0];
            let (bone, at) = (
                &graph[surface.bones()[usize::from(index)]],
                vertex.read_3_f32(VertexAttributeUsage::Position).unwrap(),
            );
            let point = to_core(
                (bone.global_transform() * bone.inv_bind_pose_transform())
                    .transform_point(&Point3::from(at))
                    .coords,
            );
            bounds = [bounds[0].min(point), bounds[1].max(point)];
        }
    }
    bounds
}

#[test]
fn a_model_in_any_format_and_axes_is_drawn_upright_in_its_capsule() {
    for file in ["hero.glb", "hero.fbx"] {
        let folder = tempdir().unwrap();
        let mut play = wearing(&folder, file, &awkward());
        let [low, high] = drawn_bounds(&play).map(|it| it - play.body().feet);
        assert!(
            low.y.abs() < 0.03 && (high.y - 1.92).abs() < 0.04 && high.x - low.x < 1.0,
            "{low} {high}"
        );
        let joints = play.hold(Key::KeyW).run(0.5).pose().joints;
        for bone in Bone::ALL {
            assert_near(position(&mut play, bone).distance(joints.places[bone]), 0.0, 1e-3);
        }
        assert_eq!(play.runtime.problems(), []);
    }
}

#[test]
fn a_model_that_fyrox_imported_is_posed_though_its_mesh_has_a_bones_name() {
    let (mut play, folder) =
        (Play::gym(), tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
    let file = folder.path().join("hero.glb");
    TestCharacter::default().write(&file);
    let model = block_on(play.reader.resources().request::<Model>(&file))
        .unwrap()
        .instantiate(&mut play.scene);
    play.scene.graph.link_nodes(model, play.player);
    (*play.animation().model, *play.animation().rig) =
        (model, Some(RigAsset::load(&file).unwrap()));
    let head = play.run(0.5).pose().joints.places[Bone::Head];
    let is_there = |it: (_, &Node)| {
        it.1.name().starts_with("mixamorig:Head")
            && to_core(it.1.global_position()).distance(head) < 1e-3
    };
    // It has no material, so Fyrox has dropped its triangles.
    assert!(play.runtime.problems()[0].to_string().contains("Put a Model on the Player"));
    assert!(play.scene.graph.traverse_iter(model).any(is_there));
}

#[test]
fn characters_that_wear_one_prefab_share_its_rig() {
    let mut play = Play::gym();
    let prefab = CharacterPrefab::load(Path::new("data/mannequin/mannequin.glb")).unwrap();
    let other = play
        .reader
        .prefab("data/prefabs/player.rgs".as_ref())
        .unwrap()
        .instantiate(&mut play.scene);
    [play.player, other].into_iter().for_each(|it| prefab.put_on(&mut play.scene, it));
    // The resource, each of the two animators and this test hold it.
    assert_eq!(Arc::strong_count(&rig(play.run(0.2))), 4);
}

#[test]
fn a_scripts_clip_moves_the_drawn_arm_and_its_root_motion_the_capsule() {
    let folder = tempdir().unwrap();
    let mut play = wearing(&folder, "hero.glb", &awkward());
    let (start, low) = (play.body().feet, position(&mut play, Bone::RightHand).y);
    play.animation().play(ClipRequest::whole_body("Lunge").with_root_motion()).unwrap();
    assert!(position(play.run(0.36), Bone::RightHand).y > low + 0.3);
    // The mannequin's 1.1 m, times the ratio of the legs.
    assert_near(play.run(1.0).body().feet.distance(start), 1.1 * (0.82 * 1.92 / 1.8) / 0.89, 0.01);
    assert!(play.animation().play(ClipRequest::whole_body("Dance")).is_err());
}

#[test]
fn a_hand_stays_on_a_target_that_hangs_from_the_other_hand_in_a_run() {
    let folder = tempdir().unwrap();
    let mut play = wearing(&folder, "hero.glb", &TestCharacter::default());
    play.animation().play(ClipRequest::overlay("Ready")).unwrap();
    let (hand, grip) = (
        bone(&mut play, Bone::RightHand),
        PivotBuilder::new(BaseBuilder::new()).build(&mut play.scene.graph),
    );
    play.scene.graph[grip].set_position(Vector3::x() * 0.05);
    play.scene.graph.link_nodes(grip, hand);
    *play.animation().left_hand_target = grip.to_base();
    let wrist = position(play.hold(Key::KeyW).run(0.6), Bone::LeftHand);
    assert_near(wrist.distance(to_core(play.scene.graph[grip].global_position())), 0.0, 1e-3);
}

/// The furthest that the head or a foot moves in any one frame.
fn largest_step(play: &mut Play, frames: u32) -> f64 {
    let joints = |play: &mut Play| {
        [Bone::Head, Bone::LeftFoot, Bone::RightHand].map(|it| position(play, it))
    };
    let step = |_| {
        let (before, after) = (joints(play), joints(play.run(1.0 / 60.0)));
        before.into_iter().zip(after).map(|(a, b)| a.distance(b)).fold(0.0, f64::max)
    };
    (0..frames).map(step).fold(0.0, f64::max)
}

#[test]
fn a_ragdoll_falls_takes_its_capsule_and_camera_along_and_gets_up_without_a_jump() {
    let folder = tempdir().unwrap();
    for (mut play, push) in
        [(Play::gym(), DVec3::X * 4.0), (wearing(&folder, "hero.glb", &awkward()), DVec3::Z * -4.0)]
    {
        let start = play.run(0.5).body().feet;
        play.animation().start_ragdoll(push);
        let falling = largest_step(&mut play, 180);
        let (head, hips) =
            (position(&mut play, Bone::Head) - start, position(&mut play, Bone::Hips));
        assert!(
            falling < 0.2 && (0.0..0.4).contains(&head.y) && head.dot(push) > 2.0,
            "{falling} {head}"
        );
        assert!((hips - play.body().feet).with_y(0.0).length() < 0.1 && play.body().is_downed());
        assert_near(play.pose().joints.places[Bone::Hips].distance(hips), 0.0, 0.01);
        assert_eq!(play.camera_rig(), "ragdoll");

        play.animation().get_up();
        let rising = largest_step(&mut play, 150);
        assert!(rising < 0.2 && position(&mut play, Bone::Head).y - start.y > 1.55, "{rising}");
        assert!(
            !play.body().is_downed()
                && !play.animation().is_released()
                && play.camera_rig() == "first_person"
        );
        assert!(play.scene.graph.linear_iter().all(|it| !it.is_ragdoll()));
    }
}

#[test]
fn an_animation_players_clip_is_reported_until_the_skeleton_is_released_to_it() {
    let mut play = Play::gym();
    let (arm, mut curves) = (
        bone(play.run(0.2), Bone::LeftUpperArm),
        TrackDataContainer::new(TrackValueKind::UnitQuaternionEuler),
    );
    curves.curves_mut()[2] = Curve::from(vec![CurveKey::new(0.0, 2.8, CurveKeyKind::Constant)]);
    let (mut clip, mut clips) = (Clip::default(), AnimationContainer::new());
    clip.set_name("Wave");
    clip.add_track_with_binding(TrackBinding::new(arm), Track::new(curves, ValueBinding::Rotation));
    clips.add(clip);
    AnimationPlayerBuilder::new(BaseBuilder::new().with_name("Emotes"))
        .with_animations(clips)
        .build(&mut play.scene.graph);
    let problem = play.run(0.3).runtime.problems()[0].to_string();
    assert!(
        problem.contains("`Emotes`")
            && problem.contains("`Wave`")
            && problem.contains("release_skeleton"),
        "{problem}"
    );

    let is_raised =
        |play: &mut Play| play.pose().joints.places[Bone::LeftHand].y > play.body().feet.y + 1.8;
    assert!(!is_raised(&mut play));
    play.animation().release_skeleton();
    assert!(is_raised(play.run(0.3)) && play.runtime.problems().is_empty());
    play.animation().reclaim_skeleton(0.5);
    assert!(is_raised(play.run(0.1)) && !is_raised(play.run(0.4)));
}

#[test]
fn a_ragdoll_goes_with_a_teleport_and_lets_its_body_up_if_the_model_is_swapped() {
    let (mut play, folder) = (Play::gym(), tempdir().unwrap());
    let there = play.run(0.2).body().feet + DVec3::X * 6.0;
    play.animation().play(ClipRequest::upper_body("Attack")).unwrap();
    play.animation().start_ragdoll(DVec3::Z);
    assert_eq!(play.run(1.0 / 60.0).animation().clip_events()[0].kind, ClipEventKind::Interrupted);
    let player = play.run(1.0).player;
    play.scene.graph[player].set_position(to_engine(there));
    assert!(
        position(play.run(2.0), Bone::Hips).distance(there) < 1.0
            && play.body().feet.distance(there) < 1.0
    );

    TestCharacter::default().write(&folder.path().join("hero.glb"));
    let prefab = CharacterPrefab::load(&folder.path().join("hero.glb")).unwrap();
    let swap = |play: &mut Play| {
        play.animation().play(ClipRequest::overlay("Ready")).unwrap();
        prefab.put_on(&mut play.run(1.0 / 60.0).scene, player);
        let events = [0; 3].map(|_| play.run(1.0 / 60.0).animation().clip_events().len());
        (events, play.scene.graph.node_count())
    };
    let (events, nodes) = swap(&mut play);
    assert!(events == [1, 0, 0] && !play.body().is_downed(), "{events:?}");
    CharacterPrefab::load(&folder.path().join("hero.glb"))
        .unwrap()
        .put_on(&mut play.scene, play.player);
    assert_eq!(play.run(0.1).scene.graph.node_count(), nodes);
}

#[test]
fn a_scene_that_is_saved_with_a_ragdoll_in_another_model_loads_and_gets_up() {
    let (folder, mut visitor) = (tempdir().unwrap(), Visitor::new());
    let mut play = wearing(&folder, "hero.glb", &awkward());
    play.animation().start_ragdoll(DVec3::X * 3.0);
    let before = drawn_bounds(play.run(3.0));
    play.scene.save("Scene", &mut visitor).unwrap();
    visitor.save_binary_to_file(folder.path().join("saved.rgs")).unwrap();

    let scene = play.reader.scene(&folder.path().join("saved.rgs")).unwrap();
    let mut play = Play::new(play.reader, scene);
    let after = drawn_bounds(play.run(0.2));
    assert!(
        after[0].distance(before[0]) < 0.1 && after[1].distance(before[1]) < 0.1,
        "{before:?} {after:?}"
    );
    play.animation().get_up();
    let [low, high] = drawn_bounds(play.run(2.5));
    assert!((high.y - low.y - 1.92).abs() < 0.05 && !play.body().is_downed(), "{low} {high}");
}
