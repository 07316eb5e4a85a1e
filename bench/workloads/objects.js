const EXPECTED = 258644741;
const ACCOUNTS = 1000;
const TRANSFERS = 3200000;

let seed = 42;
function random(limit) {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}

class Account {
  balance = 500;

  deposit(payment) {
    this.balance += payment.amount;
    this.last = payment;
  }

  withdraw(amount) {
    if (this.balance < amount) return null;
    this.balance -= amount;
    return { amount, payer: this };
  }
}

class Savings extends Account {
  fee = 2;

  withdraw(amount) {
    return super.withdraw(amount + this.fee);
  }
}

function transfer(payer, payee, amount) {
  const payment = payer.withdraw(amount);
  if (payment) payee.deposit(payment);
}

function run() {
  const accounts = Array.from({ length: ACCOUNTS }, (_, number) => (number % 3 === 0 ? new Savings() : new Account()));
  for (let i = 0; i < TRANSFERS; i++) transfer(accounts[random(ACCOUNTS)], accounts[random(ACCOUNTS)], random(200));
  return accounts.reduce((total, { balance }, i) => total + balance * (i + 1), 0);
}

const result = run();
if (result !== EXPECTED) throw new Error(String(result));
