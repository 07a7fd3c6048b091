package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"larder/internal/app"
	"larder/internal/config"
	"larder/internal/ops/backup"
	"larder/internal/platform/keyring"
)

type walCommands struct {
	Push    walPushCommand    `cmd:"" help:"Archive a WAL file. For PostgreSQL's archive_command."`
	Fetch   walFetchCommand   `cmd:"" help:"Bring one back. For PostgreSQL's restore_command."`
	Base    walBaseCommand    `cmd:"" help:"Take a base backup now. The worker does each night."`
	Recover walRecoverCommand `cmd:"" help:"Make a data folder in which PostgreSQL replays the archive, up to a time or to its end."`
}

// walStorage is for the commands that run under PostgreSQL's account, which has none of the shop's settings.
type walStorage struct {
	StorageFile string `placeholder:"FILE" help:"A file that holds the value of LARDER_BACKUP_URL or, if that is not set, of LARDER_STORAGE_URL."`
}

// open takes nothing from the environment but the storage, if no file names it, and the other parts.
func (s walStorage) open(parts ...config.Part) (b app.Backups, url string, err error) {
	url = cmp.Or(os.Getenv("LARDER_BACKUP_URL"), os.Getenv("LARDER_STORAGE_URL"))
	if s.StorageFile != "" {
		text, err := os.ReadFile(s.StorageFile)
		if err != nil {
			return b, "", err
		}
		url = strings.TrimSpace(string(text))
	}
	settings := map[string]string{
		"LARDER_STORAGE_URL":  url,
		"LARDER_SECRET":       os.Getenv("LARDER_SECRET"),
		"LARDER_SPARE_SECRET": os.Getenv("LARDER_SPARE_SECRET"),
	}
	b, err = openBackups(func(name string) string { return settings[name] }, append(parts, config.NamedStorage)...)
	return b, url, err
}

type walPushCommand struct {
	walStorage
	Path string `arg:"" help:"%p"`
}

func (c walPushCommand) Run(ctx context.Context) error {
	b, _, err := c.open()
	if err != nil {
		return err
	}
	return b.PushWAL(ctx, ".", c.Path)
}

type walFetchCommand struct {
	walStorage
	Name     string `arg:"" help:"%f"`
	Path     string `arg:"" help:"%p"`
	Timeline uint   `placeholder:"N" help:"The recovery's target timeline; the latest if left out."`
	KeyFile  string `placeholder:"FILE" help:"What \"larder secret backup-key\" prints. Without it, the key comes from LARDER_SECRET."`
}

// stopsRecovery is an exit code that PostgreSQL takes for a fault. It takes any
// up to 125 for the end of the archive, and would open with orders missing.
const stopsRecovery = 200

func (c walFetchCommand) Run(ctx context.Context) error {
	err := c.fetch(ctx)
	if err != nil && !errors.Is(err, backup.ErrNotFound) {
		fmt.Fprintln(os.Stderr, "larder:", err)
		os.Exit(stopsRecovery)
	}
	return err
}

func (c walFetchCommand) fetch(ctx context.Context) error {
	b, _, err := c.open(config.MaybeSecret)
	if err != nil {
		return err
	}
	if c.KeyFile != "" {
		text, err := os.ReadFile(c.KeyFile)
		if err != nil {
			return err
		}
		if b.Keys, err = keyring.ParseBackupKeys(string(text)); err != nil {
			return fmt.Errorf("%s: %w", c.KeyFile, err)
		}
	}
	return b.FetchWAL(ctx, ".", c.Name, c.Path, c.Timeline)
}

type walBaseCommand struct{}

func (walBaseCommand) Run(ctx context.Context) error {
	b, err := openBackups(os.Getenv, config.Database, config.Storage, config.MaybeSecret)
	if err != nil {
		return err
	}
	m, err := b.BaseBackup(ctx)
	if err == nil {
		fmt.Printf("Made the base backup %s.\n", label(m))
	}
	return err
}

type walRecoverCommand struct {
	walStorage
	Dir      string    `arg:"" help:"A new or empty folder."`
	To       time.Time `placeholder:"TIME" help:"The last moment to keep, such as 2026-03-10T14:05:00+08:00; the archive's end if left out."`
	Base     string    `placeholder:"NAME" help:"The base backup to start from; the latest that is old enough if left out."`
	Timeline uint      `placeholder:"N" help:"The history to follow, after an earlier recovery has started another; the latest if left out."`
	Copy     bool      `help:"The shop stays where it is: keep this server from archiving."`
}

func (c walRecoverCommand) Run(ctx context.Context) error {
	b, url, err := c.open(config.MaybeSecret)
	if err != nil {
		return err
	}
	program, err := os.Executable()
	if err != nil {
		return err
	}
	m, err := b.Recover(ctx, backup.Recovery{Dir: c.Dir, Until: c.To, Base: c.Base, Timeline: c.Timeline, Copy: c.Copy, Program: program, StorageURL: url})
	if err == nil {
		fmt.Printf("Unpacked the base backup %s. Start PostgreSQL in %s: it replays the archive, and then takes writes.\n", label(m), c.Dir)
	}
	return err
}
