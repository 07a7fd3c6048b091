-- +goose Up
-- 'unchecked' is a picture that was stored as it came, and may hold a position. It is cleaned before it is served.
-- 'removed' is one that this changed, so caches may hold an older copy. 'none' is any other file.
CREATE TYPE asset_metadata AS ENUM ('unchecked', 'removed', 'none');

-- The default also covers what a server of the previous release stores during the upgrade.
ALTER TABLE assets ADD COLUMN metadata asset_metadata NOT NULL DEFAULT 'unchecked';
CREATE INDEX assets_unchecked ON assets (id) WHERE metadata = 'unchecked';
