// Folds an effect's layers into one pass. Every blend is linear in what lies behind
// the surface, so any run of them comes to: added + kept * behind.
#ifdef LAYERS
uniform sampler2DArray layers[LAYER_COUNT];
#ifdef RELAYED
uniform samplerBuffer greys[LAYER_COUNT];
#define GREY_TEXEL(i) trilinear(greys[i], LAYER_RIPPLE(i).zw, layerPlace[i])
#else
#define GREY_TEXEL(i) vec4(0.0) // Only a relayed program has gathered layers.
#endif

in vec2 layerPlace[LAYER_COUNT];
in vec4 vertexColor;

vec3 added = vec3(0.0), kept = vec3(1.0);
float underAlpha = 1.0;
vec3 shaded; // the vertices' colour, in the level's shading

vec2 cubePlace(vec3 ray, float texel) {
	vec3 size = abs(ray);
	float longest = max(size.x, max(size.y, size.z));
	vec3 face; // its number, and the place on it times longest
	if (size.x == longest) {
		face = ray.x > 0.0 ? vec3(0.0, ray.y, -ray.z) : vec3(1.0, -ray.y, -ray.z);
	} else if (size.y == longest) {
		face = ray.y < 0.0 ? vec3(2.0, ray.x, -ray.z) : vec3(3.0, -ray.x, -ray.z);
	} else {
		face = ray.z > 0.0 ? vec3(4.0, ray.y, ray.x) : vec3(5.0, ray.y, -ray.x);
	}
	vec2 place = clamp(face.yz * (0.5 / longest) + 0.5, 0.5 * texel, 1.0 - 0.5 * texel);
	return vec2((face.x + place.x) * (1.0 / 6.0), place.y);
}

vec2 skyPlace(int layer, int coords, vec2 texel) {
	if (coords == CUBE) return cubePlace(fromEye, texel.y);
	if (coords == CYLINDER) return vec2(atan(fromEye.y, fromEye.x) / TURN, -fromEye.z * inversesqrt(dot(fromEye.xy, fromEye.xy)));
	if (coords == CANOPY) return normalize(fromEye * vec3(1.0, -1.0, 3.0)).xy;
	vec3 ray = normalize(fromEye);
	float radius = 1.0 + LAYER_V(layer).w;
	vec2 cosines = ray.xy * vec2(1.0, -1.0) * (sqrt(ray.z * ray.z + radius * radius - 1.0) - ray.z) / radius;
	return TURN / 4.0 - cosines - cosines * cosines * cosines / 6.0; // acos, for the small values above the horizon
}

vec4 texelOf(int layer, sampler2DArray pictures, int coords, int ripple, bvec2 clamped) {
	vec2 texel = 1.0 / vec2(textureSize(pictures, 0).xy);
	vec2 place = coords >= DOME ? transformed(layer, skyPlace(layer, coords, texel)) : layerPlace[layer];
	if (ripple == RIPPLE_PER_PIXEL) {
		place += LAYER_RIPPLE(layer).x * sin(TURN * (0.5 * place.yx + LAYER_RIPPLE(layer).y));
	}
	return texture(pictures, vec3(mix(place, clamp(place, 0.5 * texel, 1.0 - 0.5 * texel), clamped), LAYER_U(layer).w));
}

vec4 lightTexel() {
#ifdef LIGHT_LAYERS
	return vec4(lightAt(lightPlace), 1.0);
#else
	return vec4(0.5, 0.5, 0.5, 1.0);
#endif
}

// The part of a scene.Factor that does not depend on the colour underneath.
vec4 factor(int which, vec4 own) {
	vec4 factors[10] = vec4[](vec4(0.0), vec4(1.0), own, 1.0 - own, own.aaaa, 1.0 - own.aaaa,
		vec4(underAlpha), vec4(1.0 - underAlpha), vec4(0.0), vec4(1.0));
	return factors[which];
}

void lay(int layer, vec4 own, int color, int alpha, int test, int ownFactor, int underFactor) {
	own *= LAYER_TINT(layer);
	own.rgb *= color == 0 ? vec3(1.0) : color == 1 ? vertexColor.rgb : color == 2 ? 1.0 - vertexColor.rgb : shaded;
	own.a *= alpha == 0 ? 1.0 : alpha == 1 ? vertexColor.a : 1.0 - vertexColor.a;
	if (test == 1 && own.a <= 0.0 || test == 2 && own.a >= 0.5 || test == 3 && own.a < 0.5) {
		if (layer == 0) discard;
		return;
	}
	vec4 adding = own * factor(ownFactor, own);
	vec4 keeping = factor(underFactor, own) + (ownFactor == 8 ? own : ownFactor == 9 ? -own : vec4(0.0));
	added = adding.rgb + added * keeping.rgb;
	kept *= keeping.rgb;
	underAlpha = clamp(adding.a + underAlpha * keeping.a, 0.0, 1.0);
}

#define LAY(i, source, coords, ripple, clampU, clampV, color, alpha, test, own, under) lay(i, source == WHITE ? vec4(1.0) : source == LIGHT ? lightTexel() : source == GREY ? GREY_TEXEL(i) : texelOf(i, layers[i], coords, ripple, bvec2(clampU, clampV)), color, alpha, test, own, under);
#endif
