package drawing

import "math"

// cuts each draw within about 65 of the origin.
var cuts = map[string]func(pen, meat){
	"belly":    belly,
	"ribs":     ribs,
	"steak":    steak,
	"fillet":   fillet,
	"mince":    mince,
	"bird":     bird,
	"joint":    joint,
	"bone":     marrowBone,
	"chops":    pair(chop),
	"legs":     pair(joint),
	"breasts":  pair(breast),
	"kidneys":  pair(kidney),
	"cubes":    ring(6, cube),
	"balls":    ring(5, ball),
	"rounds":   ring(5, round),
	"rings":    ring(6, hoop),
	"wings":    ring(5, func(p pen, m meat) { breast(p.at(0, 0, 0, 0.38), m) }),
	"slices":   row(5, 19, slice),
	"rolls":    row(5, 22, roll),
	"sausages": row(4, 24, sausage),
	"skewers":  row(4, 25, skewer),
}

func pair(piece func(pen, meat)) func(pen, meat) {
	return func(p pen, m meat) {
		piece(p.at(-6, -24, 0, 0.78), m)
		piece(p.at(4, 22, 176, 0.78), m)
	}
}

// ring lays n pieces around another.
func ring(n int, piece func(pen, meat)) func(pen, meat) {
	return func(p pen, m meat) {
		for i := range n {
			piece(p.at(0, 0, 360*float64(i)/float64(n), 1).at(37, 0, 90+p.about(20), 1), m)
		}
		piece(p.at(0, 0, p.about(40), 1), m)
	}
}

func row(n int, gap float64, piece func(pen, meat)) func(pen, meat) {
	return func(p pen, m meat) {
		for i := range n {
			piece(p.at(gap*(float64(i)-float64(n-1)/2), p.about(3), 0, 1), m)
		}
	}
}

// marble scatters n threads of fat over an oval.
func marble(p pen, m meat, n int, rx, ry float64) {
	for i := range n {
		// As a sunflower sets its seeds, so that none is crowded.
		sin, cos := math.Sincos(2.4 * float64(i))
		out := math.Sqrt((float64(i) + 0.5) / float64(n))
		thread := p.at(rx*out*cos, ry*out*sin, -35+p.about(25), 1)
		thread.fill(m.fat, line(1+p.Float64(), -5, 0, -1, p.about(3), 2, p.about(3), 5, 0)...)
	}
}

func belly(p pen, m meat) {
	for _, y := range []float64{-23, 23} {
		slab := p.at(y/5, y, 0, 1)
		slab.solid(m.fat, box(56, 20, 5))
		slab.fill(grain, line(3, -52, -18.5, 52, -18.5)...)
		for i, width := range []float64{3.5, 6, 10} {
			y := -8 + 10*float64(i)
			streak := line(width, -54+width/2, y, -24, y+p.about(4), 0, y+p.about(4), 24, y+p.about(4), 54-width/2, y)
			slab.fill(m.lean, streak...)
		}
		slab.fill(m.dark, line(1.4, -36, 13, -14, 12, 4, 13)...)
	}
}

func ribs(p pen, m meat) {
	row(5, 21, func(p pen, m meat) {
		p.solid(ivory, line(7, -2, -44, 4, 0, -2, 44)...)
		p.solid(m.dark, line(21, 0, -26, 5, 0, 0, 26)...)
		p.fill(m.lean, line(16, -1, -26, 4, 0, -1, 25)...)
		p.fill(m.fat, line(2, -2, -20, 2, -6, 1, 6+p.about(8))...)
	})(p, m)
}

func steak(p pen, m meat) {
	outline := blob(-66, -6, -48, -46, 4, -48, 56, -36, 70, 6, 44, 44, 4, 28, -44, 46)
	p.at(1, 6, 0, 1).solid(m.dark, outline)
	p.fill(m.fat, outline)
	p.at(0, 2, 0, 0.87).fill(m.lean, outline)
	p.fill(m.fat, line(3.4, -16, -38, -28, -12, -14, 4, -18, 30)...)
	p.fill(m.fat, oval(-21, -6, 6, 8))
	marble(p.at(22, -3, 0, 1), m, 14, 28, 22)
	marble(p.at(-40, -2, 0, 1), m, 4, 8, 22)
}

