local ValidationError = {}

local function check_range(field, value, low, high)
  if type(value) ~= "number" then error({message = field .. " is not a number"}) end
  if value < low or value > high then error(setmetatable({message = field .. " is out of range", field = field}, ValidationError)) end
  return value
end

local open = 0
local closer = setmetatable({}, {__close = function() open = open - 1 end})
local function handle(request)
  open = open + 1
  local _ <close> = closer
  return check_range("amount", request.amount, 0, 80) * check_range("level", request.level, 1, 9)
end

local check = 0
for i = 0, 1199999 do
  local ok, result = pcall(handle, {amount = i % 37 == 0 and "many" or i % 100, level = i % 10})
  if ok then check = check + result
  else check = check + (getmetatable(result) == ValidationError and #result.field or #result.message) end
end
assert(check + open == 176304235, check)
