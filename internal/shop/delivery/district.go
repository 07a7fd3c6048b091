package delivery

import (
	"slices"
	"strings"

	"larder/db"
	"larder/internal/platform/hanzi"
	"larder/internal/platform/rows"
	"larder/internal/shop"
)

var (
	// municipalities are provinces that are one city.
	municipalities = []string{"北京", "天津", "上海", "重庆", "香港", "澳门"}

	// cityPlaceholders stand in an address picker's column of cities where there is no such level.
	cityPlaceholders = []string{
		"", "市辖区", "市辖县", "县", "区", "城区", "郊县", "直辖市", "直辖区", "直辖县", "直辖县级", "省直辖", "省直辖县",
	}

	// placeSuffixes end the names of places, and people often leave them out.
	placeSuffixes = []string{"", "市", "区", "新区", "县", "林区", "地区", "自治州", "自治县", "盟", "旗", "特别行政区"}
)

// A locality is a city and a district of it, both folded. Either may be empty.
type locality struct{ city, district string }

// coversDistrict is [covers] for a zone that is a city, or some of its districts.
func coversDistrict(zone db.DeliveryZone, to db.UserAddress) (covered bool, unknown *shop.Refusal) {
	city := hanzi.Fold(*zone.City)
	districts := rows.Map(zone.Districts, hanzi.Fold)
	readings := localities(to)
	for _, reading := range readings {
		switch {
		case !isSamePlace(city, reading.city):
			continue
		case len(districts) == 0:
			return true, nil
		case reading.district == "":
			unknown = errNoDistrict
		case slices.ContainsFunc(districts, func(district string) bool { return isSamePlace(district, reading.district) }):
			return true, nil
		}
	}
	if !slices.ContainsFunc(readings, func(l locality) bool { return !isCityPlaceholder(l.city) }) {
		return false, errNoDistrict
	}
	return false, unknown
}

// localities returns the ways to read an address. Address pickers have three columns, which not every place fits:
//
//	上海市 / 市辖区 / 徐汇区, 上海市 / 上海城区 / 徐汇区, 重庆市 / 县 / 奉节县, 上海市 / - / 徐汇区, 上海市 / 徐汇区 / -
//	湖北省 / 省直辖县级行政区划 / 仙桃市, 江苏省 / 苏州市 / 昆山市
func localities(a db.UserAddress) []locality {
	fold := func(name *string) string { return hanzi.Fold(rows.Or(name, "")) }
	province, city, district := fold(a.Province), fold(a.City), fold(a.District)
	readings := []locality{{city, district}}

	isMunicipality := slices.ContainsFunc(municipalities, func(name string) bool { return isSamePlace(name, province) })
	switch {
	case isMunicipality && (isSamePlace(city, province) || isCityPlaceholder(withoutProvince(city, province))):
		return append(readings, locality{province, district})
	case isMunicipality && !strings.HasSuffix(city, "市"):
		return append(readings, locality{province, city})
	case strings.HasSuffix(district, "市"):
		return append(readings, locality{city: district})
	case isCityPlaceholder(city) && city != "" && city != "市辖区":
		// A county that its province governs directly. The city column must say so:
		// otherwise the district 朝阳区 would pass for the city of 朝阳.
		return append(readings, locality{city: district})
	}
	return readings
}

// withoutProvince returns 城区 for 上海城区 and 上海市城区.
func withoutProvince(city, province string) string {
	city = strings.TrimPrefix(city, province)
	return strings.TrimPrefix(city, strings.TrimSuffix(province, "市"))
}

func isCityPlaceholder(folded string) bool {
	return slices.Contains(cityPlaceholders, folded) || strings.Contains(folded, "直辖县级行政")
}

// isSamePlace takes 上海 for 上海市 and 浦东 for 浦东新区, but not 长治县 for 长治区. Both are folded.
func isSamePlace(a, b string) bool {
	if a == "" || b == "" {
		return false
	}
	return slices.ContainsFunc(placeSuffixes, func(suffix string) bool { return a+suffix == b || a == b+suffix })
}
