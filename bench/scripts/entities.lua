local function class(parent)
  local methods = setmetatable({}, parent)
  methods.__index = methods
  return methods
end

local Vector = class()
local function vector(x, y) return setmetatable({x = x, y = y}, Vector) end
function Vector:plus(other) return vector(self.x + other.x, self.y + other.y) end
function Vector:times(factor) return vector(self.x * factor, self.y * factor) end
function Vector:length() return math.sqrt(self.x * self.x + self.y * self.y) end

local Entity = class()
function Entity:hurt(amount) self.health = self.health > amount and self.health - amount or 100 end
function Entity:update(seconds) self.position = self.position:plus(self.velocity:times(seconds)) end

local Guard = class(Entity)
function Guard:update(seconds)
  Entity.update(self, seconds)
  if self.position:length() > 60 then self.velocity = self.position:times(-0.125) end
end

local Mine = class(Entity)
function Mine:update(seconds)
  self.fuse = self.fuse + seconds
  if self.fuse < 2 then return end
  self.fuse = 0
  self:hurt(7)
end

local world = {}
for id = 0, 599 do
  local entity = {health = 100, fuse = 0, position = vector(id % 40, id % 23), velocity = vector(id % 5 - 2, id % 3 + 0.5)}
  world[id + 1] = setmetatable(entity, ({Entity, Guard, Mine})[id % 3 + 1])
end
for _ = 1, 5000 do for _, entity in ipairs(world) do entity:update(0.0625) end end
local sum = 0
for _, entity in ipairs(world) do sum = sum + entity.health + entity.position:length() end
assert(math.floor(sum) == 149611, math.floor(sum))
