-- +goose Up
-- A customer keeps only their latest sessions.
CREATE INDEX user_sessions_user ON user_sessions (user_id);