func chop(p pen, m meat) {
	outline := blob(-66, 0, -44, -38, 20, -30, 66, -8, 64, 18, 0, 26, -50, 32)
	p.solid(m.fat, outline)
	p.at(0, 2, 0, 0.86).fill(m.lean, outline)
	p.fill(ivory, line(8, -40, 22, 0, 24, 40, 18, 66, 8)...)
	marble(p.at(-10, -4, 0, 1), m, 7, 34, 12)
}

func fillet(p pen, m meat) {
	loin := p.at(0, -18, 0, 1)
	outline := blob(-72, 6, -40, -18, 30, -24, 64, -18, 64, 18, 20, 20, -40, 16)
	loin.at(0, 3, 0, 1).solid(m.dark, outline)
	loin.fill(m.lean, outline)
	loin.fill(gloss, line(2.6, -36, -5, 0, -14, 40, -13)...)
	loin.fill(m.dark, line(1.2, -30, 7, 10, 2, 46, 5)...)
	row(3, 29, func(p pen, m meat) {
		p.solid(m.dark, oval(0, 0, 17, 16))
		p.fill(m.lean, oval(-1, -1, 14.5, 13.5))
		marble(p.at(-1, -1, 0, 0.7), m, 3, 11, 11)
	})(p.at(-6, 24, 0, 1), m)
}

func mince(p pen, m meat) {
	p.solid(m.dark, oval(0, 0, 50, 44))
	const strands = 110
	for i := strands; i > 0; i-- {
		sin, cos := math.Sincos(2.4 * float64(i))
		out := math.Sqrt(float64(i) / strands)
		tone := m.lean
		if i%5 == 0 {
			tone = m.fat
		}
		p.at(46*out*cos, 40*out*sin, p.about(90), 1).solid(tone, line(4.6, -7, 0, -2, -5, 2, 5, 7, 0)...)
	}
}

// knuckle draws a bone from the origin along the x axis.
func knuckle(p pen, length float64) {
	p.solid(ivory, append(line(11, 0, 0, length, 0), oval(length+2, -6, 7.5, 7.5), oval(length+2, 6, 7.5, 7.5))...)
}

func joint(p pen, m meat) {
	knuckle(p, 58)
	outline := blob(-68, 0, -52, -36, -10, -32, 18, -12, 36, -10, 36, 10, 18, 12, -10, 32, -52, 36)
	p.solid(m.dark, outline)
	p.at(-1, -2, 0, 0.92).fill(m.lean, outline)
	p.fill(gloss, line(4, -50, -8, -42, -22, -20, -20)...)
	marble(p.at(-22, 4, 0, 1), m, 5, 20, 11)
}

func marrowBone(p pen, m meat) {
	pair(func(p pen, m meat) {
		knuckle(p.at(0, 0, 0, 1.6), 32)
		knuckle(p.at(0, 0, 180, 1.6), 32)
		p.solid(m.lean, blob(-36, -10, -10, -22, 30, -16, 38, 8, 10, 20, -30, 16))
		marble(p, m, 5, 22, 9)
	})(p, m)
}

func bird(p pen, m meat) {
	p = p.at(0, -4, 0, 1)
	sides := []float64{-1, 1}
	for _, side := range sides {
		p.solid(m.dark, line(13, side*28, -26, side*54, -30, side*50, -4)...)
	}
	p.solid(m.lean, blob(0, -56, 40, -40, 44, 10, 18, 48, -18, 48, -44, 10, -40, -40))
	p.fill(m.dark, line(1.5, 0, -36, 0, 22)...)
	p.fill(gloss, line(4, -26, -12, -26, -30, -12, -38)...)
	for _, side := range sides {
		joint(p.at(side*25, 28, 90+side*28, 0.55), m)
	}
}

