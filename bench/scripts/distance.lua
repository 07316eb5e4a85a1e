local function edit_distance(a, b)
  local rows = {}
  for i = 0, #a do
    local row = {}
    for j = 0, #b do row[j] = 0 end
    rows[i] = row
  end
  for i = 0, #a do rows[i][0] = i end
  for j = 0, #b do rows[0][j] = j end
  for i = 1, #a do
    for j = 1, #b do
      local cost = a:byte(i) == b:byte(j) and 0 or 1
      rows[i][j] = math.min(rows[i - 1][j] + 1, rows[i][j - 1] + 1, rows[i - 1][j - 1] + cost)
    end
  end
  return rows[#a][#b]
end

local seed, words = 3, {}
for i = 0, 149 do
  local word = ""
  while #word < 12 + i % 16 do
    seed = seed * 16807 % 2147483647
    word = word .. string.char(97 + seed % 6)
  end
  words[i + 1] = word
end

local check = 0
for _, word in ipairs(words) do
  local best = math.huge
  for _, other in ipairs(words) do if other ~= word then best = math.min(best, edit_distance(word, other)) end end
  check = check + best
end
assert(check == 1501, check)
