// Package parallel spreads a loop over the processor's cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls work with each number from 0 to count−1, in any order and several at
// a time, and returns when all are done.
func For(count int, work func(i int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(count, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				work(i)
			}
		})
	}
	workers.Wait()
}

// Chunks is For over consecutive runs of size numbers, for loops whose steps are small.
func Chunks(count, size int, work func(first, end int)) {
	For((count+size-1)/size, func(i int) { work(i*size, min((i+1)*size, count)) })
}
