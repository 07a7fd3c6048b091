package exec

import (
	"io"

	"github.com/99designs/gqlgen/graphql"
)

// An object has the values of the fields that were selected of one row. It takes the place of gqlgen's FieldSet,
// which copies every field as it writes, to look for an alias that comes twice. That can happen only with an interface
// or a union, and the schema has none.
type object struct {
	fields []graphql.CollectedField
	Values []graphql.Marshaler
	// Invalids counts the fields that are null and must not be.
	Invalids int
}

func newObject(fields []graphql.CollectedField) *object {
	return &object{fields: fields, Values: make([]graphql.Marshaler, len(fields))}
}

// MarshalGQL writes the object. An alias needs no escaping, since it has only letters, digits and underscores.
func (o *object) MarshalGQL(w io.Writer) {
	writeText(w, "{")
	for i, value := range o.Values {
		if i > 0 {
			writeText(w, ",")
		}
		writeText(w, `"`)
		writeText(w, o.fields[i].Alias)
		writeText(w, `":`)
		value.MarshalGQL(w)
	}
	writeText(w, "}")
}

func writeText(w io.Writer, text string) {
	_, _ = io.WriteString(w, text) // it is a buffer, which cannot fail
}
