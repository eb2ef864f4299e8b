package pipeline

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/internal/atomicfile"
	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// productStem names a job's picture or board. Its hash keeps apart jobs whose names differ only in what a file name cannot hold.
func productStem(dir, job string) string {
	hash := record.HashOf([]byte(job))
	return filepath.Join(dir, fmt.Sprintf("%s-%x", escape.FileName(job, 100), hash[:6]))
}

// hasProduct reports whether a logged file is what this run would leave at stem, which is empty if it leaves none.
func hasProduct(logged atomicfile.File, stem string) bool {
	switch {
	case stem == "" || !strings.HasPrefix(logged.Path, stem):
		return logged.Path == stem
	case logged.Digest == record.Hash{}:
		return endsProperly(logged.Path)
	}
	return logged.Intact()
}

// endings close the files of the releases that logged no digest.
var endings = map[string]string{".png": "IEND\xAE\x42\x60\x82", ".rle": "!\n", ".mc": "\n"}

func endsProperly(path string) bool {
	ending := endings[filepath.Ext(path)]
	info, err := os.Stat(path)
	if err != nil || info.Size() <= int64(len(ending)) {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	end := make([]byte, len(ending))
	_, err = file.ReadAt(end, info.Size()-int64(len(end)))
	return err == nil && string(end) == ending
}
