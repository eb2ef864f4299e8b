package answers

// Fonts gives the drawing of each letter of each font.
func Fonts() (fonts []map[byte][]string) {
	for _, f := range []font{smallFont, largeFont} {
		glyphs := map[byte][]string{}
		for i, glyph := range f.glyphs {
			glyphs[f.letters[i]] = glyph
		}
		fonts = append(fonts, glyphs)
	}
	return fonts
}
