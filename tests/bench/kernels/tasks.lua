-- Tasks: thirty scripts that each take a step in every frame.
local sum, scripts = 0, {}

for number = 0, 29 do
  scripts[number + 1] = coroutine.wrap(function()
    while true do
      for step = 0, number + 4 do
        sum = (sum + step * number) % 1000003
        coroutine.yield()
      end
    end
  end)
end
for _ = 1, 100000 do
  for i = 1, #scripts do scripts[i]() end
end
print(sum)
