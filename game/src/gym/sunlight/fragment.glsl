// The textures, the properties and the names that start with S_ are the engine's.
in vec2 onScreen;
out vec4 light;

bool isShaded(vec3 place) {
    float ahead = abs((properties.viewMatrix * vec4(place, 1.0)).z);
    bool isNear = ahead <= properties.cascadeDistances[0];
    bool isFar = ahead > properties.cascadeDistances[1];
    mat4 toMap = isNear ? properties.lightViewProjMatrices[0]
        : isFar ? properties.lightViewProjMatrices[2] : properties.lightViewProjMatrices[1];
    vec3 onMap = S_Project(place, toMap);
    float blocker = isNear ? textureLod(shadowCascade0, onMap.xy, 0.0).r
        : isFar ? textureLod(shadowCascade2, onMap.xy, 0.0).r : textureLod(shadowCascade1, onMap.xy, 0.0).r;
    return properties.shadowsEnabled && ahead <= properties.cascadeDistances[2]
        && onMap.z - properties.shadowBias > blocker;
}

void main() {
    vec3 place = S_UnProject(vec3(onScreen, texture(depthTexture, onScreen).r), properties.invViewProj);
    vec4 paint = texture(colorTexture, onScreen);
    vec2 finish = texture(materialTexture, onScreen).xy;

    TPBRContext surface;
    surface.albedo = S_SRGBToLinear(paint).rgb;
    surface.metallic = finish.x;
    surface.roughness = finish.y;
    surface.fragmentNormal = normalize(2.0 * texture(normalTexture, onScreen).xyz - 1.0);
    surface.viewVector = normalize(properties.cameraPosition - place);
    surface.fragmentToLight = properties.lightDirection;
    surface.lightColor = properties.lightColor.rgb;
    light = isShaded(place) ? vec4(0.0) : vec4(properties.lightIntensity * S_PBR_CalculateLight(surface), paint.a);
}
