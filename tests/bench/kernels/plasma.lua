-- A per-pixel effect: three waves summed into every pixel of the screen.
local waves, screen = {}, {}

local function paint(time)
  for y = 0, 127 do
    local row = waves[(y * 3 + time) % 256 + 1]
    for x = 0, 127 do
      screen[y * 128 + x + 1] = (row + waves[(x * 2 + time) % 256 + 1] + waves[(x + y + row) % 256 + 1]) % 16
    end
  end
end

for i = 0, 255 do waves[i + 1] = math.abs(i - 128) * (i % 7 + 1) % 61 end
local sum = 0
for time = 0, 999 do
  paint(time)
  sum = (sum * 31 + screen[time * 13 % 16384 + 1]) % 1000003
end
print(sum)
