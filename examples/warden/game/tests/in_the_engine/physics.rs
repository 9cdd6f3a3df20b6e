//! Footwork beside the scene's own physics. Most cases run both with and without a dynamic body.

use crate::{characters::WALK_SPEED, engine::*, scene::*};
use footwork::{prelude::*, Platform};
use fyrox::{
    core::algebra::{UnitQuaternion, Vector3},
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::{BitMask, Collider, InteractionGroups},
        graph::{
            physics::{CoefficientCombineRule, RayCastOptions},
            Graph,
        },
        joint::{BallJoint, JointBuilder, JointParams},
        node::Node,
        rigidbody::RigidBodyType::*,
    },
    script::ScriptContext,
};

fn with_and_without_a_crate(engine: &Engine, build: fn(&mut Builder), check: impl Fn()) {
    for has_crate in [false, true] {
        engine.play(move |it| {
            build(it);
            has_crate.then(|| it.far_crate());
        });
        check();
    }
}

pub fn a_sensor_senses_a_character(engine: &Engine) {
    let build = |it: &mut Builder| {
        it.player([0.0; 3]);
        it.cuboid("Trigger", Static, [0.0, 1.0, 3.0], [1.0; 3]).set_is_sensor(true);
        it.body("Trigger").set_scale_xyz(2.0, 2.0, 2.0);
    };
    with_and_without_a_crate(engine, build, || {
        engine.hold(Key::KeyW, true);
        let samples = engine.during(1.8, |it| {
            let (z, graph) = (body(it, "Player").feet.z, &it.scene.graph);
            let sensor = graph[find(graph, "Trigger collider")].as_collider();
            let pairs =
                sensor.intersects(&graph.physics).filter(|pair| pair.has_any_active_contact);
            let mut colliders = pairs.flat_map(|pair| [pair.collider1, pair.collider2]);
            (
                z,
                colliders.any(|it| {
                    Character::owning(graph, it.to_base()) == Some(find(graph, "Player"))
                }),
            )
        });
        // The capsule's radius is 0.42, and a sensor tells of the update before.
        for pair in samples.windows(2).filter(|pair| ((pair[0].0 - 3.0).abs() - 1.42).abs() > 0.05)
        {
            assert_eq!(pair[1].1, (pair[0].0 - 3.0).abs() < 1.42, "{samples:?}");
        }
        assert!(samples.iter().any(|it| it.1) && samples.last().unwrap().0 > 5.0);
    });
}

/// The top node of each thing that a ray meets, and how far off it is.
pub fn ray(graph: &Graph, from: [f32; 3], direction: [f32; 3]) -> Vec<(String, f32)> {
    let (ray_origin, ray_direction, mut hits) = (from.into(), direction.into(), Vec::new());
    let ray = RayCastOptions {
        ray_origin,
        ray_direction,
        max_len: 30.0,
        groups: Default::default(),
        sort_results: true,
    };
    graph.physics.cast_ray(ray, &mut hits);
    let top = |node: &Node| {
        let mut lineage =
            std::iter::successors(Some(node), |it| graph.try_get_node(it.parent()).ok());
        lineage.find(|it| it.parent() == graph.get_root()).unwrap().name_owned()
    };
    hits.iter().map(|hit| (top(&graph[hit.collider.to_base::<Node>()]), hit.toi)).collect()
}

pub fn a_ray_meets_the_own_colliders_of_a_character_and_a_scaled_block(engine: &Engine) {
    let build = |it: &mut Builder| {
        it.player([0.0; 3]);
        it.npc([0.0, 0.0, 5.0]);
        let block = it.prefab("block", "Block", [0.0, 1.0, 12.0]);
        block.set_scale_xyz(6.0, 2.0, 1.0);
        block.set_rotation(UnitQuaternion::from_euler_angles(0.0, 90_f32.to_radians(), 0.0));
        // Its collider is 1 m from its body, which the scale makes 3 m.
        it.cuboid("Arm", Static, [0.0, 1.0, 18.0], [1.0; 3]).set_position_xyz(0.0, 0.0, 1.0);
        it.body("Arm").set_scale_xyz(3.0, 3.0, 3.0);
    };
    with_and_without_a_crate(engine, build, || {
        let check = |expected: [(&str, f64); 4]| {
            let hits = engine.script(|it| ray(&it.scene.graph, [0.0, 1.0, -1.0], [0.0, 0.0, 1.0]));
            assert!(hits.iter().map(|it| &*it.0).eq(expected.map(|it| it.0)), "{hits:?}");
            hits.iter()
                .zip(expected)
                .for_each(|(hit, (_, distance))| assert_near(hit.1 - 1.0, distance, 0.005));
        };
        check([("Player", -0.42), ("Npc", 5.0 - 0.42), ("Block", 9.0), ("Arm", 19.5)]);
        engine.script(|it| node_mut(&mut it.scene.graph, "Block").set_scale_xyz(2.0, 2.0, 1.0));
        engine.wait(0.3);
        check([("Player", -0.42), ("Npc", 5.0 - 0.42), ("Block", 11.0), ("Arm", 19.5)]);
    });
}

