package shop

import (
	"context"

	"github.com/google/uuid"
)

// accountClosed is the code with which the query AccountRequireOpen fails.
const accountClosed = "LD001"

// LockOpenAccount refuses a closed account, and keeps any other from closing until
// the transaction ends. It must come before all other locks.
//
// Every transaction of a customer starts with the same lock and check, in the query AccountRequireOpen. So a request
// that overlaps the closing either ends first, and what it wrote is erased, or writes nothing.
func (tx *Tx) LockOpenAccount(ctx context.Context, customerID uuid.UUID) error {
	// A statement sees only what was committed when it began, so the lock is taken in a statement of its own.
	if err := tx.Later.AccountLockShared(ctx, customerID); err != nil {
		return err
	}
	closed, err := tx.CredentialIsClosed(ctx, customerID)
	if err != nil {
		return err
	}
	if closed {
		return ErrAccountClosed
	}
	return nil
}
