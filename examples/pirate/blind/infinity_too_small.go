// Mistake: "never seen" is time 99,999, which a winding route outlasts.
package main

import (
	"bufio"
	"fmt"
	"os"
)

const inf = 99999

type state struct{ r, c, t int }

var (
	n, m    int
	grid    [700]string
	seen    [2][700][700]int
	visited [2][700][700]bool
	dr      = [4]int{0, 0, 1, -1}
	dc      = [4]int{1, -1, 0, 0}
)

func sea(r, c int) bool {
	return r >= 0 && r < n && c >= 0 && c < m && grid[r][c] != 'I'
}

func main() {
	in := bufio.NewReader(os.Stdin)
	fmt.Fscan(in, &n, &m)
	var pirate, you []state
	for r := 0; r < n; r++ {
		fmt.Fscan(in, &grid[r])
		for c, ch := range grid[r] {
			seen[0][r][c], seen[1][r][c] = inf, inf
			if ch == 'V' {
				pirate = append(pirate, state{r, c, 0})
				visited[0][r][c] = true
			} else if ch == 'Y' {
				you = append(you, state{r, c, 0})
				visited[1][r][c] = true
			}
		}
	}
	for ; len(pirate) > 0; pirate = pirate[1:] {
		p := pirate[0]
		for d := 0; d < 4; d++ {
			r, c := p.r+dr[d], p.c+dc[d]
			if sea(r, c) && !visited[0][r][c] {
				visited[0][r][c] = true
				pirate = append(pirate, state{r, c, p.t + 1})
			}
			for ; sea(r, c) && seen[d/2][r][c] > p.t; r, c = r+dr[d], c+dc[d] {
				seen[d/2][r][c] = p.t
			}
			if seen[d/2][p.r][p.c] > p.t {
				seen[d/2][p.r][p.c] = p.t
			}
		}
	}
	for ; len(you) > 0; you = you[1:] {
		p := you[0]
		if grid[p.r][p.c] == 'T' {
			fmt.Println("YES")
			return
		}
		for d := 0; d < 4; d++ {
			r, c, t := p.r+dr[d], p.c+dc[d], p.t+1
			if sea(r, c) && !visited[1][r][c] && t < seen[0][r][c] && t < seen[1][r][c] {
				visited[1][r][c] = true
				you = append(you, state{r, c, t})
			}
		}
	}
	fmt.Println("NO")
}
