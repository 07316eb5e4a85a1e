local function filter(list, test)
  local result = {}
  for _, item in ipairs(list) do if test(item) then result[#result + 1] = item end end
  return result
end
local function map(list, change)
  local result = {}
  for i, item in ipairs(list) do result[i] = change(item) end
  return result
end

local REGIONS = {"north", "south", "east", "west"}
local orders = {}
for id = 0, 4999 do
  orders[id + 1] = {id = id, region = REGIONS[id * 7 % 4 + 1], price = 1 + id * 7919 % 500, quantity = 1 + id % 9, paid = id % 5 ~= 0}
end

local check = 0
for round = 0, 249 do
  local rows = map(filter(orders, function(order) return order.paid and order.price > round end), function(order)
    return {id = order.id, region = order.region, total = order.price * order.quantity}
  end)
  local by_region = {}
  for _, row in ipairs(rows) do by_region[row.region] = (by_region[row.region] or 0) + row.total end
  local best = filter(rows, function(row) return row.total > 3000 end)
  table.sort(best, function(a, b) if a.total ~= b.total then return a.total > b.total end return a.id < b.id end)
  for _, total in pairs(by_region) do check = check + total end
  check = check + best[round % 10 + 1].id
  for _, row in ipairs(rows) do if row.total == 4000 + round then check = check + 1 break end end
end
assert(check == 1152117312, check)
