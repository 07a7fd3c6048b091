package auth

import (
	"context"
	"math"
	"net/netip"
	"time"

	"larder/db"
	"larder/internal/shop"
)

const (
	// One network may make freeGuesses at a username. It then waits for
	// firstWait, and twice as long after each further one.
	freeGuesses = 5
	firstWait   = time.Minute
	longestWait = 15 * time.Minute

	// Once all networks together have made sharedLimitAfter wrong guesses, those from which the account has not
	// signed in share one guess in each sharedWait. A guesser can take every such guess, so the first exemptGuesses
	// of each network are not held to this limit: they may be the owner's, at a new address.
	sharedLimitAfter = 100
	sharedWait       = 10 * time.Second
	exemptGuesses    = 3

	// siteBits is the IPv6 prefix that counts as one network, since one subscriber may have all of it.
	siteBits = 48

	// failureRetention is how long after the last wrong password a count starts again.
	failureRetention = 24 * time.Hour
	// networkRetention is how long a network is remembered as one from which the account has signed in.
	networkRetention = 90 * 24 * time.Hour
)

var errMustWait = shop.Refuse(shop.AccountLocked,
	"密码错误次数过多，请 %d 秒后再试",
	"Too many wrong passwords. Try again in %d seconds.")

// A throttle slows down whoever guesses at one username from one network. It
// knows nothing of accounts, so it cannot show which usernames exist.
type throttle struct{ here, everywhere db.SignInAttempt }

func (s *Service) usernameHash(username string) []byte {
	return s.env.Keys.Hash("username " + username)
}

func loadThrottle(
	ctx context.Context, q *db.Queries, usernameHash []byte, network string, now time.Time,
) (throttle, error) {
	prefix, err := netip.ParsePrefix(network)
	if err == nil && prefix.Addr().Is6() {
		network = netip.PrefixFrom(prefix.Addr(), siteBits).Masked().String()
	}
	t := throttle{
		here:       db.SignInAttempt{UsernameHash: usernameHash, Network: network},
		everywhere: db.SignInAttempt{UsernameHash: usernameHash},
	}
	found, err := q.SignInAttemptsGet(ctx, db.SignInAttemptsGetParams{UsernameHash: usernameHash, Network: network})
	for _, row := range found {
		// A failure far in the future is from a clock that has been put right since.
		if row.FailedAt != nil && (now.Sub(*row.FailedAt) >= failureRetention || row.FailedAt.Sub(now) > longestWait) {
			row.Failures = 0
		}
		if row.Network == "" {
			t.everywhere = row
		} else {
			t.here = row
		}
	}
	return t, err
}

// check refuses a guess that comes too soon.
func (t throttle) check(now time.Time) error {
	var wait time.Duration
	if extra := t.here.Failures - freeGuesses; extra >= 0 {
		doubled := firstWait << min(extra, 10) // a larger shift would overflow in the end
		wait = t.here.FailedAt.Add(min(doubled, longestWait)).Sub(now)
	}
	if t.everywhere.Failures >= sharedLimitAfter && t.here.SucceededAt == nil && t.here.Failures >= exemptGuesses {
		wait = max(wait, t.everywhere.FailedAt.Add(sharedWait).Sub(now))
	}
	if wait > 0 {
		return errMustWait.With(int(math.Ceil(wait.Seconds())))
	}
	return nil
}

func (t throttle) countFailure(ctx context.Context, tx *shop.Tx) error {
	for _, row := range []db.SignInAttempt{t.everywhere, t.here} {
		row.Failures++
		row.FailedAt = &tx.Now
		if err := tx.SignInAttemptsSave(ctx, db.SignInAttemptsSaveParams(row)); err != nil {
			return err
		}
	}
	return nil
}

// countSuccess clears only this network's count: the owner's signing in must not help a guesser.
func (t throttle) countSuccess(ctx context.Context, tx *shop.Tx) error {
	return tx.SignInAttemptsSave(ctx, db.SignInAttemptsSaveParams{
		UsernameHash: t.here.UsernameHash, Network: t.here.Network, SucceededAt: &tx.Now,
	})
}

func (s *Service) resetFailures(ctx context.Context, tx *shop.Tx, username string) error {
	if err := tx.SignInAttemptsLock(ctx, s.usernameHash(username)); err != nil {
		return err
	}
	return tx.SignInAttemptsReset(ctx, s.usernameHash(username))
}

func pruneAttempts(ctx context.Context, tx *shop.Tx) error {
	return tx.SignInAttemptsPrune(ctx, db.SignInAttemptsPruneParams{
		FailedBefore: tx.Now.Add(-failureRetention), SucceededBefore: tx.Now.Add(-networkRetention),
	})
}
