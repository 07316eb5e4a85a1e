local upper, tostring, tonumber = string.upper, tostring, tonumber

local total = 0
for i = 0, 60000 - 1 do
  local line = "row"
  for j = 0, 29 do
    local field = tostring(i * 31 + j)
    line = (line .. ",") .. field
    total = (total + tonumber(field)) % 1000003
  end
  if upper(line) ~= line then total = total + #line end
end
assert(total == 682712)
