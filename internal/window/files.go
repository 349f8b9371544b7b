package window

import (
	"io"
	"strings"
	"time"

	"github.com/mapwalk/mapwalk/internal/output"
)

// saveScreenshot writes the frame just drawn, without the HUD.
func (v *viewer) saveScreenshot() {
	v.save(newFileName("png"), func(w io.Writer) error {
		picture, err := v.Renderer.Picture()
		if err != nil {
			return err
		}
		return output.PNG(w, picture)
	})
}

// newFileName names a file in the working folder by the time.
func newFileName(extension string) string {
	return "mapwalk-" + strings.Replace(time.Now().Format("20060102-150405.000"), ".", "-", 1) + "." + extension
}

// save writes a file, and says how that went. A failure does not end the walk.
func (v *viewer) save(name string, produce func(io.Writer) error) {
	text := "saved " + name
	if err := output.Write(name, nil, produce); err != nil {
		text = "not saved: " + err.Error()
	}
	v.tell(text)
}
