uniform sampler2D picture;

in vec2 atlasPlace;
flat in vec4 ink;

out vec4 fragment;

void main() {
	fragment = ink * texelFetch(picture, ivec2(atlasPlace), 0);
}
