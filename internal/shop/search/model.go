package search

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/maypok86/otter/v2"

	"larder/internal/platform/budget"
	"larder/internal/platform/embedding"
	"larder/internal/platform/tick"
	"larder/internal/shop"
)

// A State says whether searches use the model.
type State string

// Keywords alone answer in every state but Ready.
const (
	Ready      State = "ready"
	Off        State = "off"
	NoPgvector State = "no_pgvector"
	Fetching   State = "fetching"
	Failed     State = "failed"
)

// retryAfter is how long a process waits before it looks again for pgvector or the model.
const retryAfter = time.Minute

// cachedVectors is how many queries' vectors a process remembers.
const cachedVectors = 2000

// addIndex is no migration, because pgvector is optional and may be installed at any time.
const addIndex = `DO $$ BEGIN
	IF to_regclass('search_vectors_nearest') IS NULL THEN
		PERFORM pg_advisory_xact_lock(hashtext('search_vectors_nearest'));
		CREATE EXTENSION IF NOT EXISTS vector;
		CREATE INDEX IF NOT EXISTS search_vectors_nearest ON search_vectors
			USING hnsw ((embedding::vector(512)) vector_ip_ops) WITH (m = 16, ef_construction = 64);
	END IF;
END $$`

// A readiness has a model if its state is Ready, and a reason if not.
type readiness struct {
	state  State
	reason string
	model  *embedding.Model
	since  time.Time
}

// meaning keeps the model of one process.
type meaning struct {
	env       *shop.Env
	source    embedding.Source
	now       atomic.Pointer[readiness]
	preparing sync.Mutex
	// recent holds the vectors of queries. Most of what people type, others have typed before.
	recent *otter.Cache[[2]string, []float32]
}

func newMeaning(env *shop.Env, source embedding.Source) *meaning {
	m := &meaning{env: env, source: source}
	m.recent = otter.Must(&otter.Options[[2]string, []float32]{MaximumSize: cachedVectors})
	m.now.Store(&readiness{state: Fetching, reason: "the model is being fetched"})
	if source == (embedding.Source{}) {
		m.now.Store(&readiness{state: Off, reason: "LARDER_SEARCH_MODEL is off"})
	}
	return m
}

// KeepReady calls [Service.Prepare] until ctx ends.
func (s *Service) KeepReady(ctx context.Context) {
	for range tick.NowAndEvery(ctx, retryAfter/4) {
		s.Prepare(ctx)
	}
}

// Prepare gets pgvector and the model ready, unless they are or it has just tried. The log and [Service.Status] say how that went.
func (s *Service) Prepare(ctx context.Context) {
	m := s.meaning
	m.preparing.Lock()
	defer m.preparing.Unlock()
	was := m.now.Load()
	if was.state == Ready || was.state == Off || m.env.Now().Sub(was.since) < retryAfter {
		return
	}
	if _, err := m.env.Pool.Exec(ctx, addIndex); err != nil {
		state, err := Failed, fmt.Errorf("add the index of vectors: %w", err)
		if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
			state, err = NoPgvector, fmt.Errorf(`install pgvector 0.5 or later, and have a superuser run "CREATE EXTENSION vector": %s`, refusal.Message)
		}
		m.fail(ctx, state, err)
		return
	}
	if was.state == Fetching && m.source.URL != "" {
		m.env.Log.InfoContext(ctx, "keywords answer searches until the model is here", "model", m.source.Name, "folder", m.source.Dir)
	}
	if err := m.source.Fetch(ctx); err != nil {
		m.fail(ctx, Failed, err)
		return
	}
	model, err := embedding.Open(m.source.Dir)
	if err != nil {
		m.fail(ctx, Failed, err)
		return
	}
	m.now.Store(&readiness{state: Ready, model: model})
	m.env.Log.InfoContext(ctx, "searching by meaning", "model", m.source.Name)
}

// fail leaves searches to keywords for a while, and says why once.
func (m *meaning) fail(ctx context.Context, state State, cause error) {
	if ctx.Err() != nil {
		return
	}
	was := m.now.Swap(&readiness{state: state, reason: cause.Error(), since: m.env.Now()})
	if was.state != state {
		m.env.Log.WarnContext(ctx, "searching by keywords only", "model", m.source.Name, "reason", cause)
	}
	if was.model != nil {
		was.model.Release()
	}
}

// embed returns nil if the model is busy until ctx ends, or proves to be broken.
func (m *meaning) embed(ctx context.Context, model *embedding.Model, text string) []float32 {
	defer budget.Of(ctx).SpendSince(time.Now())
	vector, err := model.Embed(ctx, text)
	if err != nil && !errors.Is(err, ctx.Err()) {
		m.fail(context.WithoutCancel(ctx), Failed, err)
	}
	return vector
}

// A Status is how search is doing, as this process sees it.
type Status struct {
	State              State
	Reason, Model      string
	Loaded             bool
	Products, Embedded int
}

// Status returns how search is doing.
func (s *Service) Status(ctx context.Context) (Status, error) {
	now, id := s.meaning.now.Load(), "none"
	status := Status{State: now.state, Reason: now.reason, Model: s.meaning.source.Name}
	if now.model != nil {
		id, status.Loaded = now.model.ID, now.model.Loaded()
	}
	count, err := s.env.DB.SearchVectorCount(ctx, id)
	status.Products, status.Embedded = count.Products, count.Embedded
	return status, err
}
