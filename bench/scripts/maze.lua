local SIZE = 90
local STEPS = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

local function search(walls)
  local distances, queue, head = {["0,0"] = 0}, {{0, 0}}, 1
  while head <= #queue do
    local x, y = queue[head][1], queue[head][2]
    local distance = distances[x .. "," .. y]
    for _, step in ipairs(STEPS) do
      local nx, ny = x + step[1], y + step[2]
      if nx >= 0 and ny >= 0 and nx < SIZE and ny < SIZE then
        local key = nx .. "," .. ny
        if not walls[key] and not distances[key] then
          distances[key] = distance + 1
          queue[#queue + 1] = {nx, ny}
        end
      end
    end
    head = head + 1
  end
  local total = 0
  for _, distance in pairs(distances) do total = total + distance end
  return total
end

local seed, check = 7, 0
for _ = 1, 70 do
  local walls = {}
  for _ = 1, 1500 do
    seed = seed * 16807 % 2147483647
    walls[(2 + seed % SIZE) .. "," .. (seed // SIZE % SIZE)] = true
  end
  check = check + search(walls)
end
assert(check == 42424784, check)
