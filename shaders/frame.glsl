#ifndef LAYER_COUNT
#define LAYER_COUNT 0
#endif

// llvmpipe fetches a uniform anew for each pixel, at twenty times the cost of a flat
// input. With RELAYED, the vertex shader hands on those that pixels need.
#define RELAY Relay { flat vec4 depthRange, fog, toSun, sunLight, skyLight, groundLight, fade, lightmapSize, style[2 + 4 * LAYER_COUNT]; }
#if defined(RELAYED) && defined(FRAGMENT_STAGE)
in RELAY;
#else
// What every program knows of the frame. gpu.frameUniforms has the same layout.
layout(std140) uniform Frame {
	mat4 view;        // from map space, less origin, to camera space
	mat4 toClip;      // the same, and then the projection
	mat4 rayFromClip; // from clip x and y to a direction in map space
	vec4 origin;      // xyz: a point beside the eye, in map space
	vec4 depthRange;  // near, 1/(far - near), clip z of the far plane, unused
	vec4 fog;         // colour, and 1/distance at which it is solid
	vec4 toSun;
	vec4 sunLight;
	vec4 skyLight;
	vec4 groundLight;
	vec4 fade;        // scene.Fade: Reach, Most, Least, unused
	vec4 lightmapSize; // xy: texels
};

// What one draw knows of its haze and its effect. gpu.styleUniforms has the same layout.
uniform vec4 style[2 + 4 * 8 + 2 * 8 + 3 * 3];
#endif

// With multisampling a pixel's centre may lie outside its triangle, where the
// lightmap holds another polygon's light.
#ifdef MULTISAMPLE
#define INSIDE centroid
#else
#define INSIDE
#endif

#define HAZE_COLOR style[0] // and 1/depth
#define HAZE_PLANE style[1] // for points measured from origin
#define LAYER_U(i) style[2 + 4 * (i)]      // a row of the transform, and the layer of the array
#define LAYER_V(i) style[3 + 4 * (i)]      // the other row, and the height of a dome
#define LAYER_TINT(i) style[4 + 4 * (i)]
#define LAYER_RIPPLE(i) style[5 + 4 * (i)] // amplitude and phase; and the size of a gathered picture
#define LAYER_PLANE(i, axis) style[34 + 2 * (i) + (axis)]
#define DEFORM(i, field) style[50 + 3 * (i) + (field)] // spread and phase; along and shape; base, amplitude and use of the normal

// An effect defines LAYERS(each) as each(i, source, coords, ripple, clampU, clampV,
// vertexColor, vertexAlpha, test, own, under) for every layer, with these constants
// in the order of package scene's. The compiler then folds all that depends on them.
const int WHITE = 0, PICTURE = 1, LIGHT = 2, GREY = 3;
const int SURFACE_UV = 0, LIGHTMAP_UV = 1, REFLECTION = 2, PLANAR = 3, DOME = 4, CANOPY = 5, CYLINDER = 6, CUBE = 7;
const int RIPPLE_PER_VERTEX = 1, RIPPLE_PER_PIXEL = 2;

const float TURN = 6.2831853;

vec2 transformed(int layer, vec2 place) {
	return vec2(dot(LAYER_U(layer).xyz, vec3(place, 1.0)), dot(LAYER_V(layer).xyz, vec3(place, 1.0)));
}

// What a face's direction does to its colour.
vec3 facingTint(vec3 normal) {
#if defined(VIEW_NORMALS)
	return normal * 0.5 + 0.5;
#elif defined(SHADING)
	return mix(groundLight.rgb, skyLight.rgb, normal.z * 0.5 + 0.5) + sunLight.rgb * max(dot(normal, toSun.xyz), 0.0)
		// The two walls that face away from the sun still differ.
		+ 0.07 * abs(normal.y);
#else
	return vec3(1.0);
#endif
}
