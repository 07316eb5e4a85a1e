export class Symbol {
  static iterator = js.symbolFor("@iterator");
}
