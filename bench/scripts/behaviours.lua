local Emitter = {listeners = {}}
function Emitter:on(event, listener)
  self.listeners[event] = self.listeners[event] or {}
  table.insert(self.listeners[event], listener)
end
function Emitter:emit(event, ...)
  for _, listener in ipairs(self.listeners[event] or {}) do listener(...) end
end

local check = 0
Emitter:on("step", function(id, x) check = (check + id * x) % 1000003 end)
Emitter:on("turn", function(id) check = check + id end)
Emitter:on("turn", function() check = check + 1 end)

local function wait(frames) for _ = 1, frames do coroutine.yield() end end

local function patrol(id)
  local x = 0
  while true do
    Emitter:emit("step", id, x)
    if x == 9 then
      Emitter:emit("turn", id)
      wait(id % 4)
    end
    coroutine.yield()
    x = (x + 1) % 10
  end
end

local actors = {}
for id = 0, 299 do actors[id + 1] = coroutine.wrap(function() patrol(id) end) end
for _ = 1, 8000 do for _, actor in ipairs(actors) do actor() end end
assert(check == 901634, check)
