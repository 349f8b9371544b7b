package assets

// A bond is rows of blocks with joints between them.
type bond struct {
	rows, columns int
	stagger       float32 // how far each row is shifted from the last, in blocks
	wander        float32 // how far a joint may stray from its place, in blocks
	joint, bevel  float32 // pixels
	rough         float32 // 0 is polished, 1 is hewn
	dark, light   rgb     // the range of the blocks' colours
	mortar        rgb
}

// A block is where a pixel falls in a bond.
type block struct {
	row, column int
	edge        float32 // pixels to the nearest joint, with corners rounded
	shade, tint float32 // from 0 to 1, the block's own
}

// layout returns a function that finds the block at a pixel.
func (b bond) layout() func(x, y int) block {
	width, height := textureSide/float32(b.columns), textureSide/float32(b.rows)
	along := make([][textureSide]block, b.rows)
	for row := range along {
		joint := func(column int) float32 {
			return (float32(column) + float32(row)*b.stagger + b.wander*(2*hash(column%b.columns, row, 7)-1) + 1) * width
		}
		for column := range b.columns {
			from, to := joint(column), joint(column+1)
			for x := int(from); x < int(to); x++ {
				edge := min(float32(x-int(from)), float32(int(to)-1-x)) + 0.5
				along[row][x%textureSide] = block{row, column, edge, hash(column, row, 11), hash(column, row, 13)}
			}
		}
	}
	return func(x, y int) block {
		row := y * b.rows / textureSide
		found := along[row][x]
		down := height/2 - abs(float32(y)+0.5-(float32(row)+0.5)*height)
		if corner := b.joint + b.bevel; found.edge < corner && down < corner {
			found.edge = corner - sqrt((corner-found.edge)*(corner-found.edge)+(corner-down)*(corner-down))
		} else if down < found.edge {
			found.edge = down
		}
		return found
	}
}

func (b bond) pattern(n noises) func(x, y int) texel {
	find := b.layout()
	return func(x, y int) texel {
		k := find(x, y)
		shift := int(k.shade * 4096) // Each block is cut from its own part of the noise.
		cloud, grain := n.cloud.at(x+shift, y+3*shift), n.grain.at(x, y)
		edge := k.edge + b.rough*(2.2*n.cloud.at(2*x, 2*y)+0.7*grain)
		face := ramp(b.joint, b.joint+b.bevel, edge)
		color := b.dark.toward(b.light, k.shade).times(1 + 0.11*cloud + 0.035*b.rough*grain)
		color.r += 9 * (k.tint - 0.5)
		color.b -= 9 * (k.tint - 0.5)
		color = color.times(0.86 + 0.14*ramp(b.joint, b.joint+3*b.bevel, edge))
		return texel{
			color:  b.mortar.times(1+0.08*grain).toward(color, ramp(b.joint-1, b.joint+1, edge)),
			height: 0.55*b.bevel*face + b.rough*(4.5*cloud*face+0.25*grain),
		}
	}
}

var (
	stone = bond{
		rows: 6, columns: 3, stagger: 0.5, wander: 0.2, joint: 2, bevel: 6, rough: 1,
		dark: rgb{138, 134, 128}, light: rgb{180, 173, 160}, mortar: rgb{88, 84, 78},
	}.pattern
	sandstone = bond{
		rows: 4, columns: 2, stagger: 0.5, wander: 0.12, joint: 1.5, bevel: 5, rough: 0.7,
		dark: rgb{190, 166, 128}, light: rgb{216, 196, 160}, mortar: rgb{128, 110, 86},
	}.pattern
	brick = bond{
		rows: 16, columns: 6, stagger: 0.5, wander: 0.03, joint: 2, bevel: 3, rough: 0.6,
		dark: rgb{136, 72, 54}, light: rgb{184, 112, 82}, mortar: rgb{158, 148, 134},
	}.pattern
	paving = bond{ // nearly white, for tinting
		rows: 2, columns: 2, joint: 2, bevel: 4, rough: 0.6,
		dark: rgb{226, 226, 226}, light: rgb{248, 248, 248}, mortar: rgb{140, 140, 140},
	}.pattern
	flagstone = bond{
		rows: 3, columns: 2, stagger: 0.37, wander: 0.16, joint: 2, bevel: 5, rough: 0.8,
		dark: rgb{128, 130, 130}, light: rgb{160, 158, 150}, mortar: rgb{72, 72, 66},
	}.pattern
)

// veins is 1 along the thin lines that run through marble, and 0 between them.
func veins(n noises, x, y int) float32 {
	return 1 - ramp(0, 0.11, abs(n.cloud.at(x, y)+0.4*n.cloud.at(2*y+90, 2*x)))
}

func marble(n noises) func(x, y int) texel {
	return func(x, y int) texel {
		color := rgb{214, 208, 196}.times(1+0.05*n.cloud.at(y, x)).toward(rgb{150, 146, 142}, 0.3*veins(n, x, y))
		return texel{color: color}
	}
}

func tiles(n noises) func(x, y int) texel {
	find := bond{rows: 4, columns: 4, joint: 1, bevel: 2}.layout()
	return func(x, y int) texel {
		k := find(x, y)
		shift := int(k.shade * 4096)
		color := [...]rgb{{204, 196, 180}, {92, 102, 108}}[(k.row+k.column)%2]
		color = color.times(0.95+0.1*k.tint+0.06*n.cloud.at(y+shift, x)).toward(rgb{150, 148, 142}, 0.3*veins(n, x+shift, y))
		face := ramp(0.5, 2.5, k.edge)
		return texel{color: rgb{70, 68, 64}.toward(color, face), height: face}
	}
}

func cobbles(n noises) func(x, y int) texel {
	find := scatter(8, 20)
	return func(x, y int) texel {
		p, grain := find(x, y), n.grain.at(x, y)
		color := rgb{128, 124, 120}.toward(rgb{176, 166, 148}, p.shade).times(1 + 0.04*grain + 0.08*n.cloud.at(2*x, 2*y))
		return texel{color: rgb{78, 76, 58}.toward(color, ramp(1, 4, p.edge+grain)), height: 5*ramp(0, 12, p.edge) + 0.2*grain}
	}
}

func rock(n noises) func(x, y int) texel {
	find := scatter(4, 30)
	return func(x, y int) texel {
		cloud, grain := n.cloud.at(x, y), n.grain.at(x, y)
		p := find(x+int(22*cloud), 2*y+int(30*n.cloud.at(y, x)))
		color := rgb{112, 104, 98}.toward(rgb{146, 136, 122}, p.shade).times(1 + 0.12*cloud + 0.04*grain)
		return texel{color: color.times(0.62 + 0.38*ramp(0, 7, p.edge)), height: 4*ramp(0, 20, p.edge) + 7*cloud + 0.3*grain}
	}
}

func plaster(n noises) func(x, y int) texel {
	return func(x, y int) texel {
		cloud, grain := n.cloud.at(x, y), n.grain.at(x, y)
		return texel{color: rgb{236, 234, 230}.times(1 + 0.045*cloud + 0.012*grain), height: 2.5*cloud + 0.1*grain}
	}
}
