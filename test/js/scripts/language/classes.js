class Animal {
  static count = 0;
  #legs;
  sound = "...";

  constructor(legs) {
    this.#legs = legs;
    Animal.count++;
  }

  get legs() {
    return this.#legs;
  }

  describe() {
    return `${this.constructor.name} says ${this.sound}`;
  }

  static isAnimal(value) {
    return #legs in value;
  }
}

class Dog extends Animal {
  sound = "woof";

  constructor() {
    super(4);
  }

  describe() {
    return `${super.describe()} on ${super.legs} legs`;
  }
}

const dog = new Dog();
console.log(dog.describe()); // expect: Dog says woof on 4 legs
console.log(dog instanceof Animal, Dog.isAnimal(dog), Dog.isAnimal({}), Dog.count); // expect: true true false 1
console.log(Object.keys(dog)); // expect: [ 'sound' ]
console.log(Animal.isAnimal({ ...dog })); // expect: false

// A derived constructor must call super, even if it never names `this`.
class Forgetful extends Animal {
  constructor() {
    console.log("running"); // expect: running
  }
}
try {
  new Forgetful();
} catch (error) {
  console.log(error.name); // expect: ReferenceError
}

// Classes as they were written before `class`.
function Point(x) {
  this.x = x;
}
Point.prototype.twice = function () {
  return this.x * 2;
};
function Pixel(x) {
  Point.call(this, x);
}
Pixel.prototype = Object.create(Point.prototype);
console.log(new Pixel(4).twice(), new Pixel(4) instanceof Point); // expect: 8 true

// And as TypeScript and Babel write `extends` for old engines.
function Sprite(x) {
  Point.call(this, x);
}
Point.origin = "top left";
Object.setPrototypeOf(Sprite, Point);
Object.setPrototypeOf(Sprite.prototype, Point.prototype);
console.log(new Sprite(2).twice(), Sprite.origin); // expect: 4 top left

// Code that has already read a method sees the new prototype.
const shifting = Object.create({ kind: () => "old" });
const kinds = [0, 1].map(() => {
  const kind = shifting.kind();
  Object.setPrototypeOf(shifting, { kind: () => "new" });
  return `${kind} ${shifting.kind()}`;
});
console.log(kinds.join(), Reflect.setPrototypeOf(shifting, shifting)); // expect: old new,new new false

class Versioned {
  static get version() {
    return 1;
  }
  value = 0;
}
console.log(new Versioned() instanceof Versioned, dog instanceof Versioned); // expect: true false
