package hud

import (
	"image"
	"image/color"
)

// inset is panel, some rows in from the top and the bottom.
func (c *canvas) inset(where anchor, by, columns, rows int) pen {
	whole, shift := c.size, image.Pt(0, by*c.cell.Y)
	c.size.Y -= 2 * shift.Y
	p := c.panel(where, columns, rows)
	backing := &c.quads[len(c.quads)-1]
	c.size, backing.Screen, p.at = whole, backing.Screen.Add(shift), p.at.Add(shift)
	return p
}

// activity says what is going on in the background.
func (c *canvas) activity(state *State) {
	say := func(text string, more int) pen {
		p := c.inset(anchor{2, 0}, 2, len(text)+more, 1)
		p.text(text, accent)
		return p
	}
	switch {
	case state.Loading > 0:
		p := say("loading", 8)
		p.number(state.Loading, 1, 6, bright)
		p.text(" s", dim)
	case state.Recording:
		say("recording", 0)
	case state.Baking:
		say("baking the light", 0)
	}
}

// notice takes as many rows as it needs.
func (c *canvas) notice(where anchor, text string, ink color.NRGBA) {
	columns := min(width(text), max(c.size.X/c.cell.X-6, 10))
	p := c.inset(where, 4, columns, (width(text)+columns-1)/columns)
	for _, letter := range text {
		if p.at.X == p.left+columns*c.cell.X {
			p.newline()
		}
		p.letter(letter, ink)
	}
}

func (c *canvas) help(keys []Key) {
	names, columns := 0, 0
	for _, key := range keys {
		names, columns = max(names, width(key.Name)+3), max(columns, width(key.Does))
	}
	p := c.panel(anchor{1, 1}, names+columns, len(keys))
	c.fill(c.quads[len(c.quads)-1].Screen, backing) // Twice as dark, for reading.
	for _, key := range keys {
		p.text(key.Name, accent)
		p.column(names)
		p.text(key.Does, bright)
		p.newline()
	}
}
