export class Object {
  static keys(value) {
    js.checkCoercible(value);
    return js.ownKeys(value, 1);
  }

  hasOwnProperty(key) {
    return js.ownAttributes(this, js.toKey(key)) !== undefined;
  }

  valueOf() {
    return this;
  }

  toString() {
    return "[object Object]";
  }
}
