package auth

import (
	"context"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"larder/db"
	"larder/internal/platform/password"
	"larder/internal/shop"
	"larder/internal/shop/audit"
)

const (
	minPassword, maxPassword = 8, 128
	// failuresRecorded is how many wrong passwords an hour the audit log takes for one account, or for all unknown usernames.
	failuresRecorded = 120
)

var (
	errBadLogin     = shop.Refuse(shop.BadCredentials, "用户名或密码不正确", "The username or password is wrong.")
	errWeakPassword = shop.Refuse(shop.Invalid, "密码应为 %d 到 %d 个字符", "A password has %d to %d characters.").With(minPassword, maxPassword)
)

// An Origin is where a password comes from.
type Origin struct {
	// Address is for the audit log.
	Address string
	// Network is what wrong passwords are counted against.
	Network string
}

// An attempt is one try at an account's password.
type attempt struct {
	by                          shop.Actor
	network, username, password string
	// onSuccess, if not nil, may change the credentials before a session is opened.
	onSuccess func(*shop.Tx, *db.UserCredential) error
}

// LogIn opens a session for a member of staff or a rider.
func (s *Service) LogIn(ctx context.Context, from Origin, username, typed string) (Session, error) {
	username, err := s.env.DB.UsernameAsStored(ctx, foldUsername(username))
	if err != nil {
		return Session{}, err
	}
	nobody := shop.Actor{Address: from.Address}
	return s.challenge(ctx, attempt{by: nobody, network: from.Network, username: username, password: typed})
}

// ChangePassword ends all of the actor's sessions, and opens one under the new password.
func (s *Service) ChangePassword(ctx context.Context, by shop.Actor, network, current, next string) (Session, error) {
	hash, err := hashNew(ctx, next, "newPassword")
	if err != nil {
		return Session{}, err
	}
	account, err := s.env.DB.AccountGet(ctx, by.ID)
	if err != nil {
		return Session{}, err
	}
	change := func(tx *shop.Tx, c *db.UserCredential) error {
		c.PasswordHash = &hash
		c.TokenVersion++
		return audit.Record(ctx, tx, audit.Entry{Action: "passwordChange", Target: audit.Target("staff", by.ID)})
	}
	return s.challenge(ctx, attempt{by: by, network: network, username: account.Username, password: current, onSuccess: change})
}

// challenge checks a password, and opens a session if it is right. An unknown
// username takes the same steps as a wrong password, and so the same time.
func (s *Service) challenge(ctx context.Context, a attempt) (Session, error) {
	// This first look spares the hash for one who must wait, so that guessers cannot keep it busy.
	if _, err := s.admit(ctx, s.env.DB, a); err != nil {
		return Session{}, err
	}
	seen, err := s.env.DB.CredentialByUsername(ctx, a.username)
	if errors.Is(err, pgx.ErrNoRows) {
		seen.PasswordHash = &password.DummyHash
	} else if err != nil {
		return Session{}, err
	}
	// Hashing is slow, so it happens before any lock is taken.
	right, err := password.Matches(ctx, *seen.PasswordHash, a.password)
	if err != nil {
		return Session{}, err
	}

	// Hanging up must not save a guess from being counted.
	ctx = context.WithoutCancel(ctx)
	session, err := shop.Transact(ctx, s.env, a.by, func(tx *shop.Tx) (Session, error) {
		if err := tx.SignInAttemptsLock(ctx, s.usernameHash(a.username)); err != nil {
			return Session{}, err
		}
		t, err := s.admit(ctx, tx.Queries, a)
		if err != nil {
			return Session{}, err
		}
		if !right {
			return Session{}, recordFailure(ctx, tx, t, seen.ID)
		}
		if err := t.countSuccess(ctx, tx); err != nil {
			return Session{}, err
		}
		return s.enter(ctx, tx, seen, a)
	})
	if err == nil && !right {
		return Session{}, errBadLogin
	}
	return session, err
}

// admit refuses an attempt that comes too soon after wrong ones.
func (s *Service) admit(ctx context.Context, q *db.Queries, a attempt) (throttle, error) {
	now := s.env.Now()
	t, err := loadThrottle(ctx, q, s.usernameHash(a.username), a.network, now)
	if err != nil {
		return t, err
	}
	return t, t.check(now)
}

// recordFailure never stores an unknown username, which may be someone's password.
func recordFailure(ctx context.Context, tx *shop.Tx, t throttle, accountID uuid.UUID) error {
	if err := t.countFailure(ctx, tx); err != nil {
		return err
	}
	entry := audit.Entry{Action: "staffLoginFailed", Target: audit.Target("staff", accountID)}
	if accountID == uuid.Nil {
		entry.Target = audit.Target("staff", "unknown")
	}
	entry.After = map[string]int{"failures": t.everywhere.Failures + 1}
	return audit.RecordAtMost(ctx, tx, failuresRecorded, entry)
}

// enter opens a session, unless the password has been changed since it was checked.
func (s *Service) enter(ctx context.Context, tx *shop.Tx, seen db.UserCredential, a attempt) (Session, error) {
	c, err := tx.CredentialLock(ctx, seen.ID)
	if err != nil {
		return Session{}, err
	}
	if *c.PasswordHash != *seen.PasswordHash {
		return Session{}, errBadLogin
	}
	c.LastLoginAt = &tx.Now
	if a.onSuccess != nil {
		if err := a.onSuccess(tx, &c); err != nil {
			return Session{}, err
		}
	}
	if err := saveCredential(ctx, tx, c); err != nil {
		return Session{}, err
	}
	return s.open(ctx, tx, c)
}

// ResetPassword sets another's password, forgets their wrong ones and ends their sessions.
func (s *Service) ResetPassword(ctx context.Context, by shop.Actor, id uuid.UUID, next string) (account db.AdminAccount, err error) {
	hash, err := hashNew(ctx, next, "password")
	if err != nil {
		return account, err
	}
	err = s.changeAccess(ctx, by, func(tx *shop.Tx, may authority) error {
		if account, err = may.manage(ctx, tx, id); err != nil {
			return err
		}
		if err := s.forgetFailures(ctx, tx, account.Username); err != nil {
			return err
		}
		c, err := tx.CredentialLock(ctx, id)
		if err != nil {
			return err
		}
		c.PasswordHash = &hash
		c.TokenVersion++
		if err := saveCredential(ctx, tx, c); err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Entry{Action: "staffPasswordReset", Target: audit.Target("staff", id)})
	})
	return account, err
}

func hashNew(ctx context.Context, typed, field string) (string, error) {
	if n := utf8.RuneCountInString(typed); n < minPassword || n > maxPassword {
		return "", errWeakPassword.At(field)
	}
	return password.Hash(ctx, typed)
}

func foldUsername(typed string) string { return strings.ToLower(strings.TrimSpace(typed)) }
