package gltf

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/mapwalk/mapwalk/mapload/diag"
	"github.com/mapwalk/mapwalk/mapload/internal/record"
	"github.com/mapwalk/mapwalk/mapload/internal/source"
)

// A document is the JSON of a glTF file. An index that may be absent is a pointer.
type document struct {
	Asset              struct{ Version string }
	ExtensionsRequired []string
	Scene              int
	Scenes             []struct {
		Name  string
		Nodes []int
	}
	Nodes  []node
	Meshes []struct{ Primitives []primitive }

	Accessors   []accessor
	BufferViews []struct{ Buffer, ByteOffset, ByteLength, ByteStride int }
	Buffers     []struct{ URI string }

	Materials []material
	Textures  []struct {
		Sampler, Source *int
		Extensions      struct {
			WebP struct{ Source *int } `json:"EXT_texture_webp"`
		}
	}
	Samplers []sampler
	Images   []struct {
		URI        string
		BufferView *int
	}
}

type node struct {
	Name         string
	Children     []int
	Mesh, Camera *int
	Matrix       *mgl32.Mat4
	Translation  mgl32.Vec3
	Rotation     *mgl32.Vec4
	Scale        *mgl32.Vec3
	Extensions   struct {
		Instancing struct{ Attributes map[string]int } `json:"EXT_mesh_gpu_instancing"`
	}
}

type primitive struct {
	Attributes              map[string]int
	Indices, Material, Mode *int
}

type accessor struct {
	BufferView                       *int
	ByteOffset, ComponentType, Count int
	Type                             string
	Normalized                       bool
	Sparse                           *struct {
		Count           int
		Indices, Values struct{ BufferView, ByteOffset, ComponentType int }
	}
}

type material struct {
	Name string
	PBR  struct {
		BaseColorFactor  *mgl32.Vec4
		BaseColorTexture *textureRef
	} `json:"pbrMetallicRoughness"`
	EmissiveFactor  mgl32.Vec3
	EmissiveTexture *textureRef
	AlphaMode       string
	AlphaCutoff     *float32
	DoubleSided     bool
	Extensions      struct {
		Unlit    *struct{}                           `json:"KHR_materials_unlit"`
		Emissive struct{ EmissiveStrength *float32 } `json:"KHR_materials_emissive_strength"`
		Specular struct {
			DiffuseFactor  *mgl32.Vec4
			DiffuseTexture *textureRef
		} `json:"KHR_materials_pbrSpecularGlossiness"`
	}
}

type textureRef struct {
	Index, TexCoord int
	Extensions      struct {
		Transform struct {
			Offset   mgl32.Vec2
			Rotation float32
			Scale    *mgl32.Vec2
			TexCoord *int
		} `json:"KHR_texture_transform"`
	}
}

type sampler struct{ MagFilter, WrapS, WrapT int }

// Sniff reports whether a file's first bytes are those of a GLB, or of glTF's JSON.
func Sniff(head []byte) bool {
	return bytes.HasPrefix(head, []byte("glTF\x02\x00")) || strings.HasPrefix(strings.TrimSpace(source.Text(head)), "{") &&
		bytes.Contains(head, []byte(`"asset"`)) && !bytes.Contains(head, []byte(`"tilewidth"`))
}

// readDocument returns the JSON and, from a GLB, the binary chunk.
func readDocument(in *source.Input) (doc *document, chunk []byte, err error) {
	text := in.Data
	if r := record.At(in.Data, 0); r.Name(4) == "glTF" {
		if version, _ := r.I32(), r.I32(); version != 2 {
			return nil, nil, fmt.Errorf("this is glTF %d, and only 2.0 is read; export it again", version)
		}
		next := func() []byte {
			length, _ := r.I32(), r.I32()
			data := record.Span(r.Rest, 0, length)
			r.Rest = r.Rest[len(data):]
			return data
		}
		if text, chunk = next(), next(); text == nil {
			return nil, nil, errors.New("the GLB's JSON chunk lies outside the file; is it cut short?")
		}
	}
	doc = &document{}
	// Version 1 has other types for most fields, so its number is read all the same.
	if err := diag.DecodeJSON(in.File, []byte(source.Text(text)), doc); err != nil && !strings.HasPrefix(doc.Asset.Version, "1") {
		return nil, nil, err
	}
	if !strings.HasPrefix(doc.Asset.Version, "2") {
		return nil, nil, fmt.Errorf("this is glTF %q, and only 2.0 is read; export it again", doc.Asset.Version)
	}
	return doc, chunk, doc.checkExtensions()
}

func (doc *document) checkExtensions() error {
	known := []string{"KHR_texture_transform", "KHR_mesh_quantization", "EXT_mesh_gpu_instancing", "EXT_texture_webp", "KHR_lights_punctual"}
	for _, name := range doc.ExtensionsRequired {
		if slices.Contains(known, name) || strings.HasPrefix(name, "KHR_materials_") { // These only refine shading.
			continue
		}
		remedy := "export it without that extension"
		if strings.Contains(name, "compression") || strings.Contains(name, "basisu") {
			remedy = "export it with compression off"
		}
		return fmt.Errorf("it requires %s, which Mapwalk lacks; %s", name, remedy)
	}
	return nil
}
