package play

import (
	"bytes"
	"context"
	"embed"
	"fmt"
	"math/rand/v2"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/sim/seating"
)

// presetFiles are scenarios whose first line is a comment with their title.
//
//go:embed presets
var presetFiles embed.FS

type preset struct {
	Title    string   `json:"title"`
	Scene    scene    `json:"scene"`
	Opened   bool     `json:"opened"` // it is the user's file
	Warnings []string `json:"warnings"`
}

// loadPresets is not under the user's limits: those apply once a preset is chosen.
func loadPresets(ctx context.Context) (presets []preset, err error) {
	st := newStage(pipeline.Config{})
	entries, err := presetFiles.ReadDir("presets")
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		data, err := presetFiles.ReadFile("presets/" + entry.Name())
		if err != nil {
			return nil, err
		}
		p, err := st.openBytes(ctx, entry.Name(), data)
		if err != nil {
			return nil, fmt.Errorf("the preset %s: %w", entry.Name(), err)
		}
		title, _, _ := bytes.Cut(bytes.TrimPrefix(data, []byte("# ")), []byte("\n"))
		p.Title, p.Opened = string(bytes.TrimSpace(title)), false
		presets = append(presets, p)
	}
	room, err := seating.Generate(ctx, rand.New(rand.NewPCG(1, 1)), seating.Recipe{})
	return append(presets, preset{Title: "A waiting room", Scene: scene{Model: "seating", Part: 1, Cells: string(room)}}), err
}
