layout(location = 0) in vec2 position; // pixels from the top-left corner
layout(location = 1) in vec2 uv;       // texels of the atlas
layout(location = 2) in vec4 color;

uniform vec2 canvas; // pixels

out vec2 atlasPlace;
flat out vec4 ink;

void main() {
	atlasPlace = uv;
	ink = color;
	gl_Position = vec4(position / canvas * 2.0 - 1.0, 0.0, 1.0);
}
