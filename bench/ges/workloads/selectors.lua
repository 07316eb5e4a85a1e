local rounds = 6000

local regions = { "east", "west", "north", "south", "coast", "hills", "delta" }
local orders = {}
for id = 1, 400 do
  orders[id] = { id = id, region = regions[id * 5 % 7 + 1], price = id * 37 % 101 + 1, units = id % 9 + 1, customer = id * 13 % 60 }
end

local checksum = 0
for day = 1, rounds do
  local open, lines, groups = {}, {}, {}
  for _, order in ipairs(orders) do
    if (order.id + day) % 5 ~= 0 then open[#open + 1] = order end
  end
  for i, order in ipairs(open) do
    lines[i] = { region = order.region, value = (order.price * order.units + day) * 1000 + order.id }
  end
  for _, line in ipairs(lines) do
    local group = groups[line.region]
    if not group then
      group = {}
      groups[line.region] = group
    end
    group[#group + 1] = line
  end
  local best = 0
  for _, group in pairs(groups) do
    local total = 0
    for _, line in ipairs(group) do total = total + line.value end
    best = math.max(best, total)
  end
  table.sort(lines, function(a, b) return a.value > b.value end)
  local top = 0
  for i = 1, 10 do top = top + lines[i].value end
  local seen, customers, cheapest, bulk = {}, 0, open[1], 0
  for _, order in ipairs(open) do
    if not seen[order.customer] then
      seen[order.customer] = true
      customers = customers + 1
    end
    if order.price < cheapest.price then cheapest = order end
    if order.units > 6 then bulk = bulk + 1 end
  end
  checksum = checksum + best + top + customers + cheapest.id + bulk
end
print(checksum)
