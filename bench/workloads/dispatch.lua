local EXPECTED = 2344161
local LIMIT = 25000

-- The operations are 0 load, 1 push, 2 store, 3 add, 4 mul, 5 div, 6 mod, 7 less, 8 jump, 9 jump if zero, 10 halt.
local program = {
  0, 0,  2, 1,
  1, 1,  0, 1,  7, 0,  9, 52,
  0, 2,  1, 1,  3, 0,  2, 2,
  0, 1,  1, 2,  6, 0,  9, 42,
  0, 1,  1, 3,  4, 0,  1, 1,  3, 0,
  2, 1,  8, 4,
  0, 1,  1, 2,  5, 0,  2, 1,  8, 4,
  0, 2,  10, 0,
}

local function execute(code, variables, stack)
  local pc, top = 1, 0
  while true do
    local op, operand = code[pc], code[pc + 1]
    pc = pc + 2
    if op == 0 then
      top = top + 1
      stack[top] = variables[operand + 1]
    elseif op == 1 then
      top = top + 1
      stack[top] = operand
    elseif op == 2 then
      variables[operand + 1] = stack[top]
      top = top - 1
    elseif op == 8 then
      pc = operand + 1
    elseif op == 9 then
      if stack[top] == 0 then pc = operand + 1 end
      top = top - 1
    elseif op == 10 then
      return stack[top]
    else
      local b = stack[top]
      top = top - 1
      local a = stack[top]
      if op == 3 then a = a + b
      elseif op == 4 then a = a * b
      elseif op == 5 then a = a / b
      elseif op == 6 then a = a % b
      else a = a < b and 1 or 0 end
      stack[top] = a
    end
  end
end

local function run()
  local variables, stack, steps = { 0, 0, 0 }, {}, 0
  for start = 1, LIMIT do
    variables[1] = start
    steps = execute(program, variables, stack)
  end
  return steps
end

local result = run()
assert(result == EXPECTED, string.format("%.17g", result))
