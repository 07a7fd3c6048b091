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
	Recover walRecoverCommand `cmd:"" help:"${recover_help}"`
}

// walStorage is for the commands that run under PostgreSQL's account, which has none of the shop's settings.
type walStorage struct {
	StorageFile string `placeholder:"FILE" help:"${storage_file_help}"`
}

// open returns the backups and their storage URL, which comes from StorageFile or else from the
// environment. Of the other settings it reads only the secrets, and those only if parts asks for them.
func (s walStorage) open(parts ...config.Part) (backups app.Backups, url string, err error) {
	url = cmp.Or(os.Getenv("LARDER_BACKUP_URL"), os.Getenv("LARDER_STORAGE_URL"))
	if s.StorageFile != "" {
		text, err := os.ReadFile(s.StorageFile)
		if err != nil {
			return backups, "", err
		}
		url = strings.TrimSpace(string(text))
	}
	settings := map[string]string{
		"LARDER_STORAGE_URL":  url,
		"LARDER_SECRET":       os.Getenv("LARDER_SECRET"),
		"LARDER_SPARE_SECRET": os.Getenv("LARDER_SPARE_SECRET"),
	}
	getenv := func(name string) string { return settings[name] }
	backups, err = openBackups(getenv, append(parts, config.NamedStorage)...)
	return backups, url, err
}

type walPushCommand struct {
	walStorage
	Path string `arg:"" help:"%p"`
}

func (c walPushCommand) Run(ctx context.Context) error {
	backups, _, err := c.open()
	if err != nil {
		return err
	}
	return backups.PushWAL(ctx, ".", c.Path)
}

type walFetchCommand struct {
	walStorage
	Name     string `arg:"" help:"%f"`
	Path     string `arg:"" help:"%p"`
	Timeline uint   `placeholder:"N" help:"The recovery's target timeline; the latest if left out."`
	KeyFile  string `placeholder:"FILE" help:"${key_file_help}"`
}

// stopsRecovery is an exit code that PostgreSQL treats as fatal. It treats any code
// up to 125 as the end of the archive, and would open with orders missing.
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
	backups, _, err := c.open(config.MaybeSecret)
	if err != nil {
		return err
	}
	if c.KeyFile != "" {
		text, err := os.ReadFile(c.KeyFile)
		if err != nil {
			return err
		}
		backups.Keys, err = keyring.ParseBackupKeys(string(text))
		if err != nil {
			return fmt.Errorf("%s: %w", c.KeyFile, err)
		}
	}
	return backups.FetchWAL(ctx, ".", c.Name, c.Path, c.Timeline)
}

type walBaseCommand struct{}

func (walBaseCommand) Run(ctx context.Context) error {
	backups, err := openBackups(os.Getenv, config.Database, config.Storage, config.MaybeSecret)
	if err != nil {
		return err
	}
	manifest, err := backups.BaseBackup(ctx)
	if err != nil {
		return err
	}
	fmt.Printf("Made the base backup %s.\n", describeBackup(manifest))
	return nil
}

type walRecoverCommand struct {
	walStorage
	Dir      string    `arg:"" help:"A new or empty folder."`
	To       time.Time `placeholder:"TIME" help:"${recover_to_help}"`
	Base     string    `placeholder:"NAME" help:"${recover_base_help}"`
	Timeline uint      `placeholder:"N" help:"${recover_timeline_help}"`
	Copy     bool      `help:"The shop stays where it is: keep this server from archiving."`
}

func (c walRecoverCommand) Run(ctx context.Context) error {
	backups, url, err := c.open(config.MaybeSecret)
	if err != nil {
		return err
	}
	program, err := os.Executable()
	if err != nil {
		return err
	}
	manifest, err := backups.Recover(ctx, backup.Recovery{
		Dir:        c.Dir,
		Until:      c.To,
		Base:       c.Base,
		Timeline:   c.Timeline,
		Copy:       c.Copy,
		Program:    program,
		StorageURL: url,
	})
	if err != nil {
		return err
	}
	fmt.Printf("Unpacked the base backup %s. Start PostgreSQL in %s: it replays the archive, and then takes writes.\n",
		describeBackup(manifest), c.Dir)
	return nil
}
