local function sieve(n)
  local marks, count = {}, 0
  for i = 0, n - 1 do marks[i] = 0 end
  for i = 2, n - 1 do
    if marks[i] == 0 then
      count = count + 1
      local j = i + i
      while j < n do
        marks[j] = 1
        j = j + i
      end
    end
  end
  return count
end

local total = 0
for round = 0, 49 do total = total + sieve(600000 + round) end
assert(total == 2454944)
