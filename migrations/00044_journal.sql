-- +goose Up
-- The latest state of each thing that a restore must not take back. Storage has a copy of every row.
CREATE TABLE journal_entries (
    -- Made from the kind and the subject, so it is the same in every restored copy of the shop.
    id           uuid PRIMARY KEY,
    kind         text NOT NULL,
    subject_id   uuid NOT NULL,
    version      int NOT NULL,
    state        jsonb NOT NULL,
    recorded_at  timestamptz NOT NULL,
    -- The fingerprint of the secret under which storage has this version. Null until it has.
    stored_under text
);
CREATE INDEX journal_entries_kind ON journal_entries (kind, subject_id);

CREATE TABLE journal_owner (
    sole     boolean PRIMARY KEY DEFAULT true CHECK (sole),
    -- Names the shop's folder of the journal.
    shop     text NOT NULL,
    -- Which physical database last caught up with the journal. A restored one finds another here.
    instance text,
    -- Which point-in-time recovery it had been through by then.
    recovery text NOT NULL DEFAULT ''
);

-- A dump is always restored into another server, database or table. A standby has the same three as its primary.
CREATE FUNCTION database_instance() RETURNS text LANGUAGE sql STABLE AS $$
    SELECT concat_ws('/', system_identifier, d.oid, 'journal_owner'::regclass::oid)
    FROM pg_control_system(), pg_database d WHERE d.datname = current_database()
$$;

-- A shop is named by the moment of its first migration, which its backups from before this one hold too.
INSERT INTO journal_owner (shop) SELECT to_char(min(tstamp), 'YYYYMMDD-HH24MISS-US') FROM goose_db_version;

CREATE INDEX user_credentials_not_active ON user_credentials (id) WHERE status <> 'active';
CREATE INDEX product_batches_recalled ON product_batches (id) WHERE status = 'recalled';

-- Uploaded files that the shop has removed, and of which the backups still have a copy.
CREATE TABLE removed_files (
    key        text PRIMARY KEY,
    noticed_at timestamptz NOT NULL
);

DELETE FROM backup_jobs WHERE name = 'inventory';
