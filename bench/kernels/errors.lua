local pcall, error = pcall, error

local function check(n)
  if n % 4 == 0 then error({ message = "rejected" }) end
  return n
end

local function outer(n)
  return check(n) + 1
end

local failed = 0
for i = 0, 8000000 - 1 do
  if not pcall(outer, i) then failed = failed + 1 end
end
assert(failed == 2000000)
