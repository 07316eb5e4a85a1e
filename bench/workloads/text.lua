local EXPECTED = 7452000
local COPIES, ROUNDS = 20, 1200
local SAMPLE = "The naïve café owner paid 12 € for crème brûlée. Größere Übungen machen müde. Съешь ещё этих мягких булок. Καλημέρα κόσμε. 吾輩は 猫で ある。 Rockets 🚀 and candles 🕯 glow. "
-- One character of UTF-8. LuaJIT has no utf8 library.
local CHAR = "[^\128-\191][\128-\191]*"
local concat = table.concat

local function split_words(text)
  local words = {}
  for word in text:gmatch("[^ ]+") do words[#words + 1] = word end
  return words
end

local function backwards(word, counts)
  local chars, reversed, n = {}, {}, 0
  for char in word:gmatch(CHAR) do
    n = n + 1
    chars[n] = char
  end
  for i = 1, n do
    local char = chars[n + 1 - i]
    reversed[i] = char
    counts[char] = (counts[char] or 0) + 1
  end
  return concat(reversed)
end

local function run()
  local text, counts, total = SAMPLE:rep(COPIES), {}, 0
  for _ = 1, ROUNDS do
    local words = split_words(text)
    for i = 1, #words do
      local word = backwards(words[i], counts)
      if word == "café" then total = total + i - 1 end
      words[i] = word
    end
    text = concat(words, " ") .. " "
    total = total + select(2, text:gsub("[^\128-\191]", ""))
  end
  return total + counts["é"] + counts["🚀"]
end

local result = run()
assert(result == EXPECTED, string.format("%.17g", result))
