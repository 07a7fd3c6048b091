-- +goose Up
-- identifier_key is equal for identifiers that a person would take for the same. It is the only copy of that rule.
-- Unique indexes hold its results, so it depends on no locale, and whoever changes it must rebuild them.
-- +goose StatementBegin
CREATE FUNCTION identifier_key(typed text) RETURNS text LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
    key text COLLATE "C" := typed;
BEGIN
    -- No identifier is this long, and anyone may ask for one.
    IF octet_length(key) > 1000 THEN
        RETURN key;
    END IF;
    -- The lengths differ if there is more than ASCII, in a database that knows its text to be Unicode.
    IF length(key) < octet_length(key) THEN
        -- Full-width forms.
        key := normalize(key, NFKC);
        -- Characters that cannot be seen.
        key := regexp_replace(key, '[\u00AD\u034F\u061C\u115F\u1160\u180E\u200B-\u200F\u2028-\u202E\u2060-\u206F\uFE00-\uFE0F\uFEFF]', '', 'g');
        -- Dashes, which a Chinese keyboard types in pairs.
        key := regexp_replace(key, '[\u2010-\u2015\u2043\u2212\u2500\u30FC]+', '-', 'g');
        -- That keyboard's full stop, and the capitals of Latin-1.
        key := translate(key, '。ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞ', '.àáâãäåæçèéêëìíîïðñòóôõöøùúûüýþ');
    END IF;
    key := lower(translate(key, E' \t\r\n', ''));
    -- A spreadsheet takes 010203 and 90.750 for numbers, and drops their outer zeros.
    IF key ~ '^[0-9]+(\.[0-9]+)?$' THEN
        RETURN trim_scale(key::numeric)::text;
    END IF;
    RETURN key;
END $$;
-- +goose StatementEnd

-- name_key is for the names of suppliers and categories, in which punctuation comes and goes too: Acme Co. and Acme Co.
CREATE FUNCTION name_key(typed text) RETURNS text LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE
RETURN translate(identifier_key(typed), '.-_*', '');

-- Twins are rows with equal keys, from before there was such a rule. They are numbered from 0 and every new
-- row has 0, so that a unique index keeps the twins that there are and admits no more.
ALTER TABLE product_batches ADD COLUMN twin_no int NOT NULL DEFAULT 0;
ALTER TABLE products ADD COLUMN twin_no int NOT NULL DEFAULT 0;
ALTER TABLE categories ADD COLUMN twin_no int NOT NULL DEFAULT 0;
ALTER TABLE suppliers ADD COLUMN twin_no int NOT NULL DEFAULT 0;
ALTER TABLE admin_accounts ADD COLUMN twin_no int NOT NULL DEFAULT 0;
ALTER TABLE admin_roles ADD COLUMN twin_no int NOT NULL DEFAULT 0;
ALTER TABLE member_levels ADD COLUMN twin_no int NOT NULL DEFAULT 0;

-- A table cannot be indexed while one of its deferred triggers is pending.
SET CONSTRAINTS ALL IMMEDIATE;

-- +goose StatementBegin
DO $$
DECLARE
    table_name text;
    key text;
BEGIN
    FOR table_name, key IN VALUES
        ('product_batches', 'identifier_key(batch_no)'),
        ('products', 'identifier_key(code)'),
        ('categories', 'identifier_key(code)'),
        ('suppliers', 'name_key(name)'),
        ('admin_accounts', 'identifier_key(username)'),
        ('admin_roles', 'identifier_key(name)'),
        ('member_levels', 'identifier_key(name)')
    LOOP
        EXECUTE format(
            'UPDATE %1$I t SET twin_no = twins.n
             FROM (SELECT id, row_number() OVER (PARTITION BY %2$s ORDER BY id) - 1 AS n FROM %1$I) twins
             WHERE twins.id = t.id AND twins.n > 0', table_name, key);
        EXECUTE format('CREATE UNIQUE INDEX %I ON %I (%s, twin_no)', table_name || '_key', table_name, key);
    END LOOP;
END $$;
-- +goose StatementEnd

-- A recall stops a batch's twins too. Those that have been made already do so now, and the buyers are told.
WITH RECURSIVE reached AS (
    SELECT id, batch_no, recall_reason FROM product_batches WHERE status = 'recalled'
    UNION
    SELECT b.id, b.batch_no, r.recall_reason
    FROM reached r
    JOIN product_batches b ON b.ancestors @> ARRAY[r.id] OR identifier_key(b.batch_no) = identifier_key(r.batch_no)
), stopped AS (
    UPDATE product_batches b SET status = 'recalled', recall_reason = r.recall_reason
    FROM reached r
    WHERE b.id = r.id AND b.status = 'active'
    RETURNING b.id, b.batch_no, b.recall_reason
), off_sale AS (
    UPDATE inventory SET on_sale = false WHERE batch_id IN (SELECT id FROM stopped)
), audited AS (
    INSERT INTO audit_logs (action, target, before, after, reason, address, request_id, created_at)
    SELECT 'batchRecall', 'batch:' || batch_no, '{"status": "active"}', '{"status": "recalled"}', recall_reason, '', '', now()
    FROM stopped
)
INSERT INTO outbox_events (type, aggregate, payload, due_at, request_id, created_at)
SELECT DISTINCT 'order.recalled', o.id::text, jsonb_build_object('orderId', o.id, 'batchNo', stopped.batch_no), now(), '', now()
FROM stopped JOIN inventory_locks l ON l.batch_id = stopped.id JOIN orders o ON o.id = l.order_id
WHERE l.returned_qty < l.quantity AND o.status <> 'cancelled';

ANALYZE product_batches, products;
