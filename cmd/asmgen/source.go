package main

import (
	"fmt"
	"go/ast"
	exact "go/constant"
	"go/types"
	"image"
	"math/bits"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// A source is a type-checked Go package. Its methods panic at whatever they
// cannot answer, since a guess would become assembly that reads the wrong bytes.
type source struct{ pkg *packages.Package }

// sources holds packages by name.
type sources map[string]source

// loadSources reads the packages that the patterns name in dir, as they are on amd64.
func loadSources(dir string, patterns ...string) sources {
	config := &packages.Config{
		Mode: packages.LoadSyntax,
		Dir:  dir,
		Env:  append(os.Environ(), "GOARCH=amd64"),
		// Leave out the old assembly, which may no longer build.
		BuildFlags: []string{"-tags=purego"},
	}
	loaded, err := packages.Load(config, patterns...)
	if err != nil {
		panic(err)
	}
	all := sources{}
	for _, pkg := range loaded {
		if len(pkg.Errors) > 0 {
			panic(fmt.Errorf("cannot load %s: %v", pkg.ID, pkg.Errors))
		}
		all[pkg.Name] = source{pkg}
	}
	return all
}

func (all sources) named(name string) source {
	s, ok := all[name]
	if !ok {
		panic(fmt.Errorf("package %s is not loaded", name))
	}
	return s
}

func (s source) errorf(format string, args ...any) error {
	return fmt.Errorf("package %s: %s", s.pkg.Name, fmt.Sprintf(format, args...))
}

// resolve finds the type and offset of a path: "type", "type.field" and so on.
func (s source) resolve(path string) (t types.Type, offset int) {
	names := strings.Split(path, ".")
	declared, ok := s.pkg.Types.Scope().Lookup(names[0]).(*types.TypeName)
	if !ok {
		panic(s.errorf("no type %s", names[0]))
	}
	t = declared.Type()
	for _, name := range names[1:] {
		fields := fieldsOf(t)
		i := slices.IndexFunc(fields, func(field *types.Var) bool { return field.Name() == name })
		if i < 0 {
			panic(s.errorf("no field %s", path))
		}
		t = fields[i].Type()
		offset += int(s.pkg.TypesSizes.Offsetsof(fields)[i])
	}
	return t, offset
}

func fieldsOf(t types.Type) []*types.Var {
	structure, ok := t.Underlying().(*types.Struct)
	if !ok {
		return nil
	}
	return slices.Collect(structure.Fields())
}

// offset is where a field starts, in bytes.
func (s source) offset(path string) int {
	_, offset := s.resolve(path)
	return offset
}

// size is that of a type or a field, in bytes.
func (s source) size(path string) int {
	t, _ := s.resolve(path)
	return int(s.pkg.TypesSizes.Sizeof(t))
}

// sizeLog2 is the shift that multiplies by a size.
func (s source) sizeLog2(path string) int {
	size := uint(s.size(path))
	if bits.OnesCount(size) != 1 {
		panic(s.errorf("the size of %s, %d, is not a power of two", path, size))
	}
	return bits.TrailingZeros(size)
}

// length is the number of elements in an array type or field.
func (s source) length(path string) int {
	t, _ := s.resolve(path)
	array, ok := t.Underlying().(*types.Array)
	if !ok {
		panic(s.errorf("%s is not an array", path))
	}
	return int(array.Len())
}

func (s source) constant(name string) exact.Value {
	declared, ok := s.pkg.Types.Scope().Lookup(name).(*types.Const)
	if !ok {
		panic(s.errorf("no constant %s", name))
	}
	return declared.Val()
}

// integer is the value of a constant.
func (s source) integer(name string) int { return s.toInt(name, s.constant(name)) }

func (s source) toInt(name string, value exact.Value) int {
	n, ok := exact.Int64Val(exact.ToInt(value))
	if !ok {
		panic(s.errorf("%s: %v is not an int", name, value))
	}
	return int(n)
}

// word is the value of a constant that is a pattern of up to 64 bits.
func (s source) word(name string) uint64 {
	n, ok := exact.Uint64Val(exact.ToInt(s.constant(name)))
	if !ok {
		panic(s.errorf("%s is not a uint64", name))
	}
	return n
}

// points is the value of a variable that is written as a list of constant {x, y} pairs.
func (s source) points(name string) (points []image.Point) {
	for _, element := range s.elements(name, s.initializer(name)) {
		pair := s.elements(name, element)
		if len(pair) != 2 {
			panic(s.errorf("%s is not a list of pairs", name))
		}
		x := s.pkg.TypesInfo.Types[pair[0]].Value
		y := s.pkg.TypesInfo.Types[pair[1]].Value
		if x == nil || y == nil {
			panic(s.errorf("%s holds more than plain constants", name))
		}
		points = append(points, image.Pt(s.toInt(name, x), s.toInt(name, y)))
	}
	return points
}

func (s source) initializer(name string) ast.Expr {
	for _, assignment := range s.pkg.TypesInfo.InitOrder {
		if assignment.Lhs[0].Name() == name {
			return assignment.Rhs
		}
	}
	panic(s.errorf("no initialised variable %s", name))
}

func (s source) elements(name string, expr ast.Expr) []ast.Expr {
	literal, ok := expr.(*ast.CompositeLit)
	if !ok {
		panic(s.errorf("%s is not written as a plain literal", name))
	}
	return literal.Elts
}
