import { args, exit } from "wick:io";

const total: number = args.map(Number).reduce((sum, number) => sum + number, 0);
console.log(`${args.join(" + ").replace(/^/, "sum: ")} = ${total}`);
exit(total);
