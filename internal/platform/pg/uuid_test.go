package pg_test

import (
	"slices"
	"testing"

	"github.com/google/uuid"

	"larder/internal/dev/pgtest"
)

func TestAnArrayOfIDsArrivesAsItIs(t *testing.T) {
	t.Parallel()
	pool := connect(t, pgtest.New(t))
	id := uuid.New()
	for want, ids := range map[string][]uuid.UUID{
		"null": nil,
		"{}":   {},
		"{" + id.String() + "," + uuid.Nil.String() + "}": {id, uuid.Nil},
	} {
		var text string
		var back []uuid.UUID
		err := pool.QueryRow(t.Context(), "SELECT coalesce($1::uuid[]::text, 'null'), $1", ids).Scan(&text, &back)
		if err != nil || text != want || !slices.Equal(back, ids) {
			t.Errorf("%v arrived as %s and came back as %v: %v", ids, text, back, err)
		}
	}
}
