local rounds = 24000

local handlers, queue, first, last = {}, {}, 1, 0
local NO_TAGS = {}

local function on(name, handle, matching, without)
  handlers[name] = handlers[name] or {}
  table.insert(handlers[name], { handle = handle, matching = matching, without = without })
end

local function emit(name, args, tags)
  last = last + 1
  queue[last] = { name = name, args = args, tags = tags or NO_TAGS }
end

on("Duel", function(m)
  if m.number > rounds then return print(m.score) end
  emit("Turn", { target = { id = m.number, hp = 200 + m.number % 50, armor = m.number % 3 }, count = 1, score = m.score })
end)

on("Turn", function(m)
  if m.target.hp <= 0 then
    emit("Duel", { number = m.target.id + 1, score = m.score + m.count })
  elseif m.count % 4 == 0 then
    emit("Attack", { target = m.target, count = m.count, score = m.score }, { magic = true, ranged = true })
  else
    emit("Attack", { target = m.target, count = m.count, score = m.score }, { melee = true })
  end
end)

on("Attack", function(m)
  emit("Wound", { target = m.target, amount = 4 + m.count % 3 - m.target.armor, count = m.count, score = m.score })
end, "melee")

on("Attack", function(m)
  emit("Wound", { target = m.target, amount = 6, count = m.count, score = m.score + 1 })
end, "magic", "melee")

on("Wound", function(m)
  local t = m.target
  emit("Turn", { target = { id = t.id, hp = t.hp - m.amount, armor = t.armor }, count = m.count + 1, score = m.score })
end)

emit("Duel", { number = 1, score = 0 })
while first <= last do
  local message = queue[first]
  queue[first] = nil
  first = first + 1
  for _, h in ipairs(handlers[message.name]) do
    if (not h.matching or message.tags[h.matching]) and not (h.without and message.tags[h.without]) then
      h.handle(message.args)
    end
  end
end
