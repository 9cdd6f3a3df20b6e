layout(location = 0) in vec3 corner;
layout(location = 1) in vec2 cornerOnScreen;
out vec2 onScreen;

void main() {
    onScreen = cornerOnScreen;
    gl_Position = properties.worldViewProjection * vec4(corner, 1.0);
}
