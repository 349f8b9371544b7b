#include "frame.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec2 lightUV;
layout(location = 3) in vec4 color;
layout(location = 4) in vec4 normalAndLayer; // signed bytes
layout(location = 5) in vec3 shift;          // of a mover
layout(location = 6) in vec3 ink;

out vec2 texturePlace;
flat out float textureLayer;
INSIDE out vec2 lightPlace;
out vec3 tint, backTint;
flat out vec3 flatInk;
flat out float brightness; // before Fade
out vec3 fromEye;          // in map space
#ifdef LAYERS
out vec2 layerPlace[LAYER_COUNT];
out vec4 vertexColor;
#endif
#ifdef RELAYED
out RELAY relay;

void relayUniforms() {
	relay.depthRange = depthRange, relay.fog = fog, relay.fade = fade, relay.lightmapSize = lightmapSize;
	relay.toSun = toSun, relay.sunLight = sunLight, relay.skyLight = skyLight, relay.groundLight = groundLight;
	for (int i = 0; i < relay.style.length(); i++) relay.style[i] = style[i];
}
#endif

// As scene.Wave.At, for a shape and a place in its cycle.
float wave(float shape, float t) {
	t = fract(t);
	return shape == 0.0 ? sin(TURN * t) : shape == 1.0 ? 1.0 - 4.0 * abs(fract(t + 0.25) - 0.5) : shape == 2.0 ? sign(0.499999 - t) : t;
}

vec3 deformed(vec3 point, vec3 normal) {
#ifdef DEFORM_COUNT
	for (int i = 0; i < DEFORM_COUNT; i++) {
		vec4 spread = DEFORM(i, 0), along = DEFORM(i, 1), size = DEFORM(i, 2);
		point += (along.xyz + normal * size.z) * (size.x + size.y * wave(along.w, dot(spread, vec4(position, 1.0))));
	}
#endif
#if defined(AXIAL_SPRITE) || defined(FREE_SPRITE)
	vec2 offset = (lightUV * 65535.0 - 32768.0) / 512.0;
	mat3 axes = transpose(mat3(view)); // right, down and ahead
#ifdef AXIAL_SPRITE
	point += normalize(cross(normal, axes[2]) + 1e-9) * offset.x + normal * offset.y;
#else
	point += axes[0] * offset.x - axes[1] * offset.y;
#endif
#endif
	return point;
}

vec2 placeOf(int layer, int coords, int ripple, vec3 normal) {
	vec2 place = coords == LIGHTMAP_UV ? lightUV : uv;
	if (coords == REFLECTION) {
		place = 0.5 - 0.5 * reflect(normalize(fromEye), normal).yz;
	} else if (coords == PLANAR) {
		place = vec4(position, 1.0) * mat2x4(LAYER_PLANE(layer, 0), LAYER_PLANE(layer, 1));
	}
	place = transformed(layer, place);
	if (ripple == RIPPLE_PER_VERTEX) {
		place += LAYER_RIPPLE(layer).x * sin(TURN * (vec2(position.x + position.z, -position.y) / 32.0 + LAYER_RIPPLE(layer).y));
	}
	return place;
}

void main() {
	vec3 normal = normalAndLayer.xyz / 127.0;
	fromEye = deformed(position - origin.xyz + shift, normal);
#ifdef DECAL
	gl_Position = toClip * vec4(fromEye * 0.998, 1.0); // Nearer, but on the same pixels: this works on both depth paths.
#else
	gl_Position = toClip * vec4(fromEye, 1.0);
#endif
	texturePlace = uv;
	textureLayer = mod(normalAndLayer.w, 256.0);
	lightPlace = lightUV;
	flatInk = ink;
#ifdef RELAYED
	relayUniforms();
#endif
	brightness = color.a * 2.0 - 1.0;

#ifdef LAYERS
#define PLACE(i, source, coords, ripple, clampU, clampV, color, alpha, test, own, under) layerPlace[i] = placeOf(i, coords, ripple, normal);
	LAYERS(PLACE)
	vertexColor = color;
#endif
#if defined(TINTED) && !defined(VIEW_NORMALS)
	tint = color.rgb;
#else
	tint = vec3(1.0);
#endif
#ifdef DOUBLED
	tint *= 2.0;
#endif
	backTint = tint * facingTint(-normal);
#ifndef FACETED
	tint *= facingTint(normal);
#endif
}
