package drawing

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"

	"golang.org/x/image/vector"
)

type point struct{ x, y float64 }

// A pen draws in coordinates of its own. At first the picture runs from -100 to 100, with y downwards.
type pen struct {
	*rand.Rand
	picture      *image.RGBA
	origin       point
	scale, angle float64
}

// at returns a pen whose origin is moved, and which is turned clockwise by some degrees and scaled.
func (p pen) at(x, y, degrees, scale float64) pen {
	p.origin = p.place(point{x, y})
	p.angle += degrees * math.Pi / 180
	p.scale *= scale
	return p
}

func (p pen) place(q point) point {
	sin, cos := math.Sincos(p.angle)
	return point{p.origin.x + p.scale*(q.x*cos-q.y*sin), p.origin.y + p.scale*(q.x*sin+q.y*cos)}
}

// about returns a random number between -spread and spread.
func (p pen) about(spread float64) float64 { return spread * (2*p.Float64() - 1) }

// fill paints the union of polygons that wind the same way.
func (p pen) fill(c color.Color, polygons ...[]point) {
	var bounds image.Rectangle
	for _, polygon := range polygons {
		for _, q := range polygon {
			q = p.place(q)
			bounds = bounds.Union(image.Rect(int(q.x)-1, int(q.y)-1, int(q.x)+2, int(q.y)+2))
		}
	}
	bounds = bounds.Intersect(p.picture.Rect)
	r := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	for _, polygon := range polygons {
		step := r.MoveTo
		for _, q := range polygon {
			q = p.place(q)
			step(float32(q.x)-float32(bounds.Min.X), float32(q.y)-float32(bounds.Min.Y))
			step = r.LineTo
		}
		r.ClosePath()
	}
	r.Draw(p.picture, bounds, image.NewUniform(c), image.Point{})
}

// solid is fill with a shadow. Light falls from the upper left, however the pen is turned.
func (p pen) solid(c color.Color, polygons ...[]point) {
	behind := p
	behind.origin = point{p.origin.x + size/160, p.origin.y + size/110}
	behind.fill(shadow, polygons...)
	p.fill(c, polygons...)
}

func oval(x, y, rx, ry float64) []point {
	polygon := make([]point, 16+2*int(max(rx, ry)))
	for i := range polygon {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(polygon)))
		polygon[i] = point{x + rx*cos, y + ry*sin}
	}
	return polygon
}

// blob returns the polygon through x, y, x, y…, with its corners worn smooth.
func blob(xy ...float64) []point {
	polygon := points(xy)
	for range 4 {
		polygon = cutCorners(append(polygon, polygon[0]))
	}
	return polygon
}

// box returns a rectangle around the origin, with corners of about radius r.
func box(rx, ry, r float64) []point {
	r *= 2
	return blob(
		-rx, -ry+r, -rx, -ry, -rx+r, -ry, // upper left
		rx-r, -ry, rx, -ry, rx, -ry+r, // upper right
		rx, ry-r, rx, ry, rx-r, ry, // lower right
		-rx+r, ry, -rx, ry, -rx, ry-r, // lower left
	)
}

// line returns a smooth stroke with round ends, from the first of x, y, x, y… to the last.
func line(width float64, xy ...float64) (polygons [][]point) {
	path := points(xy)
	for range 3 {
		path = append(append([]point{path[0]}, cutCorners(path)...), path[len(path)-1])
	}
	r := width / 2
	for i, b := range path {
		a := path[max(i-1, 0)]
		sin, cos := math.Sincos(math.Atan2(b.y-a.y, b.x-a.x))
		dx, dy := r*sin, -r*cos
		segment := []point{{a.x + dx, a.y + dy}, {b.x + dx, b.y + dy}, {b.x - dx, b.y - dy}, {a.x - dx, a.y - dy}}
		polygons = append(polygons, oval(b.x, b.y, r, r), segment)
	}
	return polygons
}

func points(xy []float64) (path []point) {
	for i := 0; i < len(xy); i += 2 {
		path = append(path, point{xy[i], xy[i+1]})
	}
	return path
}

// cutCorners is one round of Chaikin's smoothing.
func cutCorners(path []point) (cut []point) {
	for i, b := range path[1:] {
		a := path[i]
		cut = append(cut, point{(3*a.x + b.x) / 4, (3*a.y + b.y) / 4}, point{(a.x + 3*b.x) / 4, (a.y + 3*b.y) / 4})
	}
	return cut
}
