local EXPECTED = 258644741
local ACCOUNTS, TRANSFERS = 1000, 3200000

local seed = 42
local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local Account = {}
Account.__index = Account

function Account:deposit(payment)
  self.balance = self.balance + payment.amount
  self.last = payment
end

function Account:withdraw(amount)
  local balance = self.balance
  if balance < amount then return nil end
  self.balance = balance - amount
  return { amount = amount, payer = self }
end

local Savings = setmetatable({}, Account)
Savings.__index = Savings

function Savings:withdraw(amount)
  return Account.withdraw(self, amount + self.fee)
end

local function new_account(number)
  if number % 3 == 0 then return setmetatable({ balance = 500, fee = 2 }, Savings) end
  return setmetatable({ balance = 500 }, Account)
end

local function transfer(payer, payee, amount)
  local payment = payer:withdraw(amount)
  if payment then payee:deposit(payment) end
end

local function run()
  local accounts = {}
  for i = 1, ACCOUNTS do accounts[i] = new_account(i - 1) end
  for _ = 1, TRANSFERS do
    transfer(accounts[random(ACCOUNTS) + 1], accounts[random(ACCOUNTS) + 1], random(200))
  end
  local total = 0
  for i = 1, ACCOUNTS do total = total + accounts[i].balance * i end
  return total
end

local result = run()
assert(result == EXPECTED, string.format("%.17g", result))
