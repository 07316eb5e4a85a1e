local function build(depth)
  if depth == 0 then return { false, false } end
  return { build(depth - 1), build(depth - 1) }
end

local function count(node)
  if node[1] == false then return 1 end
  return 1 + count(node[1]) + count(node[2])
end

local kept, total = build(15), 0
for _ = 1, 900 do total = total + count(build(12)) end
assert(total + count(kept) == 7437435)
