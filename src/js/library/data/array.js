export class Array {
  push(value) {
    this[this.length] = value;
    return this.length;
  }
}
