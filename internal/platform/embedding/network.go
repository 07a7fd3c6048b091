package embedding

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/nlpodyssey/cybertron/pkg/models/bert"
	"github.com/nlpodyssey/cybertron/pkg/vocabulary"
	"github.com/nlpodyssey/spago/ag"
	"github.com/nlpodyssey/spago/mat"
	"github.com/nlpodyssey/spago/nn"
	table "github.com/nlpodyssey/spago/nn/embedding"
	"github.com/nlpodyssey/spago/nn/linear"
	"github.com/nlpodyssey/spago/nn/normalization/layernorm"
)

// maxTokens bounds the work on one text, whose rest is left out.
const maxTokens = 128

// Otherwise one text would spread over every processor, whatever the model's concurrency limit.
func init() { ag.SetForceSyncExecution(true) }

// A network is a model in memory. Any number of texts may pass through it at once.
type network struct {
	layout
	weights  *weights
	tokenize tokenizer
	// input lacks its tokens, which are read for each text.
	input   bert.Embeddings
	encoder *bert.Encoder
}

func loadNetwork(files layout) (*network, error) {
	tokenize, err := loadTokenizer(files)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", files.vocabulary, err)
	}
	weights, err := openWeights(files.path(weightsFile))
	if err != nil {
		return nil, err
	}
	files.config.VocabSize = 0 // tokens are read from the file for each text
	files.config.TypeVocabSize = 1
	files.config.MaxPositionEmbeddings = min(files.config.MaxPositionEmbeddings, maxTokens)
	loaded := &network{
		layout:   files,
		weights:  weights,
		tokenize: tokenize,
		input:    *bert.NewEmbeddings[float32](files.config),
		encoder:  bert.NewEncoder[float32](files.config),
	}
	if err := loaded.fill(); err != nil {
		_ = weights.file.Close()
		return nil, err
	}
	return loaded, nil
}

// fill gives each parameter its weights. Cybertron's own converter reads only PyTorch's pickles.
func (n *network) fill() (failure error) {
	set := func(param **nn.Param, name string, block int) {
		shape := (*param).Shape()
		read, err := n.weights.read(name, block, shape[0], shape[1])
		*param = read
		failure = cmp.Or(failure, err)
	}
	dense := func(m *linear.Model, name string, block int) {
		set(&m.W, name+".weight", block)
		set(&m.B, name+".bias", block)
	}
	norm := func(m *layernorm.Model, name string) {
		set(&m.W, name+".LayerNorm.weight", 0)
		set(&m.B, name+".LayerNorm.bias", 0)
		m.Eps = nn.Buf(mat.Scalar(float32(n.config.LayerNormEps)))
	}

	for i := range n.input.Positions.Weights {
		set(&n.input.Positions.Weights[i], "embeddings.position_embeddings.weight", i)
	}
	set(&n.input.TokenTypes.Weights[0], "embeddings.token_type_embeddings.weight", 0)
	norm(n.input.Norm, "embeddings")
	for i, layer := range n.encoder.Layers {
		at := fmt.Sprintf("encoder.layer.%d.", i)
		for j, head := range layer.SelfAttention.Attention.Heads {
			dense(head.Query, at+"attention.self.query", j)
			dense(head.Key, at+"attention.self.key", j)
			dense(head.Value, at+"attention.self.value", j)
		}
		dense(layer.SelfAttention.Attention.OutputMerge, at+"attention.output.dense", 0)
		norm(layer.SelfAttention.Norm, at+"attention.output")
		dense(layer.FF.MLP[0].(*linear.Model), at+"intermediate.dense", 0)
		dense(layer.FF.MLP[2].(*linear.Model), at+"output.dense", 0)
		norm(layer.FF.Norm, at+"output")
	}
	return failure
}

func (n *network) embed(text string) ([]float32, error) {
	ids := n.tokenize(text)
	if most := n.config.MaxPositionEmbeddings; len(ids) > most {
		ids = append(ids[:most-1], ids[len(ids)-1])
	}

	// The text gets a vocabulary of its own, with a row for each of its positions.
	positions := make([]string, len(ids))
	rows := make([]*nn.Param, len(ids))
	for i, id := range ids {
		row, err := n.weights.read("embeddings.word_embeddings.weight", id, n.config.HiddenSize, 1)
		if err != nil {
			return nil, err
		}
		positions[i] = strconv.Itoa(i)
		rows[i] = row
	}
	input := n.input
	input.Vocab = vocabulary.New(positions)
	input.Tokens = &table.Model{Size: len(rows), Dim: n.config.HiddenSize, Weights: rows}

	states := n.encoder.Encode(input.EncodeTokens(positions))
	if n.pooling.First {
		states = states[:1]
	}
	mean := ag.Mean(states).Value().(mat.Matrix)
	vector := make([]float32, Dimensions)
	copy(vector, mean.Normalize2().Data().F32())
	return vector, nil
}
