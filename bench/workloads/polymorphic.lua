local EXPECTED = 2206873881.28125
local TREES, DEPTH, POINTS = 200, 5, 5000

local seed = 42
local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local function constant(value)
  return function() return value end
end

local function variable(x)
  return x
end

local function sum(left, right)
  return function(x) return left(x) + right(x) end
end

local function difference(left, right)
  return function(x) return left(x) - right(x) end
end

local function mean(left, right)
  return function(x) return (left(x) + right(x)) / 2 end
end

local function larger(left, right)
  return function(x)
    local a, b = left(x), right(x)
    return a > b and a or b
  end
end

local function composition(left, right)
  return function(x) return left(right(x)) end
end

local function new_tree(operators, depth)
  if depth == 0 then
    local value = random(100)
    return value < 50 and constant(value) or variable
  end
  local left, right = new_tree(operators, depth - 1), new_tree(operators, depth - 1)
  return operators[random(#operators) + 1](left, right)
end

local function run()
  local operators, total = { sum, difference, mean, larger, composition }, 0
  for _ = 1, TREES do
    local tree = new_tree(operators, DEPTH)
    for x = 0, POINTS - 1 do total = total + tree(x) end
  end
  return total
end

local result = run()
assert(result == EXPECTED, string.format("%.17g", result))
