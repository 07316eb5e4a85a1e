local rounds = 8000

local function hash(cell, seed)
  local mixed = cell * seed
  for index = 1, 24 do mixed = (mixed * 31 + cell * cell + seed * 5 + index) % 999983 end
  return mixed
end

local function site(id, worth)
  return { id = id, worth = worth, radius = math.sqrt(worth + 1), owner = id % 2 == 0 and "north" or "south" }
end

local checksum = 0
for turn = 1, rounds do
  local sites, ranked, owners = {}, {}, {}
  for cell = 1, 160 do sites[cell] = site(cell, hash(cell, turn)) end
  for _, s in ipairs(sites) do
    if s.worth % 4 ~= 0 then ranked[#ranked + 1] = s end
  end
  table.sort(ranked, function(a, b) return a.worth > b.worth end)
  local reach, total = 0, 0
  for _, s in ipairs(ranked) do
    local group = owners[s.owner]
    if not group then
      group = {}
      owners[s.owner] = group
    end
    group[#group + 1] = s
    reach = reach + s.radius
    total = total + s.worth
  end
  local copy = load(string.format("return {total = %d, best = %d, north = %d}", total, ranked[1].worth, #owners.north))()
  checksum = checksum + copy.total + copy.best + copy.north + math.floor(reach)
end
print(checksum)
