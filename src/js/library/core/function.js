export class Function {
  call(self, ...args) {
    return js.apply(this, self, args);
  }
}
