local EXPECTED = 579070712
local LINES, ROUNDS = 2000, 450
local CITIES = "Oslo Lima Cairo Quito Hanoi Perth Porto Dakar Seoul Milan Tunis Osaka"
local floor, sqrt, format, find, sub = math.floor, math.sqrt, string.format, string.find, string.sub

local seed = 42
local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local function split(text, piece)
  local pieces = {}
  for match in text:gmatch(piece) do pieces[#pieces + 1] = match end
  return pieces
end

local function write_report(cities)
  local lines = {}
  for i = 1, LINES do lines[i] = format("%s:%d,%d", cities[random(#cities) + 1], random(10000), random(10000)) end
  return table.concat(lines, "\n")
end

local function read_line(line, totals)
  local colon = find(line, ":", 1, true)
  local comma = find(line, ",", colon, true)
  local city = sub(line, 1, colon - 1)
  local x, y = tonumber(sub(line, colon + 1, comma - 1)), tonumber(sub(line, comma + 1))
  local distance = floor(sqrt(x * x + y * y))
  totals[city] = (totals[city] or 0) + distance
  return distance
end

local function median_distance(report, totals)
  local lines, distances = split(report, "[^\n]+"), {}
  for i = 1, #lines do distances[i] = read_line(lines[i], totals) end
  table.sort(distances)
  return distances[#lines / 2 + 1]
end

local function run()
  local cities, totals, sum = split(CITIES, "%S+"), {}, 0
  for _ = 1, ROUNDS do sum = sum + median_distance(write_report(cities), totals) end
  return sum + totals.Oslo
end

local result = run()
assert(result == EXPECTED, string.format("%.17g", result))