func breast(p pen, m meat) {
	outline := blob(-66, 0, -48, -34, 10, -28, 72, 2, 66, 12, 10, 24, -48, 32)
	p.solid(m.dark, outline)
	p.at(-1, -2, 0, 0.91).fill(m.lean, outline)
	p.fill(gloss, line(4, -48, -6, -36, -20, -6, -17)...)
	for x := -24.0; x < 20; x += 18 {
		p.fill(m.dark, line(1.8, x+7, -7, x, 11)...)
	}
}

func kidney(p pen, m meat) {
	outline := blob(-62, 6, -44, -30, 44, -30, 62, 6, 40, 36, 6, 12, -6, 12, -40, 36)
	p.solid(m.dark, outline)
	p.at(-1, -2, 0, 0.91).fill(m.lean, outline)
	p.fill(gloss, line(4, -42, -2, -30, -17, 4, -19)...)
	p.fill(m.fat, oval(0, 12, 8, 4))
}

func cube(p pen, m meat) {
	p.solid(m.dark, box(15, 14, 3.5))
	p.at(-1, -1, 0, 1).fill(m.lean, box(13.5, 12, 3))
	p.fill(m.fat, line(2.8, -12, -5, -3, -5+p.about(4), 4, -5+p.about(4), 10, -5)...)
	p.fill(m.fat, line(1.2, -9, 5, 0, 4+p.about(3), 7, 4)...)
}

func ball(p pen, m meat) {
	p.solid(m.dark, oval(0, 0, 18, 18))
	p.fill(m.lean, oval(-1, -1, 16, 16))
	for range 9 {
		p.fill(m.fat, oval(p.about(10), p.about(10), 1.3, 1))
	}
}

func round(p pen, m meat) {
	p.solid(m.fat, oval(0, 0, 19, 18))
	p.fill(m.lean, oval(0, 0, 16, 15))
	for degrees := 0.0; degrees < 360; degrees += 72 {
		p.at(0, 0, degrees, 1).fill(m.fat, line(1.3, 0, 0, 9, 2, 15, 0)...)
	}
	p.fill(ivory, oval(0, 0, 7, 7))
	p.fill(m.dark, oval(0, 0, 3, 3))
}

func hoop(p pen, m meat) {
	p.solid(m.lean, oval(0, 0, 17, 15))
	p.fill(m.fat, oval(0, 0, 11, 9))
	p.fill(m.dark, oval(0, 0, 7, 5))
}

func slice(p pen, m meat) {
	outline := blob(0, -44, 22, -26, 22, 24, 2, 44, -20, 26, -22, -24)
	p.solid(m.dark, outline)
	p.at(0, 0, 0, 0.9).fill(m.lean, outline)
	marble(p, m, 9, 11, 28)
}

func roll(p pen, m meat) {
	p.solid(m.lean, line(20, 0, -30, 0, 30)...)
	for y := -28.0; y < 20; y += 13 {
		p.fill(m.fat, line(3+p.about(1), -8, y+4, 0, y+p.about(3), 8, y-3)...)
	}
	p.fill(m.fat, oval(0, 31, 10, 9.5))
	p.fill(m.lean, oval(0, 31, 7.5, 7))
	p.fill(m.dark, oval(0, 31, 4.5, 4))
}

func sausage(p pen, m meat) {
	p.fill(ivory, line(1.6, -4, -54, 6, 0, -4, 54)...)
	p.solid(m.lean, line(19, -3, -38, 9, 0, -3, 38)...)
	for y := -34.0; y < 36; y += 6 {
		p.fill(m.fat, oval(3-y*y/240+p.about(5), y, 1.6, 1.2))
	}
	p.fill(gloss, line(2.4, -6, -32, -1, -16, -1, -2)...)
}

func skewer(p pen, m meat) {
	p.solid(ivory, line(2.4, 0, -54, 0, 56)...)
	for y := -34.0; y < 30; y += 19 {
		cube(p.at(0, y, p.about(18), 0.66), m)
	}
}
