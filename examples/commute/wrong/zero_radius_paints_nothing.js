// Mistake: each side of an outline is D cells long, so a jam with D = 0 blocks nothing.
// Fails on: 2 2 / 2 / 1 2 0 / 2 1 0
const numbers = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const [n, m, k] = numbers;
const closed = new Uint8Array(n * m);

function block(r, c) {
  if (r >= 0 && r < n && c >= 0 && c < m) closed[r * m + c] = 1;
}

for (let j = 1; j <= k; j++) {
  const r = numbers[3 * j] - 1, c = numbers[3 * j + 1] - 1, d = numbers[3 * j + 2];
  for (let i = 0; i < d; i++) {
    block(r - d + i, c + i);
    block(r + i, c + d - i);
    block(r + d - i, c - i);
    block(r - i, c - d + i);
  }
}

let steps = 0;
let layer = [0];
closed[0] = 1;
while (layer.length > 0 && !closed[n * m - 1]) {
  const next = [];
  const visit = (cell) => {
    if (!closed[cell]) {
      closed[cell] = 1;
      next.push(cell);
    }
  };
  for (const cell of layer) {
    if (cell >= m) visit(cell - m);
    if (cell + m < n * m) visit(cell + m);
    if (cell % m > 0) visit(cell - 1);
    if (cell % m < m - 1) visit(cell + 1);
  }
  layer = next;
  steps++;
}
console.log(closed[n * m - 1] ? `YES\n${steps}` : "NO");
