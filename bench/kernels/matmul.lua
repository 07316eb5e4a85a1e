local function zeros(n)
  local t = {}
  for i = 0, n - 1 do t[i] = 0 end
  return t
end

local function matrix(n, seed)
  local rows = zeros(n)
  for i = 0, n - 1 do
    local row = zeros(n)
    for j = 0, n - 1 do row[j] = (i * seed + j) % 17 / 4 end
    rows[i] = row
  end
  return rows
end

local function multiply(a, b, n)
  local trace = 0
  for i = 0, n - 1 do
    local row = a[i]
    for j = 0, n - 1 do
      local sum = 0.0
      for k = 0, n - 1 do sum = sum + row[k] * b[k][j] end
      if i == j then trace = trace + sum end
    end
  end
  return trace
end

local total = 0
for round = 0, 13 do total = total + multiply(matrix(200, 3 + round), matrix(200, 5), 200) * 16 end
assert(total == 36043367)
