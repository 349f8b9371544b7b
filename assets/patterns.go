package assets

// wood returns timber with its grain running down, cut from the part of the noise at shift.
func wood(n noises, x, y, shift int, base rgb) rgb {
	return base.times(1 + 0.13*n.cloud.at(7*x+shift, y+shift) + 0.05*n.grain.at(x+shift, shift+int(3*n.cloud.at(x, y))))
}

func planks(n noises) func(x, y int) texel {
	find := bond{rows: 8, columns: 1, stagger: 0.38, joint: 1, bevel: 2}.layout()
	return func(x, y int) texel {
		k := find(y, x)
		color := wood(n, x, y, int(k.tint*4096), rgb{122, 84, 52}.toward(rgb{160, 118, 76}, k.shade))
		face := ramp(0.5, 3, k.edge)
		return texel{color: rgb{48, 32, 22}.toward(color, face), height: 1.5 * face}
	}
}

func crate(n noises) func(x, y int) texel {
	const frame, last = 64, textureSide - 1
	return func(x, y int) texel {
		toSide, toEnd := float32(min(x, last-x)), float32(min(y, last-y))
		raised := max(frame-toSide, frame-toEnd, 44-abs(float32(x-y))) // pixels inside a batten
		if raised > 0 {
			if toEnd < frame {
				x, y = y, x
			}
			return texel{color: wood(n, x, y, 99, rgb{200, 156, 96}), height: 4 * ramp(0, 5, raised)}
		}
		gap := ramp(0, 4, 32-abs(float32(x%64)-32))
		return texel{color: wood(n, x, y, x/64*170, rgb{172, 128, 76}).times((0.5 + 0.5*gap) * (0.6 + 0.4*ramp(0, 18, -raised)))}
	}
}

func iron(n noises) func(x, y int) texel {
	return func(x, y int) texel {
		color := rgb{74, 76, 82}.toward(rgb{104, 74, 56}, ramp(0.2, 1.2, n.cloud.at(2*x, 2*y)))
		return texel{color: color.times(1 + 0.04*n.grain.at(x, y)), height: 0.15 * n.grain.at(y, x)}
	}
}

func bars(n noises) func(x, y int) texel {
	metal := iron(n)
	return func(x, y int) texel {
		inside := max(12-abs(float32(x%64)-31.5), 12-abs(float32(y%256)-127.5))
		t := metal(x, y)
		t.height, t.hole = 4*ramp(-2, 9, inside), inside < 0
		return t
	}
}

func grass(n noises) func(x, y int) texel {
	return func(x, y int) texel {
		blades := n.grain.at(2*x+y, y) + n.grain.at(y-x, 2*x)
		color := rgb{74, 112, 50}.toward(rgb{116, 140, 64}, ramp(-1.2, 1.2, n.cloud.at(2*x, 2*y)))
		return texel{color: color.times(1 + 0.1*blades), height: 0.3 * blades}
	}
}

func hedge(n noises) func(x, y int) texel {
	find := scatter(32, 40)
	return func(x, y int) texel {
		leaf := find(x+int(3*n.grain.at(x, y)), y+x)
		color := rgb{44, 80, 38}.toward(rgb{108, 148, 66}, leaf.shade).times(1 + 0.2*n.cloud.at(2*x, 2*y))
		return texel{color: color.times(0.55 + 0.45*ramp(0, 3, leaf.edge)), height: 2 * leaf.shade * ramp(0, 4, leaf.edge)}
	}
}

func earth(n noises) func(x, y int) texel {
	return func(x, y int) texel {
		cloud, grain := n.cloud.at(2*x, 2*y), n.grain.at(x, y)
		grit := ramp(0.7, 1.1, n.grain.at(y, x))
		return texel{color: rgb{140, 116, 88}.times(1 + 0.1*cloud + 0.05*grain + 0.15*grit), height: 2*cloud + grit}
	}
}

// ripples returns a pattern of a bright net over a deep colour, as on liquids and ice.
func ripples(deep, bright rgb, width float32, seed int) pattern {
	return func(n noises) func(x, y int) texel {
		find := scatter(8, seed)
		return func(x, y int) texel {
			cloud := n.cloud.at(x, y)
			p := find(x+int(30*cloud), y+int(30*n.cloud.at(y, x)))
			net := 1 - ramp(-width/2, width*(1+0.5*cloud), p.edge)
			return texel{color: deep.times(0.94+0.12*p.shade+0.12*cloud).toward(bright, net)}
		}
	}
}

var (
	water = ripples(rgb{44, 112, 140}, rgb{120, 186, 200}, 7, 50)
	lava  = ripples(rgb{128, 28, 10}, rgb{340, 210, 40}, 13, 60) // Its red saturates, so the net fades through orange.
	ice   = ripples(rgb{172, 204, 222}, rgb{240, 248, 255}, 3, 70)
)

// missing stands in for a texture that was not found: plain enough to judge a room by.
func missing(noises) func(x, y int) texel {
	find := bond{rows: 4, columns: 4}.layout()
	return func(x, y int) texel {
		k := find(x, y)
		color := [...]rgb{{168, 160, 172}, {140, 132, 148}}[(k.row+k.column)%2]
		return texel{color: rgb{206, 120, 190}.toward(color, ramp(1, 3, k.edge))}
	}
}
