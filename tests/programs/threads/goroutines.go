// Goroutines that take numbers from a channel, and make garbage.
package main

import (
	"fmt"
	"sync"
	"time"
)

func main() {
	var finished sync.WaitGroup
	jobs := make(chan int, 4)
	sums := make([]int, 4)
	for worker := range sums {
		finished.Add(1)
		go func(sum *int) {
			defer finished.Done()
			kept := map[int][]byte{}
			for job := range jobs {
				for i := 0; i < job*100; i++ {
					*sum += i
				}
				kept[job%50] = make([]byte, 20000)
			}
		}(&sums[worker])
	}
	for job := 0; job < 1000; job++ {
		jobs <- job
	}
	close(jobs)
	finished.Wait()
	time.Sleep(20 * time.Millisecond)
	fmt.Println("sum", sums[0]+sums[1]+sums[2]+sums[3])
	fmt.Println(sums)
}
