-- +goose Up
-- Every order passes through the three tables that have a branch here. Turning their rows into JSON cost more than
-- writing them. OLD is null for an insert, and NEW for a delete.
-- +goose StatementBegin
CREATE OR REPLACE FUNCTION tally_row() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    CASE TG_TABLE_NAME
    WHEN 'delivery_tasks' THEN
        INSERT INTO list_tallies (list, kind, owner_id, n, store_id)
        SELECT 'delivery_tasks', status, rider_id, n, store_id
        FROM (VALUES (OLD.status, OLD.rider_id, -1, OLD.store_id), (NEW.status, NEW.rider_id, 1, NEW.store_id))
            AS change (status, rider_id, n, store_id)
        WHERE status IS NOT NULL;
    WHEN 'shipping_reports' THEN
        INSERT INTO list_tallies (list, kind, n, store_id)
        SELECT 'shipping_reports', status, n, store_id
        FROM (VALUES (OLD.status, -1, OLD.store_id), (NEW.status, 1, NEW.store_id)) AS change (status, n, store_id)
        WHERE status IS NOT NULL;
    WHEN 'payment_notifications' THEN
        INSERT INTO list_tallies (list, n)
        VALUES ('payment_notifications', CASE TG_OP WHEN 'INSERT' THEN 1 ELSE -1 END);
    ELSE
        INSERT INTO list_tallies (list, kind, owner_id, n, store_id)
        SELECT TG_TABLE_NAME, fields ->> TG_ARGV[0], (fields ->> TG_ARGV[1])::uuid, n, (fields ->> 'store_id')::uuid
        FROM (VALUES (to_jsonb(OLD), -1), (to_jsonb(NEW), 1)) AS change (fields, n) WHERE fields IS NOT NULL;
    END CASE;
    RETURN NULL;
END $$;
-- +goose StatementEnd

-- Fails for a closed account, so that a transaction need not wait for an answer before it goes on. The check is a
-- statement of its own, and so sees a closing that the lock has waited for.
-- +goose StatementBegin
CREATE FUNCTION require_open_account(account uuid) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_advisory_xact_lock_shared(hashtextextended('account ' || account, 0));
    IF EXISTS (SELECT FROM user_credentials WHERE id = account AND status = 'closed') THEN
        RAISE EXCEPTION 'the account is closed' USING ERRCODE = 'LD001';
    END IF;
END $$;
-- +goose StatementEnd
