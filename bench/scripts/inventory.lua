local function with(source, key, value)
  local copy = {}
  for k, v in pairs(source) do copy[k] = v end
  copy[key] = value
  return copy
end

local function reduce(state, action)
  local item = action.item
  if action.type == "add" then
    return with(state, "items", with(state.items, item, (state.items[item] or 0) + (action.count or 1)))
  elseif action.type == "sell" then
    local after = with(state, "items", with(state.items, item, 0))
    after.gold = state.gold + (state.items[item] or 0)
    return after
  end
  local history = {table.unpack(state.history, math.max(1, #state.history - 3))}
  history[#history + 1] = item
  return with(state, "history", history)
end

local cache, order, oldest, newest = {}, {}, 1, 0
local function price(id)
  if cache[id] then return cache[id] end
  if newest - oldest + 1 >= 64 then
    cache[order[oldest]], order[oldest] = nil, nil
    oldest = oldest + 1
  end
  newest = newest + 1
  cache[id], order[newest] = id * id % 13, id
  return 0
end

local ITEMS = {"sword", "shield", "potion", "arrow", "rope", "torch"}
local TYPES = {"add", "add", "look", "add", "sell"}
local state = {gold = 0, items = {}, history = {}}
for i = 0, 599999 do
  state = reduce(state, {type = TYPES[i % 5 + 1], item = ITEMS[i % 6 + 1], count = 1 + price(i * i % 151)})
end
local check = state.gold + #table.concat(state.history)
assert(check == 1573343, check)
