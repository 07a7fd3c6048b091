// Package embeddingtest makes real models that are small enough for tests.
package embeddingtest

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nlpodyssey/safetensors"
)

const width, inner, layers, positions = 64, 32, 2, 16

// Write returns the folder of a BERT whose weights follow from the seed. Each
// meaning lists words and single characters, such as "羊 lamb mutton", that it
// takes for the same. It knows no others, and they mean next to nothing to it.
func Write(t testing.TB, seed uint64, meanings ...string) string {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 0))
	draw := func(n int, around, spread float32) []float32 {
		numbers := make([]float32, n)
		for i := range numbers {
			numbers[i] = around + spread*(2*random.Float32()-1)
		}
		return numbers
	}

	words := []string{"[PAD]", "[UNK]", "[CLS]", "[SEP]"}
	table := draw(len(words)*width, 0, 0.001)
	for _, meaning := range meanings {
		row := draw(width, 0, 10)
		for word := range strings.FieldsSeq(meaning) {
			words = append(words, word)
			table = append(table, row...)
		}
	}

	var failure error
	tensors := map[string]safetensors.TensorView{}
	put := func(name string, numbers []float32, shape ...uint64) {
		data, encodeErr := binary.Append(nil, binary.LittleEndian, numbers)
		view, viewErr := safetensors.NewTensorView(safetensors.F32, shape, data)
		tensors[name] = view
		failure = errors.Join(failure, encodeErr, viewErr)
	}
	dense := func(name string, out, in uint64) {
		put(name+".weight", draw(int(out*in), 0, 0.1), out, in)
		put(name+".bias", draw(int(out), 0, 0.02), out)
	}
	norm := func(name string) {
		put(name+".LayerNorm.weight", draw(width, 1, 0.1), width)
		put(name+".LayerNorm.bias", draw(width, 0, 0.02), width)
	}
	put("embeddings.word_embeddings.weight", table, uint64(len(words)), width)
	put("embeddings.position_embeddings.weight", draw(positions*width, 0, 1), positions, width)
	put("embeddings.token_type_embeddings.weight", draw(2*width, 0, 0.1), 2, width)
	norm("embeddings")
	for i := range layers {
		at := fmt.Sprintf("encoder.layer.%d.", i)
		for _, name := range []string{"self.query", "self.key", "self.value", "output.dense"} {
			dense(at+"attention."+name, width, width)
		}
		norm(at + "attention.output")
		dense(at+"intermediate.dense", inner, width)
		dense(at+"output.dense", width, inner)
		norm(at + "output")
	}
	weights, err := safetensors.Serialize(tensors, map[string]string{"format": "pt"})

	dir := t.TempDir()
	write := func(name string, content []byte) error { return os.WriteFile(filepath.Join(dir, name), content, 0o600) }
	err = errors.Join(failure, err, os.Mkdir(filepath.Join(dir, "1_Pooling"), 0o750),
		write("model.safetensors", weights),
		write("vocab.txt", []byte(strings.Join(slices.Concat(words, []string{""}), "\n"))),
		write("1_Pooling/config.json", []byte(`{"pooling_mode_mean_tokens": true}`)),
		write("config.json", fmt.Appendf(nil, `{
			"model_type": "bert", "hidden_act": "gelu", "layer_norm_eps": 1e-12, "num_attention_heads": 4,
			"hidden_size": %d, "intermediate_size": %d, "num_hidden_layers": %d,
			"max_position_embeddings": %d, "vocab_size": %d}`,
			width, inner, layers, positions, len(words))))
	if err != nil {
		t.Fatal(err)
	}
	return dir
}
