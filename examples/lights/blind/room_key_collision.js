// Mistake: a room's key is its two coordinates with no separator, so (1, 11) and (11, 1) are one room.
// Fails on: 11 2 / 1 1 1 11 / 1 1 11 1
const lines = require('fs').readFileSync(0, 'utf8').trim().split('\n');
const [n, m] = lines[0].trim().split(' ').map(Number);
const key = (x, y) => `${x}${y}`;

const switches = new Map();
for (let i = 1; i <= m; i++) {
  const [x, y, a, b] = lines[i].trim().split(' ').map(Number);
  if (!switches.has(key(x, y))) switches.set(key(x, y), []);
  switches.get(key(x, y)).push([a, b]);
}

const lit = new Set([key(1, 1)]);
const visited = new Set([key(1, 1)]);
const touched = new Set();
const queue = [[1, 1]];

function enter(x, y) {
  const k = key(x, y);
  if (!lit.has(k) || !touched.has(k) || visited.has(k)) return;
  visited.add(k);
  queue.push([x, y]);
}

for (const [x, y] of queue) {
  for (const [a, b] of switches.get(key(x, y)) || []) {
    lit.add(key(a, b));
    enter(a, b);
  }
  for (const [a, b] of [[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]]) {
    if (a < 1 || b < 1 || a > n || b > n) continue;
    touched.add(key(a, b));
    enter(a, b);
  }
}
console.log(lit.size);
