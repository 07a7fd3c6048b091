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
	sessionTTL = 30 * 24 * time.Hour
	// Two tabs may refresh at once. For this long, the token of the slower one is refused without ending the session.
	refreshGrace = 10 * time.Second
	// Signing in is free, so a customer's next session takes the place of the one least recently refreshed.
	maxCustomerSessions = 50
)

var (
	errSessionOver = shop.Refuse(shop.BadCredentials,
		"登录已失效，请重新登录",
		"This session has ended. Please sign in again.").At("refreshToken")
	errSuspended = shop.Refuse(shop.AccountLocked, "账号已停用，请联系店铺", "This account is suspended.")
)

// LogInWithWeChat opens a session for the customer with this openid, making
// credentials for them if they are new.
func (s *Service) LogInWithWeChat(
	ctx context.Context, tx *shop.Tx, openID, unionID string,
) (session Session, id uuid.UUID, isNew bool, err error) {
	wanted := db.CredentialUpsertWeChatParams{ID: shop.NewID(), OpenID: openID, Now: tx.Now}
	if unionID != "" {
		wanted.UnionID = &unionID
	}
	credential, err := tx.CredentialUpsertWeChat(ctx, wanted)
	if err != nil {
		return Session{}, uuid.Nil, false, err
	}
	isNew = credential.ID == wanted.ID
	if !isNew {
		trim := db.SessionsTrimParams{UserID: credential.ID, Keep: maxCustomerSessions - 1}
		if err := tx.SessionsTrim(ctx, trim); err != nil {
			return Session{}, uuid.Nil, false, err
		}
	}
	session, err = s.openSession(ctx, tx, credential)
	return session, credential.ID, isNew, err
}

func (s *Service) openSession(ctx context.Context, tx *shop.Tx, credential db.UserCredential) (Session, error) {
	if credential.Status != db.AccountStatusActive {
		return Session{}, errSuspended
	}
	row, err := tx.SessionAdd(ctx, db.SessionAddParams{
		ID:           shop.NewID(),
		UserID:       credential.ID,
		TokenVersion: credential.TokenVersion,
		RefreshedAt:  tx.Now,
		ExpiresAt:    tx.Now.Add(sessionTTL),
	})
	if err != nil {
		return Session{}, err
	}
	return s.issueTokens(row, roleOfKind[credential.Kind])
}

// Refresh exchanges a refresh token for a new pair. Each works once. One that
// is used again has been copied, so its session is ended for both holders.
func (s *Service) Refresh(ctx context.Context, refreshToken string) (Session, error) {
	token, ok := s.parseToken(refreshToken, refreshAudience)
	if !ok {
		return Session{}, errSessionOver
	}
	reused := false
	session, err := shop.Transact(ctx, s.env, shop.System, func(tx *shop.Tx) (Session, error) {
		live, err := tx.SessionLock(ctx, token.SessionID)
		if err != nil {
			return Session{}, shop.IfMissing(err, errSessionOver)
		}
		row := live.UserSession
		if token.Generation == row.Generation-1 && tx.Now.Sub(row.RefreshedAt) < refreshGrace {
			return Session{}, errSessionOver
		}
		reused = token.Generation != row.Generation
		if reused {
			// The refusal comes after the commit, or it would undo the deletion.
			return Session{}, tx.SessionDelete(ctx, row.ID)
		}
		rotation := db.SessionRotateParams{ID: row.ID, RefreshedAt: tx.Now, ExpiresAt: tx.Now.Add(sessionTTL)}
		row, err = tx.SessionRotate(ctx, rotation)
		if err != nil {
			return Session{}, err
		}
		return s.issueTokens(row, roleOfKind[live.Kind])
	})
	if err == nil && reused {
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
