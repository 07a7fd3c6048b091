package delivery

import (
	"github.com/paulmach/orb"
	"github.com/paulmach/orb/geo"
	"github.com/paulmach/orb/planar"

	"larder/db"
	"larder/internal/platform/hanzi"
	"larder/internal/platform/rows"
	"larder/internal/shop"
)

const (
	maxRadiusMeters = 5_000_000
	maxCorners      = 200
	maxDistricts    = 100

	// minArea is about a square metre, in square degrees.
	minArea = 1e-10
)

var (
	errHalfCircle = shop.Refuse(shop.Invalid, "中心和半径须同时填写", "A circle needs both a centre and a radius.")
	errTwoShapes  = shop.Refuse(shop.Invalid,
		"圆形、多边形和区县只能选一种",
		"A zone is a circle, a polygon or districts: only one of them.",
	)
	errCorners = shop.Refuse(shop.Invalid,
		"多边形应有 3 到 %d 个顶点",
		"A polygon has from 3 to %d corners.",
	).With(maxCorners)
	errBadOutline = shop.Refuse(shop.Invalid,
		"多边形须围出一块区域，且边不能交叉",
		"A polygon must enclose an area, and its sides must not cross.",
	)
	errNoCity        = shop.Refuse(shop.Invalid, "请填写区县所在的城市", "Districts need their city.")
	errWhichCity     = shop.Refuse(shop.Invalid, "“%s”不是城市名，请填写如“上海市”", "%q is no city's name. Write one such as 上海市.")
	errManyDistricts = shop.Refuse(shop.Invalid, "最多 %d 个区县", "A zone has at most %d districts.").With(maxDistricts)
)

// An Area is a circle, a polygon, or all or part of a city. With none of them it is everywhere.
type Area struct {
	Center       *shop.Location
	RadiusMeters *int

	Polygon []shop.Location

	City *string
	// Districts is empty for the whole city.
	Districts []string
}

func (a Area) check(c *shop.Check) {
	isCircle := a.Center != nil || a.RadiusMeters != nil
	isPolygon := a.Polygon != nil
	c.Location(a.Center, "center")
	c.That((a.Center == nil) == (a.RadiusMeters == nil), errHalfCircle, "radiusMeters")
	c.OptionalInt(a.RadiusMeters, 1, maxRadiusMeters, "radiusMeters")

	if isPolygon && c.That(!isCircle, errTwoShapes, "polygon") {
		checkPolygon(c, a.Polygon)
	}

	if a.City == nil {
		c.That(len(a.Districts) == 0, errNoCity, "districts")
		return
	}
	c.That(!isCircle && !isPolygon, errTwoShapes, "city")
	if c.Text(*a.City, shop.MaxName, "city") {
		c.That(len(a.Districts) > 0 || !isCityPlaceholder(hanzi.Fold(*a.City)), errWhichCity.With(*a.City), "city")
	}
	if c.That(len(a.Districts) <= maxDistricts, errManyDistricts, "districts") {
		for i, district := range a.Districts {
			c.Text(district, shop.MaxName, "districts", i)
		}
	}
}

func checkPolygon(c *shop.Check, corners []shop.Location) {
	if !c.That(3 <= len(corners) && len(corners) <= maxCorners, errCorners, "polygon") {
		return
	}
	for i := range corners {
		if !c.Location(&corners[i], "polygon", i) {
			return
		}
	}
	ring := orb.Ring(rows.Map(corners, func(l shop.Location) orb.Point { return orb.Point{l.Lng, l.Lat} }))
	ring = append(ring, ring[0])
	c.That(planar.Area(orb.Polygon{ring}) >= minArea && !crossesItself(ring), errBadOutline, "polygon")
}

// crossesItself reports whether two sides of a closed ring pass through each other. Touching is not crossing.
func crossesItself(ring orb.Ring) bool {
	// straddles reports whether p and q lie on opposite sides of the line through a and b.
	straddles := func(a, b, p, q orb.Point) bool {
		return orb.Ring{a, b, p, a}.Orientation()*orb.Ring{a, b, q, a}.Orientation() < 0
	}
	for i := 1; i < len(ring); i++ {
		for j := i + 2; j < len(ring); j++ {
			a, b, p, q := ring[i-1], ring[i], ring[j-1], ring[j]
			if a != q && straddles(a, b, p, q) && straddles(p, q, a, b) {
				return true
			}
		}
	}
	return false
}

// covers reports whether an address lies in a zone. If the address lacks what it takes to tell,
// such as a location, unknown is a refusal that asks for it.
func covers(zone db.DeliveryZone, to db.UserAddress) (covered bool, unknown *shop.Refusal) {
	switch {
	case zone.City != nil:
		return coversDistrict(zone, to)
	case zone.RadiusMeters == nil && len(zone.CornerLats) == 0:
		return true, nil
	case to.Lat == nil:
		return false, errNoLocation
	}
	point := orb.Point{*to.Lng, *to.Lat}
	if zone.RadiusMeters != nil {
		return geo.DistanceHaversine(orb.Point{*zone.Lng, *zone.Lat}, point) <= float64(*zone.RadiusMeters), nil
	}
	ring := make(orb.Ring, len(zone.CornerLats))
	for i := range ring {
		ring[i] = orb.Point{zone.CornerLngs[i], zone.CornerLats[i]}
	}
	return planar.RingContains(ring, point), nil
}
