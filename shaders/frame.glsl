// What every program knows of the frame. gpu.frameUniforms has the same layout.
layout(std140) uniform Frame {
	mat4 view;        // from map space, less origin, to camera space
	mat4 projection;  // from camera space to clip space
	mat4 rayFromClip; // from clip x and y to a direction in map space
	vec4 origin;      // xyz: a point beside the eye, in map space
	vec4 depthRange;  // near, 1/(far - near), clip z of the far plane, unused
	vec4 fog;         // colour, and 1/distance at which it is solid
	vec4 toSun;
	vec4 sunLight;
	vec4 skyLight;
	vec4 groundLight;
};

// With multisampling a pixel's centre may lie outside its triangle, where the
// lightmap holds another polygon's light.
#ifdef MULTISAMPLE
#define INSIDE centroid
#else
#define INSIDE
#endif
