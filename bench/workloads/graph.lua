local EXPECTED = 116488064
local NODES, DEGREE, SEARCHES = 5000, 5, 130
local floor = math.floor

local seed = 42
local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local function pair(cost, node)
  return { cost = cost, node = node }
end

local function push(heap, entry)
  local i, cost = #heap + 1, entry.cost
  while i > 1 do
    local parent = floor(i / 2)
    local above = heap[parent]
    if above.cost <= cost then break end
    heap[i], i = above, parent
  end
  heap[i] = entry
end

local function pop(heap)
  local count = #heap - 1
  local top, last = heap[1], heap[count + 1]
  heap[count + 1] = nil
  if count == 0 then return top end
  local i, cost = 1, last.cost
  while i + i <= count do
    local child = i + i
    local below = heap[child]
    if child < count then
      local other = heap[child + 1]
      if other.cost < below.cost then child, below = child + 1, other end
    end
    if cost <= below.cost then break end
    heap[i], i = below, child
  end
  heap[i] = last
  return top
end

local function search(start)
  local heap, distances, sum = {}, { [start] = 0 }, 0
  push(heap, pair(0, start))
  while #heap > 0 do
    local entry = pop(heap)
    local distance, node = entry.cost, entry.node
    if distances[node] == distance then
      sum = sum + distance
      for i = 1, #node do
        local edge = node[i]
        local target, cost = edge.node, distance + edge.cost
        local known = distances[target]
        if not known or cost < known then
          distances[target] = cost
          push(heap, pair(cost, target))
        end
      end
    end
  end
  return sum
end

local function new_graph()
  local nodes = {}
  for i = 1, NODES do nodes[i] = {} end
  for i = 1, NODES do
    local node = nodes[i]
    for j = 1, DEGREE do node[j] = pair(random(100) + 1, nodes[random(NODES) + 1]) end
  end
  return nodes
end

local function run()
  local nodes, total = new_graph(), 0
  for i = 1, SEARCHES do total = total + search(nodes[i]) end
  return total
end

local result = run()
assert(result == EXPECTED, string.format("%.17g", result))
