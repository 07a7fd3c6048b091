package embedding

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"os"

	"github.com/nlpodyssey/safetensors"
	"github.com/nlpodyssey/spago/mat"
	"github.com/nlpodyssey/spago/nn"
)

// weights are a safetensors file, read a piece at a time. Four fifths of a
// multilingual model is its table of tokens, and this way that never has to be in memory.
type weights struct {
	file    *os.File
	start   int64
	tensors map[string]*safetensors.TensorInfo
}

func openWeights(path string) (*weights, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	var length int64
	var header safetensors.Metadata
	err = binary.Read(file, binary.LittleEndian, &length)
	if err == nil {
		err = json.NewDecoder(io.LimitReader(file, length)).Decode(&header)
	}
	if err != nil {
		_ = file.Close()
		return nil, fmt.Errorf("%s is not a safetensors file: %w", weightsFile, err)
	}
	return &weights{file: file, start: 8 + length, tensors: header.Tensors()}, nil
}

// read returns the index-th block of rows × columns numbers of a tensor.
func (w *weights) read(name string, index, rows, columns int) (*nn.Param, error) {
	tensor := cmp.Or(w.tensors[name], w.tensors["bert."+name])
	if tensor == nil || tensor.DType != safetensors.F32 {
		return nil, fmt.Errorf("%s has no %s of 32-bit floats", weightsFile, name)
	}
	numbers := make([]float32, rows*columns)
	size := int64(4 * len(numbers))
	from := int64(tensor.DataOffsets[0]) + int64(index)*size
	to := int64(tensor.DataOffsets[1])
	block := io.NewSectionReader(w.file, w.start+from, max(to-from, 0))
	if err := binary.Read(block, binary.LittleEndian, numbers); err != nil {
		return nil, fmt.Errorf("read %s from %s: %w", name, weightsFile, err)
	}
	return &nn.Param{Matrix: mat.NewDense[float32](mat.WithShape(rows, columns), mat.WithBacking(numbers))}, nil
}
