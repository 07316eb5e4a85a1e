/** Values as text: `as :Text`, whose output `parse` reads back. */
import { hasForm, UNLABELED } from "../format/names.js";
import { checkTextLength, deeper, OBJECT_WORK, spend, spendOnText } from "./limits.js";
import { fieldsOf } from "./maps.js";
import { writeNumber, writePercentage } from "./number-text.js";
import { fromDouble } from "./numbers.js";
import { isList, Kind, type MapValue, type MessageValue, type Spatial, type Value } from "./values.js";

export function toText(value: Value): string {
  if (typeof value === "string") return value;
  return typeof value === "number" ? writeNumber(value) : toLiteral(value);
}

/** As `toText`, but a text is quoted. Values have the same literal exactly if they are structurally equal. */
export function toLiteral(value: Value): string {
  const printer = new Printer();
  printer.value(value, 0);
  return printer.text;
}

/** Such as `Hit(amount: 3) with #melee`. */
export function messageText(message: MessageValue): string {
  const printer = new Printer();
  printer.message(message, 0);
  return printer.text;
}

class Printer {
  text = "";

  private write(piece: string): void {
    spend(OBJECT_WORK + (piece.length >> 2));
    checkTextLength(this.text.length + piece.length);
    this.text += piece;
  }

  private quoted(text: string): void {
    if (text.includes('"')) spend(text.length * 4);
    this.write(`"${text.replaceAll('"', '""')}"`);
  }

  value(value: Value, depth: number): void {
    if (typeof value === "string") this.quoted(value);
    else if (value === null) this.write("nothing");
    else if (typeof value === "boolean") this.write(`${value}`);
    else if (typeof value !== "object") this.write(writeNumber(value));
    else if (isList(value)) this.items("[", value, undefined, "]", depth);
    else this.object(value, depth);
  }

  private object(value: Extract<Value, { kind: Kind }>, depth: number): void {
    switch (value.kind) {
      case Kind.Tag:
        this.write(`#${value.name}`);
        break;
      case Kind.Quantity:
        this.write(writeNumber(value.value) + value.unit);
        break;
      case Kind.Percentage:
        this.write(writePercentage(value.ratio));
        break;
      case Kind.Vector:
      case Kind.Point:
        this.spatial(value);
        break;
      case Kind.Dice:
        this.items(":Dice[", value.rolls, undefined, "]", depth);
        break;
      case Kind.Range:
        this.items(":Range(", [value.from, value.to, value.step], ["from", "to", "step"], ")", depth);
        break;
      case Kind.Series:
        this.write(`:Series(${value.name}, offset: ${value.offset})`);
        break;
      case Kind.Map:
      case Kind.External:
        this.map(fieldsOf(value)!, depth);
        break;
      case Kind.Handler:
        this.write(`:Handler(${value.id.replaceAll(",", ", ")})`);
        spend(value.labels.length * OBJECT_WORK);
        break;
      case Kind.Message:
        this.write(":Message(");
        this.message(value, depth);
        this.write(")");
        break;
      default:
        value satisfies never;
    }
  }

  private spatial({ kind, x, y, z, unit }: Spatial): void {
    const [first, second, third] = [x, y, z].map((coordinate) => writeNumber(fromDouble(coordinate)!) + unit);
    spend(3 * OBJECT_WORK);
    this.write(`:${kind === Kind.Point ? "Point" : "Vector"}(x: ${first}, y: ${second}, z: ${third})`);
  }

  private map({ type, shape, values }: MapValue, depth: number): void {
    if (type !== undefined) this.write(`:Record("${type}", `);
    const inner = deeper(depth);
    this.write(values.length === 0 ? "[:" : "[");
    shape.keys.forEach((key, index) => {
      if (index > 0) this.write(", ");
      spendOnText(key);
      if (hasForm(key, "plain")) this.write(key);
      else this.quoted(key);
      this.write(": ");
      this.value(values[index]!, inner);
    });
    this.write(type === undefined ? "]" : "])");
  }

  message({ signature, values, tags }: MessageValue, depth: number): void {
    this.items(`${signature.name}(`, values, signature.labels, ")", depth);
    for (let index = 0; index < tags.length; index++) this.write(`${index === 0 ? " with" : ","} #${tags[index]}`);
  }

  private items(
    open: string,
    items: readonly Value[],
    labels: readonly string[] | undefined,
    close: string,
    depth: number,
  ): void {
    const inner = deeper(depth);
    this.write(open);
    for (let index = 0; index < items.length; index++) {
      if (index > 0) this.write(", ");
      if (labels && labels[index] !== UNLABELED) this.write(`${labels[index]}: `);
      this.value(items[index]!, inner);
    }
    this.write(close);
  }
}
