local EXPECTED = 0.15628041798476311
local COUNT, STEPS, DT = 60, 6000, 0.01

local seed = 42
local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local function uniform()
  return (random(2001) - 1000) / 1000
end

local function new_particle()
  return { x = uniform(), y = uniform(), vx = uniform(), vy = uniform(), mass = uniform() + 1.5 }
end

local function attract(a, b)
  local dx, dy = b.x - a.x, b.y - a.y
  local force = 0.0001 / (dx * dx + dy * dy + 0.05)
  local pull_a, pull_b = force * b.mass, force * a.mass
  a.vx = a.vx + dx * pull_a
  b.vx = b.vx - dx * pull_b
  a.vy = a.vy + dy * pull_a
  b.vy = b.vy - dy * pull_b
end

local function move(particle, position_field, speed_field)
  local speed = particle[speed_field]
  local position = particle[position_field] + speed * DT
  if position * position > 1 then
    particle[speed_field] = speed * -0.9
  else
    particle[position_field] = position
  end
end

local function step(particles)
  local count = #particles
  for i = 1, count do
    local a = particles[i]
    for j = i + 1, count do attract(a, particles[j]) end
    move(a, "x", "vx")
    move(a, "y", "vy")
  end
end

local function run()
  local particles = {}
  for i = 1, COUNT do particles[i] = new_particle() end
  for _ = 1, STEPS do step(particles) end
  local sum = 0
  for i = 1, COUNT do sum = sum + particles[i].x end
  return sum
end

local result = run()
assert(result == EXPECTED, string.format("%.17g", result))
