uniform sampler2DArray textures;
uniform sampler2D lightmap;

in vec2 texturePlace;
flat in float textureLayer;
INSIDE in vec2 lightPlace;
in vec3 tint;
in vec3 fogPlace;

out vec4 fragment;

// 0 at the near plane and 1 at the far one, in equal steps.
float linearDepth() {
	return (1.0 / gl_FragCoord.w - depthRange.x) * depthRange.y;
}

void main() {
	vec3 color = tint;
#if defined(TEXTURED) || defined(CUTOUT)
	vec4 texel = texture(textures, vec3(texturePlace, textureLayer));
#endif
#ifdef CUTOUT
	if (texel.a < 0.5) discard;
	texel.rgb /= texel.a;
#endif
#ifdef TEXTURED
	color *= texel.rgb;
#endif
#ifdef LIGHTMAP
	color *= texture(lightmap, lightPlace).rgb;
#endif
#ifdef FOG
	// Close to exponential-squared fog, with no exp, and solid at a known distance.
	float clear = max(1.0 - dot(fogPlace, fogPlace), 0.0);
	color = mix(fog.rgb, color, clear * clear);
#endif
#ifdef VIEW_DEPTH
	color = vec3(1.0 - sqrt(max(linearDepth(), 0.0)));
#endif
#ifdef DEPTH_W
	gl_FragDepth = linearDepth();
#endif
	fragment = vec4(color, 1.0);
}
