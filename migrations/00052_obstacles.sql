-- +goose Up
-- Why a call to WeChat has not succeeded. last_error has the details.
CREATE TYPE obstacle AS ENUM (
    'unreachable', 'too_frequent', 'balance_too_low', 'account_closed', 'card_unusable', 'returned_to_shop',
    'closed_by_wechat', 'overtaken', 'order_on_hold', 'payment_unknown', 'payer_unknown', 'refused'
);
ALTER TABLE unmatched_payments ADD obstacle obstacle;
ALTER TABLE shipping_reports ADD obstacle obstacle;

ALTER TABLE refunds
    ADD obstacle obstacle,
    -- The refund is not sent until the bill of this day has been matched.
    ADD awaited_bill date;
CREATE INDEX refunds_awaited_bill ON refunds (awaited_bill) WHERE awaited_bill IS NOT NULL;
