package doom

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/mapload/internal/script"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
)

// A block is one UDMF block's fields, by their names in lower case.
type block struct {
	fields map[string]script.Token
	bad    *script.Token // the first that should have been a number, and was not
}

func (b *block) number(key string, fallback float32) float32 {
	token, ok := b.fields[key]
	if !ok {
		return fallback
	}
	value, err := strconv.ParseFloat(token.Text, 64)
	if whole, isWhole := strconv.ParseInt(token.Text, 0, 64); isWhole == nil { // It may be octal or hex.
		value, err = float64(whole), nil
	}
	if err != nil || !(math.Abs(value) <= 1<<24) {
		b.bad = cmp.Or(b.bad, new(token))
		return fallback
	}
	return float32(value)
}

func (b *block) index(key string) int { return int(b.number(key, -1)) }

func (b *block) pair(x, y string, fallback float32) mgl32.Vec2 {
	return mgl32.Vec2{b.number(x, fallback), b.number(y, fallback)}
}

// scale takes what is nearly zero for one, since sizes are divided by it.
func (b *block) scale(x, y string) mgl32.Vec2 {
	s := b.pair(x, y, 1)
	for i := range s {
		if mgl32.Abs(s[i]) < 1e-6 {
			s[i] = 1
		}
	}
	return s
}

func (b *block) flag(key string, value int) int {
	if b.fields[key].Is("true") {
		return value
	}
	return 0
}

func (b *block) texture(key string) string { return strings.ToUpper(b.fields[key].Text) }

func (l *level) readText(in *source.Input, text string) error {
	l.dialect = "UDMF"
	s := script.New(text, "{}=;", true)
	fail := func(t script.Token, format string, args ...any) error {
		return in.Errorf(l.name+" TEXTMAP line "+strconv.Itoa(t.Line), format, args...)
	}
	assignment := func(key, equals script.Token) (script.Token, error) {
		value := s.Next()
		if end := s.Next(); !equals.Is("=") || !end.Is(";") {
			return value, fail(key, "expected %q to be followed by = value;", key.Text)
		}
		return value, nil
	}
	b := block{fields: map[string]script.Token{}}
	for !s.Done() {
		name, opener := s.Next(), s.Next()
		if !opener.Is("{") {
			if value, err := assignment(name, opener); err != nil {
				return err
			} else if strings.EqualFold(name.Text, "namespace") {
				l.namespace = value.Text
			}
			continue
		}
		clear(b.fields)
		for key := s.Next(); !key.Is("}"); key = s.Next() {
			if s.Done() {
				return fail(name, "this %s has no closing }", name.Text)
			}
			var err error
			if b.fields[strings.ToLower(key.Text)], err = assignment(key, s.Next()); err != nil {
				return err
			}
		}
		if l.addBlock(strings.ToLower(name.Text), &b); b.bad != nil {
			return fail(*b.bad, "%q is not a number within ±%d", b.bad.Text, 1<<24)
		}
	}
	return nil
}

// partKeys are a sidedef's keys for each part: texture, offsets and scales.
var partKeys = [3][5]string{
	upper:  {"texturetop", "offsetx_top", "offsety_top", "scalex_top", "scaley_top"},
	lower:  {"texturebottom", "offsetx_bottom", "offsety_bottom", "scalex_bottom", "scaley_bottom"},
	middle: {"texturemiddle", "offsetx_mid", "offsety_mid", "scalex_mid", "scaley_mid"},
}

func (l *level) addBlock(kind string, b *block) {
	switch kind {
	case "vertex":
		l.vertices = append(l.vertices, b.pair("x", "y", 0))
	case "linedef":
		kind, first := int(b.number("special", 0)), int(b.number("arg0", 0))
		does := doomSpecial(kind, first)
		if speaksHexen(l.namespace) {
			does = hexenSpecial(kind, first, int(b.number("arg1", 0)))
		}
		l.lines = append(l.lines, line{
			special: does,
			ends:    [2]int{b.index("v1"), b.index("v2")}, sides: [2]int{b.index("sidefront"), b.index("sideback")},
			flags: b.flag("blocking", blocking) | b.flag("blockeverything", blocking) | b.flag("blockplayers", blocking) |
				b.flag("dontpegtop", upperUnpegged) | b.flag("dontpegbottom", lowerUnpegged) | b.flag("wrapmidtex", wrapsMiddle),
		})
	case "sidedef":
		s := side{sector: b.index("sector")}
		for i, keys := range &partKeys {
			offset := b.pair("offsetx", "offsety", 0).Add(b.pair(keys[1], keys[2], 0))
			s.parts[i] = part{texture: b.texture(keys[0]), offset: offset, scale: b.scale(keys[3], keys[4])}
		}
		l.sides = append(l.sides, s)
	case "sector":
		flat := func(plane string) part {
			return part{
				b.texture("texture" + plane), b.pair("xpanning"+plane, "ypanning"+plane, 0),
				b.scale("xscale"+plane, "yscale"+plane), b.number("rotation"+plane, 0),
			}
		}
		l.sectors = append(l.sectors, sector{
			b.number("heightfloor", 0), b.number("heightceiling", 0), flat("floor"), flat("ceiling"), int(b.number("lightlevel", 160)),
			int(b.number("id", 0)), [2]plane{},
		})
	case "thing":
		l.things = append(l.things, thing{
			b.pair("x", "y", 0), b.number("height", 0), b.number("angle", 0), b.index("type"), int(b.number("id", 0)),
			b.flag("skill4", 1)&b.flag("single", 1) != 0,
		})
	}
}
