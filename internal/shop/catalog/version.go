package catalog

import (
	"context"
	"time"

	"github.com/google/uuid"

	"larder/internal/platform/group"
	"larder/internal/platform/rows"
)

// NoLevel is the LevelFen of anyone who has no member level.
const NoLevel = -1

// A Version identifies the catalog as some shoppers see it. All who have the same version
// see the same catalog, apart from stock and sales.
type Version struct {
	// Number changes with each edit.
	Number int64
	// LevelFen is the spending at which their member level starts.
	LevelFen int64
}

// Version returns a session's present catalog version. The nil id, like a session that has ended, has the public one.
func (s *Service) Version(ctx context.Context, sessionID uuid.UUID) (Version, error) {
	return s.versions.Do(ctx, sessionID)
}

// readVersions serves all waiting requests with one statement.
// It starts after each of them arrived, so it misses no earlier edit.
func (s *Service) readVersions(sessionIDs []uuid.UUID) ([]group.Result[Version], error) {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	found, err := s.env.DB.CatalogVersions(ctx, sessionIDs)
	return rows.Map(found.LevelFens, func(fen int64) group.Result[Version] {
		return group.Result[Version]{Value: Version{Number: found.Edition, LevelFen: fen}}
	}), err
}
