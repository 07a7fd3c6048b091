package auth

import (
	"fmt"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
)

const (
	accessTokenTTL = 15 * time.Minute
	// maxCachedTokens is how many genuine tokens are cached, which spares decoding them at each request.
	maxCachedTokens = 4096

	accessAudience  = "larder"
	refreshAudience = "larder/refresh"
)

// A Token is what a genuine access token says. Whether its session still lives
// is for [Service.Authenticate] to find out.
type Token struct {
	UserID, SessionID uuid.UUID
	Role              shop.Role
	ExpiresAt         time.Time
}

// A Session is the pair of tokens that a person holds.
type Session struct {
	AccessToken, RefreshToken string
	ExpiresAt                 time.Time
}

type claims struct {
	jwt.RegisteredClaims
	SessionID  uuid.UUID `json:"sid"`
	Role       shop.Role `json:"role,omitempty"`
	Generation int       `json:"gen"`
}

// Verify reads an access token without asking the database.
func (s *Service) Verify(text string) (Token, error) {
	cached, ok := s.verified.GetIfPresent(text)
	if ok && s.env.Now().Before(cached.ExpiresAt) {
		return cached, nil
	}
	parsed, ok := s.parseToken(text, accessAudience)
	if !ok {
		return Token{}, ErrBadToken
	}
	userID, err := uuid.Parse(parsed.Subject)
	if err != nil {
		return Token{}, ErrBadToken
	}
	token := Token{UserID: userID, SessionID: parsed.SessionID, Role: parsed.Role, ExpiresAt: parsed.ExpiresAt.Time}
	s.verified.Set(strings.Clone(text), token) // the text may be part of a much longer header
	return token, nil
}

func (s *Service) parseToken(text, audience string) (c claims, ok bool) {
	err := s.env.Keys.Verify(text, audience, s.env.Now, &c)
	return c, err == nil
}

func (s *Service) issueTokens(row db.UserSession, role shop.Role) (session Session, err error) {
	sign := func(audience string, expiresAt time.Time) (string, error) {
		return s.env.Keys.Sign(claims{
			RegisteredClaims: jwt.RegisteredClaims{
				Subject:   row.UserID.String(),
				Audience:  jwt.ClaimStrings{audience},
				IssuedAt:  jwt.NewNumericDate(row.RefreshedAt),
				ExpiresAt: jwt.NewNumericDate(expiresAt),
			},
			SessionID:  row.ID,
			Role:       role,
			Generation: row.Generation,
		})
	}
	session.ExpiresAt = row.RefreshedAt.Add(accessTokenTTL).Truncate(time.Second)
	session.AccessToken, err = sign(accessAudience, session.ExpiresAt)
	if err != nil {
		return Session{}, fmt.Errorf("sign the access token: %w", err)
	}
	session.RefreshToken, err = sign(refreshAudience, row.ExpiresAt)
	if err != nil {
		return Session{}, fmt.Errorf("sign the refresh token: %w", err)
	}
	return session, nil
}
