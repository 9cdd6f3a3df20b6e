// A box of water, for a 1 m cube on the forward render path. Only its far faces are drawn, so it looks the
// same from inside. The scene's depth gives how much water each pixel is seen through.
(
    name: "Water",
    resources: [
        (name: "fyrox_sceneDepth", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "color", kind: Color(r: 24, g: 128, b: 156, a: 255)),
                // What the surface reflects.
                (name: "sky", kind: Color(r: 196, g: 218, b: 236, a: 255)),
                // The metres of water that hide half of what is behind them.
                (name: "clarity", kind: Float(value: 3.0)),
            ]),
            binding: 0,
        ),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 1),
        (name: "fyrox_cameraData", kind: PropertyGroup([]), binding: 2),
    ],
    disabled_passes: ["GBuffer", "DirectionalShadow", "SpotShadow", "PointShadow"],
    passes: [
        (
            name: "Forward",
            draw_parameters: (
                cull_face: Some(Front),
                color_write: (red: true, green: true, blue: true, alpha: false),
                depth_write: false,
                stencil_test: None,
                depth_test: None,
                blend: Some((
                    func: (
                        sfactor: One,
                        dfactor: OneMinusSrcAlpha,
                        alpha_sfactor: One,
                        alpha_dfactor: OneMinusSrcAlpha,
                    ),
                    equation: (rgb: Add, alpha: Add),
                )),
                stencil_op: (fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 localPosition;
                out vec3 place;
                out vec3 inBox;
                flat out vec3 eyeInBox;

                void main() {
                    mat4 world = fyrox_instanceData.worldMatrix;
                    place = (world * vec4(localPosition, 1.0)).xyz;
                    inBox = localPosition;
                    eyeInBox = (inverse(world) * vec4(fyrox_cameraData.position, 1.0)).xyz;
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(localPosition, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec3 place;
                in vec3 inBox;
                flat in vec3 eyeInBox;
                out vec4 result;

                float metresAhead(float depth) {
                    float near = fyrox_cameraData.zNear, far = fyrox_cameraData.zFar;
                    return near * far / (far - depth * (far - near));
                }

                vec3 ripples(vec2 at, float strength) {
                    at += 0.35 * sin(at.yx * 1.9 + 1.0);
                    vec2 tilt = 0.6 * cos(at * vec2(3.1, 3.7)) + 0.4 * cos(at.yx * 7.3 + at * 2.9);
                    return normalize(vec3(strength * tilt.x, 1.0, strength * tilt.y));
                }

                void main() {
                    // Each place on the ray is a fraction of the way from the eye to the far face.
                    vec3 ray = place - fyrox_cameraData.position;
                    vec3 along = inBox - eyeInBox;
                    vec3 entries = (-0.5 * sign(along) - eyeInBox) / (along + 1e-12);
                    float start = max(max(entries.x, entries.y), max(entries.z, 0.0));
                    float solid = texelFetch(fyrox_sceneDepth, ivec2(gl_FragCoord.xy), 0).r;
                    float end = min(metresAhead(solid) / metresAhead(gl_FragCoord.z), 1.0);
                    if (end <= start) {
                        discard;
                    }

                    float fog = 1.0 - exp2(-(end - start) * length(ray) / properties.clarity);
                    fog = 0.15 + 0.85 * fog;
                    vec3 sky = pow(properties.sky.rgb, vec3(2.2));
                    vec4 water = vec4(pow(properties.color.rgb, vec3(2.2)), 1.0) * fog;

                    bool fromAbove = start > 0.0 && start == entries.y && along.y < 0.0;
                    bool fromBelow = end == 1.0 && inBox.y > 0.4999;
                    float surface = fromAbove ? start : 1.0;
                    vec2 at = (fyrox_cameraData.position + ray * surface).xz;
                    vec3 normal = ripples(at, 0.11 / (1.0 + 0.08 * surface * length(ray)));
                    float glancing = pow(1.0 - abs(dot(normalize(ray), normal)), 4.0);
                    if (fromAbove) {
                        float foam = 1.0 - smoothstep(0.0, 0.05, (start - end) * ray.y);
                        water = mix(water, vec4(sky, 1.0), max(0.04 + 0.6 * glancing, 0.45 * foam));
                    } else if (fromBelow) {
                        water += (1.0 - fog) * vec4(0.6 * sky, 1.0) * (0.3 + 0.7 * glancing);
                    }
                    result = water;
                }
            "#,
        ),
    ],
)
