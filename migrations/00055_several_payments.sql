-- +goose Up
-- An order may have any number of payments. The column channel is a payment's method.
ALTER TABLE payments
    DROP CONSTRAINT payments_order_id_key,
    -- The part of its money that the order did not need, because other payments had covered it. It is refunded.
    ADD surplus_fen bigint NOT NULL DEFAULT 0 CHECK (surplus_fen BETWEEN 0 AND amount_fen);
CREATE INDEX payments_order ON payments (order_id);

-- With two open at once, a customer could pay twice.
CREATE UNIQUE INDEX payments_open_wechat ON payments (order_id) WHERE channel = 'wechat' AND status = 'pending';
