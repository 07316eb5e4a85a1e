local seed = 1
local function random(n) seed = seed * 16807 % 2147483647 return seed % n end

local syllables = {"ka", "lo", "mi", "ren", "su", "ta", "vor", "ne", "Pa", "Del"}
local vocabulary = {}
for i = 1, 3000 do
  local word = ""
  for _ = 1, 1 + random(4) do word = word .. syllables[1 + random(#syllables)] end
  vocabulary[i] = word
end
local lines = {}
for i = 1, 8000 do
  local words = {}
  for j = 1, 12 do words[j] = vocabulary[1 + random(1 + random(#vocabulary))] end
  lines[i] = table.concat(words, " ") .. "."
end
local text = table.concat(lines, "\n")

local check = 0
for round = 1, 30 do
  local counts = {}
  for line in text:gmatch("[^\n]+") do
    for word in line:lower():gmatch("[^ ]+") do
      if word:sub(-1) == "." then word = word:sub(1, -2) end
      counts[word] = (counts[word] or 0) + 1
    end
  end
  local ranked = {}
  for word, count in pairs(counts) do ranked[#ranked + 1] = {word, count} end
  table.sort(ranked, function(a, b) if a[2] ~= b[2] then return a[2] > b[2] end return a[1] < b[1] end)
  local report = {}
  for i = 1, 100 do report[i] = string.format("%-14s%d", ranked[i][1], ranked[i][2]) end
  check = check + #table.concat(report, "\n") + ranked[round][2]
end
assert(check == 87767, check)
