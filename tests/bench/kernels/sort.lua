-- Sorting: quicksort of depths, as for a painter's 3D.
local depths = {}

local function sort(low, high)
  local pivot, i, j = depths[low], low, high
  while i <= j do
    while depths[i] < pivot do i = i + 1 end
    while depths[j] > pivot do j = j - 1 end
    if i <= j then
      depths[i], depths[j] = depths[j], depths[i]
      i, j = i + 1, j - 1
    end
  end
  if low < j then sort(low, j) end
  if i < high then sort(i, high) end
end

local seed, sum = 1, 0
for round = 1, 500 do
  for i = 1, 2000 do
    seed = (seed * 75 + 74) % 65537
    depths[i] = seed
  end
  sort(1, 2000)
  sum = (sum * 31 + depths[round]) % 1000003
end
print(sum)
