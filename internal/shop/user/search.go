package user

import (
	"unicode"
	"unicode/utf8"

	"larder/db"
	"larder/internal/platform/hanzi"
	"larder/internal/platform/phone"
	"larder/internal/shop"
)

// Filter returns the terms that find customers by a whole phone number and any part of a nickname. Either may be nil.
func (s *Service) Filter(typedPhone, nickname *string) (filter db.UserCountParams, err error) {
	if nickname != nil {
		filter.Nickname = new(hanzi.Pattern(*nickname, maxNickname))
		filter.AllOf, filter.OneOf = indexTerms(*nickname)
	}
	if typedPhone == nil {
		return filter, nil
	}
	if number, isWhole := phone.Parse(*typedPhone); isWhole {
		filter.PhoneHashes = s.env.Keys.Hashes(number)
		return filter, nil
	}
	tail, isTail := phone.ParseTail(*typedPhone)
	if !isTail {
		return filter, shop.ErrBadPhoneSearch.At("phone")
	}
	filter.TailHashes = s.env.Keys.Hashes(tail)
	return filter, nil
}

// indexTerms returns the characters that every matching nickname has, and the forms of one that can be written in
// several ways.
func indexTerms(typed string) (allOf string, oneOf []string) {
	var all []rune
	oneOf = []string{}
	for _, r := range typed {
		spellings := hanzi.Spellings(r)
		isASCIIAlphanumeric := r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r))
		switch {
		case len(spellings) == 1 || isASCIIAlphanumeric:
			all = append(all, r)
		case hanzi.Is(r):
			oneOf = spellings
		}
	}
	return string(all[:min(len(all), maxNickname)]), oneOf
}
