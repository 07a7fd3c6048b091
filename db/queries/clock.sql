-- name: PaymentsBringForward :exec
UPDATE payments SET check_at = @now::timestamptz WHERE check_at > @latest::timestamptz;

-- name: RefundsBringForward :exec
UPDATE refunds SET due_at = @now::timestamptz WHERE due_at > @latest::timestamptz;
