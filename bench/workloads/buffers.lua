-- Lua has no mutable bytes, so an image is a table of numbers.
local EXPECTED = 362964039368
local WIDTH, SIZE, FRAMES = 256, 65536, 160
local floor = math.floor

local seed = 42
local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local function blur(image)
  local blurred, size = {}, #image
  for i = 1, WIDTH do blurred[i] = 0 end
  for i = WIDTH + 1, size - WIDTH do
    blurred[i] = floor((image[i - 1] + image[i + 1] + image[i - WIDTH] + image[i + WIDTH]) / 4)
  end
  for i = size - WIDTH + 1, size do blurred[i] = 0 end
  return blurred
end

local function encode(image, output)
  local size, i, written = #image, 1, 0
  while i <= size do
    local value, length = image[i], 0
    repeat
      i, length = i + 1, length + 1
    until i > size or length == 255 or image[i] ~= value
    output[written + 1] = length
    output[written + 2] = value
    written = written + 2
  end
  return written
end

local function adler32(bytes, count)
  local a, b = 1, 0
  for i = 1, count do
    a = (a + bytes[i]) % 65521
    b = (b + a) % 65521
  end
  return b * 65536 + a
end

local function run()
  local image, output, total = {}, {}, 0
  for i = 1, SIZE do image[i] = random(256) end
  for _ = 1, FRAMES do
    image = blur(image)
    total = total + adler32(output, encode(image, output))
  end
  return total
end

local result = run()
assert(result == EXPECTED, string.format("%.17g", result))
