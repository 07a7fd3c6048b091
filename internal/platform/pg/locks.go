package pg

// WaitForLocks waits until each lock in turn has taken its row locks, and frees them before the next statement runs.
// It rolls back to a savepoint, which is the only way to free a row lock before the transaction ends.
func (tx *Tx) WaitForLocks(locks ...func() error) error {
	if len(locks) == 0 {
		return nil
	}
	tx.postpone("savepoint await_locks")
	for _, lock := range locks {
		if err := lock(); err != nil {
			return err
		}
		tx.postpone("rollback to await_locks")
	}
	tx.postpone("release await_locks")
	return nil
}

// IsLockTimeout reports whether err says that a statement gave up waiting for a lock.
func IsLockTimeout(err error) bool {
	return HasCode(err, lockNotAvailable)
}
