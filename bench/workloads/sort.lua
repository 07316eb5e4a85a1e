local EXPECTED = 629337229
local COUNT, ROUNDS = 40000, 5

local seed = 42
local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local function ascending(field)
  return function(a, b) return a[field] < b[field] end
end

local function descending(field)
  return function(a, b) return a[field] > b[field] end
end

local function merge(left, right, before)
  local merged, left_count, right_count = {}, #left, #right
  local i, j, n = 1, 1, 1
  while i <= left_count and j <= right_count do
    local a, b = left[i], right[j]
    if before(b, a) then
      merged[n], j = b, j + 1
    else
      merged[n], i = a, i + 1
    end
    n = n + 1
  end
  for k = i, left_count do merged[n], n = left[k], n + 1 end
  for k = j, right_count do merged[n], n = right[k], n + 1 end
  return merged
end

local floor = math.floor

local function sorted(items, first, count, before)
  if count == 1 then return { items[first] } end
  local half = floor(count / 2)
  return merge(sorted(items, first, half, before), sorted(items, first + half, count - half, before), before)
end

local function new_person(id)
  return { id = id, age = random(90), score = random(100000) / 100 }
end

local function hash_order(people, hash)
  for i = 1, #people do hash = (hash * 31 + people[i].id) % 1000000007 end
  return hash
end

local function run()
  local people = {}
  for i = 1, COUNT do people[i] = new_person(i - 1) end
  local by_score, by_age, by_id = descending("score"), ascending("age"), ascending("id")
  local hash = 0
  for _ = 1, ROUNDS do
    people = sorted(people, 1, COUNT, by_score)
    people = sorted(people, 1, COUNT, by_age)
    hash = hash_order(people, hash)
    people = sorted(people, 1, COUNT, by_id)
    hash = hash_order(people, hash)
  end
  return hash
end

local result = run()
assert(result == EXPECTED, string.format("%.17g", result))
