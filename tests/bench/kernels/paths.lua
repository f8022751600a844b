-- Path finding: breadth-first searches of a walled grid.
local SIDE = 64
local walls, steps, queue, tail = {}, {}, {}, 0

local function visit(cell, count)
  if not walls[cell] and steps[cell] < 0 then
    steps[cell] = count
    tail = tail + 1
    queue[tail] = cell
  end
end

local function search(start)
  for cell = 1, SIDE * SIDE do steps[cell] = -1 end
  tail = 0
  visit(start, 0)
  local head, total = 0, 0
  while head < tail do
    head = head + 1
    local cell = queue[head]
    local count = steps[cell] + 1
    total = total + count
    visit(cell - 1, count)
    visit(cell + 1, count)
    visit(cell - SIDE, count)
    visit(cell + SIDE, count)
  end
  return total
end

local seed = 1
for y = 0, SIDE - 1 do
  for x = 0, SIDE - 1 do
    seed = (seed * 75 + 74) % 65537
    walls[y * SIDE + x + 1] = x == 0 or y == 0 or x == SIDE - 1 or y == SIDE - 1 or seed % 5 == 0
  end
end
local sum = 0
for round = 0, 1499 do sum = (sum + search(round * 37 % (SIDE * SIDE) + 1)) % 1000003 end
print(sum)
