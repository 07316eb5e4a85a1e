local inside = 0
for y = 0, 900 - 1 do
  for x = 0, 900 - 1 do
    local cr, ci, zr, zi, n = x / 450 - 1.5, y / 450 - 1.0, 0.0, 0.0, 0
    while n < 100 and zr * zr + zi * zi <= 4.0 do
      zr, zi = zr * zr - zi * zi + cr, 2.0 * zr * zi + ci
      n = n + 1
    end
    if n == 100 then inside = inside + 1 end
  end
end
assert(inside == 313099)
