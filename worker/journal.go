package worker

import (
	"context"
	"time"

	"larder/internal/app"
)

// journal keeps the journal in storage up to date, once a minute. It does not wait
// behind a long backup, and it runs even if backups are left to something else.
type journal struct {
	app *app.App
	due time.Time
}

func (j *journal) advance(ctx context.Context) error {
	if j.app.Now().Before(j.due) {
		return nil
	}
	j.due = j.app.Now().Add(time.Minute)
	err := j.app.Journal.Sync(ctx)
	if err != nil && ctx.Err() == nil {
		j.app.Log.WarnContext(ctx, "the journal in storage is not up to date", "error", err)
	}
	return nil
}