/// A crate to push by force, a bouncing box, a sensor in flight, a kinematic body and a jointed limb.
const MOVERS: [&str; 5] = ["Pushed", "Bouncer", "Projectile", "Kinematic", "Limb"];

fn add_movers(it: &mut Builder) {
    it.cuboid("Pushed", Dynamic, [10.0, 0.5, 0.0], [1.0; 3]);
    let bouncer = it.cuboid("Bouncer", Dynamic, [15.0, 3.0, 0.0], [1.0; 3]);
    bouncer.set_restitution(0.8);
    bouncer.set_restitution_combine_rule(CoefficientCombineRule::Max);
    it.cuboid("Projectile", Dynamic, [20.0, 9.0, 0.0], [0.2; 3]).set_is_sensor(true);
    it.cuboid("Kinematic", KinematicVelocityBased, [25.0, 1.0, 0.0], [1.0; 3]);
    ["Projectile", "Kinematic"]
        .into_iter()
        .for_each(|name| _ = it.body(name).set_lin_vel(Vector3::z() * 2.0));
    it.cuboid("Torso", Static, [30.0, 5.0, 0.0], [0.2; 3]);
    it.cuboid("Limb", Dynamic, [32.0, 5.0, 0.0], [0.5; 3]);
    let [torso, limb] = ["Torso", "Limb"].map(|name| find(&it.scene.graph, name).to_variant());
    let joint = JointBuilder::new(BaseBuilder::new())
        .with_params(JointParams::BallJoint(BallJoint::default()));
    let joint = joint.with_body1(torso).with_body2(limb).build(&mut it.scene.graph);
    it.scene.graph[joint].set_position_xyz(30.0, 5.0, 0.0);
}

pub fn the_rest_of_a_scene_moves_exactly_as_it_does_with_no_character(engine: &Engine) {
    let scenes = engine.plugin(|context| {
        remove_scenes(context);
        [false, true].map(|has_character| {
            let mut builder = Builder::new(context);
            add_movers(&mut builder);
            has_character.then(|| builder.player([0.0; 3]));
            context.scenes.add(builder.scene)
        })
    });
    let push = move || {
        engine.plugin(move |context| {
            scenes.map(|scene| {
                let graph = &mut context.scenes[scene].graph;
                rigid_body(graph, "Pushed").apply_force(Vector3::z() * 30.0);
                MOVERS.map(|name| **rigid_body(graph, name).local_transform().position())
            })
        })
    };
    let start = push()[0];
    (0..44).for_each(|_| _ = push());
    let [without, with] = push();
    for (index, name) in MOVERS.into_iter().enumerate() {
        assert!(without[index].metric_distance(&start[index]) > 0.3, "{name} has not moved");
        assert!(
            with[index].metric_distance(&without[index]) < 1e-4,
            "{name}: {with:?} {without:?}"
        );
    }
}

pub fn a_velocity_based_lift_carries_its_rider_at_its_own_speed(engine: &Engine) {
    let build = |it: &mut Builder| {
        it.player([0.0, 1.1, 0.0]);
        it.cuboid("Lift", KinematicVelocityBased, [0.0, 1.0, 0.0], [3.0, 0.2, 3.0]);
    };
    with_and_without_a_crate(engine, build, || {
        engine.script(|it| {
            rigid_body(&mut it.scene.graph, "Lift").set_lin_vel(Vector3::new(0.5, 1.0, 0.0))
        });
        engine.wait(0.5);
        let rides = engine.during(2.0, |it| body(it, "Player"));
        // A long update is not a whole number of ticks, so the tick after it may be off by one.
        let steady =
            rides.iter().filter(|it| it.velocity.abs_diff_eq(DVec3::new(0.5, 1.0, 0.0), 0.05));
        assert!(rides.iter().all(|it| it.is_grounded() && it.velocity.y < 2.1), "{rides:?}");
        assert!(steady.count() > rides.len() * 3 / 4);
        engine.script(|it| rigid_body(&mut it.scene.graph, "Lift").set_lin_vel(Vector3::zeros()));
        engine.wait(0.3);
        let (feet, lift) =
            engine.script(|it| (body(it, "Player").feet, position(&it.scene.graph, "Lift")));
        assert!(
            lift.y > 3.4 && feet.abs_diff_eq(to_core(lift) + DVec3::Y * 0.105, 0.002),
            "{feet} {lift}"
        );
    });
}

