-- +goose Up
-- A product's purchase limit is used up for one day only. Null for the other limits.
ALTER TABLE used_limits ADD day date;
