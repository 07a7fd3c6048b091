package auth

import (
	"context"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
	"larder/internal/shop/audit"
)

const (
	// A session ends when it has not been refreshed for this long.
	sessionLife = 30 * 24 * time.Hour
	// Two tabs may refresh at once. For this long, the loser is only refused.
	refreshRace = 10 * time.Second
	// Signing in is free, so a customer's next session takes the place of the one least recently refreshed.
	maxCustomerSessions = 50
)

var (
	errSessionOver = shop.Refuse(shop.BadCredentials, "登录已失效，请重新登录", "This session has ended. Please sign in again.").At("refreshToken")
	errSuspended   = shop.Refuse(shop.AccountLocked, "账号已停用，请联系店铺", "This account is suspended.")
)

// LogInWithWeChat opens a session for the customer with this openid, making
// credentials for them if they are new.
func (s *Service) LogInWithWeChat(ctx context.Context, tx *shop.Tx, openID, unionID string) (session Session, id uuid.UUID, isNew bool, err error) {
	wanted := db.CredentialUpsertWeChatParams{ID: shop.NewID(), OpenID: openID, Now: tx.Now}
	if unionID != "" {
		wanted.UnionID = &unionID
	}
	credential, err := tx.CredentialUpsertWeChat(ctx, wanted)
	if err != nil {
		return Session{}, uuid.Nil, false, err
	}
	if credential.ID != wanted.ID {
		if err := tx.SessionsTrim(ctx, db.SessionsTrimParams{UserID: credential.ID, Keep: maxCustomerSessions - 1}); err != nil {
			return Session{}, uuid.Nil, false, err
		}
	}
	session, err = s.open(ctx, tx, credential)
	return session, credential.ID, credential.ID == wanted.ID, err
}

func (s *Service) open(ctx context.Context, tx *shop.Tx, c db.UserCredential) (Session, error) {
	if c.Status != db.AccountStatusActive {
		return Session{}, errSuspended
	}
	row, err := tx.SessionAdd(ctx, db.SessionAddParams{
		ID: shop.NewID(), UserID: c.ID, TokenVersion: c.TokenVersion, RefreshedAt: tx.Now, ExpiresAt: tx.Now.Add(sessionLife),
	})
	if err != nil {
		return Session{}, err
	}
	return s.issue(row, roleOfKind[c.Kind])
}

// Refresh exchanges a refresh token for a new pair. Each works once. One that
// turns up again has been copied, so its session is ended for both holders.
func (s *Service) Refresh(ctx context.Context, refreshToken string) (Session, error) {
	token, ok := s.parse(refreshToken, refreshAudience)
	if !ok {
		return Session{}, errSessionOver
	}
	copied := false
	session, err := shop.Transact(ctx, s.env, shop.System, func(tx *shop.Tx) (Session, error) {
		live, err := tx.SessionLock(ctx, token.SessionID)
		if err != nil {
			return Session{}, shop.IfMissing(err, errSessionOver)
		}
		row := live.UserSession
		if token.Generation == row.Generation-1 && tx.Now.Sub(row.RefreshedAt) < refreshRace {
			return Session{}, errSessionOver
		}
		if copied = token.Generation != row.Generation; copied {
			return Session{}, tx.SessionDelete(ctx, row.ID)
		}
		row, err = tx.SessionRotate(ctx, db.SessionRotateParams{ID: row.ID, RefreshedAt: tx.Now, ExpiresAt: tx.Now.Add(sessionLife)})
		if err != nil {
			return Session{}, err
		}
		return s.issue(row, roleOfKind[live.Kind])
	})
	if err == nil && copied {
		return Session{}, errSessionOver
	}
	return session, err
}

// EndSession ends the actor's session, or all of their sessions.
func (s *Service) EndSession(ctx context.Context, by shop.Actor, everywhere bool) error {
	return s.env.InTx(ctx, by, func(tx *shop.Tx) error {
		if everywhere {
			credential, err := tx.CredentialLock(ctx, by.ID)
			if err != nil {
				return err
			}
			credential.TokenVersion++
			if err := saveCredential(ctx, tx, credential); err != nil {
				return err
			}
		}
		if err := tx.SessionDelete(ctx, by.SessionID); err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Entry{
			Action: "sessionEnd", Target: audit.Target("staff", by.ID), After: map[string]bool{"everywhere": everywhere},
		})
	})
}

// Prune removes the sessions that have run out, and the sign-in attempts and purchases that no longer count.
func Prune(ctx context.Context, tx *shop.Tx) error {
	if err := pruneAttempts(ctx, tx); err != nil {
		return err
	}
	if err := tx.UsedLimitsPrune(ctx, shop.Day(tx.Now)); err != nil {
		return err
	}
	return tx.SessionPrune(ctx, tx.Now)
}
