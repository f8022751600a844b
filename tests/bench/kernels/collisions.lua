-- Collisions: every pair of moving boxes, in every frame.
local bodies = {}

local function touch(a, b)
  return a.x < b.x + b.size and b.x < a.x + a.size and a.y < b.y + b.size and b.y < a.y + a.size
end

for i = 0, 199 do bodies[i + 1] = { x = i * 97 % 251, y = i * 57 % 241, size = 4 + i % 9, speed = 1 + i % 5 } end
local hits = 0
for _ = 1, 400 do
  for i = 1, #bodies do
    local body = bodies[i]
    body.x = (body.x + body.speed) % 251
  end
  for i = 1, #bodies do
    for j = i + 1, #bodies do
      if touch(bodies[i], bodies[j]) then hits = hits + 1 end
    end
  end
end
print(hits)
