package server

import (
	"bytes"
	"encoding/json"
	"errors"
)

// maxValues bounds the memory of decoded JSON, in which three bytes of text can become three hundred.
const maxValues = 20_000

var errTooManyValues = errors.New("too many JSON values")

// decode keeps numbers as they were written, so that no amount passes through a float.
func decode(text []byte, into any) error {
	if hasTooManyValues(text) {
		return errTooManyValues
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	return decoder.Decode(into)
}

// hasTooManyValues counts the brackets and commas outside strings, one of which comes before each value.
func hasTooManyValues(text []byte) bool {
	if len(text) <= maxValues {
		return false
	}
	values, inString := 0, false
	for i := 0; i < len(text) && values <= maxValues; i++ {
		switch c := text[i]; {
		case c == '"':
			inString = !inString
		case c == '\\':
			i++
		case !inString && (c == ',' || c == '[' || c == '{'):
			values++
		}
	}
	return values > maxValues
}
