//go:build !linux || hiddenwindow

package headless

import (
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/mapwalk/mapwalk/internal/glwindow"
)

func open() (closeContext func(), err error) {
	_, err = glwindow.Open("Mapwalk", image.Pt(16, 16))
	return glfw.Terminate, err
}
