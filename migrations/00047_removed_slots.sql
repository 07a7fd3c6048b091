-- +goose Up
-- A slot that staff have removed keeps its row, so that the weekly schedule does not make it again.
ALTER TABLE delivery_slots
    ADD COLUMN removed boolean NOT NULL DEFAULT false,
    ADD CHECK (withdrawn OR NOT removed);
