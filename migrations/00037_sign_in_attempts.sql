-- +goose Up
-- Wrong passwords are counted for each username that was typed, whether or not an account has it.
CREATE TABLE sign_in_attempts (
    -- Keyed, since people type passwords into the wrong box.
    username_hash bytea NOT NULL,
    -- An IPv4 address or an IPv6 /64. The row with an empty one counts all networks together.
    network       text NOT NULL,
    failures      int NOT NULL DEFAULT 0,
    failed_at     timestamptz,
    succeeded_at  timestamptz,
    PRIMARY KEY (username_hash, network)
);

ALTER TABLE user_credentials DROP COLUMN failed_logins, DROP COLUMN locked_until;
