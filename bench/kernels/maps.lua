local map, seed, total = {}, 1, 0
for i = 0, 14000000 - 1 do
  seed = (seed * 75 + 74) % 65537
  local key = seed * 1009 + i % 3
  if map[key] ~= nil then
    total = (total + map[key]) % 1000003
    if i % 5 == 0 then map[key] = nil end
  else
    map[key] = i
  end
end
assert(total == 284867)
