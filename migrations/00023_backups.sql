-- +goose Up
-- Each secret under which something here may be sealed.
CREATE TABLE secrets (
    fingerprint text PRIMARY KEY,
    -- When a process last said that it seals with it.
    used_at     timestamptz NOT NULL
);

CREATE TABLE backup_jobs (
    name         text PRIMARY KEY,
    -- While a worker runs the job, due_at is the end of its lease.
    due_at       timestamptz NOT NULL,
    succeeded_at timestamptz,
    failing      boolean NOT NULL DEFAULT false
);
