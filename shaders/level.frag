#include "frame.glsl"

uniform sampler2DArray textures;

in vec2 texturePlace;
flat in float textureLayer;
INSIDE in vec2 lightPlace;
in vec3 tint, backTint;
flat in vec3 flatInk;
flat in float brightness;
in vec3 fromEye;

layout(location = 0, index = 0) out vec4 fragment;
#ifdef BLENDED
layout(location = 0, index = 1) out vec4 behindShare;
#endif

#include "gathered.glsl"
#include "layers.glsl"

// 0 at the near plane and 1 at the far one, in equal steps.
float linearDepth() {
	return (1.0 / gl_FragCoord.w - depthRange.x) * depthRange.y;
}

// How much of the line from the eye is hidden by the haze that it runs through.
float hazeCover() {
	float atEye = HAZE_PLANE.w, here = max(dot(HAZE_PLANE, vec4(fromEye, 1.0)), 0.0);
	float share = atEye >= 0.0 ? 1.0 : here / (here - atEye);
	return sqrt(min(share * HAZE_COLOR.a / gl_FragCoord.w, 1.0));
}

void main() {
	vec3 color = tint, behind = vec3(0.0);
#if defined(FACETED)
	color *= facingTint(normalize(cross(dFdx(fromEye), dFdy(fromEye))));
#elif defined(TWO_SIDED)
	color = gl_FrontFacing ? tint : backTint;
#endif
#ifdef LAYERS
	shaded = color;
	LAYERS(LAY)
#if defined(TEXTURED) && defined(LIT_WHOLE)
	color *= added;
#elif defined(TEXTURED)
	color = added;
#endif
#ifdef BLENDED
	behind = kept;
#endif
#elif defined(TEXTURED) || defined(CUTOUT)
	vec4 texel = texture(textures, vec3(texturePlace, textureLayer));
#ifdef CUTOUT
	if (texel.a < 0.5) discard;
#endif
#ifdef TEXTURED
	color *= texel.rgb;
#endif
#endif

#if defined(GLOWS) && defined(LAYERS)
	color *= mix(vec3(0.5), lightAt(lightPlace), underAlpha);
#elif defined(GLOWS)
	color *= mix(vec3(0.5), lightAt(lightPlace), texel.a);
#elif defined(LIGHTMAP)
	color *= lightAt(lightPlace);
#endif
#ifdef FADE
	color *= clamp(brightness + min(fade.x * gl_FragCoord.w, fade.y), fade.z, 1.0);
#endif
#ifdef HAZE
	color = mix(min(color, 1.0), HAZE_COLOR.rgb * max(1.0 - behind, 0.0), hazeCover());
#endif
#ifdef FOG
	// Close to exponential-squared fog, with no exp, and solid at a known distance.
	float clear = max(1.0 - dot(fromEye, fromEye) * (fog.a * fog.a), 0.0);
	color = mix(fog.rgb * (1.0 - behind), color, clear * clear);
#endif
#ifdef VIEW_DEPTH
	color = vec3(1.0 - sqrt(max(linearDepth(), 0.0)));
#endif
#ifdef VIEW_LIGHT
	color *= 0.5;
#endif
#ifdef VIEW_INK
	color = flatInk;
#endif
#ifdef DEPTH_W
	gl_FragDepth = linearDepth();
#endif
#ifdef BRIGHTENS
	color = max(behind - 1.0, 0.0); // A blend factor stops at 1; the rest goes through the other one.
#endif
#ifdef BLENDED
	behindShare = vec4(behind, 1.0);
#endif
	fragment = vec4(color, 1.0);
}
