package embedding

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/nlpodyssey/cybertron/pkg/tokenizers/sentencepiece"
	"github.com/nlpodyssey/cybertron/pkg/tokenizers/wordpiecetokenizer"
	"github.com/nlpodyssey/cybertron/pkg/vocabulary"
	"google.golang.org/protobuf/encoding/protowire"
)

// A tokenizer returns the rows of a text's tokens, between those that mark its start and end.
type tokenizer func(text string) []int

func loadTokenizer(l layout) (tokenizer, error) {
	if l.vocabulary == sentencePieceFile {
		return loadSentencePiece(l.path(l.vocabulary))
	}
	return loadWordPiece(l.path(l.vocabulary))
}

// loadSentencePiece numbers tokens as XLM-RoBERTa does: four special ones, and then the file's from its fourth.
func loadSentencePiece(path string) (tokenizer, error) {
	const start, end, unknown = 0, 2, 3
	whole, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	kept, positions, err := keepChineseAndEnglish(whole)
	if err != nil {
		return nil, err
	}

	// The library reads only a folder.
	dir, err := os.MkdirTemp("", "larder-vocabulary-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	if err := os.WriteFile(filepath.Join(dir, "spiece.model"), kept, 0o600); err != nil {
		return nil, err
	}
	pieces, err := sentencepiece.NewFromModelFolder(dir, false)
	return func(text string) []int {
		ids := []int{start}
		for _, piece := range pieces.Tokenize(text) {
			ids = append(ids, max(positions[piece]+1, unknown))
		}
		return append(ids, end)
	}, err
}

var foreign = regexp.MustCompile(`[^\p{Han}\p{Common}a-zA-Z]`)

// keepChineseAndEnglish drops the pieces in other scripts from a SentencePiece file, since each
// costs the library a kilobyte of memory. It returns the position that each kept one had.
func keepChineseAndEnglish(model []byte) (kept []byte, positions map[string]int, _ error) {
	const piecesField = 1 // and the first field of a piece is its text
	positions = map[string]int{}
	for position := 0; len(model) > 0; position++ {
		number, _, length := protowire.ConsumeField(model)
		if length < 0 {
			return nil, nil, protowire.ParseError(length)
		}
		if number != piecesField {
			break // the rest is about training
		}
		piece, _ := protowire.ConsumeBytes(model[1:])
		text, _ := protowire.ConsumeString(piece[min(1, len(piece)):])
		if !foreign.MatchString(text) {
			kept = append(kept, model[:length]...)
			positions[text] = position
		}
		model = model[length:]
	}
	return kept, positions, nil
}

var character = regexp.MustCompile(`\p{Han}`)

// loadWordPiece reads text as uncased BERT does, each Chinese character as a word.
func loadWordPiece(path string) (tokenizer, error) {
	known, err := vocabulary.NewFromFile(path)
	if err != nil {
		return nil, err
	}
	pieces := wordpiecetokenizer.New(known)
	row := func(token string) int {
		id, _ := known.ID(token) // the tokenizer has put its own token for those that it does not know
		return id
	}
	return func(text string) []int {
		ids := []int{row(wordpiecetokenizer.DefaultClassToken)}
		for _, token := range pieces.Tokenize(character.ReplaceAllString(strings.ToLower(text), " $0 ")) {
			ids = append(ids, row(token.String))
		}
		return append(ids, row(wordpiecetokenizer.DefaultSequenceSeparator))
	}, nil
}
