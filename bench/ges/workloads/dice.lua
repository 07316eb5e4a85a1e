local rounds = 2500

local function roll(count, sides)
  local rolls = {}
  for i = 1, count do rolls[i] = math.random(sides) end
  return rolls
end

local function ability()
  local rolls = roll(4, 6)
  table.sort(rolls)
  return rolls[2] + rolls[3] + rolls[4]
end

local function hasTriple(rolls)
  local counts = {}
  for _, face in ipairs(rolls) do
    counts[face] = (counts[face] or 0) + 1
    if counts[face] == 3 then return true end
  end
  return false
end

local function character()
  local points = 0
  for _ = 1, 6 do points = points + ability() end
  return points + math.random(20) + (math.random() < 0.25 and 4 or 0) + (hasTriple(roll(5, 6)) and 10 or 0)
end

local total = 0
for number = 1, rounds do
  for member = 1, 100 do
    math.randomseed(number * 100 + member)
    total = total + character()
  end
end
print(total // (rounds * 500))
