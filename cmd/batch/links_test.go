package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
)

var (
	markdownFence   = regexp.MustCompile("(?ms)^ *```.*?^ *```")
	markdownCode    = regexp.MustCompile("`[^`\n]*`")
	markdownTarget  = regexp.MustCompile(`(?m)(?:\]\(|\b(?:src|href)="|^\[[^\]]+\]: *)([^\s)"]+)`)
	markdownHeading = regexp.MustCompile(`(?m)^#+ +(.*)$`)
	notInAnchor     = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestEveryLinkResolves(t *testing.T) {
	pages, err := doublestar.Glob(os.DirFS(inRepository(t, ".")), "{README.md,docs/**/*.md}")
	if err != nil || len(pages) < 2 {
		t.Fatalf("found %q: %v", pages, err)
	}
	for _, name := range pages {
		page := inRepository(t, name)
		prose := markdownCode.ReplaceAllString(markdownFence.ReplaceAllString(readFile(t, page), ""), "")
		for _, link := range markdownTarget.FindAllStringSubmatch(prose, -1) {
			if strings.Contains(link[1], ":") {
				continue // it leads to another site
			}
			path, anchor, _ := strings.Cut(link[1], "#")
			target := page
			if path != "" {
				target = filepath.Join(filepath.Dir(page), path)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which does not exist", name, path)
			} else if anchor != "" && !slices.Contains(anchorsOf(readFile(t, target)), anchor) {
				t.Errorf("%s links to %s, but there is no such heading", name, link[1])
			}
		}
	}
}

// anchorsOf names a page's headings as GitHub does.
func anchorsOf(page string) (anchors []string) {
	seen := map[string]int{}
	for _, heading := range markdownHeading.FindAllStringSubmatch(markdownFence.ReplaceAllString(page, ""), -1) {
		anchor := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-")
		if earlier := seen[anchor]; earlier > 0 {
			anchors = append(anchors, fmt.Sprintf("%s-%d", anchor, earlier))
		} else {
			anchors = append(anchors, anchor)
		}
		seen[anchor]++
	}
	return anchors
}
