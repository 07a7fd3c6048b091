package shoptest

import (
	"maps"
	"os"
	"testing"

	"github.com/jackc/pgx/v5"

	"larder/internal/app"
	"larder/internal/config"
)

// PostgresBin returns the setting that leads to the programs of the tests' own PostgreSQL.
func PostgresBin(t testing.TB) Settings {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), os.Getenv("LARDER_TEST_DATABASE_URL"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.Close(t.Context()) }() // it has only read
	var dir string
	if err := conn.QueryRow(t.Context(), "SELECT setting FROM pg_config WHERE name = 'BINDIR'").Scan(&dir); err != nil {
		t.Fatal(err)
	}
	return Settings{"LARDER_POSTGRES_BIN": dir}
}

// Backups returns the shop's backups as a command sees them that has some other settings.
func (s *Shop) Backups(overrides Settings) app.Backups {
	s.t.Helper()
	env := maps.Clone(s.Env)
	maps.Copy(env, overrides)
	settings, err := config.Load(func(name string) string { return env[name] })
	s.Must(err)
	b, err := app.OpenBackups(settings, app.Options{Log: s.Log.logger(), Clock: s.Now})
	s.Must(err)
	return b
}
