package pg

import (
	"errors"
	"io"
	"net"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
)

// PostgreSQL's error codes. The first two characters of a code are its class.
const (
	uniqueViolation   = "23505"
	readOnly          = "25006"
	idleInTransaction = "25P03"
	undefinedTable    = "42P01"
	diskFull          = "53100"
	lockNotAvailable  = "55P03"

	classConnection   = "08"
	classResources    = "53"
	classIntervention = "57" // a shutdown, or a statement that was cancelled or took too long
)

// HasCode reports whether err is one of PostgreSQL's, with this code.
func HasCode(err error, code string) bool {
	pgErr, ok := errors.AsType[*pgconn.PgError](err)
	return ok && pgErr.Code == code
}

// IsDuplicate reports whether err is the violation of a unique constraint.
func IsDuplicate(err error) bool { return HasCode(err, uniqueViolation) }

// IsPooler reports whether err is PgBouncer's refusal of a connection that asks for a statement timeout.
func IsPooler(err error) bool {
	return err != nil && strings.Contains(err.Error(), "unsupported startup parameter: statement_timeout")
}

// IsUnavailable reports whether err says that the database is unreachable, read-only or
// overloaded, so that the same request may work later.
func IsUnavailable(err error) bool {
	if _, refused := errors.AsType[*pgconn.ConnectError](err); refused {
		return true
	}
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok {
		class := pgErr.Code[:2]
		return class == classConnection || class == classResources || class == classIntervention ||
			pgErr.Code == idleInTransaction || pgErr.Code == readOnly || pgErr.Code == lockNotAvailable
	}
	_, network := errors.AsType[net.Error](err)
	return network || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, pgconn.ErrConnClosed) ||
		pgconn.SafeToRetry(err)
}
