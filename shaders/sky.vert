#include "frame.glsl"

out vec3 ray;

// One triangle that covers the screen, on the far plane.
void main() {
	vec2 corner = vec2(gl_VertexID >> 1, gl_VertexID & 1) * 4.0 - 1.0;
	ray = (rayFromClip * vec4(corner, 0.0, 1.0)).xyz;
	gl_Position = vec4(corner, depthRange.z, 1.0);
}
