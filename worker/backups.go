package worker

import (
	"context"
	"errors"
	"time"

	"larder/internal/app"
	"larder/internal/ops/backup"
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
			if _, err := b.BaseBackup(ctx); !errors.Is(err, backup.ErrNotArchiving) {
				return err
			}
			return nil
		}},
		{Name: backup.FilesJob, Next: night, Retry: retry, Run: func(ctx context.Context) error { return keepFiles(ctx, a) }},
		{Name: backup.PruneJob, Next: night, Retry: retry, Run: func(ctx context.Context) error {
			return errors.Join(b.Prune(ctx), b.Store.RemoveParts(ctx))
		}},
		{Name: backup.DrillJob, Next: monthlyAt(5), Retry: 24 * time.Hour, Run: func(ctx context.Context) error {
			if _, err := b.Drill(ctx, ""); !errors.Is(err, backup.ErrNotFound) {
				return err
			}
			return backup.ErrNotYet
		}},
	}}
}

// keepFiles puts back the uploaded files that storage has lost, and copies those that are new.
func keepFiles(ctx context.Context, a *app.App) error {
	restored, err := a.Backups.RestoreFiles(ctx, a.Pool)
	if err != nil {
		return err
	}
	if restored.Done > 0 {
		a.Log.WarnContext(ctx, "missing files were put back from their copies", "files", restored.Done)
	}
	copied, err := a.Backups.CopyFiles(ctx)
	if err != nil {
		return err
	}
	if len(copied.Lost) > 0 {
		a.Log.WarnContext(ctx, "storage lacks files of which there is no copy", "files", len(copied.Lost), "example", copied.Lost[0])
	}
	return nil
}

// monthlyAt is at an hour of each month's first day.
func monthlyAt(hour int) func(time.Time) time.Time {
	return func(now time.Time) time.Time {
		return time.Date(now.Year(), now.Month()+1, 1, hour, 0, 0, 0, now.Location())
	}
}

func (b *backups) advance(ctx context.Context) error {
	// A longer wait was set before the clock was put back.
	if wait := b.due.Sub(b.app.Now()); !b.app.Settings.Backups || wait > 0 && wait <= time.Minute {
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
