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
func (s *Service) Filter(typedPhone, nickname *string) (f db.UserCountParams, err error) {
	if nickname != nil {
		f.Nickname = new(hanzi.Pattern(*nickname, maxNickname))
		f.AllOf, f.OneOf = indexTerms(*nickname)
	}
	if typedPhone == nil {
		return f, nil
	}
	if number, isWhole := phone.Parse(*typedPhone); isWhole {
		f.PhoneHashes = s.env.Keys.Hashes(number)
		return f, nil
	}
	tail, isTail := phone.ParseTail(*typedPhone)
	if !isTail {
		return f, shop.ErrBadPhoneSearch.At("phone")
	}
	f.TailHashes = s.env.Keys.Hashes(tail)
	return f, nil
}

// indexTerms returns the characters that every matching nickname has, and the forms of one that can be written in several ways.
func indexTerms(typed string) (allOf string, oneOf []string) {
	var all []rune
	oneOf = []string{}
	for _, r := range typed {
		switch spellings := hanzi.Spellings(r); {
		case len(spellings) == 1 || r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)):
			all = append(all, r)
		case hanzi.Is(r):
			oneOf = spellings
		}
	}
	return string(all[:min(len(all), maxNickname)]), oneOf
}
