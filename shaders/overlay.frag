uniform sampler2D picture; // coverage, in the red channel

in vec2 atlasPlace;
flat in vec4 ink;

out vec4 fragment;

void main() {
	fragment = vec4(ink.rgb, ink.a * texelFetch(picture, ivec2(atlasPlace), 0).r);
}
