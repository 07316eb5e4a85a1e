SEED, EVEN = 1, 0

local function step()
  SEED = (SEED * 75 + 74) % 65537
  if SEED % 2 == 0 then EVEN = EVEN + 1 end
  return SEED
end

for _ = 1, 25000000 do step() end
assert(EVEN == 12499962)
