package soup

import "slices"

// A tally counts objects by their apgcodes.
type tally map[string]*sightings

type sightings struct {
	count int64
	soups []int64 // the lowest few, in order
}

func (t tally) add(code string, soup int64) {
	s := t[code]
	if s == nil {
		s = new(sightings)
		t[code] = s
	}
	s.count++
	s.soups = withSample(s.soups, soup)
}

func (t tally) addTo(h *Findings) {
	for code, s := range t {
		h.Census[code] += s.count
		for _, soup := range s.soups {
			h.Samples[code] = withSample(h.Samples[code], soup)
		}
	}
}

func withSample(soups []int64, soup int64) []int64 {
	if len(soups) == keptSamples && soup > soups[keptSamples-1] {
		return soups
	}
	if at, found := slices.BinarySearch(soups, soup); !found {
		soups = slices.Insert(soups, at, soup)
	}
	return soups[:min(len(soups), keptSamples)]
}
