//go:build !linux

package main

import (
	"context"
	"errors"
)

var errLinuxOnly = errors.New("the floor and peak memory are measured on Linux only")

func floor(context.Context, []string) { check(errLinuxOnly) }
func peak(context.Context, []string)  { check(errLinuxOnly) }
