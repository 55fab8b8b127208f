-- The training input for profile feedback: other tasks than those of mix.lua.
local function hanoi(disks, from, to, spare)
  if disks == 0 then return 0 end
  return hanoi(disks - 1, from, spare, to) + 1 + hanoi(disks - 1, spare, to, from)
end
print(hanoi(10, "a", "b", "c"))

local Queue = {}
Queue.__index = Queue
function Queue:push(value) self.last = self.last + 1; self[self.last] = value end
function Queue:pop()
  local value = self[self.first]
  self[self.first], self.first = nil, self.first + 1
  return value
end
local queue, steps = setmetatable({first = 1, last = 0}, Queue), {[1] = 0}
queue:push(1)
while queue.first <= queue.last do
  local n = queue:pop()
  for _, next in ipairs{n * 2 % 701, (n + 13) % 701} do
    if not steps[next] then steps[next] = steps[n] + 1; queue:push(next) end
  end
end

local lines = {}
for n, count in pairs(steps) do lines[#lines + 1] = ("%d=%x"):format(count, n) end
table.sort(lines)
local sum = 0
for count in table.concat(lines, ";"):gmatch("(%d+)=") do sum = sum + tonumber(count) end
print(#lines, sum, lines[1]:reverse())
