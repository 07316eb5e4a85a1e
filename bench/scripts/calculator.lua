local function is_digit(c) return c >= "0" and c <= "9" end
local function is_letter(c) return c >= "a" and c <= "z" end

local function tokenize(source)
  local tokens, i = {}, 1
  while i <= #source do
    local c, start = source:sub(i, i), i
    if c == " " then i = i + 1
    elseif is_digit(c) then
      while i <= #source and is_digit(source:sub(i, i)) do i = i + 1 end
      tokens[#tokens + 1] = {type = "number", value = tonumber(source:sub(start, i - 1))}
    elseif is_letter(c) then
      while i <= #source and is_letter(source:sub(i, i)) do i = i + 1 end
      tokens[#tokens + 1] = {type = "name", value = source:sub(start, i - 1)}
    else
      tokens[#tokens + 1] = {type = c}
      i = i + 1
    end
  end
  tokens[#tokens + 1] = {type = "end"}
  return tokens
end

local function parse(tokens)
  local at, sum = 1, nil
  local function take() at = at + 1 return tokens[at - 1] end
  local function primary()
    local token = take()
    if token.type ~= "(" then return {kind = token.type, value = token.value} end
    local inner = sum()
    at = at + 1
    return inner
  end
  local function product()
    local left = primary()
    while tokens[at].type == "*" do left = {kind = take().type, left = left, right = primary()} end
    return left
  end
  function sum()
    local left = product()
    while tokens[at].type == "+" or tokens[at].type == "-" do left = {kind = take().type, left = left, right = product()} end
    return left
  end
  return sum()
end

local function evaluate(node, scope)
  local kind = node.kind
  if kind == "number" then return node.value
  elseif kind == "name" then return scope[node.value]
  elseif kind == "+" then return evaluate(node.left, scope) + evaluate(node.right, scope)
  elseif kind == "-" then return evaluate(node.left, scope) - evaluate(node.right, scope)
  else return evaluate(node.left, scope) * evaluate(node.right, scope) end
end

local check = 0
for i = 0, 39999 do
  local tree = parse(tokenize(("(attack + %d) * level - armour * (3 + %d - bonus) + 12 * (level + bonus)"):format(i % 97, i)))
  for level = 1, 5 do check = check + evaluate(tree, {attack = 40, armour = 7, bonus = i % 5, level = level}) end
end
assert(check == -27935916470, check)
