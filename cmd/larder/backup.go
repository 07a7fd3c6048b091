package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"larder/internal/app"
	"larder/internal/config"
	"larder/internal/ops/backup"
)

type backupCommand struct {
	List bool `help:"Only list the backups in storage, newest first."`
}

func (c backupCommand) Run(ctx context.Context) error {
	if c.List {
		return listBackups(ctx)
	}
	backups, err := openBackups(os.Getenv, config.Database, config.Storage, config.MaybeSecret)
	if err != nil {
		return err
	}
	manifest, err := backups.Dump(ctx)
	if err != nil {
		return err
	}
	fmt.Printf("Made the backup %s.\n", describeBackup(manifest))
	files, err := backups.CopyFiles(ctx)
	if err != nil {
		return fmt.Errorf("copy the uploaded files: %w", err)
	}
	fmt.Printf("Uploaded files: %d. Copied now: %d.\n", files.All, files.Done)
	warnOfLostFiles(files)
	return backups.Prune(ctx)
}

func listBackups(ctx context.Context) error {
	backups, err := openBackups(os.Getenv, config.Storage)
	if err != nil {
		return err
	}
	for _, kind := range []backup.Kind{backup.Dumps, backup.BaseBackups} {
		names, err := backups.Names(ctx, kind)
		if err != nil {
			return err
		}
		for _, name := range names {
			manifest, err := backups.Manifest(ctx, kind, name)
			if err != nil {
				fmt.Println(err)
				continue
			}
			fmt.Println(kind, describeBackup(manifest))
		}
	}
	return nil
}

type restoreCommand struct {
	Name string `arg:"" optional:"" help:"One from \"larder backup --list\"; the latest if left out."`
}

func (c restoreCommand) Run(ctx context.Context) error {
	backups, err := openBackups(os.Getenv, config.Database, config.Storage, config.MaybeSecret)
	if err != nil {
		return err
	}
	restored, err := backups.Restore(ctx, c.Name)
	if err != nil {
		return err
	}
	fmt.Printf("Restored the backup %s.\n", describeBackup(restored.Manifest))
	if restored.Unfinished != nil {
		fmt.Fprintln(os.Stderr, "Warning:", restored.Unfinished)
		fmt.Println(`Run "larder migrate" and "larder check". ` +
			"The shop repeats later recalls and closures before it opens, and a worker puts files back.")
		return nil //nolint:nilerr // the database is restored, and the shop does the rest before it opens
	}
	fmt.Printf("Later recalls, closures and changes of access repeated: %d. "+
		"Files put back: %d. All sessions have ended.\n",
		restored.Replayed, restored.Files.Done)
	warnOfLostFiles(restored.Files)
	fmt.Println(`Run "larder check" before the shop starts.`)
	return nil
}

func warnOfLostFiles(files backup.FileReport) {
	if len(files.Lost) > 0 {
		fmt.Fprintf(os.Stderr, "Warning: files that are in neither storage nor the backups: %d, such as %s\n",
			len(files.Lost), files.Lost[0])
	}
}

type drillCommand restoreCommand

func (c drillCommand) Run(ctx context.Context) error {
	backups, err := openBackups(os.Getenv, config.Database, config.Storage, config.Secret)
	if err != nil {
		return err
	}
	report, err := backups.Drill(ctx, c.Name)
	if err != nil {
		return err
	}
	fmt.Printf("Restored the backup %s in %.1f s.\n", describeBackup(report.Backup), report.Restored.Seconds())
	fmt.Printf("Orders: %d. Sealed values opened: %d. Files compared, and their copies decrypted: %d. "+
		"A new order was placed, and the books balance.\n",
		report.Orders, report.Sealed, report.Files)
	fmt.Printf("The drill passed in %.1f s.\n", report.Total.Seconds())
	return nil
}

func openBackups(getenv func(string) string, parts ...config.Part) (app.Backups, error) {
	settings, err := config.LoadParts(getenv, parts...)
	if err != nil {
		return app.Backups{}, err
	}
	return app.OpenBackups(settings, appOptions(settings))
}

func describeBackup(manifest backup.Manifest) string {
	startedAt := manifest.StartedAt.Local().Format(time.RFC3339)
	return fmt.Sprintf("%s (%s, %.1f MB)", manifest.Name, startedAt, float64(manifest.Bytes)/1e6)
}
