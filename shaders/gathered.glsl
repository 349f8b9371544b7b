// Filters pictures in which each entry holds a texel and its neighbours to the right, below,
// and both. That is one fetch where llvmpipe's own filter makes four. See gpu/gathered.go.

// Way is how far across the entry a place is, from 0 to 1.
float bilinear(samplerBuffer greys, int entry, vec2 way) {
	vec4 four = texelFetch(greys, entry);
	vec2 rows = mix(four.xz, four.yw, way.x);
	return mix(rows.x, rows.y, way.y);
}

vec3 bilinear(usamplerBuffer colors, int entry, vec2 way) {
	uvec4 four = texelFetch(colors, entry);
	uint right = uint(int(way.x * 256.0)), left = 256u - right;
	// Red and blue have room to be weighed in one word.
	uvec2 redBlue = (four.xz & 0xFF00FFu) * left + (four.yw & 0xFF00FFu) * right;
	uvec2 green = (four.xz & 0xFF00u) * left + (four.yw & 0xFF00u) * right;
	ivec3 upper = ivec3(redBlue.x & 0xFFFFu, green.x, redBlue.x >> 16), lower = ivec3(redBlue.y & 0xFFFFu, green.y, redBlue.y >> 16);
	return mix(vec3(upper), vec3(lower), way.y) * (vec3(1.0, 1.0 / 256.0, 1.0) / (255.0 * 256.0));
}

// A mip level's sides are powers of two, and it starts at the entry of its own area.
float mipLevel(samplerBuffer greys, ivec2 size, vec2 place) {
	vec2 at = fract(place) * vec2(size) + (vec2(size) - 0.5);
	ivec2 texel = ivec2(at) & (size - 1);
	return bilinear(greys, (size.y + texel.y) * size.x + texel.x, at - vec2(ivec2(at)));
}

vec4 trilinear(samplerBuffer greys, vec2 size, vec2 place) {
	vec2 across = dFdx(place) * size, down = dFdy(place) * size;
	// A float's bits are its logarithm, as nearly as the driver takes it.
	float level = clamp(float(floatBitsToInt(max(dot(across, across), dot(down, down)))) * (0.5 / 8388608.0) - 63.5, 0.0, 15.0);
	ivec2 sides = ivec2(size) >> int(level);
	return vec4(vec3(mix(mipLevel(greys, max(sides, 1), place), mipLevel(greys, max(sides >> 1, 1), place), level - float(int(level)))), 1.0);
}

#if defined(GREY_LIGHTMAP)
uniform samplerBuffer lightmap;
#elif defined(GATHERED_LIGHTMAP)
uniform usamplerBuffer lightmap;
#else
uniform sampler2D lightmap;
#endif

vec3 lightAt(vec2 place) {
#ifdef GATHERED_LIGHTMAP
	vec2 at = clamp(place * lightmapSize.xy - 0.5, vec2(0.0), lightmapSize.xy - 1.0);
	ivec2 texel = ivec2(at);
	return vec3(bilinear(lightmap, texel.y * int(lightmapSize.x) + texel.x, at - vec2(texel)));
#else
	return texture(lightmap, place).rgb;
#endif
}
