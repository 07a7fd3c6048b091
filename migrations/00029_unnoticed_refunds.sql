-- +goose Up
ALTER TYPE bill_difference_kind ADD VALUE 'refund_unnoticed';
