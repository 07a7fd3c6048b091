// Package drawing draws the sample shop's pictures: a cut of meat on a plate or a board, seen from above.
package drawing

import (
	"bytes"
	"fmt"
	"hash/fnv"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"math/rand/v2"
)

const size = 480

func rgb(hex uint32) color.Color {
	return color.RGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

var (
	shadow = color.NRGBA{R: 60, G: 30, B: 20, A: 40}
	gloss  = color.NRGBA{R: 255, G: 255, B: 255, A: 90}
	ivory  = rgb(0xfdf6e6)
	wood   = rgb(0xe2bb86)
	grain  = rgb(0xd3a870)
)

// A meat is the colours of one kind, and of the cloth and dishes that set it off.
type meat struct {
	lean, dark, fat, cloth color.Color
	dishes                 []func(pen)
}

var (
	onPlate  = []func(pen){plate}
	onBoard  = []func(pen){board}
	onEither = []func(pen){plate, board}
)

var meats = map[string]meat{
	"pork":    {rgb(0xe8857f), rgb(0xd0655f), rgb(0xfde9dc), rgb(0xcfe0cf), onEither},
	"beef":    {rgb(0xc23a3f), rgb(0x9c2730), rgb(0xfbe3d2), rgb(0xf1e4cc), onEither},
	"lamb":    {rgb(0xd0545a), rgb(0xac3a45), rgb(0xfdeee0), rgb(0xcddde6), onEither},
	"poultry": {rgb(0xf6c79a), rgb(0xe3a472), rgb(0xfde3c2), rgb(0xbfd8d2), onPlate},
	"offal":   {rgb(0x96404a), rgb(0x752d39), rgb(0xc98585), rgb(0xe6dccf), onBoard},
	"pale":    {rgb(0xedbba8), rgb(0xd6977f), rgb(0xfae0d0), rgb(0xd9d7e6), onPlate},
	"cured":   {rgb(0xa8503a), rgb(0x803626), rgb(0xf0c99c), rgb(0xf3d9b4), onEither},
}

// JPEG draws a cut of a meat. The same seed gives the same picture.
func JPEG(cutName, meatName, seed string) ([]byte, error) {
	cut, m := cuts[cutName], meats[meatName]
	if cut == nil || m.lean == nil {
		return nil, fmt.Errorf("no drawing of %s %s", meatName, cutName)
	}
	hash := fnv.New64a()
	hash.Write([]byte(seed))
	p := pen{
		Rand:    rand.New(rand.NewPCG(hash.Sum64(), 0)),
		picture: image.NewRGBA(image.Rect(0, 0, size, size)),
		origin:  point{size / 2, size / 2},
		scale:   size / 200.0,
	}

	draw.Draw(p.picture, p.picture.Rect, image.NewUniform(m.cloth), image.Point{}, draw.Src)
	dish := m.dishes[p.IntN(len(m.dishes))]
	dish(p.at(0, 0, p.about(7), 1))
	garnish(p.at(0, 0, 180*float64(p.IntN(2))+p.about(12), 1))
	cut(p.at(0, 0, -14+p.about(12), 1), m)

	var file bytes.Buffer
	err := jpeg.Encode(&file, p.picture, &jpeg.Options{Quality: 90})
	return file.Bytes(), err
}

func plate(p pen) {
	p.solid(rgb(0x3f5d6b), oval(0, 0, 88, 88))
	p.fill(rgb(0x547584), oval(0, 0, 84, 84))
	p.fill(rgb(0x4a6977), oval(0, 0, 73, 73))
}

func board(p pen) {
	p.solid(wood, box(84, 80, 14))
	for y := -64.0; y < 70; y += 16 {
		p.fill(grain, line(0.9, -66+p.about(10), y, -20, y+p.about(5), 20, y+p.about(5), 66+p.about(10), y)...)
	}
}

// garnish lays a sprig and a few peppercorns near the rim.
func garnish(p pen) {
	sprig := p.at(30, 58, -24, 1)
	sprig.fill(rgb(0x5b8a45), line(1.5, -28, 0, 0, 1, 24, 0)...)
	for x := -20.0; x < 26; x += 8 {
		for i, green := range []uint32{0x8fc067, 0x6da651} {
			sprig.at(x, 0.5, float64(2*i-1)*(38+x/4), 1).fill(rgb(green), oval(7, 0, 7, 2.2))
		}
	}
	for i, c := range []uint32{0xd9553f, 0x3b2a26, 0xd9553f, 0xf0dcae, 0x3b2a26} {
		p.solid(rgb(c), oval(-44+8*float64(i)+p.about(2), -54-3*float64(i)+p.about(4), 1.9, 1.9))
	}
}
