// The training input for profile feedback: other tasks than those of mix.js.
function hanoi(disks, from, to, spare) {
  if (disks === 0) return 0;
  return hanoi(disks - 1, from, spare, to) + 1 + hanoi(disks - 1, spare, to, from);
}
print(hanoi(9, "a", "b", "c"));

var steps = { 1: 0 }, queue = [1];
function visit(next) {
  if (next in steps) return;
  steps[next] = steps[this.n] + 1;
  queue.push(next);
}
while (queue.length) {
  var n = queue.shift();
  [n * 2 % 151, (n + 13) % 151].forEach(visit, { n: n });
}

var lines = [];
for (var key in steps) lines.push(steps[key] + "=" + Number(key).toString(16));
var sum = 0, counts = lines.sort().join(";").match(/\d+=/g);
for (var i = 0; i < counts.length; i++) sum += parseInt(counts[i], 10);
print(lines.length, sum, JSON.stringify(lines.slice(0, 5)));
