package pgtest

import (
	"context"
	"crypto/rand"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

// reusablePrefix starts the name of each reusable database. Its process holds an advisory lock on that name.
const reusablePrefix = "larder_reused_"

// A Reusable is a migrated database that serves one test after another. Putting
// its rows back takes a few milliseconds, where copying a database takes a hundred.
type Reusable struct {
	URL string

	name   string
	server server
	// owner holds the lock on the name, and conn is connected to the database itself.
	owner, conn *pgx.Conn
	// reset holds the statements that put back the rows and sequences that the migrations left.
	reset []string
	shape string
}

// shapeQuery gives another text after anything that putting rows back would not undo.
const shapeQuery = `SELECT concat_ws(' ',
	(SELECT sum(xmin::text::bigint) FROM pg_class), (SELECT sum(xmin::text::bigint) FROM pg_namespace),
	(SELECT sum(xmin::text::bigint) FROM pg_trigger), (SELECT sum(xmin::text::bigint) FROM pg_constraint),
	(SELECT sum(xmin::text::bigint) FROM pg_proc WHERE oid > 16383), (SELECT count(*) FROM pg_statistic),
	(SELECT d.xmin || coalesce(s.setconfig::text, '')
		FROM pg_database d LEFT JOIN pg_db_role_setting s ON s.setdatabase = d.oid
	 WHERE d.datname = current_database()))`

// resetQuery writes the statements of [Reusable.reset].
const resetQuery = `
	SELECT format('DELETE FROM ONLY %I', tablename) FROM pg_tables WHERE schemaname = 'public'
	UNION ALL
	SELECT format(
		'INSERT INTO %I (%s) OVERRIDING SYSTEM VALUE SELECT %2$s FROM json_populate_recordset(null::%1$I, %3$L)',
		name, columns, content)
	FROM (
		SELECT table_name AS name, string_agg(quote_ident(column_name), ', ') AS columns
		FROM information_schema.columns JOIN pg_tables ON schemaname = table_schema AND tablename = table_name
		WHERE table_schema = 'public' AND is_generated = 'NEVER' GROUP BY table_name
	) tables, XMLTABLE('/row'
		PASSING query_to_xml(format('SELECT json_agg(t) AS j FROM ONLY %I t', name), false, true, '')
		COLUMNS content text PATH 'j')
	WHERE content IS NOT NULL
	UNION ALL
	SELECT format('SELECT setval(%L, %s, %L)', sequencename, coalesce(last_value, start_value), last_value IS NOT NULL)
	FROM pg_sequences WHERE schemaname = 'public'`

// NewReusable makes a database that outlives the test. If its process ends without dropping it, a later one does.
func NewReusable(t testing.TB, migrations fs.FS) *Reusable {
	t.Helper()
	s := serverFor(t)
	r := &Reusable{name: reusablePrefix + strings.ToLower(rand.Text()), server: s}
	r.URL = s.urlOf(r.name)
	if err := r.create(t.Context(), s.template(t, migrations)); err != nil {
		t.Fatalf("create a reusable database: %v", err)
	}
	return r
}

func (r *Reusable) create(ctx context.Context, template string) (err error) {
	if r.owner, err = pgx.ConnectConfig(ctx, r.server.config); err != nil {
		return err
	}
	if err := dropAbandoned(ctx, r.owner); err != nil {
		return fmt.Errorf("drop what earlier runs have left: %w", err)
	}
	if _, err := r.owner.Exec(ctx, "SELECT pg_advisory_lock(hashtext($1))", r.name); err != nil {
		return err
	}
	if _, err := r.owner.Exec(ctx, "CREATE DATABASE "+r.name+" TEMPLATE "+template); err != nil {
		return err
	}

	config := r.server.config.Copy()
	config.Database = r.name
	config.RuntimeParams["session_replication_role"] = "replica" // no triggers, and so no foreign keys
	if r.conn, err = pgx.ConnectConfig(ctx, config); err != nil {
		return err
	}
	if r.reset, err = texts(ctx, r.conn, resetQuery); err != nil {
		return fmt.Errorf("read what the migrations left: %w", err)
	}
	return r.conn.QueryRow(ctx, shapeQuery).Scan(&r.shape)
}

func dropAbandoned(ctx context.Context, conn *pgx.Conn) error {
	abandoned, err := texts(ctx, conn, `
		SELECT datname FROM pg_database
		WHERE CASE WHEN starts_with(datname, $1) THEN pg_try_advisory_lock(hashtext(datname)) END`, reusablePrefix)
	if err != nil {
		return err
	}
	for _, name := range abandoned {
		if _, err := conn.Exec(ctx, "DROP DATABASE IF EXISTS "+name+" WITH (FORCE)"); err != nil {
			return err
		}
	}
	return nil
}

func texts(ctx context.Context, conn *pgx.Conn, sql string, args ...any) ([]string, error) {
	found, err := conn.Query(ctx, sql, args...)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(found, pgx.RowTo[string])
}

// Reset makes the database as the migrations left it. It reports false if a test has
// changed more than its rows, or has cut its connections: it must then be dropped.
func (r *Reusable) Reset(ctx context.Context) bool {
	var shape string
	err := r.conn.QueryRow(ctx, shapeQuery).Scan(&shape)
	if err != nil || shape != r.shape {
		return false
	}
	batch := new(pgx.Batch)
	for _, sql := range r.reset {
		batch.Queue(sql)
	}
	return r.conn.SendBatch(ctx, batch).Close() == nil
}

// Drop removes the database.
func (r *Reusable) Drop(ctx context.Context) error {
	_ = r.conn.Close(ctx) // dropping ends it anyway
	defer func() { _ = r.owner.Close(ctx) }()
	return r.server.exec(ctx, "DROP DATABASE "+r.name+" WITH (FORCE)")
}
