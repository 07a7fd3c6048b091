package worker

import (
	"context"
	"errors"
	"time"

	"larder/internal/app"
	"larder/internal/shop/backup"
)

// backups runs the jobs that are due one after another, and looks for them once a minute.
type backups struct {
	app  *app.App
	jobs []backup.Job
	due  time.Time
}

func newBackups(a *app.App) *backups {
	const retry = 30 * time.Minute
	b, night := a.Backups, dailyAt(4)
	return &backups{app: a, jobs: []backup.Job{
		{Name: backup.DumpJob, Next: night, Retry: retry, Run: func(ctx context.Context) error {
			_, err := b.Dump(ctx)
			return err
		}},
		{Name: backup.BaseJob, Next: night, Retry: retry, Run: func(ctx context.Context) error {
			if _, err := b.Base(ctx); !errors.Is(err, backup.ErrNotArchiving) {
				return err
			}
			return nil
		}},
		{Name: "inventory", Next: night, Retry: retry, Run: func(ctx context.Context) error {
			_, err := b.Inventory(ctx)
			return err
		}},
		{Name: "prune", Next: night, Retry: retry, Run: b.Prune},
		{Name: backup.DrillJob, Next: monthlyAt(5), Retry: 24 * time.Hour, Run: func(ctx context.Context) error {
			if _, err := b.Drill(ctx, ""); !errors.Is(err, backup.ErrNone) {
				return err
			}
			return backup.ErrNotYet
		}},
	}}
}

// monthlyAt is at an hour of each month's first day.
func monthlyAt(hour int) func(time.Time) time.Time {
	return func(now time.Time) time.Time {
		return time.Date(now.Year(), now.Month()+1, 1, hour, 0, 0, 0, now.Location())
	}
}

func (b *backups) advance(ctx context.Context) error {
	if !b.app.Settings.Backups || b.app.Now().Before(b.due) {
		return nil
	}
	for _, job := range b.jobs {
		if err := job.RunIfDue(ctx, b.app.Env); err != nil {
			return err
		}
	}
	b.due = b.app.Now().Add(time.Minute)
	return nil
}
