-- Lua has no JSON of its own, so this has a small one, as a Lua program would.
local function encode(value)
  if type(value) == "string" then return '"' .. value:gsub('["\\]', "\\%0") .. '"' end
  if type(value) ~= "table" then return tostring(value) end
  local parts = {}
  if value[1] ~= nil then
    for i, item in ipairs(value) do parts[i] = encode(item) end
    return "[" .. table.concat(parts, ",") .. "]"
  end
  for key, item in pairs(value) do parts[#parts + 1] = '"' .. key .. '":' .. encode(item) end
  return "{" .. table.concat(parts, ",") .. "}"
end

local function decode(text, at)
  local c = text:sub(at, at)
  if c == '"' then return text:match('^"([^"]*)"()', at) end
  if c == "t" then return true, at + 4 end
  if c == "f" then return false, at + 5 end
  if c ~= "[" and c ~= "{" then
    local digits, after = text:match("^([-%d.]+)()", at)
    return tonumber(digits), after
  end
  local result = {}
  repeat
    local key = #result + 1
    if c == "{" then key, at = decode(text, at + 1) end
    result[key], at = decode(text, at + 1)
  until text:sub(at, at) ~= ","
  return result, at + 1
end

local state = {turn = 0, players = {}}
for id = 0, 59 do
  local items = {}
  for slot = 0, 4 do items[slot + 1] = {kind = slot % 2 == 1 and "potion" or "arrow", count = slot + id} end
  state.players[id + 1] = {id = id, name = "player " .. id, alive = id % 7 ~= 0, position = {x = id * 3, y = 100 - id}, items = items}
end

local check = 0
for round = 0, 699 do
  local text = encode(state)
  state = decode(text, 1)
  state.turn = state.turn + 1
  for _, player in ipairs(state.players) do
    if player.alive then
      player.position.x = player.position.x + 1
      for _, item in ipairs(player.items) do item.count = (item.count * 3 + 1) % 1000 end
    end
  end
  check = check + #text + state.players[round % 60 + 1].items[3].count
end
assert(check == 9750831, check)
