local rounds = 5000

local Vector = {}
Vector.__index = Vector
local function vector(x, y, z) return setmetatable({ x = x, y = y, z = z }, Vector) end
function Vector.__add(a, b) return vector(a.x + b.x, a.y + b.y, a.z + b.z) end
function Vector.__sub(a, b) return vector(a.x - b.x, a.y - b.y, a.z - b.z) end
function Vector.__mul(a, k) return vector(a.x * k, a.y * k, a.z * k) end

function Vector:normalized()
  local length = math.sqrt(self.x * self.x + self.y * self.y + self.z * self.z)
  return vector(self.x / length, self.y / length, self.z / length)
end

function Vector:distance(other)
  local x, y, z = self.x - other.x, self.y - other.y, self.z - other.z
  return math.sqrt(x * x + y * y + z * z)
end

local drones = {}
for i = 1, 200 do drones[i] = { position = vector(i, i % 17 * 3, 5), velocity = vector(0, 1, 0) } end

local near = 0
for number = 1, rounds do
  local beacon = vector(number % 300, 40, number % 7 * 2.5)
  for _, drone in ipairs(drones) do
    local thrust = beacon:distance(drone.position) > 20 and 0.5 or -0.25
    drone.velocity = drone.velocity * 0.9 + (beacon - drone.position):normalized() * thrust
    drone.position = drone.position + drone.velocity * 0.5
    if drone.position:distance(beacon) < 20 then near = near + 1 end
  end
end
print(near)