pub fn a_platform_script_carries_a_crate(engine: &Engine) {
    engine.play(|it| {
        it.player([-5.0, 0.0, 0.0]);
        let mut platform = Platform::default();
        (*platform.travel, *platform.seconds, *platform.pause) = (Vector3::z() * 4.0, 4.0, 60.0);
        let block = it.prefab("block", "Shuttle", [0.0, 1.0, 0.0]);
        block.set_scale_xyz(3.0, 0.2, 3.0);
        block.add_script(platform);
        it.cuboid("Box", Dynamic, [0.0, 1.4, 0.0], [0.6; 3]).set_friction(1.0);
    });
    engine.until(70.0, |it| position(&it.scene.graph, "Shuttle").z > 3.999);
    engine.wait(0.5);
    let (load, hits) = engine.script(|it| {
        (position(&it.scene.graph, "Box"), ray(&it.scene.graph, [9.0, 1.0, 4.0], [-1.0, 0.0, 0.0]))
    });
    assert!(load.metric_distance(&Vector3::new(0.0, 1.4, 4.0)) < 0.15, "{load}");
    assert!(
        matches!(&hits[..], [(name, distance)] if name == "Shuttle" && (distance - 7.5).abs() < 0.005),
        "{hits:?}"
    );
}

fn only(group: u32) -> InteractionGroups {
    InteractionGroups::new(BitMask(1 << group), BitMask(1 << group))
}

pub fn groups_are_honoured_separately_for_the_body_the_camera_and_the_feet(engine: &Engine) {
    const BODY: u32 = 1;
    const CAMERA: u32 = 2;
    const FEET: u32 = 3;
    let none = InteractionGroups::new(BitMask(0), BitMask(0));
    for (groups, stops) in [
        (none, None),
        (only(BODY), Some(BODY)),
        (only(CAMERA), Some(CAMERA)),
        (only(FEET), Some(FEET)),
    ] {
        engine.play(move |it| {
            let player = it.player([0.0; 3]);
            *player.try_get_script_mut::<Character>().unwrap().collision_groups = only(BODY);
            *player.try_get_script_mut::<Animation>().unwrap().collision_groups = only(FEET);
            let camera = player.try_get_script_mut::<CameraMode>().unwrap();
            (*camera.collision_groups, *camera.start_in_third_person) = (only(CAMERA), true);
            let set = |collider: &mut Collider| _ = collider.set_collision_groups(groups);
            set(it.cuboid("Ahead", Static, [0.0, 2.0, 2.5], [20.0, 4.0, 1.0]));
            set(it.cuboid("Behind", Static, [0.0, 2.0, -2.0], [20.0, 4.0, 1.0]));
            if stops != Some(BODY) {
                set(it.cuboid("Mat", Static, [0.0, 0.05, 0.0], [2.0, 0.1, 2.0]));
            }
        });
        engine.wait(0.5);
        let (camera, foot) = engine.script(|it: &mut ScriptContext| {
            (position(&it.scene.graph, "Camera").z, position(&it.scene.graph, "LeftToe").y)
        });
        engine.hold(Key::KeyW, true);
        engine.wait(1.2);
        let is_stopped = engine.body_of("Player").speed() < WALK_SPEED / 2.0;
        assert_eq!(
            [is_stopped, camera > -1.5, foot > 0.09],
            [BODY, CAMERA, FEET].map(|it| stops == Some(it)),
            "{camera} {foot}"
        );
    }
}

pub fn a_scaled_block_has_its_real_size_before_there_is_a_character(engine: &Engine) {
    engine.play(|it| {
        it.prefab("block", "Table", [0.0, 1.0, 0.0]).set_scale_xyz(8.0, 2.0, 8.0);
        it.cuboid("Box", Dynamic, [3.0, 2.6, 0.0], [1.0; 3]);
    });
    engine.wait(1.0);
    assert_near(engine.script(|it| position(&it.scene.graph, "Box").y), 2.5, 0.02);
}
