-- +goose Up
ALTER TYPE refund_cause ADD VALUE 'outside';

ALTER TABLE payments
    -- It came out of a backup, and WeChat has not been asked since what became of it.
    ADD restored boolean NOT NULL DEFAULT false,
    -- When WeChat was first seen to hold a refund of it whose number and amount the shop does not know.
    ADD unbooked_refund_at timestamptz,
    -- Money refunded outside Larder that has not yet been counted towards a claim or a shortfall.
    ADD unassigned_fen bigint NOT NULL DEFAULT 0 CHECK (unassigned_fen >= 0);
CREATE INDEX payments_restored ON payments (id) WHERE restored;
CREATE INDEX payments_unbooked_refund ON payments (id) WHERE unbooked_refund_at IS NOT NULL;

-- When WeChat put the money of an abnormal refund back into the merchant's account.
ALTER TABLE refunds ADD returned_at timestamptz;

-- The days, Beijing time, on which the database was restored. Lost orders show only on the bills up to then.
CREATE TABLE restore_days (day date PRIMARY KEY);

ALTER TABLE bills
    -- What other tills took and gave back under the same merchant number.
    ADD other_payments_fen bigint NOT NULL DEFAULT 0,
    ADD other_refunds_fen bigint NOT NULL DEFAULT 0,
    -- The worker is to fetch and match it again.
    ADD provisional boolean NOT NULL DEFAULT false;

-- These bills may hold refunds to book or other tills' lines, or were taken for empty too early.
UPDATE bills SET provisional = true
WHERE line_count = 0 AND matched_at < (day + interval '34 hours') AT TIME ZONE 'Asia/Shanghai'
   OR day IN (SELECT day FROM bill_differences WHERE resolved_at IS NULL OR kind = 'refund_missing_in_shop');

CREATE TYPE unmatched_payment_status AS ENUM ('open', 'refunding', 'refunded', 'resolved');

-- Money paid in the shop's mini-program for which the shop has no order.
CREATE TABLE unmatched_payments (
    id             uuid PRIMARY KEY,
    payment_no     text NOT NULL UNIQUE,
    transaction_id text NOT NULL,
    amount_fen     bigint NOT NULL CHECK (amount_fen > 0),
    -- The sum of its refunds that have arrived.
    refunded_fen   bigint NOT NULL DEFAULT 0 CHECK (refunded_fen >= 0),
    status         unmatched_payment_status NOT NULL DEFAULT 'open',
    note           text,
    last_error     text,
    paid_at        timestamptz NOT NULL
);
CREATE INDEX unmatched_payments_paid ON unmatched_payments (paid_at);

-- The refunds of those payments that WeChat has taken on, whoever asked for them.
CREATE TABLE unmatched_refunds (
    refund_no   text PRIMARY KEY,
    payment_id  uuid NOT NULL REFERENCES unmatched_payments,
    amount_fen  bigint NOT NULL CHECK (amount_fen > 0),
    status      refund_status NOT NULL,
    accepted_at timestamptz NOT NULL
);
CREATE INDEX unmatched_refunds_payment ON unmatched_refunds (payment_id);
CREATE INDEX unmatched_refunds_accepted ON unmatched_refunds (accepted_at);
