// Mistake: each side of a jam's outline is drawn from its tip and given up at the first cell outside the grid.
// Fails on: 5 5 / 1 / 3 3 3
const data = require('fs').readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
const [N, M, K] = data;
const wall = new Uint8Array(N * M);
const inside = (r, c) => r >= 0 && r < N && c >= 0 && c < M;

function draw(r, c, dr, dc, length) {
  for (let i = 0; i <= length && inside(r, c); i++, r += dr, c += dc) wall[r * M + c] = 1;
}

for (let i = 0; i < K; i++) {
  const r = data[3 + 3 * i] - 1, c = data[4 + 3 * i] - 1, d = data[5 + 3 * i];
  for (const s of [-1, 1]) {
    draw(r - d, c, 1, s, d);
    draw(r + d, c, -1, s, d);
    draw(r, c - d, s, 1, d);
    draw(r, c + d, s, -1, d);
  }
}

function bfs() {
  const dr = [1, 0, -1, 0], dc = [0, 1, 0, -1];
  const queue = new Int32Array(N * M);
  let head = 0, tail = 1;
  wall[0] = 1;
  for (let steps = 0; head < tail; steps++) {
    for (const end = tail; head < end; head++) {
      if (queue[head] === N * M - 1) return `YES\n${steps}`;
      const r = Math.floor(queue[head] / M), c = queue[head] % M;
      for (let i = 0; i < 4; i++) {
        const nr = r + dr[i], nc = c + dc[i];
        if (!inside(nr, nc) || wall[nr * M + nc]) continue;
        wall[nr * M + nc] = 1;
        queue[tail++] = nr * M + nc;
      }
    }
  }
  return 'NO';
}

console.log(bfs());
