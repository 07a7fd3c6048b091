-- +goose Up
-- The request that left each of these for the worker, which logs and traces its work under that id.
ALTER TABLE payments ADD COLUMN request_id text NOT NULL DEFAULT '';
ALTER TABLE refunds ADD COLUMN request_id text NOT NULL DEFAULT '';
ALTER TABLE shipping_reports ADD COLUMN request_id text NOT NULL DEFAULT '';
