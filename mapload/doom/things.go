package doom

import (
	"image"
	"image/draw"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/assets"
	"github.com/mapwalk/mapwalk/internal/parallel"
	"github.com/mapwalk/mapwalk/internal/shelf"
	"github.com/mapwalk/mapwalk/mapload/internal/picture"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
	"github.com/mapwalk/mapwalk/scene"
)

// thingTable gives each of the game's thing numbers its sprite and first frame.
// A * marks one that glows, a ^ one that hangs from the ceiling, and - one that is never seen.
const thingTable = `
	1:- 2:- 3:- 4:- 11:- 14:- 87:- 89:- 5001:- 5002:- 9001:- 9024:- 9025:- 9044:- 9300:- 9301:- 9302:- 32000:-
	3004:POSSA 9:SPOSA 65:CPOSA 3001:TROOA 3002:SARGA 58:SARGA 3006:SKULA* 3005:HEADA 69:BOS2A 3003:BOSSA
	68:BSPIA 71:PAINA 66:SKELA 67:FATTA 64:VILEA 7:SPIDA 16:CYBRA 84:SSWVA 72:KEENA^ 88:BBRNA
	2001:SHOTA 82:SGN2A 2002:MGUNA 2003:LAUNA 2004:PLASA 2005:CSAWA 2006:BFUGA
	2007:CLIPA 2048:AMMOA 2008:SHELA 2049:SBOXA 2010:ROCKA 2046:BROKA 2047:CELLA 17:CELPA 8:BPAKA
	2011:STIMA 2012:MEDIA 2014:BON1A 2015:BON2A 2018:ARM1A 2019:ARM2A
	2013:SOULA* 83:MEGAA* 2022:PINVA* 2023:PSTRA* 2024:PINSA* 2025:SUITA* 2026:PMAPA* 2045:PVISA*
	5:BKEYA 6:YKEYA 13:RKEYA 40:BSKUA 39:YSKUA 38:RSKUA
	2035:BAR1A 70:FCANA* 2028:COLUA* 85:TLMPA* 86:TLP2A* 34:CANDA* 35:CBRAA* 48:ELECA
	44:TBLUA* 45:TGRNA* 46:TREDA* 55:SMBTA* 56:SMGTA* 57:SMRTA* 41:CEYEA* 42:FSKUA*
	30:COL1A 31:COL2A 32:COL3A 33:COL4A 36:COL5A 37:COL6A 43:TRE1A 54:TRE2A 47:SMITA
	25:POL1A 28:POL2A 29:POL3A* 27:POL4A 24:POL5A 26:POL6A 79:POB1A 80:POB2A 81:BRS1A
	49:GOR1A^ 63:GOR1A^ 50:GOR2A^ 59:GOR2A^ 51:GOR3A^ 61:GOR3A^ 52:GOR4A^ 60:GOR4A^ 53:GOR5A^ 62:GOR5A^
	73:HDB1A^ 74:HDB2A^ 75:HDB3A^ 76:HDB4A^ 77:HDB5A^ 78:HDB6A^
	10:PLAYW 12:PLAYW 15:PLAYN 18:POSSL 19:SPOSL 20:TROOM 21:SARGN 22:HEADL 23:-`

// A sprite is one picture in the atlas.
type sprite struct {
	patch
	name         string
	corner       image.Point
	glows, hangs bool
}

// loadSprites returns the sprite of each kind of thing in the level, and their
// atlas. A thing whose sprite is unknown or missing gets a marker.
func loadSprites(g *graphics, things []thing) (map[int]*sprite, *image.NRGBA) {
	table := map[int]string{}
	for row := range strings.FieldsSeq(thingTable) {
		number, look, _ := strings.Cut(row, ":")
		kind, _ := strconv.Atoi(number) // The table is ours.
		table[kind] = look
	}
	byKind, byLook := map[int]*sprite{}, map[string]*sprite{}
	var all []*sprite
	for _, t := range things {
		if look := table[t.kind]; t.present && look != "-" {
			if byLook[look] == nil {
				byLook[look] = &sprite{name: strings.TrimRight(look, "*^"), glows: strings.HasSuffix(look, "*"), hangs: strings.HasSuffix(look, "^")}
				all = append(all, byLook[look])
			}
			byKind[t.kind] = byLook[look]
		}
	}
	if len(all) == 0 {
		return nil, nil
	}

	const margin, largest = 4, 512 // pixels; the margin keeps smaller mip levels from mixing sprites
	sizes := make([]image.Point, len(all))
	parallel.For(len(all), func(i int) {
		s := all[i]
		for _, rotation := range []string{"0", "1"} { // the same from all sides, or from the front
			if data := g.read(sprites, s.name+rotation); data != nil && pixelsOf(data) <= 4*largest*largest {
				s.patch = g.decodePatch(data)
			}
		}
		if s.NRGBA == nil || max(s.Rect.Dx(), s.Rect.Dy()) > largest {
			s.NRGBA = assets.Marker([3]uint8{255, 200, 72})
			s.origin = image.Pt(s.Rect.Dx()/2, s.Rect.Dy())
		}
		sizes[i] = s.Rect.Size().Add(image.Pt(2*margin, 2*margin))
	})
	corners, size := shelf.Pack(sizes)
	atlas := image.NewNRGBA(image.Rectangle{Max: size})
	for i, s := range all {
		s.corner = corners[i].Add(image.Pt(margin, margin))
		draw.Draw(atlas, s.Rect.Add(s.corner), s.NRGBA, image.Point{}, draw.Src)
	}
	picture.Bleed(atlas)
	return byKind, atlas
}

// buildThings stands each thing's sprite on its floor, all in one material.
func (m *mason) buildThings(where *locator, byKind map[int]*sprite, atlas *image.NRGBA) {
	if atlas == nil {
		return
	}
	material := m.add(scene.Material{
		Name: "things", Texture: atlas, Passable: true, Style: scene.Style{Cutout: true, Thing: true, Sprite: scene.AxialSprite},
	})
	for i, t := range m.things {
		s, number := byKind[t.kind], where.sectorAt(t.at)
		if s == nil || !t.present || number < 0 {
			continue
		}
		sector, size := &m.sectors[number], s.Rect.Size()
		// The game draws feet over the floor; a depth test would cut them off.
		top, light := sector.floorZ+t.lift+float32(min(max(s.origin.Y, size.Y), 2*size.Y+64)), sector.light
		if m.drawn.Mover = sector.moving[lower].mover; s.hangs {
			top, m.drawn.Mover = sector.ceilingZ-t.lift, sector.moving[upper].mover
		}
		if s.glows {
			light = 255
		}
		var corners [4]scene.Vertex
		for j, at := range [...]image.Point{{0, 0}, {size.X, 0}, size, {0, size.Y}} {
			corners[j] = scene.Vertex{
				Position: source.GamePoint(t.at.Vec3(top - float32(at.Y))), Normal: scene.Normal{2: 127}, Color: lightColor(light),
				LightUV: scene.SpriteOffset(float32(at.X-s.origin.X)*source.GameUnit, 0),
				UV:      mgl32.Vec2{float32(s.corner.X+at.X) / float32(atlas.Rect.Dx()), float32(s.corner.Y+at.Y) / float32(atlas.Rect.Dy())},
			}
		}
		m.drawn.AddQuad(material, uint32(len(m.lines)+len(m.sectors)+i), corners)
	}
}
