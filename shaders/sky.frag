uniform sampler2D picture;

in vec3 ray;

out vec4 fragment;

void main() {
#ifdef ABOVE_HORIZON
	if (ray.z < 0.0) discard;
#endif
	// Stereographic; all that is below the horizon takes the horizon's colour.
	vec2 place = ray.xy / max(length(ray) + ray.z, 1e-6);
	fragment = vec4(texture(picture, place * 0.5 + 0.5).rgb, 1.0);
}
