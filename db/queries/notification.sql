-- name: NotificationTrimForged :exec
-- Rows that another transaction is removing are left to it, so that two cannot deadlock.
DELETE FROM ONLY payment_notifications
WHERE id = ANY(array(
    SELECT old.id FROM ONLY payment_notifications old
    WHERE NOT old.processed AND NOT old.verified AND old.id <= (
        SELECT n.id FROM ONLY payment_notifications n
        WHERE NOT n.processed AND NOT n.verified
        ORDER BY n.id DESC OFFSET @keep::int LIMIT 1
    )
    LIMIT @max_rows::int
    FOR UPDATE SKIP LOCKED
));
