// Pushes every room that might have opened, and decides when it comes off the stack.
const numbers = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const [n, m] = numbers;
const width = n + 2;
const switches = Array.from({ length: width * width }, () => []);
for (let i = 0; i < m; i++) {
  const [x, y, a, b] = numbers.slice(2 + 4 * i, 6 + 4 * i);
  switches[x * width + y].push(a * width + b);
}

const around = (room) => [room - width, room + width, room - 1, room + 1];
const start = width + 1;
const lit = new Set([start]);
const entered = new Set();
const stack = [start];
while (stack.length > 0) {
  const room = stack.pop();
  if (!lit.has(room) || entered.has(room)) continue;
  entered.add(room);
  for (const target of switches[room]) {
    lit.add(target);
    if (around(target).some((near) => entered.has(near))) stack.push(target);
  }
  stack.push(...around(room));
}
console.log(lit.size);
