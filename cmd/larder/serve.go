package main

import (
	"context"
	"fmt"
	"net"
	"os"
	"time"

	"golang.org/x/sync/errgroup"

	"larder/internal/app"
	"larder/internal/config"
	"larder/internal/ops/reporting"
	"larder/internal/ops/secret"
	"larder/internal/platform/heap"
	"larder/server"
	"larder/worker"
)

// No statement outlives the longest request, or the longest job, even if its process is gone.
const (
	serveStatementTimeout  = 30 * time.Second
	workerStatementTimeout = 10 * time.Minute
)

type serveCommand struct{}

func (serveCommand) Run(ctx context.Context) error {
	heap.Pace()
	return withApp(ctx, serveStatementTimeout, func(ctx context.Context, a *app.App) error {
		s, err := server.New(a)
		if err != nil {
			return err
		}
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", a.Settings.Listen)
		if err != nil {
			return fmt.Errorf("LARDER_LISTEN: %w", err)
		}
		a.Log.InfoContext(ctx, "serving", "address", listener.Addr().String())
		running, ctx := errgroup.WithContext(ctx)
		running.Go(func() error {
			a.Alerts.Watch(ctx)
			return nil
		})
		running.Go(func() error { return s.Serve(ctx, listener) })
		return running.Wait()
	})
}

type workerCommand struct{}

func (workerCommand) Run(ctx context.Context) error {
	return withApp(ctx, workerStatementTimeout, func(ctx context.Context, a *app.App) error {
		// The time zone may have changed since "larder migrate" ran, or that may have run without it.
		if _, err := reporting.Install(ctx, a.Pool, a.Zone); err != nil {
			a.Log.WarnContext(ctx, `the reporting views may be out of date; run "larder migrate"`, "error", err)
		}
		a.Log.InfoContext(ctx, "working")
		worker.New(a).Run(ctx)
		return nil
	})
}

// withApp runs one of the two production processes, with its metrics beside it.
func withApp(ctx context.Context, statementTimeout time.Duration, run func(context.Context, *app.App) error) error {
	settings, err := config.Load(os.Getenv)
	if err != nil {
		return err
	}
	options := appOptions(settings)
	options.StatementTimeout = statementTimeout
	a, err := app.Open(ctx, settings, options)
	if err != nil {
		return err
	}
	defer a.Close()
	a.LogWhatIsNotSetUp(ctx)

	running, ctx := errgroup.WithContext(ctx)
	if settings.MetricsListen != "" {
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", settings.MetricsListen)
		if err != nil {
			return fmt.Errorf("LARDER_METRICS_LISTEN: %w", err)
		}
		a.Log.InfoContext(ctx, "serving metrics", "address", listener.Addr().String())
		running.Go(func() error { return server.ServeMetrics(ctx, a, listener) })
	}
	running.Go(func() error {
		a.Database.Watch(ctx)
		return nil
	})
	running.Go(func() error {
		secret.KeepRegistered(ctx, a.Env)
		return nil
	})
	running.Go(func() error { return a.Journal.Watch(ctx) })
	running.Go(func() error { return run(ctx, a) })
	return running.Wait()
}
