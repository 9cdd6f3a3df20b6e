(
    name: "Sign",
    resources: [
        (name: "atlas", kind: Texture(kind: Sampler2D, fallback: Black), binding: 0),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 0),
        (name: "fyrox_cameraData", kind: PropertyGroup([]), binding: 1),
    ],
    disabled_passes: ["GBuffer", "DirectionalShadow", "SpotShadow", "PointShadow"],
    passes: [
        (
            name: "Forward",
            draw_parameters: (
                cull_face: Some(Back),
                color_write: (red: true, green: true, blue: true, alpha: false),
                depth_write: false,
                stencil_test: None,
                depth_test: Some(Less),
                blend: Some((
                    func: (
                        sfactor: SrcAlpha,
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
                layout(location = 0) in vec3 worldPosition;
                layout(location = 1) in vec2 atlasPosition;
                layout(location = 2) in vec4 letterColor;
                out vec2 uv;
                out vec4 ink;

                void main() {
                    uv = atlasPosition;
                    ink = letterColor;
                    // Drawn a little towards the eye, so that it never flickers on its board.
                    vec3 lifted = mix(worldPosition, fyrox_cameraData.position, 0.002);
                    gl_Position = fyrox_cameraData.viewProjectionMatrix * vec4(lifted, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec2 uv;
                in vec4 ink;
                out vec4 color;

                void main() {
                    // Seen from close by, the blur of magnification is tightened to one pixel.
                    vec2 texels = fwidth(uv) * vec2(textureSize(atlas, 0));
                    float sharpness = max(1.0, 1.0 / max(texels.x, texels.y));
                    float coverage = (texture(atlas, uv).r - 0.5) * sharpness + 0.5;
                    color = vec4(ink.rgb, ink.a * clamp(coverage, 0.0, 1.0));
                }
            "#,
        ),
    ],
)
