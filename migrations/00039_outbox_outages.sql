-- +goose Up
-- How many attempts in a row have found a service unavailable. They are not counted in attempts.
ALTER TABLE outbox_events ADD COLUMN outages int NOT NULL DEFAULT 0;
CREATE INDEX outbox_events_delayed ON outbox_events (type) WHERE status = 'pending' AND outages > 0;
