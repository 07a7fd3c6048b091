package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"larder/internal/app"
	"larder/internal/config"
	"larder/internal/ops/rotate"
	"larder/internal/platform/keyring"
)

type secretCommands struct {
	Rotate secretRotateCommand `cmd:"" help:"Seal anew under LARDER_SECRET all that is under LARDER_SPARE_SECRET. Safe while the shop is open, and to repeat."`

	BackupKey secretBackupKeyCommand `cmd:"" help:"Print the key with which the age tool decrypts backups. Guard it like the secret."`
}

type secretBackupKeyCommand struct{}

func (secretBackupKeyCommand) Run() error {
	settings, err := config.LoadParts(os.Getenv, config.Secret)
	if err != nil {
		return err
	}
	keys, err := keyring.New(settings.Secret, settings.SpareSecret)
	if err != nil {
		return err
	}
	fmt.Print(keyring.FormatBackupKeys(keys.BackupKeys()))
	return nil
}

type secretRotateCommand struct{}

func (secretRotateCommand) Run(ctx context.Context) error {
	settings, err := config.LoadParts(os.Getenv, config.Database, config.Secret)
	if err != nil {
		return err
	}
	env, err := app.OpenEnv(ctx, settings, options(settings))
	if err != nil {
		return err
	}
	defer env.Close()
	if env.Keys, err = keyring.New(settings.Secret, settings.SpareSecret); err != nil {
		return err
	}

	shown := time.Now()
	resealed, err := rotate.Run(ctx, env, func(resealed int) {
		if time.Since(shown) > 5*time.Second {
			shown = time.Now()
			fmt.Fprintf(os.Stderr, "Sealed anew so far: %d.\n", resealed)
		}
	})
	if err != nil {
		return err
	}
	fingerprints := env.Keys.Fingerprints()
	fmt.Printf("Values sealed anew: %d. The database now needs only the secret %s; backups from before now need %s.\n", resealed, fingerprints[0], fingerprints[1])
	return nil
}
