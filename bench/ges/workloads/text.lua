local rounds = 30000

local names = { "orc", "elf", "troll", "goblin", "wizard", "knight", "dragon", "thief", "bard", "ghost", "wolf" }
local checksum = 0
for number = 1, rounds do
  local lines = {}
  for i = 1, 50 do
    lines[i] = names[(i + number) % 11 + 1] .. " hits " .. names[i * 3 % 11 + 1] .. " for " .. (i * number) % 40
  end
  local page = table.concat(lines, " ")
  local counts, distinct = {}, 0
  for word in page:gmatch("[^ ]+") do
    if not counts[word] then distinct = distinct + 1 end
    counts[word] = (counts[word] or 0) + 1
  end
  local known, fierce = 0, 0
  for _, name in ipairs(names) do known = known + (counts[name] or 0) * #name end
  for _, line in ipairs(lines) do
    if line:sub(1, 6) == "dragon" or line:find("troll", 1, true) then fierce = fierce + 1 end
  end
  checksum = checksum + known + fierce + distinct + #page
end
print(checksum)
