local function scale(k)
  return function(x) return (x * k + 1) % 10007 end
end

local function compose(f, g)
  return function(x) return g(f(x)) end
end

local total = 0
for i = 0, 1200000 - 1 do
  local h = compose(scale(i % 13), scale(7))
  for j = 0, 5 do total = h(total + j) end
end
assert(total == 2398)
