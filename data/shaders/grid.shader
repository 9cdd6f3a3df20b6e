// A flat colour under a metre grid. The grid is fixed in the world, so scaling a block does not
// stretch it. A light line follows the border of each face's texture coordinates.
(
    name: "Grid",
    resources: [
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "color", kind: Color(r: 200, g: 200, b: 200, a: 255)),
                // How dark the grid is, and how light the edges are, from 0 to 1.
                (name: "grid", kind: Float(value: 0.2)),
                (name: "edges", kind: Float(value: 0.35)),
                // How blotchy the colour is, from 0 to 1.
                (name: "mottle", kind: Float(value: 0.0)),
                // How light the level bands on upright faces are, from 0 to 1.
                (name: "bands", kind: Float(value: 0.0)),
                (name: "roughness", kind: Float(value: 0.9)),
            ]),
            binding: 0,
        ),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 1),
        (name: "fyrox_lightData", kind: PropertyGroup([]), binding: 2),
    ],
    disabled_passes: ["Forward"],
    passes: [
        (
            name: "GBuffer",
            vertex_shader: r#"
                layout(location = 0) in vec3 localPosition;
                layout(location = 1) in vec2 facePosition;
                layout(location = 2) in vec3 localNormal;
                out vec3 place;
                out vec3 facing;
                out vec2 uv;

                void main() {
                    mat4 world = fyrox_instanceData.worldMatrix;
                    place = (world * vec4(localPosition, 1.0)).xyz;
                    facing = normalize(transpose(inverse(mat3(world))) * localNormal);
                    uv = facePosition;
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(localPosition, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec3 place;
                in vec3 facing;
                in vec2 uv;
                layout(location = 0) out vec4 albedo;
                layout(location = 1) out vec4 packedNormal;
                layout(location = 2) out vec4 skyLight;
                layout(location = 3) out vec4 surface;
                layout(location = 4) out uint decalLayer;

                // The share of a pixel that a line covers. One thinner than a pixel fades.
                float cover(float away, float halfWidth, float pixel) {
                    float size = max(pixel, 1e-6);
                    float inside = min(away + size, halfWidth) - max(away - size, -halfWidth);
                    return clamp(inside / (2.0 * size), 0.0, 1.0);
                }

                float lines(vec2 at, vec2 pixel, float spacing, float halfWidth) {
                    vec2 away = abs(fract(at / spacing + 0.5) - 0.5) * spacing;
                    vec2 fade = 1.0 - smoothstep(0.1 * spacing, 0.4 * spacing, pixel);
                    return max(
                        cover(away.x, halfWidth, pixel.x) * fade.x,
                        cover(away.y, halfWidth, pixel.y) * fade.y);
                }

                float border(float t, vec3 normal) {
                    vec3 acrossX = cross(dFdy(place), normal);
                    vec3 acrossY = cross(normal, dFdx(place));
                    float area = max(abs(dot(dFdx(place), acrossX)), 1e-12);
                    float perMetre = length(acrossX * dFdx(t) + acrossY * dFdy(t)) / area;
                    return cover(min(t, 1.0 - t), 0.03 * perMetre, 0.7 * fwidth(t));
                }

                float blotches(vec2 at) {
                    at += 0.6 * sin(at.yx * 1.7 + 1.0);
                    at += 0.3 * sin(at.yx * 4.3 + 2.0);
                    return 0.5 * sin(at.x * 2.9) * sin(at.y * 2.3)
                        + 0.25 * sin(at.x * 9.1 + at.y * 3.0) * sin(at.y * 8.3);
                }

                void main() {
                    vec3 normal = normalize(facing);
                    vec3 lean = abs(normal);
                    vec3 pixels = 0.7 * fwidth(place);
                    bool level = lean.y > 0.4;
                    bool sideOn = lean.x > lean.z;
                    vec2 at = level ? place.xz : sideOn ? place.zy : place.xy;
                    vec2 pixel = level ? pixels.xz : sideOn ? pixels.zy : pixels.xy;

                    float grid = max(lines(at, pixel, 1.0, 0.012), 0.3 * lines(at, pixel, 0.25, 0.005));
                    vec3 paint = properties.color.rgb;
                    paint *= 1.0 + properties.mottle * blotches(at);
                    paint *= 1.0 - properties.grid * grid;
                    float band = level ? 0.0 : cover(abs(fract(at.y) - 0.5), 0.09, pixel.y);
                    paint = mix(paint, vec3(1.0), properties.bands * band);
                    float edge = max(border(uv.x, normal), border(uv.y, normal));
                    albedo = vec4(mix(paint, vec3(1.0), properties.edges * edge), 1.0);

                    packedNormal = vec4(0.5 + 0.5 * normal, 1.0);
                    // Light from the sky, so that faces in shade still differ from one another.
                    skyLight = vec4(vec3(0.13, 0.15, 0.19) * (0.55 + 0.45 * normal.y + 0.25 * lean.z), 1.0);
                    surface = vec4(0.0, properties.roughness, 1.0, 1.0);
                    decalLayer = 0u;
                }
            "#,
        ),
        (
            name: "DirectionalShadow",
            vertex_shader: r#"
                layout(location = 0) in vec3 localPosition;
                layout(location = 2) in vec3 localNormal;

                // The width of a texel in clip space, in the smallest shadow map that the game uses.
                const float TEXEL = 2.0 / 1024.0;

                void main() {
                    mat4 toClip = fyrox_instanceData.worldViewProjection;
                    gl_Position = toClip * vec4(localPosition, 1.0);
                    // A slope-scaled bias, without which a face at an angle to the sun shadows
                    // itself in speckles. Fyrox has only a constant one.
                    vec3 normal = abs(mat3(cross(toClip[1].xyz, toClip[2].xyz),
                        cross(toClip[2].xyz, toClip[0].xyz),
                        cross(toClip[0].xyz, toClip[1].xyz)) * localNormal);
                    float slope = (normal.x + normal.y) / max(normal.z, 1e-20);
                    gl_Position.z += 2.5 * TEXEL * min(slope, 1.0);
                }
            "#,
            fragment_shader: r#"
                void main() {}
            "#,
        ),
        (
            name: "SpotShadow",
            vertex_shader: r#"
                layout(location = 0) in vec3 localPosition;

                void main() {
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(localPosition, 1.0);
                }
            "#,
            fragment_shader: r#"
                void main() {}
            "#,
        ),
        (
            name: "PointShadow",
            vertex_shader: r#"
                layout(location = 0) in vec3 localPosition;
                out vec3 place;

                void main() {
                    place = (fyrox_instanceData.worldMatrix * vec4(localPosition, 1.0)).xyz;
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(localPosition, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec3 place;
                layout(location = 0) out float range;

                void main() {
                    range = distance(place, fyrox_lightData.lightPosition);
                }
            "#,
        ),
    ],
)
