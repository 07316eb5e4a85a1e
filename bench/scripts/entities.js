// Updates a world of entities, with classes, inheritance, accessors and private fields.
class Vector {
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }
  plus(other) {
    return new Vector(this.x + other.x, this.y + other.y);
  }
  times(factor) {
    return new Vector(this.x * factor, this.y * factor);
  }
  get length() {
    return Math.sqrt(this.x * this.x + this.y * this.y);
  }
}

class Entity {
  #health = 100;
  constructor(id) {
    this.position = new Vector(id % 40, id % 23);
    this.velocity = new Vector((id % 5) - 2, (id % 3) + 0.5);
  }
  get health() {
    return this.#health;
  }
  hurt(amount) {
    this.#health = this.#health > amount ? this.#health - amount : 100;
  }
  update(seconds) {
    this.position = this.position.plus(this.velocity.times(seconds));
  }
}

class Guard extends Entity {
  update(seconds) {
    super.update(seconds);
    if (this.position.length > 60) this.velocity = this.position.times(-0.125);
  }
}

class Mine extends Entity {
  fuse = 0;
  update(seconds) {
    this.fuse += seconds;
    if (this.fuse < 2) return;
    this.fuse = 0;
    this.hurt(7);
  }
}

const world = Array.from({ length: 600 }, (_, id) => new [Entity, Guard, Mine][id % 3](id));
for (let frame = 0; frame < 5000; frame++) for (const entity of world) entity.update(0.0625);
const check = Math.floor(world.reduce((sum, entity) => sum + entity.health + entity.position.length, 0));
if (check !== 149611) throw new Error(`wrong result ${check}`);
