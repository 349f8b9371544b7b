layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec2 lightUV;
layout(location = 3) in vec4 color;
layout(location = 4) in vec4 normalAndLayer; // signed bytes

out vec2 texturePlace;
flat out float textureLayer;
INSIDE out vec2 lightPlace;
out vec3 tint;
out vec3 fogPlace; // from the eye, in lengths of the fog's reach

void main() {
	vec3 normal = normalAndLayer.xyz / 127.0;
	vec4 seen = view * vec4(position - origin.xyz, 1.0);
	gl_Position = projection * seen;
	texturePlace = uv;
	textureLayer = mod(normalAndLayer.w, 256.0);
	lightPlace = lightUV;
	fogPlace = seen.xyz * fog.a;

	tint = color.rgb;
#ifdef SHADING
	tint *= mix(groundLight.rgb, skyLight.rgb, normal.z * 0.5 + 0.5) + sunLight.rgb * max(dot(normal, toSun.xyz), 0.0)
		// The two walls that face away from the sun still differ.
		+ 0.07 * abs(normal.y);
#endif
#ifdef LIGHTMAP
	tint *= 2.0;
#endif
#ifdef VIEW_NORMALS
	tint = normal * 0.5 + 0.5;
#endif
}
